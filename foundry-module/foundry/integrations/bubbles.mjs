import { playOnCanvas } from "../canvas.mjs";
import { integrate } from "../integration.mjs";

integrate("bubbles", { seat: playOnCanvas });
