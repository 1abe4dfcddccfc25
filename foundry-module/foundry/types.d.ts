// What this module adds to Foundry's types.
import type { Json } from "../common-ui/types.mjs";
import type { api } from "./api.mjs";
import type { Card } from "./chat/cards.mjs";

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "earpiece.pairing": string;
    "earpiece.table": string;
    "earpiece.map": string;
    "earpiece.rules": ObjectConstructor;
    "earpiece.posted": ObjectConstructor;
    "earpiece.staged": ObjectConstructor;
    "earpiece.bar": boolean;
    "earpiece.bubbles": boolean;
  }

  interface FlagConfig {
    Actor: { earpiece: { key: string; masked: boolean; granted: { user: string; level: CONST.DOCUMENT_OWNERSHIP_LEVELS } } };
    Scene: { earpiece: { stage: string } };
    ChatMessage: { earpiece: { card: Card } };
  }

  interface ModuleConfig {
    earpiece: { api: typeof api };
  }

  interface RequiredModules {
    earpiece: true;
  }

  namespace Hooks {
    interface HookConfig {
      "earpiece.entry": (entry: Json) => void;
      "earpiece.line": (line: Json) => void;
      diceSoNiceRollStart: (messageId: string, context: { user: User.Implementation }) => void;
    }
  }
}

// The types of version 13 leave these two classes unfinished.
declare module "../../node_modules/fvtt-types/src/foundry/client/applications/hud/container.d.mts" {
  export default interface HeadsUpDisplayContainer {
    bubbles: foundry.canvas.animation.ChatBubbles;
  }
}

declare module "../../node_modules/fvtt-types/src/foundry/client/applications/hud/token-hud.d.mts" {
  export default interface TokenHUD {
    bind(token: foundry.canvas.placeables.Token.Implementation): Promise<void>;
  }
}

declare global {
  interface ReadyGame {
    /** Dice So Nice, where it is active. */
    dice3d?: { waitFor3DAnimationByMessageID(id: string): Promise<boolean> };
  }
}
