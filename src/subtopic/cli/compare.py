"""`subtopic compare`."""

from typing import TYPE_CHECKING, Annotated, Literal

from subtopic.cli.gold import SCORING, GoldFlags, GoldPaths, read_gold, read_predictions, run_method
from subtopic.cli.inputs import Inputs
from subtopic.cli.options import (
    METHOD,
    Output,
    ReadFlags,
    SegmentFlags,
    WorkFlags,
    flag,
    format_flag,
)
from subtopic.cli.output import writing
from subtopic.cli.tables import print_tables
from subtopic.errors import UsageError
from subtopic.notes import log

if TYPE_CHECKING:
    from subtopic.segmenter import Segmenter

_METHOD_HELP = "A method, with any parameters: fuzzy, or fuzzy:crisp=true. Repeatable."
_BASELINES = ("even cuts", "no cuts")


def compare(
    paths: GoldPaths,
    *,
    methods: Annotated[list[str] | None, flag(METHOD, "NAME", _METHOD_HELP, "--method")] = None,
    predicted: Annotated[
        list[str] | None,
        flag(SCORING, "FILE", "A JSONL file of ids and boundaries. Repeatable."),
    ] = None,
    format: Annotated[Literal["text", "json"], format_flag("text or json.")] = "text",
    output: Output = None,
    scoring: GoldFlags,
    flags: SegmentFlags,
    reading: ReadFlags,
    work: WorkFlags,
) -> None:
    """Score several systems on one gold set, with intervals and paired tests.

    With no --method and no --predicted, it compares all the methods.
    """
    from subtopic.evaluation import comparison
    from subtopic.evaluation.systems import even_cuts, no_cuts
    from subtopic.writers.text import plural

    predicted = predicted or []
    methods = methods or ([] if predicted else _usable_methods(flags))
    names = [*methods, *predicted, *_BASELINES]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise UsageError(f"Two systems are named {repeated[0]}. Give each once.")
    segmenters = {name: _segmenter(name, flags) for name in methods}
    inputs = Inputs(paths, reading, boundaries=scoring.may_be_given)
    with writing(output, [*inputs.files, *flags.files, *predicted], format) as stream:
        gold = scoring.gold(read_gold(inputs, flags.unit, flags.lang), flags)
        if len(gold) < comparison.FEW_DOCUMENTS:
            log.warning(
                "Intervals and p-values mean little with only %s.", plural(len(gold), "document")
            )
        # Files come first: their faults should not wait for the methods to run.
        cuts = {path: read_predictions(path, gold) for path in predicted}
        cuts |= {name: run_method(name, segmenters[name], gold, flags, work) for name in methods}
        baselines = even_cuts(gold, gold_count=flags.gold_count), no_cuts(gold)
        cuts |= dict(zip(_BASELINES, baselines, strict=True))
        result = comparison.compare(gold, {name: cuts[name] for name in names}, scoring.tolerance)

        if format == "json":
            from subtopic.writers.json import to_json

            stream.write(to_json(result.to_dict()) + "\n")
        else:
            from subtopic.writers.evaluation import comparison_tables

            print_tables(stream, comparison_tables(result))


def _usable_methods(flags: SegmentFlags) -> list[str]:
    from subtopic.methods import METHODS

    model = flags.segmenter().model
    if model and not model.counts.passages:
        log.info("lca is left out: it needs a model trained with --keep-passages.")
        return [name for name in METHODS if name != "lca"]
    return list(METHODS)


def _segmenter(system: str, flags: SegmentFlags) -> "Segmenter":
    method, _, params = system.partition(":")
    return flags.segmenter(method, params.split(",") if params else None)
