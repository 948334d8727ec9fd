"""`subtopic compare`."""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar, TextIO

from subtopic.cli.command import Flag, command
from subtopic.cli.gold import GOLD, SCORING, GoldFlags, read_gold, read_predictions, run_method
from subtopic.cli.inputs import Inputs, expanded
from subtopic.cli.options import (
    DEFAULT_METHOD,
    MODEL,
    OUTPUT,
    ReadFlags,
    SegmentFlags,
    WorkFlags,
    format_flag,
)
from subtopic.cli.output import writing
from subtopic.cli.tables import print_tables
from subtopic.errors import InputError, UsageError, note, warn
from subtopic.options import CUTS

if TYPE_CHECKING:
    from subtopic.evaluation.comparison import Comparison
    from subtopic.segmenter import Segmenter

_METHOD_HELP = "A method, with any parameters: fuzzy, or fuzzy:crisp=true. Repeatable."
_PREDICTED_HELP = "Another tool's or person's boundaries, as JSONL. Repeatable."
_BASELINES = ("even cuts", "no cuts")


class CompareFlags(SegmentFlags):
    """The same flags, but --model repeats."""

    FLAGS: ClassVar[Sequence[Flag]] = (
        Flag("--model -m", "FILE", f"{MODEL.help} Repeatable.", CUTS, multiple=True),
        *(flag for flag in SegmentFlags.FLAGS if flag is not MODEL),
    )

    def __init__(self, model: Sequence[str], **options: Any) -> None:
        super().__init__(**options)
        self.for_each_model = [SegmentFlags(path, **options) for path in model] or [self]


@command(
    *(GOLD, format_flag("text", "json", "csv"), OUTPUT),
    Flag("--method methods", "NAME", _METHOD_HELP, CUTS, multiple=True),
    Flag("--predicted", "FILE", _PREDICTED_HELP, SCORING, multiple=True),
    scoring=GoldFlags,
    flags=CompareFlags,
    reading=ReadFlags,
    work=WorkFlags,
)
def compare(
    paths: Sequence[str],
    format: str,
    output: str | None,
    methods: Sequence[str],
    predicted: Sequence[str],
    scoring: GoldFlags,
    flags: CompareFlags,
    reading: ReadFlags,
    work: WorkFlags,
) -> None:
    """Score several systems on one gold set, with intervals and paired tests.

    GOLD is a file or a folder whose breaks are known. Each --method, --model and --predicted is a
    system. With none, it compares all the methods.
    """
    from subtopic.evaluation import comparison
    from subtopic.evaluation.systems import even_cuts, no_cuts

    paths = expanded(paths)
    if _are_versions(paths):
        template = "The files cut the same texts, so the others are scored against {path}."
        note("first_is_gold", template, path=paths[0])
        paths, predicted = paths[:1], [*paths[1:], *predicted]
    variants = flags.for_each_model
    systems = _systems(methods or _usual_methods(variants, predicted), variants)
    names = [*(name for name, _ in systems), *predicted, *_BASELINES]
    if repeated := [name for name in names if names.count(name) > 1]:
        template = "Two systems are named {name}. Give each once."
        raise UsageError("repeated_system", template, name=repeated[0])
    inputs = Inputs(paths, reading, boundaries=scoring.may_be_given)
    others = [file for variant in variants for file in variant.files]
    with writing(output, [*inputs.files, *others, *predicted], format) as stream:
        documents = read_gold(inputs, flags)
        gold = scoring.gold(documents, flags)
        if len(gold) < comparison.FEW_DOCUMENTS:
            template = "Intervals and p-values mean little with only {count:document|documents}."
            warn("few_documents", template, count=len(gold))
        # Files come first: their faults should not wait for the methods to run.
        cuts = {path: read_predictions(path, documents, gold) for path in predicted}
        cuts |= {name: run_method(name, system, gold, flags, work) for name, system in systems}
        baselines = even_cuts(gold, gold_count=flags.gold_count), no_cuts(gold)
        cuts |= dict(zip(_BASELINES, baselines, strict=True))
        result = comparison.compare(gold, {name: cuts[name] for name in names}, scoring.tolerance)
        _write(result, format, stream)


def _are_versions(paths: list[str]) -> bool:
    """Whether these are files of output records for the same texts, as several people save."""
    from subtopic.evaluation.predictions import text_of
    from subtopic.readers import json_objects

    if len(paths) < 2 or not all(map(os.path.isfile, paths)):
        return False
    with suppress(InputError):
        first, *others = ({*map(text_of, json_objects(path))} for path in paths)
        return bool(first) and None not in first and all(texts == first for texts in others)
    return False


def _usual_methods(variants: list[SegmentFlags], predicted: Sequence[str]) -> list[str]:
    from subtopic.methods import METHODS, method_class

    if len(variants) > 1 or predicted:
        return [DEFAULT_METHOD] if variants[0].model else []
    model = variants[0].segmenter().model
    usable = []
    for name in METHODS:
        method = method_class(name)
        if method.asks_llm and "llm" not in variants[0].given:
            continue
        if method.needs_passages and model and not model.counts.passages:
            template = "{method} is left out: it needs a model trained with {--keep-passages}."
            note("method_left_out", template, method=name)
        else:
            usable.append(name)
    return usable


def _systems(methods: Sequence[str], variants: list[SegmentFlags]) -> "list[tuple[str, Segmenter]]":
    """Pair each method with each model, and name the pair by what tells it from the others."""
    systems = []
    for variant in variants:
        for name in methods:
            method, _, params = name.partition(":")
            segmenter = variant.segmenter(method, params.split(",") if params else ())
            if len(variants) > 1:
                name = f"{name} with {variant.model}" if len(methods) > 1 else str(variant.model)
            systems.append((name, segmenter))
    return systems


def _write(result: "Comparison", format: str, stream: TextIO) -> None:
    from subtopic.writers.evaluation import comparison_csv, comparison_tables
    from subtopic.writers.json import to_json

    if format == "text":
        print_tables(stream, comparison_tables(result))
    else:
        stream.write(
            comparison_csv(result) if format == "csv" else to_json(result.to_dict()) + "\n"
        )
