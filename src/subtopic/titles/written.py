"""Titles by a language model: those that came with its cuts, or one asked for each segment."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from subtopic.document import Document, Span
from subtopic.errors import Message, warn
from subtopic.llm import LanguageModel
from subtopic.llm.replies import unusable
from subtopic.llm.titles import write_titles
from subtopic.search.scores import Titled
from subtopic.search.tree import Node, walk
from subtopic.text.analysis import Analysis
from subtopic.text.prose import HEADING, Prose, speakers_names
from subtopic.titles.headings import Headings, shortened
from subtopic.titles.wording_kernel import LONGEST_TITLE

FITTING_SHARE = 0.6  # of a segment must lie in the span that the model titled


def fitting_titles(nodes: Sequence[Node], levels: Sequence[Sequence[Titled]]) -> dict[Span, str]:
    """Match the model's titles to the final segments, which limits may have split or joined.

    A title that serves several segments is numbered from its second use.
    """
    if not levels:
        return {}
    titles, found, uses = levels[0], dict[Span, str](), Counter[str]()
    for node in nodes:
        first = bisect_right(titles, node.start, key=attrgetter("end"))
        for start, end, title in titles[first : bisect_left(titles, (node.end,))]:
            shared = min(end, node.end) - max(start, node.start)
            if shared >= FITTING_SHARE * (node.end - node.start):
                uses[title.lower()] += 1
                number = f" ({uses[title.lower()]})" if uses[title.lower()] > 1 else ""
                found[node.span] = shortened(title, LONGEST_TITLE - len(number)) + number
        found |= fitting_titles(node.children, levels[1:])
    return found


def asked_titles(
    llm: LanguageModel,
    document: Document,
    analysis: Analysis,
    prose: Prose,
    tree: Sequence[Node],
    headings: Headings,
) -> dict[Span, str]:
    """Ask for the title of each segment that has prose, but no title or heading of its own."""
    units, texts = analysis.unit_texts(), dict[Span, str]()
    for node in walk(tree):
        own = [units[unit] for unit in range(*node.span) if prose.kinds[unit] >= HEADING]
        if own and not (node.title or any(headings.opening(node.span))):
            texts[node.span] = " ".join(own)

    def is_fit(title: str) -> bool:
        is_long = len(title) > LONGEST_TITLE or "。" in title  # several sentences fit in Chinese
        return not (is_long or speakers_names(title, document.layout.turns))

    answers = dict(
        zip(texts, write_titles(llm, [*texts.values()], analysis.lang, is_fit), strict=True)
    )
    found, causes = dict[Span, str](), list[Message]()
    for parent in (None, *walk(tree)):
        taken = {found.get(parent.span, "").lower()} if parent else set()
        for node in parent.children if parent else tree:
            answer = answers.get(node.span)
            if isinstance(answer, str) and answer.lower() not in taken:
                found[node.span] = answer
                taken.add(answer.lower())
            elif answer is not None:
                causes.append(unusable() if isinstance(answer, str) else answer)
    if causes:
        warn(
            "llm_titles",
            "{count:title is|titles are} subtopic's own, not the language model's: {cause}.",
            source=document.id,
            count=len(causes),
            cause=causes[0],
        )
    return found
