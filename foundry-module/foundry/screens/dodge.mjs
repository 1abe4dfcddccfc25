// Foundry's sidebar, and the chat box that floats beside it, lie over the strip that holds the hotbar.

const COVERS = "#sidebar, #chat-message";
const GAP = 8;

/**
 * Keep `--ep-covered` at how much of the element's parent is covered from the right.
 * @param {HTMLElement} element
 */
export function dodgeSidebar(element) {
  const strip = element.parentElement ?? document.body;
  const measure = () => {
    const { right, width } = strip.getBoundingClientRect();
    // A popped-out chat log is the user's to move.
    const covers = [...document.querySelectorAll(COVERS)].filter(
      (cover) => cover.checkVisibility() && !cover.closest(".sidebar-popout"),
    );
    const edge = Math.min(right, ...covers.map((cover) => cover.getBoundingClientRect().left - GAP));
    const scale = width / strip.offsetWidth || 1;
    element.style.setProperty("--ep-covered", `${(right - edge) / scale}px`);
  };
  const soon = () => void requestAnimationFrame(measure);
  const sizes = new ResizeObserver(soon);
  for (const watched of [strip, ...document.querySelectorAll(COVERS)]) sizes.observe(watched);
  Hooks.on("changeSidebarTab", soon);
  Hooks.on("collapseSidebar", soon);
}
