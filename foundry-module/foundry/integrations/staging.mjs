import { divertEdits } from "../actors/edits.mjs";
import { Stage } from "../actors/stage.mjs";
import { integrate } from "../integration.mjs";

integrate("staging", { hooks: { init: divertEdits }, leader: (seats, signal) => new Stage(seats, signal) });
