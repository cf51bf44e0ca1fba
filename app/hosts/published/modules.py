"""Chooses the files of Python, of the libraries and of the lab that go into a published file."""

import re
import zipfile
from importlib.resources import files
from pathlib import Path

from ...lessons.catalog import SAME_AS, built_in_lessons

ROOT = (__package__ or "").partition(".")[0]
# What the service can never import: tools for programmers, the network, and the lab's other hosts.
LEFT_OUT = re.compile(
    r"""(
      _pyrepl | pydoc | doctest | unittest | pdb | bdb | cmd | code | trace | tracemalloc | timeit | tabnanny
    | cProfile | profile | pstats | pyclbr | modulefinder | pickletools | compileall | py_compile | zipapp
    | symtable | rlcompleter | optparse | getopt | getpass | configparser | plistlib | wave | pty | tty
    | antigravity | this | webbrowser | multiprocessing | sqlite3 | shelve | tarfile | _pydatetime | _pyio
    | ftplib | imaplib | poplib | smtplib | mailbox | socketserver | wsgiref | xmlrpc | netrc | sched
    | http/(server|cookiejar|cookies) | logging/(config|handlers) | concurrent/(interpreters|futures/process)
    | pyodide/(console|http) | numbergen | .*/(__main__|conftest|cli)
    | numpy/(f2py|testing|fft|polynomial|doc|core|ctypeslib|_pyinstaller|linalg/lapack_lite|(.*/)?tests)
    | numpy/(random/_examples|_core/(include|lib|_simd|(?!_multiarray)\w+_tests))
    | perceptron_lab/app/(main|app_hooks|reference|reports|page|exercises/(homework|check\w*))
    | perceptron_lab/app/hosts/(served|component|published/(compile|unpacking))
    | perceptron_lab/app/hosts/published/(downloads|kit|modules)
    )[./]""",
    re.VERBOSE,
)
OF_A_LIBRARY = (".py", ".txt", "-emscripten.so")


def from_archive(archive: zipfile.ZipFile) -> dict[str, bytes]:
    found = {}
    for name in archive.namelist():
        if name.endswith(".dist-info/METADATA"):
            # A library may look up its own version among these headers.
            found[name] = archive.read(name).partition(b"\n\n")[0]
        elif name.endswith(OF_A_LIBRARY) and ".dist-info/" not in name and not LEFT_OUT.match(name):
            found[name] = archive.read(name)
    return found


def of_the_lab() -> dict[str, bytes]:
    # Data files are listed by name, because a clone may hold a teacher's own lessons and data beside them.
    data = {f"{ROOT}/app/lessons/built_in/{name}.toml" for name in built_in_lessons().keys() - SAME_AS}
    data.add(f"{ROOT}/app/lessons/built_in/penguin.svg")
    data |= {f"{ROOT}/datasets/bundled/{name}.csv" for name in ("penguins", "digits")}
    found = {f"{ROOT}/__init__.py": b""}
    for package in ("app", "datasets", "models"):
        folder = Path(str(files(f"{ROOT}.{package}")))
        for path in sorted(folder.rglob("*")):
            name = f"{ROOT}/{package}/{path.relative_to(folder).as_posix()}"
            if name in data or (name.endswith(".py") and "/." not in name and not LEFT_OUT.match(name)):
                found[name] = path.read_bytes()
    return found
