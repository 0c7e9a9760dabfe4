"""The glowgrid command. Each subcommand parses its flags, calls one function, and prints."""

import errno
import io
import os
import sys
from collections.abc import Sequence

from glowgrid import __version__
from glowgrid._core.errors import BadArgument, printable
from glowgrid.bots import BotError
from glowgrid.cli import board, fairness, play, records, review, runs
from glowgrid.cli.parsing import INTERRUPTED, MISTAKE, Parser
from glowgrid.description import DESCRIPTIONS
from glowgrid.imports import MissingExtra

_BROKEN_PIPE = 141
_COMMANDS = (
    play.add_parser,
    records.add_hint,
    fairness.add_solve,
    review.add_parser,
    records.add_replay,
    runs.add_simulate,
    runs.add_report,
    runs.add_tournament,
    fairness.add_balance,
    fairness.add_design,
    board.add_parser,
)


def make_parser() -> Parser:
    titles = " and ".join(game.title for game in DESCRIPTIONS.values())
    parser = Parser(prog="glowgrid", description=f"{titles}.")
    parser.add_argument("--version", action="version", version=f"glowgrid {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for add_parser in _COMMANDS:
        add_parser(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_streams()
    parser = make_parser()
    try:
        given = parser.parse_args(arguments)
        if "run" not in given:
            parser.print_help()
            return 0
        status: int = given.run(given)
        sys.stdout.flush()
    except BrokenPipeError:
        _drop_unwritten_output()
        return _BROKEN_PIPE
    except OSError as error:
        if error.filename is None:
            if error.errno:  # the fault may be that of standard output
                _drop_unwritten_output()
            if sys.platform == "win32" and error.errno == errno.EINVAL:  # its broken pipe
                return _BROKEN_PIPE
            return _refuse(error.strerror or str(error))
        return _refuse(f"{error.filename}: {error.strerror}")
    except BotError as error:
        _refuse(f"{error.cause}. This record reproduces it:")
        print(error.record, end="", file=sys.stderr)
        return MISTAKE
    except MemoryError:
        return _refuse("out of memory; allow more, or use fewer threads or a smaller budget")
    except BadArgument as error:
        return _refuse(error.with_dashes())
    except (ValueError, MissingExtra) as error:
        return _refuse(str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # the shell closed it, as `2>&-` does
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        elif sys.platform == "win32" and mode == "w" and isinstance(stream, io.TextIOWrapper):
            # Or a file or a pipe would get a code page that lacks most letters.
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def _drop_unwritten_output() -> None:
    """Or Python would try to write it again on the way out, and print a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _refuse(cause: str) -> int:
    print(f"glowgrid: {printable(cause)}", file=sys.stderr)
    return MISTAKE
