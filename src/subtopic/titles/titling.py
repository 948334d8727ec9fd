"""A title for each span of units: the author's, a language model's, or one of our own."""

from collections.abc import Sequence
from functools import cached_property, partial

from subtopic.document import Document, Span
from subtopic.llm import Ask, Writer, excerpt
from subtopic.search.tree import Node, walk
from subtopic.text.analysis import Analysis
from subtopic.text.prose import HEADING, Prose
from subtopic.titles.composing import compose
from subtopic.titles.headings import Headings
from subtopic.titles.network import shipped
from subtopic.titles.stock import stock_titles
from subtopic.titles.tagged import Tagged, tag
from subtopic.titles.wording import LONGEST_TITLE, best_phrases


def find_titles(
    document: Document,
    analysis: Analysis,
    prose: Prose,
    tree: Sequence[Node],
    llm: Ask | None = None,
) -> dict[Span, str]:
    """Return the title of each node, by its span. One that it already has stands."""
    writer = Writer(llm, document, analysis.lang) if llm else None
    titler, found = _Titler(document, analysis, prose, writer), dict[Span, str]()
    for parent in (None, *walk(tree)):
        if siblings := parent.children if parent else tree:
            titles = titler.titles(siblings, found[parent.span] if parent else "")
            found.update(zip((node.span for node in siblings), titles, strict=True))
    if writer:
        writer.warn()
    return found


class _Titler:
    def __init__(
        self, document: Document, analysis: Analysis, prose: Prose, writer: Writer | None
    ) -> None:
        self._document, self._analysis = document, analysis
        self._prose, self._writer = prose, writer
        self._headings = Headings(document, analysis, prose)

    def titles(self, nodes: Sequence[Node], parent: str) -> list[str]:
        """Title adjoining nodes, unlike each other and their parent's title."""
        found: dict[int, str] = {}
        siblings = [node.span for node in nodes]
        for place, node in enumerate(nodes):
            headings = (title for title in self._headings.opening(node.span) if title != parent)
            if own := node.title or next(headings, None):
                found[place] = own
        taken = {title.lower() for title in (parent, *found.values())}
        if self._writer:
            self._add_written(self._writer, siblings, found, taken)
        if len(found) < len(siblings):
            self._add_ours(siblings, found, taken, is_top=not parent)
        return [
            found.get(place) or self._last_resort(span, place + 1, taken)
            for place, span in enumerate(siblings)
        ]

    def _add_written(
        self, writer: Writer, siblings: Sequence[Span], found: dict[int, str], taken: set[str]
    ) -> None:
        for place, (start, end) in enumerate(siblings):
            units = [unit for unit in range(start, end) if self._prose.kinds[unit] >= HEADING]
            if place not in found and units:
                source = partial(excerpt, [self._unit_texts[unit] for unit in units])
                if title := writer.title(source, LONGEST_TITLE, taken):
                    found[place] = title
                    taken.add(title.lower())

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

    @cached_property
    def _unit_texts(self) -> list[str]:
        return self._analysis.unit_texts()
