// Commands that the module sends by itself, to keep the table in step with the scene. Their ids mark them.
import { newId } from "../common-ui/dom.mjs";

/** @import {Command, Entry} from "../common-ui/types.mjs" */

const MARK = "foundry-";

/** @param {Command} command */
export function housekeeping(command) {
  return { ...command, id: MARK + newId() };
}

/** @param {Entry & {id?: string}} entry */
export function isHousekeeping(entry) {
  return Boolean(entry.id?.startsWith(MARK));
}
