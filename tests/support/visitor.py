"""A person at the page: clicks, drags and reads what is on screen."""

import io
from urllib.parse import urlsplit

import numpy as np
from PIL import Image

from support.page.person import Person

AT_REST = "document.getElementById('app')?.ariaBusy === 'false' && stage.fillsItsBox"

DELAY_PARTS = """() => {
  const { host } = lab.connection
  const send = host.send.bind(host)
  host.send = (text) => (JSON.parse(text).op === "more" ? setTimeout(send, 500, text) : send(text))
}"""


def number(text):
    return float(text.replace("−", "-").replace(",", "").lstrip("≈"))


def give_file(page, command, file):
    """Presses `pickData`, `pickSaved` or `pickLesson` in a page or a frame, even in a closed menu."""
    with getattr(page, "page", page).expect_file_chooser() as chooser:
        page.locator(f"[data-action={command}]").first.dispatch_event("click")
    chooser.value.set_files(file)


class Visitor(Person):
    def __init__(self, context, base, size=(1280, 720), page=None):
        self.context, self.base = context, base
        self.page = page or context.new_page()
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.set_default_timeout(60_000)
        self.errors, self.hosts = [], set()
        self._listeners = {
            "pageerror": lambda error: self.errors.append(error.stack or str(error)),
            "console": lambda line: line.type == "error" and self.errors.append(line.text),
            "request": lambda request: self.hosts.add(urlsplit(request.url).netloc),
        }
        for event, listener in self._listeners.items():
            self.page.on(event, listener)

    def stop_listening(self):
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)

    def open(self, link=""):
        self.page.goto(link if "://" in link.split("?")[0] else self.base + link)
        return self.rest()

    def rest(self):
        self.page.wait_for_function(AT_REST)
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        for name in names:
            self.button(name).click()
            self.rest()
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.rest()
        return self

    def type(self, label, value):
        field = self.page.get_by_label(label, exact=True)
        field.fill(str(value))
        field.press("Enter")
        return self.rest()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).select_option(label=option)
        return self.rest()

    def show_figures(self, first=None, second=None):
        for side, name in (("First figure", first), ("Second figure", second)):
            if name:
                self.button("Figures").click()
                self.page.get_by_role("group", name=side).get_by_role("button", name=name, exact=True).click()
                self.rest()
        return self

    def more_settings(self):
        self.page.get_by_text("More settings", exact=True).click()
        return self

    def drag_out_long_jobs(self):
        """Each part takes half a second, so that a job outlasts a few clicks on any machine."""
        self.page.evaluate(DELAY_PARTS)
        return self

    def evaluate(self, script, given=None):
        return self.page.evaluate(script, given)

    def text(self, selector):
        return " ".join(self.page.locator(selector).inner_text().split())

    def on_page(self, pixel):
        box = self.page.locator("#canvas").bounding_box()
        return np.array([box["x"], box["y"]]) + pixel

    def place(self, x1, x2):
        """Where a place in the data is on the page."""
        return self.on_page(self.page.evaluate("x => stage.composer.viewport.ofData(x)", [x1, x2]))

    @property
    def arrow(self):
        foot, tip = self.page.evaluate("[stage.picture.arrow.foot, stage.picture.arrow.tip]")
        return self.on_page(foot), self.on_page(tip)

    def drag(self, start, end, release=True):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=4)
        if release:
            mouse.up()
        return self.rest()

    def picture(self):
        """The pixels of the picture."""
        self.page.mouse.move(0, 0)
        self.page.evaluate("lab.notices.clear('passing')")
        self.rest()
        shot = self.page.screenshot(clip=self.page.locator("#canvas").bounding_box())
        pixels = np.array(Image.open(io.BytesIO(shot)).convert("RGB"))
        # The frame's round corners are smoothed a little differently each time.
        corners = np.r_[:14, -14:0]
        pixels[np.ix_(corners, corners)] = 255
        return pixels

    def download(self, menu, item, folder):
        self.button(menu).click()
        with self.page.expect_download() as download:
            self.button(item).click()
        path = folder / download.value.suggested_filename
        download.value.save_as(path)
        self.rest()
        return path

    def pick_file(self, name, path):
        with self.page.expect_file_chooser() as chooser:
            self.button(name).click()
        chooser.value.set_files(path)
        return self

    def share_link(self):
        self.button("Share").click()
        self.page.locator("#share").wait_for()
        link = self.page.get_by_label("Link", exact=True).input_value()
        self.press("Escape")
        return link
