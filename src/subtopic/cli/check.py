"""`subtopic check`."""

import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from subtopic.cli import FAILED
from subtopic.cli.command import Flag, command
from subtopic.cli.inputs import expanded
from subtopic.cli.messages import failures
from subtopic.cli.options import (
    DEFAULT_METHOD,
    LLM_FLAGS,
    MODEL,
    OUTPUT,
    ReadFlags,
    format_flag,
    load_model,
    option_flag,
)
from subtopic.cli.output import screen_for, writing
from subtopic.cli.progress import progress
from subtopic.errors import InputError, log, warn
from subtopic.options import CUTS

if TYPE_CHECKING:
    from subtopic.feedback.report import ClassReport, Unread
    from subtopic.feedback.roster import File

_PROMPT_HELP = "The task that the essays answer. Without it, the class's common theme stands in."


@command(
    click.Argument(["paths"], nargs=-1, required=True, metavar="ESSAYS..."),
    Flag("--prompt", "TEXT", _PROMPT_HELP),
    format_flag("text", "html", "handouts", "csv", "json"),
    Flag("--method", "NAME", "hybrid, or llm with --llm.", CUTS, default=DEFAULT_METHOD),
    *(OUTPUT, MODEL, option_flag("encoder"), option_flag("lang"), *LLM_FLAGS),
    reading=ReadFlags,
)
def check(
    paths: Sequence[str],
    format: str,
    output: str | None,
    model: str | None,
    reading: ReadFlags,
    **settings: Any,
) -> None:
    """For teachers: the essays to read first, notes on their paragraphs, and handouts.

    ESSAYS are the files or folders of one class.
    """
    from subtopic import feedback
    from subtopic.feedback.report import Unread
    from subtopic.feedback.roster import roster

    loaded, options = load_model(model), reading.options(boundaries=True)
    files = dict.fromkeys(file for path in expanded(paths) for file in _files_at(path, reading))
    entries = roster(files, options, settings["lang"])
    unread = [entry for entry in entries if isinstance(entry, Unread)]
    for entry in unread:
        _tell(entry)
    if len(unread) == len(entries) and failures():
        raise click.exceptions.Exit(FAILED)  # The cause has been shown.

    # An earlier report among the essays may be replaced.
    reports = {entry.name for entry in unread if entry.cause == "report"}
    inputs = [file.name for file in files if file.name not in reports]
    with writing(output, [*inputs, model], format) as stream:
        with progress("Checking"):
            report = feedback.check(entries, loaded, **settings)
        stream.write(_written(report, format, output))


def _files_at(path: str, reading: ReadFlags) -> "Iterator[File]":
    from subtopic.feedback.roster import File
    from subtopic.readers.folders import find_files, is_known

    if not os.path.isdir(path):
        yield File(path)
        return
    # With a format, none is left out.
    found = list(find_files(path, input_format="text", exclude=reading.exclude))
    if not found:
        template = "the folder holds no documents. Check the path."
        log.error(InputError("empty_folder", template, source=path))
    for file in found:
        # A Mac may save a document as a folder of parts.
        bundle = next((folder for folder in file.parents if folder.suffix == ".pages"), None)
        is_readable = not bundle and (bool(reading.input_format) or is_known(file))
        yield File(str(bundle or file), is_known=is_readable)


def _tell(unread: "Unread") -> None:
    from subtopic.feedback.wording import WORDING

    cause = WORDING["en"].cause(unread)
    if unread.is_essay:
        log.error(unread.error or InputError(unread.cause, "{why}", source=unread.name, why=cause))
    else:
        warn("passed_over", "passed over. {why}", source=unread.name, why=cause)


def _written(report: "ClassReport", format: str, output: str | None) -> str:
    if format in ("html", "handouts"):
        from subtopic.writers.html import feedback_page, handouts_page

        return feedback_page(report) if format == "html" else handouts_page(report)
    from subtopic.writers.feedback import report_csv, report_json, report_text

    if format == "text":
        return report_text(report, screen_for(output))
    return report_csv(report) if format == "csv" else report_json(report)
