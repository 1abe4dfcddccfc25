// Voices follow the Interface slider in Foundry's Playlists tab.
import { connection } from "../connection.mjs";
import { integrate } from "../integration.mjs";

/** @import {Seat} from "../../common-ui/seat.mjs" */

/** @param {Seat|null} seat */
function follow(seat) {
  if (!seat) return;
  seat.volume = Number(game.settings.get("core", "globalInterfaceVolume"));
  seat.emit("volume", seat.volume);
}

integrate("volume", { seat: follow, hooks: { globalInterfaceVolumeChanged: () => follow(connection.seat) } });
