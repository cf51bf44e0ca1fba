"""The `perceptron-lab` command. Each command is a module here, with `add_arguments` and `run`."""

import errno
import importlib
import io
import os
import sys
from collections.abc import Sequence

from ...datasets import DataError
from ...models.engine.threads import one_thread
from ..experiment.settings.parameters import InputError
from .options import Parser, with_values_joined

COMMANDS = ("train", "analyze", "sweep", "publish", "homework")


@one_thread()
def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    name = words.pop(0) if words and words[0] in COMMANDS else None
    command = importlib.import_module(f".{name or 'serve'}", __name__)
    parser = Parser(
        prog=f"perceptron-lab {name or ''}".strip(),
        usage=getattr(command, "USAGE", "%(prog)s [options] [settings]"),
        description=command.__doc__,
        epilog=None if name else f"Other commands, each with its own --help: {', '.join(COMMANDS)}.",
        allow_abbrev=False,
    )
    command.add_arguments(parser)
    for stream in (sys.stdout, sys.stderr):
        # Redirected output on Windows would otherwise fail on ŷ and η.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        for line in command.run(parser.parse_args(with_values_joined(words))):
            print(line, flush=True)
    except OSError as error:
        # A closed pipe, as in `perceptron-lab train | head`, is an invalid argument on Windows.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        # Python would flush again as it exits, and fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, DataError) as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
