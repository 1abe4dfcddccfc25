import { h } from "../foundry-module/ui/dom.mjs";
import { t } from "../foundry-module/ui/text.mjs";

export function logo() {
  return h("img", { src: "/browser-table/logo.svg", alt: "", width: 32, height: 32 });
}

export function masthead() {
  return h(
    "header",
    { class: "ep-masthead" },
    logo(),
    h("div", {}, h("h1", {}, "Earpiece"), h("p", {}, t("lobby.tagline"))),
  );
}
