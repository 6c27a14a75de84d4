"""Firefox and WebKit, driven through Selenium, as Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import pytest

from tests.playroom.fixtures import HURRY
from tests.playroom.playing import READY

webdriver = pytest.importorskip("selenium.webdriver", reason="Selenium is not installed")
errors = pytest.importorskip("selenium.common.exceptions")
WebDriverWait = pytest.importorskip("selenium.webdriver.support.wait").WebDriverWait

# With no name lookups, Firefox reaches nothing but the loopback address that a test gives it.
OFFLINE_FIREFOX = {"network.dns.disabled": True, "network.proxy.type": 0, "ui.prefersReducedMotion": 1}
NOTE_ERRORS = """window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(`${event.reason}`));
addEventListener("securitypolicyviolation", (event) => faults.push(event.effectiveDirective));"""
IS_DRAWN = """
const isMoving = (each) => each.playState === "running" && each.effect.getTiming().iterations < 2;
const hasLoaded = (image) => image.naturalWidth;
return !document.getAnimations().some(isMoving) && [...document.images].every(hasLoaded);"""


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"no {names[0]} on the PATH")


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = str(Path(program("firefox-esr", "firefox")).resolve())
    options.add_argument("--headless")
    for name, value in OFFLINE_FIREFOX.items():
        options.set_preference(name, value)
    # Given the driver's path, Selenium downloads nothing.
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(folder):
    webkit_driver, xvfb = program("WebKitWebDriver"), program("Xvfb")
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1280x1280x24", "-nolisten", "tcp"]
    with ExitStack() as stack:
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        environment = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(folder)}
        service = webdriver.WebKitGTKService(webkit_driver, env=environment)
        yield stack.enter_context(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))


ENGINES = {"firefox": firefox, "webkit": webkit}


class Screen:
    """One window, which is pressed as a pupil presses it."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, address, width, height):
        self.driver.set_window_size(width, height)
        self.driver.get("about:blank")
        self.driver.get(address)
        self.driver.execute_script(HURRY + NOTE_ERRORS)

    def until(self, condition):
        # The screen may be redrawn between finding an element and using it.
        redrawn = [errors.StaleElementReferenceException, errors.ElementClickInterceptedException]
        return WebDriverWait(self.driver, 60, 0.05, redrawn).until(lambda driver: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", selector))

    def press(self, selector):
        self.until(lambda: self.driver.find_element("css selector", selector).click() or True)

    def play_to_the_end(self):
        """Yield at each of the pupil's turns, and then press its last main button."""
        done = ""
        while True:
            waiting = f'#stage:not([aria-busy], [data-step="{done}"]):has(.winner, [data-main])'
            done = self.until(partial(self._step_of, waiting))
            if done.endswith("over"):
                return
            yield done
            self.until(partial(self._has_pressed_on, done))

    def _step_of(self, selector):
        """Read the step in the same instant as the stage is found, as the page may be about to redraw it."""
        return self.driver.execute_script(
            "return document.querySelector(arguments[0])?.dataset.step", selector
        )

    def _has_pressed_on(self, step):
        """Press again if need be, as the page ignores a press that comes while it is redrawn."""
        for button in self.driver.find_elements("css selector", f'{READY}[data-step="{step}"] [data-main]')[
            -1:
        ]:
            button.click()
        return self.find("#stage").get_attribute("data-step") != step

    def photograph(self, path):
        """Save a picture once all is drawn, and check that no script has failed and nothing is too wide."""
        self.until(lambda: self.driver.execute_script(IS_DRAWN))
        self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")
        self.driver.save_screenshot(path)
        assert self.driver.execute_script("return faults") == []
        assert self.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")
