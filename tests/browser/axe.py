"""Accessibility, as axe-core judges it."""

from axe_playwright_python.base import AXE_SCRIPT, AxeResults

# Axe is loaded once to a page, and what passed stays there: carrying either costs more than the checks do.
_RUN = """async (within) => {
  const { violations } = await axe.run(within ?? document, { resultTypes: ["violations"] });
  return { violations };
}"""


def assert_no_violations(page, within=None):
    """On the whole page, or in whatever the selector `within` finds."""
    if page.evaluate("!window.axe"):
        page.evaluate(f"() => {{ {AXE_SCRIPT}\n}}")
    found = AxeResults(page.evaluate(_RUN, within))
    assert not found.violations_count, found.generate_report()
