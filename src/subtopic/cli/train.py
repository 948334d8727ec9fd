"""`subtopic train`."""

import os
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from subtopic.cli.inputs import Inputs
from subtopic.cli.options import Encoder, Lang, ReadFlags, Unit, WorkFlags, flag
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


def train(
    corpus: Annotated[
        list[str] | None,
        typer.Argument(metavar="CORPUS...", help="Files or folders. By default, standard input."),
    ] = None,
    *,
    output: Annotated[str, flag(None, "FILE", "Where to save the model.", "--output", "-o")],
    breaks: Annotated[
        Literal["auto", "given", "headings", "paragraphs", "none"],
        flag(
            LEARNING,
            "KIND",
            "The breaks to learn from: given, headings, paragraphs or none. "
            "auto takes the first of those that the corpus has.",
        ),
    ] = "auto",
    window: Annotated[int, flag(LEARNING, "N", "Words co-occur in passages of N units.")] = 3,
    keep_passages: Annotated[
        bool, flag(LEARNING, "", "Keep the passages, which --method lca needs.", "--keep-passages")
    ] = False,
    encoder: Encoder = None,
    lang: Lang = None,
    unit: Unit = None,
    reading: ReadFlags,
    work: WorkFlags,
) -> None:
    """Learn a model from documents like those you will segment."""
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
                lang=lang,
                window=window,
                keep_passages=keep_passages,
                breaks=breaks,
                encoder=encoder,
                jobs=work.jobs,
                scheduler=work.scheduler,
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
