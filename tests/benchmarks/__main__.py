"""Runs the benchmarks, all or those named, and prints their table: `python tests/benchmarks [NAME...]`."""

import importlib
import sys
from pathlib import Path

HERE = Path(__file__).parent
# A benchmark is a module that defines `measure`.
MODULES = {
    path.stem: f"benchmarks.{path.parent.name}.{path.stem}"
    for path in sorted(HERE.glob("*/*.py"))
    if "\ndef measure(" in path.read_text("utf-8")
}

if __name__ == "__main__":
    sys.path.insert(0, str(HERE.parent))
    if unknown := set(sys.argv[1:]) - set(MODULES):
        sys.exit(f"There is no benchmark called {min(unknown)}. Choose from {', '.join(MODULES)}.")
    print("| what | baseline | ratio | target |\n| --- | --- | --- | --- |")
    for name in sys.argv[1:] or MODULES:
        for what, baseline, ratio, target in importlib.import_module(MODULES[name]).measure():
            print(f"| {what} | {baseline} | {ratio:.2f} | {target} |", flush=True)
