"""Running a command over its documents. One that fails is reported, and the rest go on."""

import sys
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from subtopic.cli.asking import IS_ASKING
from subtopic.cli.inputs import Inputs
from subtopic.cli.messages import explain, failures
from subtopic.cli.options import WorkFlags
from subtopic.cli.output import is_standard_output, writing
from subtopic.cli.progress import progress
from subtopic.errors import MissingExtraError, UsageError, log

if TYPE_CHECKING:
    from subtopic.document import Document


class _Work(NamedTuple):
    id: str | int
    value: Any  # what the stages so far have made of the document, or None once one has failed


def run_batch(
    label: str,
    inputs: Inputs,
    stages: Sequence[Callable[[Any], Any]],
    join: Callable[[Iterable[Any]], Iterable[str]],
    output: str | None,
    format: str,
    work: WorkFlags,
) -> None:
    """Workers take each document through `stages` to its piece of output. `join` writes those."""
    from subtopic.parallel import ordered_map
    from subtopic.parallel.batches import items_in

    guarded: list[Callable[[Any], _Work]] = [
        _begin,
        *(partial(_advance, stage) for stage in stages),
    ]
    # Results that scroll past are progress enough, and would tear a bar apart.
    scrolling = is_standard_output(output) and sys.stdout.isatty()
    with progress(label, inputs.size(), shown=not scrolling) as advance:
        items = inputs.shares(advance)
        if IS_ASKING.get():  # Reading ahead would fill the bar long before the model is done.
            items = items_in(items)
        results: Generator[_Work, None, None] = ordered_map(
            guarded, items, jobs=work.jobs, scheduler=work.scheduler
        )
        with closing(results):
            pieces = (result.value for result in results if result.value is not None)
            first = list(islice(pieces, 1))
            if not first and failures() and not is_standard_output(output):
                return  # An earlier run's output is worth more than an empty file.
            with writing(output, format=format) as stream:
                stream.writelines(join(chain(first, pieces)))


def _begin(document: "Document") -> _Work:
    return _Work(document.id, document)


def _advance(stage: Callable[[Any], Any], work: _Work) -> _Work:
    try:
        return work if work.value is None else _Work(work.id, stage(work.value))
    except (UsageError, MissingExtraError):
        raise  # Every document would fail alike.
    except Exception as error:
        log.error(explain(error).at(source=work.id))
        return _Work(work.id, None)
