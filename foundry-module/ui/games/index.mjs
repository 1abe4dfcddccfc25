import megaSpies from "./mega-spies/index.mjs";
import spyOrDie from "./spy-or-die/index.mjs";

/** Every game, for a host that must know them all before any table is open. */
export const GAMES = { "mega-spies": megaSpies, "spy-or-die": spyOrDie };
