"""Work that is too large for the address bar, or for the tab's own storage."""

import json

import numpy as np
import pytest

from support.visitor import give_file


@pytest.mark.slow
def test_a_reload_keeps_1024_decimal_inputs_and_leaves_the_tabs_storage_free(visit, tmp_path):
    values = np.random.default_rng(0).random((400, 1024))
    inputs = {"names": [f"x{number}" for number in range(1024)], "values": values.tolist()}
    rows = [[*row[:2], number % 2] for number, row in enumerate(inputs["values"])]
    work = {"format": "perceptron-lab", "version": 4, "settings": {"dataset": "own"}}
    file = tmp_path / "work.json"
    file.write_text(json.dumps(work | {"points": {"rows": rows, "inputs": inputs}}), encoding="utf-8")
    assert file.stat().st_size > 6_000_000
    visitor = visit("")
    give_file(visitor.page, "pickSaved", file)
    visitor.page.wait_for_function("Object.values(sessionStorage).some((text) => text.includes('\"key\"'))")
    weights = visitor.rest().click("Step").exact_weights
    visitor.page.reload()
    assert visitor.rest().exact_weights == weights
    assert visitor.page.evaluate("lab.doc.points.inputs.values.at(-1)") == inputs["values"][-1]
    assert visitor.page.evaluate("Object.values(sessionStorage).join().length") < 100_000


@pytest.mark.slow
def test_an_address_that_lacks_a_large_networks_weights_says_so(visit):
    visitor = visit("?dataset=three-spirals&hidden=16,16,16,16,16,16#v=4&at=20,0")
    visitor.page.wait_for_function("location.hash.includes('partial')")
    weights, address = visitor.exact_weights, visitor.page.url
    visitor.page.reload()
    assert (visitor.rest().exact_weights, visitor.text("#notices")) == (weights, "")
    visitor.click("Share")
    assert "Save it as a file" in visitor.text("#share-note")
    assert "does not hold all of the work" in visit(address[address.index("?") :]).text("#notices")
