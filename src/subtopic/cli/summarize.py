"""`subtopic summarize`."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from subtopic.cli.batch import run_batch
from subtopic.cli.command import Flag, command
from subtopic.cli.inputs import INPUTS, Inputs
from subtopic.cli.options import (
    METHOD,
    OUTPUT,
    PARAMS,
    ReadFlags,
    SegmentFlags,
    WorkFlags,
    format_flag,
)
from subtopic.cli.output import check_output, screen_for

if TYPE_CHECKING:
    from subtopic.summaries.summary import Summary
    from subtopic.writers.terminal import Screen


@command(
    INPUTS,
    Flag("--chars", "N", "At most N characters. By default about a tenth of the text.", type=int),
    Flag("--minutes", "", "Add each topic's decisions and actions. Needs --llm."),
    *(format_flag("text", "markdown", "json", "jsonl"), OUTPUT, METHOD, PARAMS),
    flags=SegmentFlags,
    reading=ReadFlags,
    work=WorkFlags,
)
def summarize(
    paths: Sequence[str],
    chars: int | None,
    minutes: bool,
    format: str,
    output: str | None,
    method: str,
    params: Sequence[str],
    flags: SegmentFlags,
    reading: ReadFlags,
    work: WorkFlags,
) -> None:
    """Outline texts, and summarize them or write their minutes.

    INPUT is a file or a folder. With none, standard input is read.
    """
    from subtopic.summaries import Summarizer
    from subtopic.writers.json import json_array

    flags.refuse_gold_count()
    segmenter = flags.segmenter(method, params, titles=True)
    summarizer = Summarizer(segmenter, chars, minutes)
    inputs = Inputs(paths, reading, boundaries=segmenter.keep_breaks == "given")
    check_output(output, [*inputs.files, *flags.files])
    stages = summarizer.summarize, partial(_render, format, screen_for(output))
    join = json_array if format == "json" else iter
    run_batch("Summarizing", inputs, stages, join, output, format, work)


def _render(format: str, screen: "Screen", summary: "Summary") -> str:
    from subtopic.writers.json import to_json
    from subtopic.writers.summary import summary_markdown, summary_text

    if format == "text":
        return summary_text(summary, screen)
    if format == "markdown":
        return summary_markdown(summary)
    return to_json(summary.to_dict()) + "\n" * (format == "jsonl")
