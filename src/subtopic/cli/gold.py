"""What the commands that judge known breaks share: reading them, and getting predictions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import click

from subtopic.cli.command import Flag
from subtopic.cli.inputs import Inputs
from subtopic.cli.options import SegmentFlags, WorkFlags
from subtopic.cli.progress import track
from subtopic.errors import InputError, Option, UsageError, log

if TYPE_CHECKING:
    from subtopic.document import Document
    from subtopic.evaluation.gold import Gold
    from subtopic.segmenter import Segmenter

SCORING = "Scoring"

GOLD = click.Argument(["paths"], nargs=-1, required=True, metavar="GOLD...")


@dataclass(frozen=True)
class GoldFlags:
    FLAGS: ClassVar[Sequence[Flag]] = (
        Flag(
            "--breaks",
            "KIND",
            "The true breaks: given, headings, paragraphs, or the first found.",
            SCORING,
            type=click.Choice(("auto", "given", "headings", "paragraphs")),
            default="auto",
        ),
        Flag(
            "--tolerance",
            "N",
            "A cut within N units of a true break is a move.",
            SCORING,
            default=2,
        ),
    )
    breaks: str
    tolerance: int

    def __post_init__(self) -> None:
        from subtopic.evaluation.scoring import check_tolerance

        check_tolerance(self.tolerance)

    @property
    def may_be_given(self) -> bool:
        return self.breaks in ("auto", "given")

    def gold(self, documents: "Sequence[Document]", flags: SegmentFlags) -> "list[Gold]":
        from subtopic.evaluation.gold import gold_set

        for name in flags.given.keys() & {"keep_breaks", "chapters"}:
            raise UsageError(
                "scored_with_breaks",
                "{option} does not apply: a method is scored without the text's own breaks. "
                "To say which of them are the truth, use {--breaks}.",
                option=Option(name),
            )
        unit, lang = flags.given.get("unit", "sentence"), flags.given.get("lang")
        return gold_set(documents, breaks=self.breaks, unit=unit, lang=lang)


def read_gold(inputs: Inputs, flags: SegmentFlags) -> "list[Document]":
    """Report and leave out a text whose boundaries exceed its units, which no reader can know."""
    from subtopic.evaluation.gold import Gold

    documents = []
    for document in inputs.all_documents():
        try:
            if document.boundaries and document.units is None:
                Gold.given(document, flags.given.get("unit", "sentence"), flags.given.get("lang"))
            documents.append(document)
        except InputError as error:
            log.error(error)
    return documents


def read_predictions(
    path: str, documents: "Sequence[Document]", gold: "Sequence[Gold]"
) -> list[set[int]]:
    from subtopic.evaluation.predictions import align, under_gold_ids
    from subtopic.readers import json_objects

    records = list(json_objects(path))
    try:
        return align(gold, under_gold_ids(documents, records))
    except InputError as error:
        raise error.at(source=path) from None


def run_method(
    name: str, segmenter: "Segmenter", gold: "Sequence[Gold]", flags: SegmentFlags, work: WorkFlags
) -> list[set[int]]:
    from subtopic.evaluation.leakage import warn_if_learned
    from subtopic.evaluation.systems import predict

    warn_if_learned(segmenter.model, [reference.blind for reference in gold])
    predictions = predict(
        segmenter, gold, gold_count=flags.gold_count, jobs=work.jobs, scheduler=work.scheduler
    )
    return list(track(predictions, name, len(gold)))
