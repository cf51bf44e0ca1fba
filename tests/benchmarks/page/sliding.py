"""How many frames pass between a move of the degree's slider and the painting of its optimum."""

import numpy as np
from playwright.sync_api import sync_playwright

from support.serving import Server, launch_browser
from support.visitor import Visitor

# A frame is counted by the clock, at 60 a second, so that a dropped one counts too.
FRAMES = """async (degree) => {
  const slider = document.querySelector("[type=range][data-setting=degree]")
  await new Promise(requestAnimationFrame)
  const began = performance.now()
  slider.value = degree
  slider.dispatchEvent(new Event("input"))
  const { canvas } = stage
  await new Promise((painted) => {
    canvas.paint = async (sketch) => {
      await Object.getPrototypeOf(canvas).paint.call(canvas, sketch)
      if (stage.composer.viewport.scene.features.length === degree) painted()
    }
  })
  return (performance.now() - began) / (1000 / 60)
}"""


def measure():
    with Server() as server, sync_playwright() as playwright:
        visitor = Visitor(launch_browser(playwright).new_context(), server.url)
        for what, figures in (("alone", "picture,panel"), ("beside the sweep", "picture,sweep")):
            visitor.open(f"?dataset=wave&start=optimum&figures={figures}")
            frames = [visitor.rest().page.evaluate(FRAMES, degree) for degree in range(2, 16)]
            yield f"frames to paint a move of the degree, {what}", "none", np.median(frames), "3 or less"
