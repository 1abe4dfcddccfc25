"""The browser table as its GM sees it, for tests and benchmarks."""

from playwright.sync_api import expect

from tests.browser.axe import assert_no_violations
from tests.harness import PATIENCE, until

LAPTOP = {"width": 1366, "height": 768}
SIDEBAR = {"width": 300, "height": 768}

expect.set_options(timeout=PATIENCE * 1000)


class Screen:
    """Opens a table, which is a `RemoteTable`, and waits until it is drawn."""

    def __init__(self, page, table):
        self.page = page
        self.table = table
        self.bar = page.locator("earpiece-action-bar")
        self.feed = page.locator("earpiece-feed > [role=group]")  # without what is announced to screen readers
        self.cards = self.feed.locator(".ep-card")  # newest first
        self.headline = page.locator(".ep-headline h2")
        self.dialog = page.get_by_role("dialog")
        page.goto(f"{table.bridge.link}&table={table.id}")
        expect(self.headline).to_be_visible()

    def tile(self, character):
        return self.page.locator(f'.ep-tile[data-id="{character}"]')

    def button(self, label, within=None):
        return button_in(self.page, within or self.bar, label)

    def press(self, label, within=None):
        """Click a button that plays a command, and wait until the result is drawn."""
        self.play(self.button(label, within).click)

    def play(self, gesture):
        """Do something that plays a command, and wait until the result is drawn."""
        with self.page.expect_response("**/commands") as sent:
            gesture()
        assert sent.value.ok, sent.value.text()
        self.caught_up()

    def caught_up(self):
        """Wait until the page shows the table's latest command."""
        expect(self.page.locator("earpiece-table")).to_have_attribute("data-seq", str(self.table.view()["seq"]))
        self.page.evaluate("new Promise(requestAnimationFrame)")  # the focus moves on with the next frame

    def panel(self, tab):
        """Open the GM panel at a tab, and return that tab's content."""
        toggle = self.page.get_by_role("button", name="GM panel")
        if toggle.get_attribute("aria-expanded") == "false":
            toggle.click()
        self.page.get_by_role("tab", name=tab).click()
        return self.page.get_by_role("tabpanel")


def button_in(page, place, label):
    """By its own label, whatever odds or cost follow that."""
    buttons = place.get_by_role("button")
    inside, itself = (scope.get_by_text(label, exact=True) for scope in (page, place))
    return buttons.filter(has=inside).or_(buttons.and_(itself))


def assert_none(page, faults):
    """The script `faults` lists nothing, once the page has finished drawing."""
    until(lambda: not page.evaluate(faults), why=lambda: (page.viewport_size, page.evaluate(faults)))


def assert_accessible(page):
    """At both widths: axe finds nothing, and nothing sticks out sideways."""
    page.emulate_media(reduced_motion="reduce")
    for size in (SIDEBAR, LAPTOP):
        page.set_viewport_size(size)
        assert_none(page, _SIDEWAYS)
        assert_no_violations(page)


_SIDEWAYS = """() => [...document.querySelectorAll("html, body *")]
    .filter((box) => box.matches("html") || getComputedStyle(box).overflowX === "auto")
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => `${box.localName}.${box.className}`)"""
