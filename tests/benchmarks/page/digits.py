"""Frames painted while all ten digits are learned, and the share of a frame's time that they take."""

from benchmarks.page.painting import RATES, painted_share, visitor_at
from playwright.sync_api import sync_playwright

from support.serving import Server, launch_browser

MODELS = {
    "the multiclass perceptron": "speed=60",
    "softmax": "activation=sigmoid&speed=5000",
    "16 hidden units, beside a drawing": "hidden=16&speed=500&figures=pixels,draw&drawing=hgfgrgfglgvg",
}


def busy_share(visitor, idle):
    """The page's own processor time for a painted frame, which other programs hardly change."""
    devtools = visitor.context.new_cdp_session(visitor.page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent():
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    began, seconds = spent(), 3
    _, painted = visitor.page.evaluate(RATES, seconds)
    share = (spent() - began) / (painted * seconds) * idle
    devtools.detach()
    return share


def measure():
    with Server() as server, sync_playwright() as playwright:
        visitor = visitor_at(launch_browser(playwright), server.url, "")
        idle, _ = visitor.page.evaluate(RATES, 1.5)
        for model, link in MODELS.items():
            share = painted_share(visitor, f"dataset=digits&digits=all&{link}", idle)
            yield f"frames painted on all ten digits, {model}", "idle frame rate", share, "0.9 or more"
            yield (
                "the page's processor time for one of them",
                "one frame",
                busy_share(visitor, idle),
                "1 or less",
            )
