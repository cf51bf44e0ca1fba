"""A short tour of the page in Firefox and in WebKit, which is Safari's engine, through Selenium."""

import base64
import io
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select

from support.serving import wait_until

ENGINES = ("firefox", "webkit")
AT_REST = "return document.getElementById('app')?.getAttribute('aria-busy') === 'false' && stage.fillsItsBox"
# WebKit's test browser would ask where to save a file, so downloads are kept in the page instead.
WATCH = """
window.errors = []
addEventListener("error", (event) => errors.push(event.message))
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)))
window.saved = {}
HTMLAnchorElement.prototype.click = async function () {
  const reader = new FileReader()
  reader.onload = () => { saved[this.download] = reader.result.split(",")[1] }
  reader.readAsDataURL(await (await fetch(this.href)).blob())
}"""


def _program(*names):
    """Where it is installed. Without it the test is skipped, unless every browser is required, as in CI."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    give_up = pytest.fail if os.environ.get("PERCEPTRON_LAB_ALL_BROWSERS") else pytest.skip
    return give_up(f"{names[0]} is not installed")


def _firefox(_stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox", "firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def _webkit(stack):
    driver, display_server = _program("WebKitWebDriver"), _program("Xvfb")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _program(
        "MiniBrowser", *map(str, Path("/usr").glob("lib*/**/webkit2gtk-*/MiniBrowser"))
    )
    options.add_argument("--automation")
    command = [display_server, "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
    stack.callback(screen.terminate)
    environment = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}"}
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment))


@contextmanager
def tourist_in(engine):
    with ExitStack() as stack:
        driver = {"firefox": _firefox, "webkit": _webkit}[engine](stack)
        stack.callback(driver.quit)
        driver.set_window_size(1300, 850)
        yield Tourist(driver)


class Tourist:
    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script

    def rest(self):
        wait_until(lambda: self.run(AT_REST))
        return self

    def wait_for_the_engine(self):
        self.run(WATCH)
        wait_until(lambda: self.run("return window.lab?.connection.isOnline"), seconds=120)
        return self.rest()

    def click(self, *names):
        for name in names:
            path = f'//button[normalize-space()="{name}" or @data-action="{name}" or @value="{name}"]'
            shown = wait_until(
                lambda path=path: [
                    one for one in self.driver.find_elements(By.XPATH, path) if one.is_displayed()
                ]
            )
            shown[0].click()
            self.rest()
        return self

    def text(self, element):
        return " ".join(self.driver.find_element(By.ID, element).text.split())

    def turn_the_arrow_round(self):
        foot, tip, corner = np.array(
            self.run("""const { x, y } = document.getElementById("canvas").getBoundingClientRect()
                return [stage.picture.arrow.foot, stage.picture.arrow.tip, [x, y]]""")
        )
        actions = webdriver.ActionChains(self.driver, duration=20).w3c_actions
        mouse = actions.pointer_action
        mouse.move_to_location(*(corner + tip)).pointer_down()
        for share in (0.3, 0.7, 1):
            mouse.move_to_location(*(corner + tip + 2 * share * (foot - tip)))
        mouse.pointer_up()
        actions.perform()
        return self.rest()

    def export(self, item, name):
        self.click("Export", item)
        return base64.b64decode(wait_until(lambda: self.run("return saved[arguments[0]]", name)))

    def take_tour(self, url):
        """Train, drag, export, reload and follow a lesson, from the page's first screen."""
        self.driver.get(url)
        self.wait_for_the_engine()
        assert self.text("headline") == "30 of 44 wrong"
        Select(self.driver.find_element(By.ID, "speed")).select_by_value("5000")
        assert self.click("train").text("headline") == "0 of 44 wrong"

        dragged = self.turn_the_arrow_round().text("headline")
        assert int(dragged.split()[0]) > 30

        assert len(self.export("Points (CSV)", "points.csv").splitlines()) == 45
        with Image.open(io.BytesIO(self.export("Picture (PNG)", "perceptron.png"))) as picture:
            assert (np.asarray(picture.convert("RGB")) == (0x7B, 0x1E, 0x2B)).all(axis=2).sum() > 5000
        assert self.run("return errors") == []

        self.driver.refresh()
        assert self.wait_for_the_engine().text("headline") == dragged

        first_card = self.click("Lessons", "xor-wall").text("lesson")
        assert self.text("headline").endswith("of 4 wrong")
        assert self.click("nextCard").text("lesson") != first_card
        assert self.run("return errors") == []
