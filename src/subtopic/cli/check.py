"""`subtopic check`."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal, TextIO

import typer

from subtopic.cli import FAILED
from subtopic.cli.inputs import expanded
from subtopic.cli.messages import failures
from subtopic.cli.options import (
    Encoder,
    Lang,
    ModelPath,
    Output,
    ReadFlags,
    flag,
    format_flag,
    load_model,
)
from subtopic.cli.output import writing
from subtopic.cli.progress import progress
from subtopic.cli.tables import print_tables
from subtopic.notes import log

if TYPE_CHECKING:
    from subtopic.feedback.report import ClassReport
    from subtopic.feedback.roster import File
    from subtopic.feedback.unread import Unread

_PROMPT_HELP = "The task that the essays answer. Without it, the class's common theme stands in."


def check(
    paths: Annotated[
        list[str], typer.Argument(metavar="ESSAYS", help="A class's essays: files or folders.")
    ],
    *,
    prompt: Annotated[str | None, flag(None, "TEXT", _PROMPT_HELP)] = None,
    format: Annotated[
        Literal["text", "html", "csv", "json"], format_flag("text, html, csv or json.")
    ] = "text",
    output: Output = None,
    model: ModelPath = None,
    encoder: Encoder = None,
    lang: Lang = None,
    reading: ReadFlags,
) -> None:
    """For teachers: each essay's outline, its organisation, and places to read again."""
    from subtopic import feedback
    from subtopic.feedback.roster import roster
    from subtopic.feedback.unread import Unread

    loaded = load_model(model)
    options = reading.options(boundaries=True)
    files = dict.fromkeys(
        file for path in expanded(paths) for file in _files_at(path, options.input_format)
    )
    entries = roster(files, options, lang)
    unread = [entry for entry in entries if isinstance(entry, Unread)]
    for entry in unread:
        _tell(entry)
    if len(unread) == len(entries) and failures():
        raise typer.Exit(FAILED)  # The cause has been shown.

    # An earlier report among the essays may be replaced.
    reports = {entry.name for entry in unread if entry.cause == "report"}
    inputs = [file.name for file in files if file.name not in reports]
    with writing(output, [*inputs, model], format) as stream:
        with progress("Checking"):
            report = feedback.check(entries, loaded, prompt=prompt, lang=lang, encoder=encoder)
        _write(report, format, stream)


def _files_at(path: str, input_format: str | None) -> "Iterator[File]":
    from subtopic.feedback.roster import File
    from subtopic.readers.folders import find_files, is_known

    if not os.path.isdir(path):
        yield File(path)
        return
    found = list(find_files(path, input_format="text"))  # With a format, none is left out.
    if not found:
        log.error("%s: the folder holds no documents. Check the path.", path)
    yield from (File(str(file), is_known=bool(input_format) or is_known(file)) for file in found)


def _tell(unread: "Unread") -> None:
    from subtopic.feedback.wording import WORDING

    if unread.is_essay:
        log.error("%s: %s", unread.name, unread.detail)
    else:
        log.warning("%s: passed over. %s", unread.name, WORDING["en"].cause(unread))


def _write(report: "ClassReport", format: str, stream: TextIO) -> None:
    from subtopic.writers.feedback import report_csv, report_json, report_tables

    if format == "html":
        from subtopic.writers.html import feedback_page

        stream.write(feedback_page(report))
    elif format == "text":
        print_tables(stream, report_tables(report))
    else:
        stream.write(report_csv(report) if format == "csv" else report_json(report))
