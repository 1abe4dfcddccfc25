"""A GM's laptop, players' phones and a TV, each in a browser context of its own."""

import re

from playwright.sync_api import expect

from tests.browser.screen import Screen, assert_none

UPRIGHT = {"width": 390, "height": 720}
SIDEWAYS = {"width": 844, "height": 390}
TV = {"width": 1280, "height": 720}
NAMED_LOOPBACK = ["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server"]

# Headless Chromium has no voices. This one notes what it is asked to say.
_VOICE = """window.spoken = [];
speechSynthesis.speak = (words) =>
  (words.text && spoken.push(words.text), words.dispatchEvent(new Event("end")));"""

_FAULTS = """() => {
  const shown = (node) => node.checkVisibility({ visibilityProperty: true });
  const name = (node) => `${node.localName} ${node.name || node.className} ${node.textContent.slice(0, 30)}`;
  const all = (query) => [...document.querySelectorAll(query)].filter(shown);
  const box = (node) => (node.matches(".ep-pick") ? node.closest(".ep-tile") : node.closest("label") ?? node)
    .getBoundingClientRect();
  const small = all("button, select, input, summary, a")
    .filter((node) => Math.min(box(node).width, box(node).height) < 43.9);
  const scrolls = all("html, earpiece-table, .ep-thumb")
    .filter((node) => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1);
  const cut = all(".ep-thumb button, earpiece-my-spy .ep-pips, .ep-headline h2, nav button, .ep-talk")
    .filter((node) => box(node).top < 0 || box(node).bottom > innerHeight + 1 || box(node).right > innerWidth + 1);
  return Object.entries({ small, scrolls, cut })
    .flatMap(([fault, nodes]) => nodes.map((node) => `${fault}: ${name(node)}`));
}"""


def invitation_at(gm, url):
    """The link in the GM's dialog, once it leads there."""
    box = gm.dialog.get_by_label("The invitation's link")
    expect(box).to_have_value(re.compile(f"^{re.escape(url)}/join#"))
    return box.input_value()


class Device(Screen):
    """A guest's page. `errors` collects whatever it throws."""

    def __init__(self, browser, table, errors, **device):
        self.context = browser.new_context(reduced_motion="reduce", **device)
        self.context.add_init_script(_VOICE)
        self.page = page = self.context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        self.table = table
        self.bar = page.locator("earpiece-action-bar")
        self.feed = page.locator("earpiece-feed > [role=group]")
        self.headline = page.locator(".ep-headline h2")
        self.dialog = page.get_by_role("dialog")

    def spoken(self):
        return self.page.evaluate("spoken")


class Phone(Device):
    def __init__(self, browser, table, errors, **device):
        super().__init__(browser, table, errors, viewport=UPRIGHT, is_mobile=True, has_touch=True, **device)

    def knock(self, link, name):
        self.name = name
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.page.get_by_role("button", name="Knock").tap()
        expect(self.page.get_by_text("Checking your papers")).to_be_visible()

    def open(self, tab):
        self.page.locator("nav").get_by_role("button", name=tab).tap()

    def tap_main(self):
        self.play(self.page.locator(".ep-thumb .ep-primary:visible").first.tap)

    def say(self, words):
        self.page.locator("[name=phrase]").fill(words)
        with self.page.expect_response("**/phrases") as sent:
            self.page.keyboard.press("Enter")
        return sent.value.json()

    def assert_fits(self):
        """Both ways up: nothing to scroll, nothing cut off, and every target a fingertip wide."""
        for size in (SIDEWAYS, UPRIGHT):
            self.page.set_viewport_size(size)
            assert_none(self.page, _FAULTS)
