import { drawing, INK, picker, SHADES, TUXEDO } from "../../portraits.mjs";

const HEAD = "M9 26a15 13 0 1 1 30 0 15 13 0 1 1-30 0z";
const MUZZLE = "M17 33a7 5 0 1 1 14 0 7 5 0 1 1-14 0z";
const NOSE = "M21.5 30h5L24 33z";

/** @type {(x: number, y: number, radius: number) => string} */
const disc = (x, y, radius) => `M${x - radius} ${y}a${radius} ${radius} 0 1 1 0 .01z`;

/** A spy looks like the animal that their name or appearance mentions. */
const CRITTERS = [
  { named: /\b(bear|capybara|otter|beaver|wombat)/i, fur: "#96613a", ears: disc(13, 15, 4) + disc(35, 15, 4) },
  {
    named: /\b(hamster|guinea pig|squirrel)/i,
    fur: "#eeb05c",
    ears: disc(13, 14, 5) + disc(35, 14, 5) + disc(12, 32, 7) + disc(35, 33, 5),
  },
  {
    named: /\baxolotl/i,
    fur: "#f7b3c4",
    ears: "M13 18 4 10l5 11-8 1 8 4-6 6 9-1zM35 18l9-8-5 11 8 1-8 4 6 6-9-1z",
    trim: "#d9487a",
    smooth: true,
  },
  { named: /\b(duck|chick|bird|goose|penguin)/i, fur: "#f5cd2f", ears: "M20 15 18 6l5 5 2-7 2 7 4-4-2 8z", beak: true },
  { named: /\b(fox|cat|kitten|red panda|raccoon|wolf)/i, fur: "#dd6a2c", ears: "M9 22 8 6l14 9zM39 22l1-16-14 9z" },
  { named: /\b(koala|panda|mouse|chinchilla)/i, fur: "#8b8f9c", ears: disc(11, 15, 7) + disc(37, 15, 7) },
  { named: /\b(rabbit|bunny|hare)/i, fur: "#fdf1ee", ears: "M15 18Q8 0 16 1t6 15zM33 18Q40 0 32 1t-6 15z" },
  {
    named: /\b(dog|pup|retriever|corgi|pug)/i,
    fur: "#d69a3e",
    ears: "M17 13Q3 12 3 30q4 7 9-2zM31 13q14-1 14 17-4 7-9-2z",
    trim: "#9c6420",
  },
  {
    named: /\b(sheep|ewe|lamb|llama|alpaca)/i,
    fur: "#e8d5c0",
    ears: [10, 17, 24, 31, 38].map((x) => disc(x, 11 + Math.abs(x - 24) / 2, 6)).join(""),
    trim: "#fff",
  },
  { named: /\b(frog|toad|gecko|newt)/i, fur: "#3f8fd6", ears: disc(16, 15, 5) + disc(32, 15, 5), smooth: true },
  {
    named: /\b(alien|blob|squid|octopus|slime)/i,
    fur: "#56ab3f",
    ears: `M17 16 12 7h2l6 8zM31 16l5-9h-2l-6 8z${disc(13, 6, 3)}${disc(35, 6, 3)}`,
    smooth: true,
  },
  {
    named: /\b(robot|bot|droid|toaster)/i,
    fur: "#7f93a3",
    ears: `M9 13h30v25H9zM23 6h2v8h-2zM5 22h38v8H5z${disc(24, 5, 3)}`,
    smooth: true,
  },
];

/** @param {{name: string, appearance?: string}} spy */
export function critter({ name, appearance = "" }) {
  const { fur, ears, trim, smooth, beak } =
    CRITTERS.find(({ named }) => named.test(`${appearance} ${name}`)) ?? picker(name)(CRITTERS);
  return drawing(name, "spies", [
    ...TUXEDO,
    [trim ?? fur, ears],
    [fur, HEAD],
    [beak ? "#ee7420" : "#fff8", smooth ? "" : MUZZLE],
    [INK, smooth || beak ? "M18 32q6 3 13-1-5 7-13 1z" : NOSE],
    ...SHADES,
  ]);
}
