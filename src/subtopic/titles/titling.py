"""A title for each span of units: the author's, a language model's, or one of our own."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from subtopic.document import Document, Span
from subtopic.search.scores import Titled
from subtopic.search.tree import Node, walk
from subtopic.text.analysis import Analysis
from subtopic.text.prose import Prose
from subtopic.titles.composing import compose
from subtopic.titles.headings import Headings
from subtopic.titles.network import shipped
from subtopic.titles.stock import stock_titles
from subtopic.titles.tagged import Tagged, tag
from subtopic.titles.wording_kernel import LONGEST_TITLE, best_phrases

if TYPE_CHECKING:
    from subtopic.llm import LanguageModel


def find_titles(
    document: Document,
    analysis: Analysis,
    prose: Prose,
    tree: Sequence[Node],
    llm: "LanguageModel | None" = None,
    model_titles: Sequence[Sequence[Titled]] = (),
) -> dict[Span, str]:
    """Return the title of each node, by its span. One that it already has stands.

    `model_titles` came with a language model's cuts. `llm` is asked for each title instead.
    """
    headings, written = Headings(document, analysis, prose), dict[Span, str]()
    if llm or model_titles:
        from subtopic.titles.written import asked_titles, fitting_titles

        written = (
            asked_titles(llm, document, analysis, prose, tree, headings)
            if llm
            else fitting_titles(tree, model_titles)
        )
    titler, found = _Titler(document, analysis, prose, headings, written), dict[Span, str]()
    for parent in (None, *walk(tree)):
        if siblings := parent.children if parent else tree:
            titles = titler.titles(siblings, found[parent.span] if parent else "")
            found.update(zip((node.span for node in siblings), titles, strict=True))
    return found


class _Titler:
    def __init__(
        self,
        document: Document,
        analysis: Analysis,
        prose: Prose,
        headings: Headings,
        written: Mapping[Span, str],
    ) -> None:
        self._document, self._analysis = document, analysis
        self._prose, self._headings, self._written = prose, headings, written

    def titles(self, nodes: Sequence[Node], parent: str) -> list[str]:
        """Title adjoining nodes, unlike each other and their parent's title."""
        found: dict[int, str] = {}
        siblings = [node.span for node in nodes]
        for place, node in enumerate(nodes):
            headings = (title for title in self._headings.opening(node.span) if title != parent)
            if own := node.title or next(headings, None):
                found[place] = own
        taken = {title.lower() for title in (parent, *found.values())}
        for place, span in enumerate(siblings):
            title = self._written.get(span)
            if title and place not in found and title.lower() not in taken:
                found[place] = title
                taken.add(title.lower())
        if len(found) < len(siblings):
            self._add_ours(siblings, found, taken, is_top=not parent)
        return [
            found.get(place) or self._last_resort(span, place + 1, taken)
            for place, span in enumerate(siblings)
        ]

    def _add_ours(
        self, siblings: Sequence[Span], found: dict[int, str], taken: set[str], *, is_top: bool
    ) -> None:
        tagged = self._tagged
        edges = tagged.edges(siblings)
        # In a text with headings, a segment that has none goes on with the section before.
        if is_top and not self._document.layout.headings:
            for place, title in stock_titles(tagged, edges, shipped().stock).items():
                if title.lower() not in taken:
                    taken.add(found.setdefault(place, title).lower())
        choices = best_phrases(tagged, edges)
        wanting = [() if place in found else phrases for place, phrases in enumerate(choices)]
        found |= compose(wanting, tagged, taken)

    def _last_resort(self, span: Span, number: int, taken: set[str]) -> str:
        """For a segment with no words of its own: only code, say, or fillers."""
        above = self._headings.above(span)
        for title in (above, above and f"{above} ({number})"):
            if 0 < len(title) <= LONGEST_TITLE and title.lower() not in taken:
                taken.add(title.lower())
                return title
        return f"第{number}部分" if self._analysis.lang == "zh" else f"Part {number}"

    @cached_property
    def _tagged(self) -> Tagged:
        return tag(self._analysis, self._prose, shipped().tagger, shipped().rows)
