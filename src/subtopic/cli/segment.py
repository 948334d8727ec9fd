"""`subtopic segment`."""

from typing import Annotated

import typer

from subtopic.cli.inputs import Inputs
from subtopic.cli.options import Method, Output, Params, ReadFlags, SegmentFlags, WorkFlags
from subtopic.cli.output import writing


def segment(
    paths: Annotated[list[str] | None, typer.Argument(metavar="[INPUT]...")] = None,
    *,
    output: Output = None,
    method: Method = "hybrid",
    params: Params = None,
    flags: SegmentFlags,
    reading: ReadFlags,
    work: WorkFlags,
) -> None:
    """Cut texts where their subject changes."""
    from subtopic.writers.json import to_json

    segmenter = flags.segmenter(method, params)
    inputs = Inputs(paths, reading)
    with writing(output, [*inputs.files, *flags.files]) as stream:
        documents = inputs.documents()
        for result in segmenter.segment_many(documents, jobs=work.jobs, scheduler=work.scheduler):
            stream.write(to_json(result.to_dict()) + "\n")
