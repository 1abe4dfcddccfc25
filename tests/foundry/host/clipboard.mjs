// Ctrl+C, Ctrl+X, Ctrl+V and Ctrl+Z on the token layer: types, client/canvas/layers/base/placeables-layer.
import { changed } from "./documents.mjs";

const history = [];
let copied = [];

export const clipboard = {
  history,

  copyObjects({ cut = false } = {}) {
    copied = canvas.tokens.controlled.map(({ document }) => ({ document, data: document.toObject(), cut }));
  },

  /** A copy has a new id and all of its original's values, its delta among them. */
  async pasteObjects({ x, y }) {
    const list = copied.map(({ data }, place) => ({ ...data, x: x + place * 100, y }));
    const made = await canvas.scene.createEmbeddedDocuments("Token", list);
    for (const { document } of copied.filter(({ cut }) => cut)) await document.delete();
    return made;
  },

  /** A deleted token comes back under its own id, with `isUndo` (types, common/abstract/backend). */
  async undoHistory() {
    const { action, sources } = history.pop() ?? {};
    const { scene } = canvas;
    const ids = sources?.map(({ _id }) => _id);
    if (action === "create") await scene.deleteEmbeddedDocuments("Token", ids, { isUndo: true });
    if (action === "update") await scene.updateEmbeddedDocuments("Token", sources, { isUndo: true });
    if (action === "delete") await scene.createEmbeddedDocuments("Token", sources, { isUndo: true, keepId: true });
  },
};

// Whatever this user wrote to the tokens in view can be undone, a module's writes too.
changed.addEventListener("batch", ({ detail: { action, kind, documents, before, options, userId } }) => {
  if (kind !== "Token" || options.isUndo || userId !== game.user.id || documents[0].parent !== canvas.scene) return;
  const sources = documents.map((document, place) => {
    const now = document.toObject();
    const changes = ([key, value]) => key === "_id" || JSON.stringify(value) !== JSON.stringify(now[key]);
    return action === "update" ? Object.fromEntries(Object.entries(before[place]).filter(changes)) : now;
  });
  history.push({ action, sources });
});
