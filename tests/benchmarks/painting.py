"""Frames painted while training, and how soon the line follows the pointer."""

from statistics import median

from playwright.sync_api import sync_playwright

from support.relay import Relay
from support.serving import Server, launch_browser
from support.visitor import Visitor

REPEATS = 3
TABS = ["step", "scores", "compare", "neuron", "visits", "own"]
QUESTIONS = ["line", "best", "proof", "space", "wall"]
VIEWS = [f"tab={tab}" for tab in TABS] + [f"tab=why&why={question}" for question in QUESTIONS]
CURVED = ["dataset=moons&features=x1,x2,x1x2,x1sq,x2sq&activation=sigmoid", "dataset=moons&hidden=8"]

# Each repaint of the picture's canvas begins by clearing it.
COUNT_PAINTS = """
const clear = CanvasRenderingContext2D.prototype.clearRect
CanvasRenderingContext2D.prototype.clearRect = function (...given) {
  window.paints = (window.paints ?? 0) + 1
  if (window.moved) queueMicrotask(() => { if (moved) lags.push(performance.now() - moved); moved = 0 })
  return clear.apply(this, given)
}"""
RATES = """() => new Promise((done) => {
  let frames = 0, painted = 0, seen = paints
  const began = performance.now()
  requestAnimationFrame(function count() {
    frames++
    painted += paints !== seen
    seen = paints
    const seconds = (performance.now() - began) / 1000
    if (seconds < 1.5) requestAnimationFrame(count)
    else done([frames / seconds, painted / seconds])
  })
})"""


def visitor_at(browser, url, link):
    visitor = Visitor(browser.new_context(), url)
    visitor.page.add_init_script(COUNT_PAINTS)
    return visitor.open(link)


def painted_share(browser, url, link):
    visitor = visitor_at(browser, url, f"?{link}&order=shuffled&epochs=100000")
    idle, _ = visitor.page.evaluate(RATES)
    visitor.button("Train").click()
    share = median(visitor.page.evaluate(RATES)[1] for _ in range(REPEATS)) / idle
    visitor.context.close()
    return share


def frames_of_lag(browser, server):
    with Relay(server.port, delay=0.1) as slow:
        visitor = visitor_at(browser, slow.url, "")
        page = visitor.page
        idle, _ = page.evaluate(RATES)
        _, tip = visitor.arrow
        page.mouse.move(*tip)
        page.mouse.down()
        page.evaluate(
            "window.lags = []; addEventListener('pointermove', (event) => (window.moved = event.timeStamp))"
        )
        for step in range(1, 41):
            page.mouse.move(tip[0] + 5 * step, tip[1])
            visitor.rest()
        lag = median(page.evaluate("lags"))
        visitor.context.close()
    return lag * idle / 1000


def measure():
    with Server() as server, sync_playwright() as playwright:
        browser = launch_browser(playwright)

        def worst(what, links, target):
            share, link = min((painted_share(browser, server.url, link), link) for link in links)
            return (
                f"frames painted while training, {what} (the worst: {link})",
                "idle frame rate",
                share,
                target,
            )

        def every_view(n):
            return [
                f"dataset=blobs&n={n}&activation={name}&{view}"
                for name in ("step", "sigmoid")
                for view in VIEWS
            ]

        return [
            worst("200 points, any tab", every_view(200), "0.9 or more"),
            worst("10,000 points, any tab", every_view(10_000), "0.6 or more"),
            worst("200 points, curved", [f"{link}&n=200" for link in CURVED], "0.8 or more"),
            (
                "pointer move to painted line, 200 ms of delay",
                "one frame",
                frames_of_lag(browser, server),
                "2 or less",
            ),
        ]
