// Where to share, and why a phone might not get there.

import { h } from "../../foundry-module/common-ui/dom.mjs";
import { inputForm } from "../../foundry-module/common-ui/forms.mjs";
import { t } from "../../foundry-module/common-ui/text.mjs";

/** @import {SharingSwitch, Status} from "./sharing.mjs" */

const LOOPBACK = "127.0.0.1";

/**
 * @param {SharingSwitch} sharing
 * @param {Status} status
 */
export function places(sharing, { on, address, port, adapters, public_url: publicUrl }) {
  const options = adapters.map((each) => each.address);
  const labels = adapters.map((each) => `${each.address} (${each.name})`);
  const nearby = inputForm({
    inputs: on
      ? [{ name: "address", kind: "choice", label: t("invite.adapter"), required: true, options, labels }]
      : [],
    values: { address: publicUrl ? options[0] : address },
    submit: t("invite.nearby.go"),
    onSubmit: (values) => sharing.start({ address: options[0], ...values }),
  });
  const afar = inputForm({
    inputs: [{ name: "url", kind: "text", label: t("invite.afar.url"), required: true, max: 260, default: publicUrl }],
    submit: t("invite.afar.go"),
    onSubmit: ({ url = "" }) => sharing.start({ address: LOOPBACK, public_url: url }),
  });
  /** @type {(key: string, form: HTMLElement) => HTMLElement} */
  const place = (key, form) =>
    h(
      "section",
      { class: "ep-box ep-place" },
      h("h3", {}, t(`invite.${key}.title`)),
      h("p", {}, t(`invite.${key}.about`, { port })),
      form,
    );
  return h("div", { class: "ep-halves" }, place("nearby", nearby), place("afar", afar));
}

/** @param {Status} status */
export function causes({ causes: likely, system, address, port, url }) {
  const cure = t(`invite.firewalls.${["win32", "darwin"].includes(system) ? system : "other"}`, { port });
  const slots = { address, port, cure, url: String(url) };
  return h(
    "ol",
    { class: "ep-stack" },
    likely.map((cause) =>
      h("li", {}, h("b", {}, t(`invite.causes.${cause}.name`)), " ", t(`invite.causes.${cause}.cure`, slots)),
    ),
  );
}
