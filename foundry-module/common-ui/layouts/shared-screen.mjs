import { backdropOf } from "../backdrops.mjs";
import { wakeSpeakers } from "../banter/clips.mjs";
import { h } from "../dom.mjs";
import { t } from "../text.mjs";

/** It is laid out at least this large and then zoomed, so it reads the same on any TV. */
const [WIDTH, HEIGHT] = [1024, 576];
const ROOMY = 5;
const PAGE_MS = 12_000;

/**
 * A TV or a stream: the scene, both sides, the latest dice and what was said.
 * @type {import("../table.mjs").Layout}
 */
export function sharedScreen(table, { name, headline, mission, people, sides, bar, feed, voice, notices }) {
  const { seat, signal } = table;
  table.classList.add("ep-tv");
  name.classList.add("ep-unseen");
  const fit = () => (table.style.zoom = String(Math.min(innerWidth / WIDTH, innerHeight / HEIGHT)));
  addEventListener("resize", fit, { signal });
  fit();

  const backdrop = h("img", { class: "ep-backdrop", alt: "" });
  let [scene, turning] = ["", 0];
  const setTheScene = () => {
    const { backdrop: named, scene_title: title, opened, over } = seat.view?.mission ?? {};
    const now = `${opened} ${title} ${over}`;
    if (now === scene) return;
    scene = now;
    table.classList.toggle("ep-over", Boolean(over));
    backdrop.src = new URL(`../../${backdropOf({ backdrop: named, title }).path}`, import.meta.url).href;
    // Nobody can scroll a TV, so what is too long turns its own pages.
    mission.scrollTo(0, 0);
    clearInterval(turning);
    turning = window.setInterval(() => [mission, ...sides.querySelectorAll("ul")].forEach(turnPage), PAGE_MS);
  };
  const pack = () =>
    [seat.view?.spies, seat.view?.enemies].forEach((side = {}, place) =>
      sides.children[place].classList.toggle("ep-many", Object.keys(side).length > ROOMY),
    );
  table.on("view", pack);
  pack();
  table.on("view", setTheScene);
  signal.addEventListener("abort", () => clearInterval(turning));
  setTheScene();

  const silent = h("p", { class: "ep-silent" }, t("screen.silent"));
  wakeSpeakers().awake.then(() => silent.remove());
  table.ondblclick = () => document.documentElement.requestFullscreen();
  return [
    backdrop,
    h("header", {}, headline, name),
    sides,
    h("div", { class: "ep-centre" }, mission, people, bar, feed),
    h("footer", {}, voice, silent),
    notices,
  ];
}

/** @param {Element} box */
function turnPage(box) {
  const atTheEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 8;
  box.scrollTo({ top: atTheEnd ? 0 : box.scrollTop + box.clientHeight * 0.8, behavior: "smooth" });
}
