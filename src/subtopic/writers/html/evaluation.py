"""The page of `evaluate`: gold against predicted, worst documents first."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from subtopic.document import Document
from subtopic.evaluation.results import METRICS, DocumentEvaluation, Evaluation
from subtopic.text.report_language import report_language
from subtopic.writers.html.page import render

Verdict = Literal["agreed", "missed", "extra"]


@dataclass(frozen=True)
class Stretch:
    """The text from one cut, gold or predicted, to the next."""

    first: int  # its first unit
    verdict: Verdict | None  # on the cut that opens it
    text: str


def evaluation_page(evaluation: Evaluation, gold: Sequence[Document]) -> str:
    """Return the page. `gold` holds the documents that were scored, in the same order."""
    pairs = zip(evaluation.per_document, gold, strict=True)
    ranked = sorted(pairs, key=lambda pair: (-pair[0].pk, -pair[0].window_diff, pair[0].f1))
    return render(
        "evaluation.html",
        report_language(gold),
        evaluation=evaluation,
        metrics=METRICS,
        rows=[(scored, document, _stretches(scored, document.text)) for scored, document in ranked],
    )


def _stretches(scored: DocumentEvaluation, text: str) -> list[Stretch]:
    if not scored.units:
        return []
    gold, predicted = set(scored.gold), set(scored.predicted)
    verdicts: dict[int, Verdict | None] = {0: None}
    for cut in sorted(gold | predicted):
        verdicts[cut] = "extra" if cut not in gold else "agreed" if cut in predicted else "missed"
    starts = [scored.units[first][0] for first in verdicts]
    return [
        Stretch(first, verdicts[first], text[start:end].rstrip())
        for first, start, end in zip(verdicts, starts, [*starts[1:], len(text)], strict=True)
    ]
