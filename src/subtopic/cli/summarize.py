"""`subtopic summarize`."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

from subtopic.cli.batch import run_batch
from subtopic.cli.inputs import InputPaths, Inputs
from subtopic.cli.options import (
    DEFAULT_METHOD,
    Method,
    Output,
    Params,
    ReadFlags,
    SegmentFlags,
    WorkFlags,
    flag,
    format_flag,
)
from subtopic.cli.output import check_output, screen_for

if TYPE_CHECKING:
    from subtopic.summaries.summary import Summary
    from subtopic.writers.terminal import Screen


def summarize(
    paths: InputPaths = None,
    *,
    chars: Annotated[
        int | None, flag(None, "N", "At most N characters. By default about a tenth of the text.")
    ] = None,
    minutes: Annotated[
        bool, flag(None, "", "Add each topic's decisions and actions. Needs --llm.", "--minutes")
    ] = False,
    format: Annotated[
        Literal["text", "markdown", "json", "jsonl"], format_flag("text, markdown, json or jsonl.")
    ] = "text",
    output: Output = None,
    method: Method = DEFAULT_METHOD,
    params: Params = None,
    flags: SegmentFlags,
    reading: ReadFlags,
    work: WorkFlags,
) -> None:
    """Outline texts, and summarize them or write their minutes."""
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
