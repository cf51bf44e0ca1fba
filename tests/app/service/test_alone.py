"""The service as a browser runs it: no server, no libraries of the page, and no threads."""

import asyncio
import base64
import importlib
import io
import json
import subprocess
import sys
import threading

ABSENT = ("panel", "bokeh", "tornado", "scipy", "psutil", "jinja2", "PIL")
LESSON = 'title = "Mine"\n[[card]]\ntitle = "{wrong} wrong"'


def test_every_request_is_answered():
    done = subprocess.run([sys.executable, __file__], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")


async def ask_everything():
    session = importlib.import_module("perceptron_lab.app.service.session")
    questions = importlib.import_module("perceptron_lab.app.service.requests.questions").QUESTIONS
    exports = importlib.import_module("perceptron_lab.app.service.requests.files").EXPORTS
    replies, asked = [], set()
    page = session.Session(lambda text: replies.append(json.loads(text)))

    async def ask(op, **given):
        asked.add(op)
        await page.receive(json.dumps({"id": 1, "op": op, "with": given}))
        while "progress" in replies[-1] and "result" not in replies[-1]:
            await page.receive(json.dumps({"id": 1, "op": "more"}))
        assert replies[-1].get("result", session.STALE) not in (session.STALE, None), (op, given, replies[-1])
        return replies[-1]["result"]

    for dataset in ("blobs", "or"):
        opened = await ask("open", document={"version": 1, "settings": {"dataset": dataset}}, source="link")
        for question in questions:
            race = {"rule": opened["settings"] | {"activation": "sigmoid"}, "start": [0, 0, 0]}
            more = {"optimum": {"activation": "sigmoid"}, "rates": race}.get(question, {})
            await ask("analyze", run=opened["run"], question=question, **more)
    run = opened["run"]
    await ask("frames", run=run, frame=1, visit=0, count=1, twin={"activation": "sigmoid"})
    await ask("visits", run=run, after=0, count=4)
    await ask("pocket", run=run, frame=1, threshold=0.5)
    for kind in (*exports, "replay"):
        await ask("export", run=run, kind=kind, document=opened["document"])
    await ask("card", name="xor-wall", text=None, number=1)
    await ask("check_lesson", text=LESSON)
    draft = await ask("draft", name="own", text=LESSON)
    await ask("write_lesson", draft=draft)
    rule = {"settings": opened["settings"], "theta": False}
    await ask("rule", **rule)
    await ask("slip", **rule, weights=[0, 0, 0], x=[1, 2], y=1, part="weights", answer=[1, 2, 0], tolerance=0)
    await ask("exercise", settings=opened["settings"], seed=1)
    await ask("qr", link="http://localhost/")
    await ask("upload", content=base64.b64encode(b"1,2,0\n3,4,1").decode(), choices={}, seed=0)
    await ask("close_upload")
    wave = await ask("open", document={"version": 4, "settings": {"dataset": "wave"}}, source="link")
    study = {"run": wave["run"], "rule": {"l2": 0.1}}
    await ask("sweep", **study, over="degree", folds=3)
    await ask("samples", **study)
    await ask("fold", **study, fold=0, folds=3)
    await ask("refit", **study, rows=[[0, 0, 1], [1, 0, 2]])

    # Only the GIF needs Pillow. A host without it does not offer one.
    del sys.modules["PIL"]
    picture = io.BytesIO()
    importlib.import_module("PIL.Image").new("RGB", (4, 4)).save(picture, "PNG")
    await ask("gif", pictures=[base64.b64encode(picture.getvalue()).decode()])
    assert asked == {"open", *session.PLAYBACK_REQUESTS, *session.requests()}


if __name__ == "__main__":
    sys.modules.update(dict.fromkeys(ABSENT))
    del threading.Thread.start
    asyncio.run(ask_everything())
