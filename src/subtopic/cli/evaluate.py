"""`subtopic evaluate`."""

from collections.abc import Sequence

from subtopic.cli.command import Flag, command
from subtopic.cli.gold import GOLD, SCORING, GoldFlags, read_gold, read_predictions, run_method
from subtopic.cli.inputs import Inputs
from subtopic.cli.options import (
    DEFAULT_METHOD,
    METHOD,
    OUTPUT,
    PARAMS,
    ReadFlags,
    SegmentFlags,
    WorkFlags,
    format_flag,
)
from subtopic.cli.output import writing
from subtopic.cli.tables import print_tables
from subtopic.errors import UsageError


@command(
    *(GOLD, format_flag("text", "json", "html"), OUTPUT),
    Flag("--predicted", "FILE", "Score this JSONL file of ids and boundaries instead.", SCORING),
    *(METHOD, PARAMS),
    scoring=GoldFlags,
    flags=SegmentFlags,
    reading=ReadFlags,
    work=WorkFlags,
)
def evaluate(
    paths: Sequence[str],
    format: str,
    output: str | None,
    predicted: str | None,
    method: str,
    params: Sequence[str],
    scoring: GoldFlags,
    flags: SegmentFlags,
    reading: ReadFlags,
    work: WorkFlags,
) -> None:
    """Score a method, or a file of predictions, against known breaks.

    GOLD is a file or a folder whose breaks are known.
    """
    from subtopic.evaluation.scoring import score

    segmenting = (
        method != DEFAULT_METHOD or params or flags.model or flags.given.keys() - {"lang", "unit"}
    )
    if predicted and segmenting:
        raise UsageError(
            "predicted_with_options",
            "{--predicted} is scored as it is, so options that segment do not apply. "
            "Leave them out, or use subtopic compare to score both.",
        )
    segmenter = flags.segmenter(method, params)
    inputs = Inputs(paths, reading, boundaries=scoring.may_be_given)
    with writing(output, [*inputs.files, *flags.files, predicted], format) as stream:
        documents = read_gold(inputs, flags)
        gold = scoring.gold(documents, flags)
        if predicted:
            cuts = read_predictions(predicted, documents, gold)
        else:
            cuts = run_method(method, segmenter, gold, flags, work)
        evaluation = score(gold, cuts, scoring.tolerance)

        if format == "json":
            from subtopic.writers.json import to_json

            stream.write(to_json(evaluation.to_dict()) + "\n")
        elif format == "html":
            from subtopic.writers.html import evaluation_page

            stream.write(evaluation_page(evaluation, documents))
        else:
            from subtopic.writers.evaluation import evaluation_tables

            print_tables(stream, evaluation_tables(evaluation, predicted or method))
