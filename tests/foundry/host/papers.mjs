// Chat messages, folders and journal entries.
import { Roll } from "./data.mjs";
import { CLASSES, collection, Document, stored } from "./documents.mjs";

class ChatMessage extends Document {
  static blank = () => ({
    author: game.user.id,
    content: "",
    flavor: "",
    speaker: {},
    rolls: [],
    whisper: [],
    flags: {},
  });

  /**
   * The GM here rolls in private, as many do.
   * `rollMode`: dnd5e module/dice/basic-roll.mjs. `messageMode`: crucible module/models/action.mjs.
   */
  _preCreate({ rollMode, messageMode }) {
    const open = rollMode === "publicroll" || messageMode === "public";
    if (this.isRoll && !open) this._source.whisper = [game.user.id];
  }

  get author() {
    return game.users.get(this._source.author);
  }

  /** Adding to them in an update: shadowdark system/src/dice/dice.mjs. */
  get rolls() {
    return this._source.rolls.map(Roll.fromData);
  }

  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(game.user.id) || this.author === game.user;
  }

  get isRoll() {
    return this.rolls.length > 0;
  }

  async renderHTML() {
    return ui.chat._draw(this);
  }
}

/** quick-scenes src/components/SceneActions.mjs. `deleteContents`: types, client/documents/folder. */
class Folder extends Document {
  static blank = () => ({ name: "", type: "" });

  async delete({ deleteContents = false } = {}) {
    const ids = stored(this.type)
      .filter(({ _source }) => _source.folder === this.id)
      .map(({ id }) => id);
    if (deleteContents) await CLASSES[this.type].deleteDocuments(ids);
    else await CLASSES[this.type].updateDocuments(ids.map((_id) => ({ _id, folder: null })));
    return super.delete();
  }
}

/** types, client/documents/{journal-entry,journal-entry-page} */
class JournalEntry extends Document {
  static blank = () => ({ name: "", pages: [], ownership: { default: 0 } });

  get pages() {
    return collection("pages", () => this._source.pages);
  }
}

Object.assign(CLASSES, { ChatMessage, Folder, JournalEntry });
