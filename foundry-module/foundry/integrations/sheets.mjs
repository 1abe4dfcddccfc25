import { registerSheets } from "../actors/sheet.mjs";
import { integrate } from "../integration.mjs";

integrate("sheets", { hooks: { init: registerSheets } });
