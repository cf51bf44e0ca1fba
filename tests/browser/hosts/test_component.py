"""`Lab` in a Panel app, and in real JupyterLab and marimo."""

import itertools
import re
import sys
from pathlib import Path

import bokeh
import nbformat
import panel
import pytest
from playwright.sync_api import expect

from support.page.formulas import assert_formulas_are_drawn, in_playwright
from support.relay import Relay
from support.serving import ROOT, Server, panel_serve, wait_until
from support.visitor import give_file

LAB = "iframe[title='Perceptron Lab']"


@pytest.fixture
def page(browser):
    context = browser.new_context(reduced_motion="reduce", viewport={"width": 1400, "height": 1700})
    page = context.new_page()
    page.set_default_timeout(90_000)
    yield page
    context.close()


def open_a_large_file(frame):
    """In base64 it is past the limit of a message in Jupyter."""
    rows = [f"{at},{at % 7},{at % 2},{'n' * 920}" for at in range(10_000)]
    content = "\n".join(["a,b,label,note", *rows]).encode()
    assert len(content) > 9.2e6
    frame.frame_element().scroll_into_view_if_needed()
    give_file(frame, "pickData", {"name": "a.csv", "mimeType": "text/csv", "buffer": content})
    expect(frame.locator("#reading")).to_contain_text("10,000 points", timeout=90_000)
    frame.get_by_role("button", name="Use these points").click()
    expect(frame.locator("#headline")).to_contain_text(re.compile("of 10,?000 wrong"))


def frame_of(page, number):
    frame = page.locator(LAB).nth(number).element_handle().content_frame()
    frame.wait_for_function("document.getElementById('app')?.ariaBusy === 'false'")
    return frame


def screenshot_of(page, frame):
    """A frame that lies between two pixels is painted at the nearer one."""
    return page.screenshot(
        clip={side: round(at) for side, at in frame.frame_element().bounding_box().items()}
    )


def drag_the_arrow(page, frame):
    box = frame.locator("#canvas").bounding_box()
    x, y = frame.evaluate("stage.picture.arrow.tip")
    page.mouse.move(box["x"] + x, box["y"] + y)
    page.mouse.down()
    page.mouse.move(box["x"] + x + 70, box["y"] + y + 30, steps=3)
    page.mouse.up()


def column(page, renderer, name):
    """What the browser's copy of a figure holds."""
    find = f"Bokeh.documents.map((doc) => doc.get_model_by_name('{renderer}')).findLast(Boolean)"
    return page.evaluate(f"Array.from({find}.data_source.data.{name})")


def test_the_example_app_steps_trains_and_resets(page):
    errors, asked = [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: asked.append(request.url))
    step, train, pause, reset = (
        page.get_by_role("button", name=name) for name in ("Step", "Train", "Pause", "Reset")
    )
    headline, w2 = page.get_by_text("wrong at update"), page.locator(".bk-slider-title", has_text="w₂")
    with panel_serve(app=ROOT / "docs" / "bound_app.py") as served:
        page.goto(served.url)
        step.click()
        expect(headline).to_contain_text(re.compile(r"update 1\b"))
        expect(w2).not_to_contain_text("-1.5")
        wait_until(lambda: len(column(page, "ghosts", "xs")) == 1)
        assert len(column(page, "rings", "x")) == int(headline.inner_text().split()[0]) > 0
        train.click()
        expect(headline).not_to_contain_text(re.compile(r"update 1\b"))
        page.wait_for_function("Bokeh.documents[0].get_model_by_name('receipt').start > 0")
        pause.click()
        expect(train).to_be_visible()
        reset.click()
        expect(w2).to_contain_text("-1.5")

        page.get_by_label("Data").select_option(label="OR")
        wait_until(lambda: len(column(page, "points", "x")) == 4)
        page.locator(".noUi-handle").first.press("End")
        expect(page.locator(".bk-slider-title").first).to_have_text(re.compile(r"rate: 1(\.00)?$"))
        train.click()
        expect(headline).to_contain_text(re.compile(r"\b0 wrong"))
        expect(train).to_be_visible()
        expect(page.get_by_text("Converged after")).to_be_visible()
        wait_until(lambda: column(page, "rings", "x") == [])
        page.locator(".noUi-handle").last.press("End")
        wait_until(lambda: column(page, "rings", "x") == [0])

        page.goto("about:blank")
    assert not errors
    assert [url for url in asked if url.startswith("http") and "localhost" not in url] == []


def points_in_view(page):
    return page.evaluate("""() => {
      const [doc] = Bokeh.documents
      const { x_range, y_range } = [...doc.all_models].find((model) => model.type === "Figure")
      const { x, y } = doc.get_model_by_name("points").data_source.data
      const isIn = (at, { start, end }) => start < at && at < end
      return Array.from(x).filter((at, row) => isIn(at, x_range) && isIn(y[row], y_range)).length
    }""")


def drag(page, start, end, steps):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=steps)
    page.mouse.up()


@pytest.mark.slow
def test_the_example_app_on_a_slow_network_and_on_a_phone(page, browser):
    app = ROOT / "docs" / "bound_app.py"
    with panel_serve("--allow-websocket-origin=*", app=app) as served, Relay(served.port, 0.05) as relay:
        page.goto(f"{relay.url}bound_app")
        handle, title = page.locator(".noUi-handle").nth(1), page.locator(".bk-slider-title", has_text="w₁")
        track = page.locator(".noUi-base").nth(1).bounding_box()
        for goal in (-3, 2.5, -1.2):
            box = handle.bounding_box()
            y = box["y"] + box["height"] / 2
            drag(
                page, (box["x"] + box["width"] / 2, y), (track["x"] + track["width"] * (goal + 5) / 10, y), 40
            )

            def figure_and_slider_agree(goal=goal):
                # On the boundary, w₁ x₁ − 1.5 x₂ + 0.5 = 0.
                x, y = (column(page, "boundary", f"{axis}[0]")[0] for axis in ("xs", "ys"))
                drawn, shown = (1.5 * y - 0.5) / x, float(title.inner_text().split()[-1])
                return abs(drawn - goal) < 0.1 and abs(drawn - shown) < 1e-6

            wait_until(figure_and_slider_agree)

        box = page.locator(".bk-Figure").bounding_box()
        drag(page, (box["x"] + 600, box["y"] + 200), (box["x"] + 150, box["y"] + 350), 5)
        wait_until(lambda: points_in_view(page) < 44)
        page.get_by_label("Data").select_option(label="Noisy blobs")
        wait_until(lambda: points_in_view(page) == 100)
        page.goto("about:blank")

        with browser.new_context(
            viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True
        ) as phone:
            page = phone.new_page()
            page.goto(f"{relay.url}bound_app")
            page.get_by_label("Data").select_option(label="XOR")
            wait_until(lambda: len(column(page, "points", "x")) == 4)
            page.get_by_role("button", name="Train").tap()
            expect(page.get_by_text("In a cycle")).to_be_in_viewport()
            assert page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [390, 390]
            assert 320 < page.locator(".bk-Figure").bounding_box()["width"] <= 390
            page.goto("about:blank")


FRAMED_APP = """import panel as pn
from perceptron_lab.app import Lab

lab = Lab(dataset="blobs", order="shuffled", speed=10, height=560)
widgets = pn.Param(lab, parameters=["dataset", "w1", "playing"], show_name=False)
seen = pn.bind("Python sees {} wrong after {} updates.".format, lab.param.wrong, lab.param.updates)
pn.Column(lab, pn.Row(widgets, lab.figure(width=500), seen)).servable()
"""


@pytest.mark.slow
def test_the_page_and_a_figure_follow_each_other_in_a_panel_app(page, tmp_path):
    (tmp_path / "framed.py").write_text(FRAMED_APP)
    playing, seen = page.get_by_role("checkbox"), page.get_by_text("Python sees")

    def both_rest_at_one_place():
        wrong, updates = re.findall(r"\d+", seen.inner_text())
        there = frame.evaluate("[lab.player.isPlaying, lab.player.buffer.frame(lab.player.moment.frame)[2]]")
        is_drawn = len(column(page, "rings", "x")) == int(wrong)
        return is_drawn and there == [False, int(updates)] and headline.inner_text().startswith(f"{wrong} of")

    def play_on():
        start = frame.evaluate("lab.player.moment.frame")
        frame.wait_for_function(f"lab.player.moment.frame > {start + 5}")
        wait_until(lambda: int(re.findall(r"\d+", seen.inner_text())[1]) > start)

    with panel_serve(app=tmp_path / "framed.py") as served:
        page.goto(served.url)
        frame = frame_of(page, 0)
        headline = frame.locator("#headline")
        drag_the_arrow(page, frame)
        w1 = frame.evaluate("lab.player.weights[0]")
        expect(page.locator(".bk-slider-title", has_text="w₁")).to_have_text(
            re.compile(f"{w1:.2f}".rstrip("0"))
        )
        wait_until(both_rest_at_one_place)

        on_the_page = frame.get_by_role("button", name=re.compile("Train|Pause"))
        for start, stop in itertools.product((playing, on_the_page), repeat=2):
            start.click()
            play_on()
            expect(playing).to_be_checked()
            stop.click()
            expect(playing).not_to_be_checked()
            wait_until(both_rest_at_one_place)

        page.get_by_label("Data").first.select_option(label="OR")
        expect(headline).to_contain_text("of 4 wrong")
        playing.click()
        expect(frame.locator("#ending")).to_contain_text("Converged")
        expect(playing).not_to_be_checked()
        wait_until(both_rest_at_one_place)
        page.goto("about:blank")


CELLS = [
    "from perceptron_lab.app import Lab\n"
    "lab = Lab(dataset='and', start='zero', lr=1, speed=100, height=520)\nlab",
    "display(Lab(dataset='or', history=[(0, 0, 0), (1, 0, -0.5), (1, 1, -0.5)], height=520))",
    "print('seen', lab.w1, lab.w2, lab.b, lab.wrong, lab.updates, lab.status)",
    "from perceptron_lab.app import check\nlab.b = 5\ncheck(lambda w, b, x, y, lr: (w, b))",
    "import gc\ngc.collect()\nprint('labs', sum(type(each) is Lab for each in gc.get_objects()))",
]


def jupyter_lab(folder):
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    flags = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port={port}", "--IdentityProvider.token=test"),
        *(f"--ServerApp.root_dir={folder}", "--expose-app-in-browser", "--LabApp.news_url=None"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        '--ServerApp.jpserver_extensions={"jupyter_lsp": False}',
    ]
    command = [sys.executable, "-m", "jupyterlab", *flags]
    return Server(command=command, env={name: str(folder / f".{name}") for name in places})


def open_notebook(page, served, folder, sources):
    """Gives the function that runs a cell."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)), metadata=kernel)
    nbformat.write(notebook, folder / "hour.ipynb")
    page.goto(f"{served.url}lab/tree/hour.ipynb?token=test")
    page.get_by_text("| Idle").wait_for()

    def run(number):
        cell = page.locator(".jp-CodeCell").nth(number)
        cell.locator(".cm-content").click()
        page.keyboard.press("Control+Enter")
        return cell.locator(".jp-OutputArea")

    return run


def from_the_installed_packages(route):
    """Stands in for the sites from which a notebook loads Bokeh and Panel."""
    url = route.request.url.partition("?")[0]
    if script := re.search(r"/bokeh/release/(.+)-[\d.]+min.js", url):
        file = Path(bokeh.__file__).parent / "server" / "static" / "js" / f"{script[1]}.min.js"
    else:
        file = Path(panel.__file__).parent / "dist" / url.partition("/dist/")[2].replace("%5E", "^")
    route.fulfill(path=file) if file.is_file() else route.abort()


@pytest.mark.slow
def test_a_figure_in_jupyterlab_streams_and_outlives_its_kernel(page, tmp_path):
    sources = [
        "from perceptron_lab.app import Lab\n"
        "lab = Lab(dataset='and', start='zero', lr=1, speed=30, playing=True)\nlab.figure()",
        "lab.param.update(dataset='penguins', playing=True)",
    ]
    prompt = page.locator(".jp-CodeCell .jp-InputPrompt").first
    page.context.route(re.compile("^https?://(?!localhost)"), from_the_installed_packages)
    with jupyter_lab(tmp_path) as served:
        run = open_notebook(page, served, tmp_path, sources)
        for count in (1, 2):
            run(0)
            expect(prompt).to_have_text(f"[{count}]:")
            expect(page.locator(".bk-Figure")).to_be_visible()
            wait_until(lambda: len(column(page, "ghosts", "xs")) == 9 and column(page, "rings", "x") == [])
        run(1)
        wait_until(lambda: len(column(page, "points", "x")) == 342 and len(column(page, "ghosts", "xs")) > 1)
        page.evaluate("jupyterapp.shell.currentWidget.context.save()")
        assert (tmp_path / "hour.ipynb").stat().st_size < 300_000
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        page.reload()
        expect(page.locator(".bk-Figure")).to_be_visible()
        assert len(column(page, "points", "x")) == 4
        page.get_by_text("| Idle").wait_for()
        page.goto("about:blank")


@pytest.mark.slow
def test_a_figure_with_no_network_names_the_remedy(page, tmp_path, monkeypatch):
    # Newer Panels take the scripts from Jupyter itself, where its server has Panel too. This one has not.
    monkeypatch.setenv("PANEL_NOTEBOOK_RESOURCES", "cdn")
    sources = [
        "from perceptron_lab.app import Lab\nLab().figure()",
        "import panel as pn; pn.extension(inline=True)",
    ]
    page.context.route(re.compile("^https?://(?!localhost)"), lambda route: route.abort())
    with jupyter_lab(tmp_path) as served:
        run = open_notebook(page, served, tmp_path, sources)
        expect(run(0).get_by_text(sources[1])).to_be_visible()
        run(1)
        # Panel first waits for the failed download to time out, as a reader of the remedy would.
        page.wait_for_function("window.Bokeh?.Panel && !window._bokeh_is_initializing")
        output = run(0)
        expect(page.locator(".bk-Figure")).to_be_visible()
        expect(output.get_by_text("With no network")).to_be_hidden()
        page.goto("about:blank")


@pytest.mark.slow
def test_labs_in_jupyterlab_need_no_set_up_and_stay_apart(page, tmp_path):
    cells = page.locator(".jp-CodeCell")
    with jupyter_lab(tmp_path) as served:
        run = open_notebook(page, served, tmp_path, CELLS)
        run(0)
        first = frame_of(page, 0)
        run(1)
        second = frame_of(page, 1)
        width = cells.first.locator(".jp-OutputArea-output").bounding_box()["width"]
        assert page.locator(LAB).first.bounding_box()["width"] == pytest.approx(width, abs=8)

        # In the notebook itself, R would turn the cell into raw text.
        first.get_by_role("button", name="Step", exact=True).click()
        page.keyboard.press("r")
        page.keyboard.press("Space")
        expect(first.locator("#ending")).to_contain_text("Converged after 10 updates")
        assert (cells.count(), second.locator("#headline").inner_text()) == (5, "3 of 4 wrong")
        second.get_by_role("button", name="Train").click()
        expect(second.locator("#ending")).to_contain_text("ends after 2 updates")

        # The page's report and the cell reach the kernel by different ways.
        wait_until(lambda: "seen 2.0 1.0 -2.0 0 10 converged" in run(2).filter(has_text="seen").inner_text())
        expect(run(3).locator("svg[id^=check]")).to_have_count(1)
        expect(first.locator("#headline")).to_have_text("3 of 4 wrong")

        for _ in range(2):
            old = second.frame_element()
            run(1)
            page.wait_for_function("(old) => !old.isConnected", arg=old)
            second = frame_of(page, 1)
        expect(run(4)).to_contain_text("labs 2")

        open_a_large_file(first)
        assert_formulas_are_drawn(in_playwright(first), lambda: screenshot_of(page, first))
        first.get_by_role("button", name="Leave").click()

        first.get_by_role("button", name="Lessons").click()
        give_file(first, "pickLesson", ROOT / "app" / "lessons" / "built_in" / "xor-wall.toml")
        first.get_by_text("Every card of this lesson works").wait_for()
        page.keyboard.press("Escape")
        wait_until(lambda: "None" in run(2).filter(has_text="seen").inner_text())
        run(3)
        first.wait_for_function("lab.player.weights[2] === 5 && lab.lesson.name === 'own'")

        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        first.get_by_role("button", name="Next").or_(first.get_by_role("button", name="Reveal")).click()
        first.get_by_text("Python no longer answers").wait_for()
        expect(run(0)).to_be_attached()
        expect(cells.first.locator(".jp-InputPrompt")).to_have_text("[1]:")
        # Jupyter logs a traceback if its page leaves while a message is on its way.
        frame_of(page, 0)
        page.get_by_text("| Idle").wait_for()
        page.goto("about:blank")


MARIMO_NOTEBOOK = """import marimo
app = marimo.App()

@app.cell
def _():
    from perceptron_lab.app import Lab
    lab = Lab(dataset="and", start="zero", lr=1, speed=100)
    return (lab,)

@app.cell
def _(lab):
    lab
    return

@app.cell
def _(lab):
    print("seen", lab.w1, lab.w2, lab.b)
    return

@app.cell
def _(lab):
    if lab.status:
        lab.b = 5
    return
"""


@pytest.mark.slow
def test_a_lab_in_marimo_goes_both_ways_and_outlives_its_cell(page, tmp_path):
    (tmp_path / "hour.py").write_text(MARIMO_NOTEBOOK)
    (tmp_path / ".marimo.toml").write_text("[runtime]\nauto_instantiate = true")
    flags = ["--headless", "--no-token", "--skip-update-check", "--host=127.0.0.1", "--port={port}"]
    places = {name: str(tmp_path) for name in ("HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME")}
    cells = page.locator(".marimo-cell")

    def run(number):
        cells.nth(number).locator(".cm-content").hover()
        cells.nth(number).get_by_test_id("run-button").first.click()
        return cells.nth(number)

    with Server(
        command=[sys.executable, "-m", "marimo", "edit", tmp_path / "hour.py", *flags], env=places
    ) as served:
        page.goto(served.url)
        frame = frame_of(page, 0)
        train = frame.get_by_role("button", name="Train")
        assert frame.evaluate("innerHeight") > 500
        expect(train).to_be_in_viewport(ratio=1)
        train.click()
        expect(frame.locator("#ending")).to_contain_text("Converged after 10 updates")
        wait_until(lambda: "seen 2.0 1.0 -2.0" in run(2).inner_text())

        old = frame.frame_element()
        run(1)
        page.wait_for_function("(old) => !old.isConnected", arg=old)
        frame = frame_of(page, 0)
        expect(frame.locator("#headline")).to_have_text("0 of 4 wrong")
        run(3)
        expect(frame.locator("#headline")).to_have_text("3 of 4 wrong")
        page.goto("about:blank")
