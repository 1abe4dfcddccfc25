import { SeatedElement } from "../seated-element.mjs";
import { t } from "../text.mjs";

/** That a whisper waits, and nothing of what it says: it may be on a screen that the players can see. */
export class WhisperDot extends SeatedElement {
  sit() {
    this.title = t("whispers.waiting");
    const show = () => (this.hidden = !this.seat.hello.whispers);
    this.on("hello", show);
    this.on("whispers", ({ waiting }) => {
      this.seat.hello.whispers = waiting;
      show();
    });
    show();
  }
}

customElements.define("earpiece-whisper-dot", WhisperDot);
