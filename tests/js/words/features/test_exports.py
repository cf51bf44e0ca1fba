"""Files of text that the page gives."""

import json
import runpy

import pytest


@pytest.mark.parametrize(
    "link", ["?order=shuffled", "?dataset=moons&hidden=3&features=x1,x2,noise&figures=picture,panel"]
)
def test_the_script_prints_the_pages_weights(read, tmp_path, capsys, link):
    reader = (
        read(link).click("Step", "Step").type("b, typed", 2).type("Learning rate, typed", 0.3).click("Epoch")
    )
    runpy.run_path(reader.download("Export", "NumPy script", folder=tmp_path))
    assert json.loads(capsys.readouterr().out.split(":")[1]) == pytest.approx(reader.exact_weights, rel=1e-9)
