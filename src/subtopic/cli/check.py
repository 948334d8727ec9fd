"""`subtopic check`."""

from typing import Annotated, Literal

import typer

from subtopic.cli.gold import read_gold
from subtopic.cli.inputs import Inputs
from subtopic.cli.options import (
    Encoder,
    Lang,
    ModelPath,
    Output,
    ReadFlags,
    format_flag,
    load_model,
)
from subtopic.cli.output import writing
from subtopic.cli.progress import progress
from subtopic.cli.tables import print_tables


def check(
    paths: Annotated[
        list[str], typer.Argument(metavar="ESSAYS", help="A class's essays: files or folders.")
    ],
    *,
    format: Annotated[Literal["text", "html", "csv"], format_flag("text, html or csv.")] = "text",
    output: Output = None,
    model: ModelPath = None,
    encoder: Encoder = None,
    lang: Lang = None,
    reading: ReadFlags,
) -> None:
    """For teachers: compare each essay's paragraphs with where its subject changes."""
    from subtopic import feedback
    from subtopic.writers.feedback import report_csv, report_tables

    loaded = load_model(model)
    inputs = Inputs(paths, reading)
    with writing(output, [*inputs.files, model], format) as stream:
        essays = read_gold(inputs, "sentence", lang)
        with progress("Checking"):
            report = feedback.check(essays, loaded, lang=lang, encoder=encoder)

        if format == "html":
            from subtopic.writers.html import feedback_page

            stream.write(feedback_page(report))
        elif format == "csv":
            stream.write(report_csv(report))
        else:
            print_tables(stream, report_tables(report))
