"""Points of one's own, as the end of a link."""

import json

ROWS = [[row % 5, row * row % 7] for row in range(12)]


def own(rows, **about):
    points = ";".join(",".join(map(str, row)) for row in rows)
    return f"#v=2&about={json.dumps(about)}&points={points}"


def link_to(labels, **about):
    """`ROWS`, with these labels in turn."""
    points = ";".join(f"{x1},{x2},{labels[row % len(labels)]}" for row, (x1, x2) in enumerate(ROWS))
    return f"#v=3&about={json.dumps(about, separators=(',', ':'))}&points={points}"
