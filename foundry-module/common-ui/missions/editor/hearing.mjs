import { speakInBrowser } from "../../banter/browser-speech.mjs";
import { Clips, wakeSpeakers } from "../../banter/clips.mjs";
import { t } from "../../text.mjs";
import { button } from "../buttons.mjs";

/** @import {Json} from "../../types.mjs" */
/** @import {Desk} from "./desk.mjs" */

const VOLUME = 0.8;

let speaking = new AbortController();

/**
 * Heard on this computer alone. A second press stops it.
 * @param {Desk} desk
 * @param {string} label
 * @param {Json} [speaker] By default, the narrator.
 * @param {() => string|undefined} [words] By default, something that the speaker would say.
 */
export function hearButton(desk, label, speaker, words) {
  const press = () => {
    const again = pressed.ariaPressed === "true";
    speaking.abort();
    if (again) return;
    if (words && !words()?.trim()) return desk.note.refuse(t("editor.nothingToHear"));
    const stop = AbortSignal.any([(speaking = new AbortController()).signal, desk.signal]);
    const who = speaker && { name: speaker.name, persona: desk.likeness(speaker).persona };
    pressed.ariaPressed = "true";
    wakeSpeakers();
    say(desk, { game: desk.mission.game, text: words?.(), speaker: who }, stop)
      .catch((error) => desk.note.refuse(error.message))
      .finally(() => (pressed.ariaPressed = "false"));
  };
  const props = { class: "ep-quiet ep-hear", "aria-pressed": false, "aria-label": t("editor.hearThe", { label }) };
  const pressed = button(t("editor.hear"), press, props);
  return pressed;
}

/**
 * @param {Desk} desk
 * @param {Json} sample
 * @param {AbortSignal} stop
 */
async function say({ link, note }, sample, stop) {
  const ask = (/** @type {number} */ clip) => link.request("POST", "/api/mission-voices", { ...sample, clip });
  const { text, speech, audio } = await ask(0);
  const clips = new Clips();
  const fetchTheRest = async () => {
    clips.receive({ line: "", audio });
    for (let clip = 1; clip < speech.clips && !stop.aborted; clip++) {
      clips.receive({ line: "", audio: (await ask(clip)).audio });
    }
  };
  const [played] = audio ? await Promise.all([clips.play("", speech, VOLUME, stop), fetchTheRest()]) : ["missing"];
  const trouble = played === "missing" ? await speakInBrowser(text, speech.voice, VOLUME, stop) : played;
  if (trouble) note.refuse(t(`banter.voice.${trouble}`));
}
