"""`subtopic train`."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from subtopic.cli.command import Flag, command
from subtopic.cli.inputs import Inputs
from subtopic.cli.options import ReadFlags, WorkFlags, option_flag
from subtopic.cli.output import check_output
from subtopic.cli.progress import progress
from subtopic.errors import InputError, Option, UsageError, note

if TYPE_CHECKING:
    from subtopic.model import Model

LEARNING = "Learning"

_BREAKS_TAKEN = {
    "given": "the given boundaries",
    "headings": "the headings",
    "paragraphs": "the paragraphs",
    "none": "no breaks, only the words",
}


@command(
    click.Argument(["corpus"], nargs=-1),
    Flag("--output -o", "FILE", "Where to save the model.", required=True),
    Flag(
        "--breaks",
        "KIND",
        "The breaks to learn from: given, headings, paragraphs or none. "
        "auto takes the first of those that the corpus has.",
        LEARNING,
        type=click.Choice(("auto", *_BREAKS_TAKEN)),
        default="auto",
    ),
    Flag("--window", "N", "Words co-occur in passages of N units.", LEARNING, default=3),
    Flag("--keep-passages", "", "Keep the passages, which --method lca needs.", LEARNING),
    *map(option_flag, ("encoder", "lang", "unit")),
    reading=ReadFlags,
    work=WorkFlags,
)
def train(
    corpus: Sequence[str],
    output: str,
    breaks: str,
    unit: str | None,
    reading: ReadFlags,
    work: WorkFlags,
    **options: Any,
) -> None:
    """Learn a model from documents like those you will segment.

    CORPUS is a file or a folder. With none, standard input is read.
    """
    from subtopic import training

    if output == "-":
        raise UsageError(
            "model_to_stdout",
            "A model is not written to standard output. Name a file with {--output}.",
        )
    inputs = Inputs(corpus, reading, boundaries=breaks in ("auto", "given"))
    check_output(output, inputs.files)
    if not any(file == "-" or os.path.exists(file) for file in inputs.files):
        inputs.all_documents()  # Each path gets its error, which ends the run.
    with progress("Training", inputs.size()) as advance:
        documents: Any = inputs.shares(advance)  # They are Documents by the time they are counted.
        try:
            model = training.train(
                documents,
                unit=unit or "sentence",
                breaks=breaks,
                jobs=work.jobs,
                scheduler=work.scheduler,
                **options,
            )
        except InputError as error:
            raise error.at(source=inputs.name) from error
        model.save(output)
    taken, option = _BREAKS_TAKEN[model.breaks], Option("breaks", model.breaks)
    note("learned_from", "Learned from {taken} ({option}).", taken=taken, option=option)
    if model.subtopics and model.subtopics.trust:
        note("subtopics_found", "Subtopics recur in the corpus. `subtopic inspect` lists them.")
    note("model_saved", "Saved {path}: {contents}.", path=output, contents=contents(model))


def contents(model: "Model") -> str:
    from subtopic.writers.text import plural

    counts = model.counts
    sizes = {"document": counts.documents, model.unit: counts.units, "keyword": len(counts.terms)}
    return ", ".join(plural(count, noun) for noun, count in sizes.items())
