"""The list of commands, and how a run ends."""

import errno
import gc
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Annotated, Any

import typer

from subtopic.cli import FAILED, INTERRUPTED, PIPE_CLOSED, TERMINATED, WRONG_USAGE
from subtopic.cli.asking import resumable
from subtopic.cli.check import check
from subtopic.cli.compare import compare
from subtopic.cli.demo import demo
from subtopic.cli.evaluate import evaluate
from subtopic.cli.groups import with_groups
from subtopic.cli.inspect import inspect
from subtopic.cli.messages import explain, failures, messages_shown
from subtopic.cli.output import set_up_streams
from subtopic.cli.segment import segment
from subtopic.cli.serve import serve
from subtopic.cli.summarize import summarize
from subtopic.cli.train import train
from subtopic.compiled import is_compiled
from subtopic.errors import UsageError, log, warn
from subtopic.version import VERSION

# Click's UsageError, which has moved between versions of Typer.
_Misuse: Any = typer.BadParameter.__base__

app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})


def register(command: Callable[..., None]) -> None:
    flat = with_groups(command)
    app.command()(flat if command is serve else resumable(flat))  # a server writes no text to disk


register(demo)
register(segment)
register(summarize)
register(train)
register(evaluate)
register(compare)
register(check)
register(inspect)
register(serve)


@app.callback(invoke_without_command=True)
def subtopic(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", metavar="", help="Show the version.")
    ] = False,
) -> None:
    """Find where a text changes subject. To see it at work, run: subtopic demo"""
    if version:
        print(f"subtopic {VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())
        raise typer.Exit(WRONG_USAGE)
    if not is_compiled():  # pip hides the build's output, so this is where a user hears of it
        warn(
            "uncompiled",
            "subtopic was installed without a C compiler, so it is slow; its results are the same. "
            "For full speed, install a compiler and Python's headers, then reinstall subtopic.",
        )


def run_process() -> int:
    """Run this process's command line, with the settings that only a whole program may make."""
    # Ending by an exception removes a half-written file and stops the workers.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(TERMINATED))
    # Our matrices are too small to gain from threads, and without them workers can be forked.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # Imports and results make many objects, and few cycles.
    set_up_streams()
    status = run(sys.argv[1:])
    with suppress(OSError):
        sys.stdout.flush()
    # If that failed, Python would try again on its way out, and complain.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return status


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit status. Whatever goes wrong is one line."""
    command = typer.main.get_command(app)
    with messages_shown():
        try:
            with command.make_context("subtopic", list(arguments)) as context:
                command.invoke(context)
            sys.stdout.flush()
        except typer.Exit as stop:
            return stop.exit_code
        except KeyboardInterrupt:
            return INTERRUPTED
        except _Misuse as error:
            name = getattr(getattr(error, "ctx", None), "command_path", "subtopic")
            log.error("%s (see %s --help)", error.format_message(), name)
            return WRONG_USAGE
        except Exception as error:
            if _is_closed_pipe(error):
                return PIPE_CLOSED
            log.error(explain(error))
            return WRONG_USAGE if isinstance(error, UsageError) else FAILED
        return FAILED if failures() else 0


def _is_closed_pipe(error: Exception) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.filename is None:
        return error.errno in (errno.EPIPE, errno.EINVAL)
    return isinstance(error, BrokenPipeError)
