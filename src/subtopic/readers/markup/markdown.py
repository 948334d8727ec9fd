"""Markdown and MDX."""

import re
from collections.abc import Callable, Iterator, Sequence

from markdown_it.token import Token

from subtopic.document import Document, Role, Span
from subtopic.readers.formats import extension_of
from subtopic.readers.markup.dialects import parser
from subtopic.readers.markup.front_matter import read_front_matter
from subtopic.readers.markup.headings import Slugs, title_and_id
from subtopic.readers.markup.marks import Lines, Marks
from subtopic.readers.source import Source
from subtopic.readers.tables.figures import count_pipe_header_rows
from subtopic.text.html_tables import find_tables

_WHOLE: dict[str, Role] = {
    "fence": "code",
    "code_block": "code",
    "table_open": "table",
    "html_table": "table",
    "markup": "markup",
    "definition": "markup",
}
# Docusaurus reads .md as MDX, and MkDocs indents what its notes and tabs hold.
_COMPONENT = re.compile(r"""import (?<![^\n]import )[A-Z{].* from ["']@(?:theme|site)/""")
_INDENTING = re.compile(r'^(?:(?:!!!|\?\?\?\+?) \w|===\+? ")', re.MULTILINE)
# A paragraph of one line, with nothing after its opening that could close a block around it.
_PLAIN_PARAGRAPH = re.compile(r"(\n\n[^\W\d_].{30})[^\n<>{}$]++(?=\n\n|\n?\Z)")
_IMAGES = re.compile(r"(?:[\s>]*+\[?!\[[^\[\]]*+\](?:\]?(?:\([^()]*+\)|\[[^\[\]]*+\]))++)++")
_EMPHASISED = re.compile(r"\s*([*_])[^*_]{1,300}\1")
_TAG = re.compile(r"<[^<>]*>")
_HTML_TABLE = re.compile(r"<(?<!`<)(?i:table(?:\s[^<>]*+)?>\s*+<(?:t[rhb]|c[ao]))")
_HTML_HEADING = re.compile(r"\s*(?:<(?!h\d)[^<>]*>\s*)*+(<h([1-6])\b.*?</h\2>)", re.DOTALL)


def read(source: Source) -> Iterator[Document]:
    text = source.text()
    marks = Marks(text)
    body, metadata = read_front_matter(text, source.name)
    marks.block((0, body), "front_matter")
    is_mdx = ".mdx" in (extension_of(source.name), f".{source.options.input_format}".lower())
    mark_markdown(marks, (body, len(text)), Slugs(), is_mdx or bool(_COMPONENT.search(text)))
    yield Document(text, id=source.name, metadata=metadata, layout=marks.layout())


def mark_markdown(
    marks: Marks, stretch: Span, slug: Callable[[str], str], is_mdx: bool = False
) -> None:
    """Mark a stretch of Markdown. `slug` names the headings that have no id of their own."""
    source = "\n".join(marks.lines(*stretch))
    if not is_mdx:  # the parser takes a step for each character, and only lines matter here
        source = _PLAIN_PARAGRAPH.sub(r"\1", source)
    indents_code = not (is_mdx or _INDENTING.search(source))
    tokens = parser(is_mdx=is_mdx, indents_code=indents_code).parse(source)
    reached, above = 0, None
    for index, token in enumerate(tokens):
        lines = _lines(token)
        if not token.map or lines[0] < reached:
            continue
        if token.type == "list_item_open":
            _mark_item(marks, tokens, index)
        elif token.type in _WHOLE:
            _mark_whole(marks, token)
        elif token.type == "heading_open":
            title, name = title_and_id(tokens[index + 1].content)
            marks.heading(marks.span(lines), int(token.tag[1]), title, name or slug(title))
        elif token.type in ("paragraph_open", "html_block"):
            above = _mark_paragraph(marks, marks.span(lines), slug, above)
            reached = lines[1]
            continue
        else:
            continue
        reached, above = lines[1], None


def _mark_whole(marks: Marks, token: Token) -> None:
    first, end = _lines(token)
    if token.type == "html_table":
        _mark_html_tables(marks, marks.span((first, end)))
        return
    marks.block(marks.span((first, end)), _WHOLE[token.type])
    if token.type == "table_open" and end > first + 2:
        opening = marks.text[slice(*marks.span((first, min(first + 10, end))))]
        count = count_pipe_header_rows(opening.splitlines())
        marks.part(marks.span((first, first + 1 + count)), "table_header")


def _mark_html_tables(marks: Marks, span: Span) -> None:
    """Mark the tables in a stretch, and what stands between them."""
    reached = span[0]
    for start, end in [*find_tables(marks.text, *span), (span[1], span[1])]:
        between = marks.text[reached:start]
        if any(map(str.isalnum, _TAG.sub("", between))):
            marks.paragraph((start - len(between.lstrip()), reached + len(between.rstrip())))
        elif start < end and reached == span[0]:
            start = reached
        elif between.strip():
            marks.block((start - len(between.lstrip()), start), "markup")
        if start < end:
            marks.html_table((start, end))
        reached = end


def _mark_item(marks: Marks, tokens: Sequence[Token], index: int) -> None:
    """An item is one block, but for the code and tables in it, which are blocks of their own."""
    item = tokens[index]
    first, end = _lines(item)
    marks.part(marks.span((first, end)), "item")
    while tokens[index := index + 1].level > item.level:
        if _WHOLE.get(tokens[index].type) in ("code", "table"):
            opening, closing = _lines(tokens[index])
            marks.block(marks.span((first, opening)))
            _mark_whole(marks, tokens[index])
            first = closing
    marks.block(marks.span((first, end)))


def _mark_paragraph(
    marks: Marks, span: Span, slug: Callable[[str], str], above: Role | None
) -> Role | None:
    """Mark a paragraph or a block of HTML by what it shows, and return its role."""
    text = marks.text[span[0] : span[1]]
    role: Role | None = None
    if _HTML_TABLE.search(text):
        _mark_html_tables(marks, span)
        return "table"
    if _IMAGES.fullmatch(text):
        role = "figure"
    elif text.lstrip().startswith("<"):
        heading = _HTML_HEADING.match(text)
        if heading and not _TAG.sub("", text[heading.end() :]).strip():
            title, name = title_and_id(heading[1])
            if title:
                marks.heading(span, int(heading[2]), title, name or slug(title))
                return None
        if not _TAG.sub("", text).strip():
            role = "figure" if "<img" in text else "markup"
    if role:
        marks.block(span, role)
    else:
        is_caption = above == "figure" and _EMPHASISED.fullmatch(text)
        marks.paragraph(span, "caption" if is_caption else None)
    return role


def _lines(token: Token) -> Lines:
    first, end = token.map or (0, 0)
    return first, end
