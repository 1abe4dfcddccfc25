"""Firefox and WebKit, by Selenium: Playwright drives only its own builds of them."""

import shutil
from pathlib import Path

from selenium import webdriver
from selenium.common import ElementClickInterceptedException, ElementNotInteractableException
from selenium.common import StaleElementReferenceException as Redrawn
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.platforms.evening import PATIENCE

_NOT_YET = (Redrawn, ElementClickInterceptedException, ElementNotInteractableException)
_NOTE_ERRORS = """window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(`${reason} ${reason?.stack}`));"""
_FIND = """const [selector, text] = arguments, squeezed = (words) => words.replaceAll(" ", "");
return [...document.querySelectorAll(selector)].find((node) => squeezed(node.textContent).includes(squeezed(text))
  && node.checkVisibility() && !node.matches(":disabled, [aria-disabled=true]"));"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("ui.prefersReducedMotion", 1)
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    (browser,) = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    options.binary_location = str(browser)
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(_program("WebKitWebDriver")))


def _program(name):
    found = shutil.which(name)
    assert found, f"{name} is not installed. .ci/platforms installs it."
    return found


class Window:
    """Every look and every click waits for its element."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(1366, 860)

    def open(self, address):
        self.leave()
        self.driver.get(address)
        self.run(_NOTE_ERRORS)

    def leave(self):
        """An uncaught error on the page that it leaves fails the test."""
        errors = self.run("return window.errors")
        self.driver.get("about:blank")
        assert not errors

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def see(self, selector, text=""):
        return self.until(lambda: self.run(_FIND, selector, text), f"{selector} {text}")

    def click(self, selector, text=""):
        self.until(lambda: self.see(selector, text).click() or True, f"a click on {selector} {text}")

    def type(self, selector, text, enter=True):
        self.until(lambda: self.see(selector).send_keys(text + Keys.ENTER * enter) or True, f"typing in {selector}")

    def caught_up(self, table):
        self.see(f"earpiece-table[data-seq='{table.view()['seq']}']")

    def until(self, test, what="a condition"):
        try:
            return WebDriverWait(self.driver, PATIENCE, 0.05, _NOT_YET).until(lambda _: test(), f"Waited for {what}")
        except Exception as failure:
            failure.add_note(
                f"{self.run('return window.errors')}\n{self.driver.find_element(By.TAG_NAME, 'body').text}"
            )
            raise
