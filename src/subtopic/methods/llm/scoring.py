"""From a language model's cuts to scores of spans, so that the common search applies the limits.

The model's cuts are certain, and so is the lack of one elsewhere. The default method's scores
choose the further cuts that a maximum or a count needs, and cut whatever the model failed to read.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from subtopic.arrays import Floats
from subtopic.document import Document, Span
from subtopic.errors import warn
from subtopic.llm import LanguageModel, Question
from subtopic.llm.failures import NoReplyError
from subtopic.llm.lines import Lines
from subtopic.methods.llm.division import Division, joined, read_reply
from subtopic.methods.llm.prompt import Prompts, schema
from subtopic.search import SpanScores, scores_within
from subtopic.text.analysis import Analysis

CERTAIN = 100.0  # far more than the default method gives or takes for one cut

_Task = tuple[Prompts, Span]


def with_model_cuts(
    llm: LanguageModel,
    document: Document,
    analysis: Analysis,
    defaults: Sequence[SpanScores],
    segments: int | None,
) -> SpanScores:
    """Ask the model for the cuts at `analysis.scale`, and return scores that favour them.

    `defaults` holds the default method's scores for the topics, and for subtopics if those are
    wanted. If the model judged nothing, the first is returned as it is.
    """
    lines, whole = Lines(document, analysis), (0, len(analysis))
    is_speech = bool(document.layout.cues or document.layout.turns)
    task = "speech" if is_speech and analysis.scale != "paragraph" else analysis.scale
    levels = [Prompts(lines, analysis, task, segments)]
    if len(defaults) > 1 and task != "paragraph":
        levels.append(Prompts(lines, analysis, "paragraph"))
    tasks = [(prompts, whole) for prompts in levels]
    divisions = llm.ask_in_parts(tasks, _split, _join, is_needed=True)
    _warn_of_unread(divisions, document, analysis)
    if all(len(division.unread) == len(analysis) - 1 for division in divisions):
        return defaults[0]
    scores = _overruled(defaults[0], _bonuses(divisions[0], analysis))
    titles = [division.titles for division in divisions]
    subtopics = partial(_subtopic_scores, defaults[-1], _bonuses(divisions[-1], analysis))
    return replace(scores, titles=titles, subtopics=subtopics)


def _split(task: _Task, context: int) -> list[tuple[_Task, Question[Division]]]:
    prompts, span = task
    parts = []
    for window, prompt in prompts.within(span, context).items():
        dense, whole = prompts.may_be_dense(window), window == (0, len(prompts.analysis))
        read = partial(read_reply, window, may_be_dense=dense, is_whole=whole)
        parts.append(((prompts, window), Question(prompt, schema(window, prompt), read)))
    return parts


def _join(answers: list[tuple[_Task, Division | NoReplyError]]) -> Division:
    return joined(
        [
            Division.failed(window, answer) if isinstance(answer, NoReplyError) else answer
            for (_, window), answer in answers
        ]
    )


def _bonuses(division: Division, analysis: Analysis) -> Floats:
    """Return what a cut before each unit gains."""
    bonuses = np.full(division.span[1], -CERTAIN)
    for cut in division.cuts:
        while cut and analysis.heading_levels[cut - 1]:  # a heading goes with the text below it
            cut -= 1
        bonuses[cut] = CERTAIN
    bonuses[[0, *division.unread]] = 0
    return bonuses


def _overruled(default: SpanScores, bonuses: Floats) -> SpanScores:
    """The default method's probabilities are dropped: they say nothing of the model's cuts."""
    return SpanScores(
        default.band + bonuses[:, None],
        default.head + bonuses,
        default.tail,
        rescale=lambda segments: _overruled(default.for_count(segments), bonuses),
    )


def _subtopic_scores(default: SpanScores, bonuses: Floats, first: int, last: int) -> SpanScores:
    own = bonuses[first:last].copy()
    # The two levels were asked for apart, and may put the topic's own edge a line apart.
    if first and bonuses[first] < 0:
        own[1] = min(own[1], -CERTAIN)
    if last < len(bonuses) and bonuses[last] < 0:
        own[-1] = min(own[-1], -CERTAIN)
    own[0] = 0
    return _overruled(scores_within(default, first, last), own)


def _warn_of_unread(divisions: Sequence[Division], document: Document, analysis: Analysis) -> None:
    unread = {place: cause for division in divisions for place, cause in division.unread.items()}
    if unread:
        sizes = np.diff(analysis.offsets)[1:]
        share = sizes[np.array(list(unread)) - 1].sum() / max(sizes.sum(), 1)
        warn(
            "llm_fallback",
            "the default method cut {percent}% of the text, as the language model failed: {cause}.",
            source=document.id,
            percent=max(round(100 * float(share)), 1),
            cause=unread[min(unread)],
        )
