"""Asks a page's service many things at once, so that two hosts' answers can be compared."""

import base64

import numpy as np
import pytest

ASK_ABOUT_SCENES = """async (scenes) => {
  const answers = {}
  for (const settings of scenes) {
    const document = { version: lab.doc.version, settings }
    const { run, scene } = await lab.connection.ask("open", { document, source: "link" })
    // As on the page, the questions about lines are for two classes in the plane.
    const hasLines = scene.classes.length === 2 && !scene.inputs
    const requests = [
      ["frames", { frame: 0, visit: 0, count: 1 }],
      ["visits", { after: 0, count: 5 }],
      ["export", { kind: "points", document }],
    ]
    const aboutLines = [
      ["pocket", { frame: 1, threshold: 0.5 }],
      ["analyze", { question: "bound" }],
      ["analyze", { question: "optimum", activation: "linear" }],
      ...["lines", "separability", "best", "settles"].flatMap((question) =>
        [null, 0].map((bias) => ["analyze", { question, bias }]),
      ),
    ]
    for (const [op, given] of [...requests, ...(hasLines ? aboutLines : [])]) {
      let answer = null
      // No answer means that the engine has yet to get there.
      while (answer === null) answer = await lab.connection.ask(op, { ...given, run })
      answers[JSON.stringify([settings, op, given])] = answer
    }
  }
  return answers
}"""


def survey(page, scenes, requests):
    answers = page.evaluate(ASK_ABOUT_SCENES, scenes)
    for number, request in enumerate(requests):
        answers[number] = page.evaluate("([op, given]) => lab.connection.ask(op, given)", request)
    return answers


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(part, (*path, key))
    elif path[-1] in ("frames", "sampled") and isinstance(value, str):
        yield from leaves(np.frombuffer(base64.b64decode(value)).tolist(), path)
    else:
        yield path, value


def agree(one, other):
    """The last digits may differ: NumPy has other routines for WebAssembly."""
    if isinstance(one, int | float) and isinstance(other, int | float):
        return one == pytest.approx(other, rel=1e-6, abs=1e-9, nan_ok=True)
    return one == other


def differences(one, other):
    one, other = dict(leaves(one)), dict(leaves(other))
    pairs = {path: (one.get(path), other.get(path)) for path in one | other}
    return [(path, *pair) for path, pair in pairs.items() if not agree(*pair)]
