import { h } from "../dom.mjs";
import { SeatedElement } from "../seated-element.mjs";
import { t } from "../text.mjs";
import { speakInBrowser, wakeBrowserSpeech } from "./browser-speech.mjs";
import { Clips, setClipVolume, wakeSpeakers } from "./clips.mjs";
import { Loudspeaker } from "./loudspeaker.mjs";
import { SpeechQueue } from "./queue.mjs";
import { enemiesInSight, openTalkBack } from "./talk-back.mjs";

/** @import {Voice} from "./browser-speech.mjs" */
/** @import {Line} from "../types.mjs" */
/** @typedef {{voice: Voice, clips: number, playback: number, keep: boolean, cued: string|null}} Speech */

const STORED = "earpiece.voice";
const NOTE_MS = 20000;

/** One listener's ear on the table: it speaks the lines and captions them. */
export class VoiceElement extends SeatedElement {
  #queue = new SpeechQueue();
  #clips = new Clips();
  /** @type {Loudspeaker} */
  #loudspeaker = /** @type {any} */ (null);
  /** @type {{volume: number, muted: boolean}} */
  #hearing = { volume: 0.8, muted: false, ...JSON.parse(localStorage.getItem(STORED) ?? "{}") };
  #caption = h("p", { class: "ep-caption" });
  #note = h("small", { class: "ep-voice-note", role: "status" });
  #fading = 0;
  #captioned = ""; // that line's id
  /** @type {string|undefined} Why the last line was not heard. */
  #trouble;

  sit() {
    const { seat, signal } = this;
    const loudspeaker = (this.#loudspeaker = new Loudspeaker(seat));
    const talkBack = h("button", { type: "button", onclick: () => openTalkBack(seat) }, t("banter.talkBack.title"));
    const offerTalkBack = () => (talkBack.disabled = !enemiesInSight(seat).length);
    const controls = h("div", { class: "ep-voice-controls" }, talkBack, this.#controls());
    this.replaceChildren(h("div", { class: "ep-voice-text" }, this.#caption, this.#note), controls);
    Object.assign(this, { role: "group", ariaLabel: t("banter.voice.title") });

    for (const type of ["line", "gasp"]) this.on(type, ({ line, speech }) => this.#hear(line, speech));
    this.on("volume", setClipVolume);
    this.on("clip", (clip) => this.#clips.receive(clip));
    this.on("cued", (clip) => this.#clips.cue(clip));
    this.on("hush", ({ lines }) => this.#queue.hush(lines));
    this.on("retired", ({ lines }) => {
      this.#queue.drop((line) => lines[line.id]);
      if (lines[this.#captioned]) this.#caption.replaceChildren();
    });
    this.on("talking", (talking) => this.#queue.pause(talking));
    this.on("notice", ({ message }) => this.#tell(message));
    this.on("held", ({ held }) => this.#tell(held.length ? t("banter.voice.held", { count: held.length }) : ""));
    this.on("view", offerTalkBack);
    this.on("hello", () => loudspeaker.here && loudspeaker.claim());
    this.on("loudspeaker", (claim) => {
      loudspeaker.hear(claim);
      if (!loudspeaker.here) this.#queue.drop();
    });
    for (const type of ["pointerdown", "keydown"]) {
      document.addEventListener(type, () => this.#touched(), { signal, capture: true });
    }
    // A finger unlocks sound only as it lifts.
    for (const wake of [wakeSpeakers, wakeBrowserSpeech]) {
      document.addEventListener("touchend", wake, { signal, capture: true });
    }
    signal.addEventListener("abort", () => this.#queue.drop());
    offerTalkBack();
    if (seat.view) loudspeaker.claim();
  }

  get #muted() {
    return this.seat.muted ?? this.#hearing.muted;
  }

  #controls() {
    const hearing = this.#hearing;
    /** @param {Partial<typeof hearing>} changes */
    const change = (changes) => {
      localStorage.setItem(STORED, JSON.stringify(Object.assign(hearing, changes)));
      setClipVolume(this.seat.volume ?? hearing.volume);
      obey();
    };
    const obey = () => {
      mute.ariaPressed = String(this.#muted);
      if (this.#muted) this.#queue.drop();
    };
    this.on("mute", obey);
    const toggle = () =>
      this.seat.muted === undefined ? change({ muted: !this.#muted }) : this.seat.mute(!this.#muted);
    const stop = () => {
      this.#queue.drop();
      this.seat.attempt(this.seat.request("POST", "/hush"));
    };
    const mute = h("button", { type: "button", "aria-pressed": this.#muted, onclick: toggle }, t("banter.voice.mute"));
    /** @type {HTMLInputElement} */
    const volume = h("input", {
      ...{ type: "range", min: 0, max: 1, step: 0.05, value: hearing.volume },
      "aria-label": t("banter.voice.volume"),
      oninput: () => change({ volume: volume.valueAsNumber }),
    });
    const title = t("banter.voice.stopAll");
    return [
      h("button", { type: "button", title, onclick: stop }, t("banter.voice.stop")),
      mute,
      this.seat.volume === undefined && volume,
    ];
  }

  #touched() {
    wakeSpeakers();
    if (!this.#loudspeaker.here) this.#loudspeaker.claim();
    if (this.#note.textContent === t("banter.voice.blocked")) this.#note.textContent = "";
  }

  /**
   * @param {Line} line
   * @param {Speech} [speech] Without it, the line is only shown.
   */
  #hear(line, speech) {
    if (this.seat.lines.findLast(({ id }) => id === line.id)?.retired) return;
    if (!this.dataset.speaking) this.#show(line);
    if (speech && this.#loudspeaker.here && !this.#muted) {
      this.#queue.add({ line, keep: speech.keep, speak: (stop) => this.#speak(line, speech, stop) });
    }
  }

  /**
   * @param {Line} line
   * @param {Speech} speech
   * @param {AbortSignal} stop
   */
  async #speak(line, speech, stop) {
    const volume = this.seat.volume ?? this.#hearing.volume;
    this.dataset.speaking = line.id;
    this.#show(line);
    try {
      const fromClips = speech.clips ? await this.#clips.play(line.id, speech, volume, stop) : "missing";
      const trouble = fromClips === "missing" ? await speakInBrowser(line.text, speech.voice, volume, stop) : fromClips;
      const note = trouble === "blocked" ? t("banter.voice.blocked") : t("banter.voice.voiceless");
      if (trouble && trouble !== this.#trouble) this.#tell(note);
      this.#trouble = trouble;
    } finally {
      delete this.dataset.speaking;
    }
  }

  /** @param {string} message */
  #tell(message) {
    this.#note.textContent = message;
    setTimeout(() => this.#note.textContent === message && this.#note.replaceChildren(), NOTE_MS);
  }

  /** @param {Line} line */
  #show({ id, speaker, text }) {
    this.#captioned = id;
    this.#caption.replaceChildren(h("b", {}, speaker), " ", text);
    clearTimeout(this.#fading);
    this.#fading = window.setTimeout(() => this.#caption.replaceChildren(), 4000 + text.length * 90);
  }
}

customElements.define("earpiece-voice", VoiceElement);
