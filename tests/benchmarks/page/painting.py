"""Frames painted while training, and how soon the line follows the pointer."""

from statistics import median

from playwright.sync_api import sync_playwright

from support.relay import Relay
from support.serving import Server, launch_browser
from support.visitor import Visitor

REPEATS = 3
# Every view is timed once, and this many of the worst again with care.
FINALISTS = 2
TABS = ["step", "scores", "compare", "neuron", "visits", "own"]
QUESTIONS = ["line", "best", "proof", "space", "wall"]
VIEWS = [
    *(f"tab={tab}" for tab in TABS),
    *(f"tab=why&why={question}" for question in QUESTIONS),
    *(f"figures=picture,{figure}" for figure in ("curve", "hill", "loss", "lift")),
    "figures=hill,loss&runs=rates",
]
NETWORK = "dataset=moons&hidden=8"
OTHER_KINDS = [
    "dataset=species",
    "dataset=species&activation=sigmoid&batch=1",
    "dataset=flippers&batch=1",
    "dataset=moons&predict=number&hidden=8",
    "dataset=three-spirals&hidden=8,8",
]
CURVED = [
    "dataset=moons&features=x1,x2,x1x2,x1sq,x2sq&activation=sigmoid",
    "dataset=circle&features=x1,x2,x1sq,x2sq&activation=sigmoid&figures=picture,lift",
    NETWORK,
    f"{NETWORK}&figures=picture,backprop",
    "dataset=moons&hidden=2&figures=picture,hidden",
]

# Each repaint of a figure's canvas begins by clearing it.
COUNT_PAINTS = """
const clear = CanvasRenderingContext2D.prototype.clearRect
CanvasRenderingContext2D.prototype.clearRect = function (...given) {
  window.paints = (window.paints ?? 0) + 1
  if (window.moved) queueMicrotask(() => { if (moved) lags.push(performance.now() - moved); moved = 0 })
  return clear.apply(this, given)
}"""
RATES = """(duration) => new Promise((done) => {
  let frames = 0, painted = 0, seen = paints
  const began = performance.now()
  requestAnimationFrame(function count() {
    frames++
    painted += paints !== seen
    seen = paints
    const seconds = (performance.now() - began) / 1000
    if (seconds < duration) requestAnimationFrame(count)
    else done([frames / seconds, painted / seconds])
  })
})"""


def visitor_at(browser, url, link):
    visitor = Visitor(browser.new_context(), url)
    visitor.page.add_init_script(COUNT_PAINTS)
    return visitor.open(link)


def painted_share(visitor, link, idle, spells=REPEATS, slowdown=1):
    visitor.open(f"?{link}&order=shuffled&epochs=100000")
    devtools = visitor.context.new_cdp_session(visitor.page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    visitor.button("Train").click()
    seconds = 1.5 if spells > 1 else 0.7
    share = median(visitor.page.evaluate(RATES, seconds)[1] for _ in range(spells)) / idle
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    devtools.detach()
    return share


def frames_of_lag(browser, server):
    with Relay(server.port, delay=0.1) as slow:
        visitor = visitor_at(browser, slow.url, "")
        page = visitor.page
        idle, _ = page.evaluate(RATES, 1.5)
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

        visitor = visitor_at(browser, server.url, "")
        idle, _ = visitor.page.evaluate(RATES, 1.5)

        def worst(what, links, target, slowdown=1):
            if len(links) > FINALISTS:
                links = sorted(links, key=lambda link: painted_share(visitor, link, idle, 1))[:FINALISTS]
            share, link = min((painted_share(visitor, link, idle, slowdown=slowdown), link) for link in links)
            title = f"frames painted while training, {what} (the worst: {link})"
            return title, "idle frame rate", share, target

        def every_view(n):
            return [
                f"dataset=blobs&n={n}&activation={name}&{view}"
                for name in ("step", "sigmoid")
                for view in VIEWS
            ]

        slowed = [NETWORK, f"{NETWORK}&n=200"]
        yield worst("8 hidden units, the CPU slowed 4 times", slowed, "0.6 or more", slowdown=4)
        yield worst("several classes, or a number", OTHER_KINDS, "0.8 or more")
        yield worst("200 points, curved", [f"{link}&n=200" for link in CURVED], "0.8 or more")
        yield worst("200 points, any tab or view", every_view(200), "0.9 or more")
        yield worst("10,000 points, any tab or view", every_view(10_000), "0.6 or more")
        visitor.context.close()
        lag = frames_of_lag(browser, server)
        yield "pointer move to painted line, 200 ms of delay", "one frame", lag, "2 or less"
