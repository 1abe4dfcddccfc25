import { h } from "../foundry-module/common-ui/dom.mjs";
import { inputForm } from "../foundry-module/common-ui/forms.mjs";
import { BridgeLink, Refusal } from "../foundry-module/common-ui/link.mjs";
import { t } from "../foundry-module/common-ui/text.mjs";
import { memo } from "./branding.mjs";

const KNOWN = ["no_link", "no_token", "unreachable", "not_found"];

/**
 * A page that names what is wrong, and its cure.
 * @param {string} code
 * @param {string} [message] The bridge's own words, for a cause that has no page of its own.
 */
export function trouble(code, message) {
  const kind = KNOWN.includes(code) ? code : "other";
  const locked = code === "no_link" || code === "no_token";
  return memo(
    `trouble.${kind}`,
    h("p", { role: "alert" }, kind === "other" ? message : t(`trouble.${kind}.cure`)),
    locked ? linkForm() : code !== "unreachable" && h("a", { href: "#" }, t("lobby.back")),
  );
}

function linkForm() {
  return inputForm({
    inputs: [{ name: "link", kind: "text", label: t("trouble.link"), required: true }],
    submit: t("trouble.enter"),
    onSubmit: async ({ link }) => {
      const token = BridgeLink.parse(link)?.token;
      if (!token) throw new Refusal("malformed", t("trouble.notALink"));
      await new BridgeLink(location.origin, token).request("GET", "/api/games");
      const address = new URLSearchParams(location.hash.slice(1));
      address.set("token", token);
      location.replace(`#${address}`);
    },
  });
}
