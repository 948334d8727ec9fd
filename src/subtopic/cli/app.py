"""The list of commands, and how a run ends."""

import errno
import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

import click

from subtopic.cli import FAILED, INTERRUPTED, PIPE_CLOSED, TERMINATED, WRONG_USAGE
from subtopic.cli.messages import explain, failures, messages_shown
from subtopic.cli.output import set_up_streams
from subtopic.compiled import is_compiled
from subtopic.errors import UsageError, log, warn
from subtopic.version import VERSION

COMMANDS = (
    *("demo", "segment", "summarize", "train"),
    *("evaluate", "compare", "check", "inspect", "serve"),
)


class _Commands(click.Group):
    """Each command is in the module of its name, which loads when it is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        is_known = cmd_name in COMMANDS
        return getattr(import_module(f"subtopic.cli.{cmd_name}"), cmd_name) if is_known else None


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    subcommand_metavar="COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(VERSION, message="subtopic %(version)s")
@click.pass_context
def subtopic(context: click.Context) -> None:
    """Find where a text changes subject. To see it at work, run: subtopic demo"""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())
        context.exit(WRONG_USAGE)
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
    gc.freeze()  # or Python would search everything for cycles on its way out
    return status


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit status. Whatever goes wrong is one line."""
    with messages_shown():
        try:
            with subtopic.make_context("subtopic", list(arguments)) as context:
                subtopic.invoke(context)
            sys.stdout.flush()
        except click.exceptions.Exit as stop:
            return stop.exit_code
        except KeyboardInterrupt:
            return INTERRUPTED
        except click.UsageError as error:
            name = error.ctx.command_path if error.ctx else "subtopic"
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
