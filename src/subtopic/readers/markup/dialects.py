"""CommonMark, with what MDX and the documentation sites add to it.

In CommonMark a tag swallows the lines up to the next blank one, so a fence right under `<Tab>`
would not open, and its closing line would. Here tags end where a fence or a heading begins.
"""

import re
from collections.abc import Callable
from functools import cache, partial

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, lheading, paragraph, table

from subtopic.readers import limits
from subtopic.text.html_tables import TABLE_OPENING

_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]
_OPENS_BLOCK = re.compile(r"```|~~~|#{1,6}\s")
# A tag whose attributes may run over lines, and hold expressions in braces.
_BRACES = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
_TAG = rf"""</?(?:[A-Za-z][\w.-]*+(?:\s(?:[^<>{{"']++|"[^"]*+"|'[^']*+'|{_BRACES})*+)?/?)?>"""
_ONLY_TAGS = re.compile(rf"(?:{_TAG}[ \t]*+)++$", re.MULTILINE)
_LONGEST_TAG = 4000
_HTML_BLOCK = re.compile(
    r"</?(?i:address|article|aside|blockquote|center|details|div|d[dlt]|fig(?:caption|ure)|footer"
    r"|form|h[1-6r]|header|iframe|li|main|nav|[ou]l|p|section|summary|t(?:able|body|head|[dhr]))"
    r"(?=[\s/>]|$)"
)
_DIRECTIVE = re.compile(r":::.*|\{\{[<%].*[>%]\}\}\s*|\{%.*%\}\s*|\{:.*\}\s*|(?:!!!|\?\?\?\+?) .*")
_TAB = re.compile(r'===\+? ".*"\s*')
_STATEMENT = re.compile(r"(?:import|export)\s")
# What runs to a closing mark, through blank lines: its opening, that mark, and its token.
_ENCLOSED = [
    (re.compile(opening), re.compile(closing), kind)
    for opening, closing, kind in (
        (r"<!--", r"-->", "markup"),
        (r"\{/\*", r"\*/\s*\}", "markup"),
        (r"<(?i:script|style)(?=[\s>]|$)", r"</(?i:script|style)>|^<script[^<>]*/>", "markup"),
        (r"<(?i:pre|textarea)(?=[\s>]|$)", r"</(?i:pre|textarea)>", "fence"),
        (r"\{(?:%-?|\{<) *highlight\b", r"endhighlight|/ *highlight", "fence"),
        (r"\$\$(?!.*\$\$)(?=\s*$|.*[\\=^_])", r"\$\$", "fence"),
    )
]


@cache
def parser(*, is_mdx: bool, indents_code: bool) -> MarkdownIt:
    # Only headings need their inline markup parsed, which is the slow half of the work.
    options = {"maxNesting": 200, "inline_definitions": True, "mdx": is_mdx}
    markdown = MarkdownIt("commonmark", options).enable("table").disable(["inline", "html_block"])
    if not indents_code:
        markdown.disable("code")
        markdown.block.ruler.at("lheading", partial(_at_own_indent, lheading))
        markdown.block.ruler.at("paragraph", partial(_at_own_indent, paragraph))
    markdown.block.ruler.at("table", _pipe_table, {"alt": ["paragraph", "reference"]})
    markdown.block.ruler.before("table", "limit", _check_limit)
    for rule in (_enclosed, _html_table, _markup, _html):
        markdown.block.ruler.before("html_block", rule.__name__, rule, {"alt": _INTERRUPTS})
    return markdown


def _check_limit(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    limits.check_pieces(len(state.tokens), limits.MARKUP_PIECES)
    return False


def _pipe_table(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Take a table as one token. The library's rule makes three for every cell."""
    if not table(state, first, limit, True):
        return False
    if silent:
        return True
    end, outer, state.parentType = first + 2, state.parentType, "table"
    enders = state.md.block.ruler.getRules("blockquote")
    while end < limit and not state.isEmpty(end) and state.sCount[end] >= state.blkIndent:
        if state.is_code_block(end) or any(rule(state, end, limit, True) for rule in enders):
            break
        end += 1
    state.parentType = outer
    return _push(state, "table_open", first, end)


def _at_own_indent(
    rule: Callable[..., bool], state: StateBlock, first: int, limit: int, silent: bool
) -> bool:
    """Let an indented fence or tag end a paragraph that is indented as far."""
    outer, state.blkIndent = state.blkIndent, state.sCount[first]
    found = rule(state, first, limit, silent)
    state.blkIndent = outer
    return found


def _enclosed(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    if not _line(state, first).startswith(("<", "{", "$")) or state.is_code_block(first):
        return False
    # A mark that was sought to the end in vain is not sought again.
    unclosed = state.env.setdefault("unclosed", {})
    for opening, closing, kind in _ENCLOSED:
        if (opened := opening.match(_line(state, first))) and first >= unclosed.get(closing, 0):
            for last in range(first, limit):
                line = _line(state, last)
                if closed := closing.search(line, opened.end() if last == first else 0):
                    is_mixed = kind == "markup" and line[closed.end() :].strip()
                    return silent or _push(
                        state, "html_block" if is_mixed else kind, first, last + 1
                    )
            unclosed[closing] = limit
    return False


def _html_table(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Take an HTML table through its blank lines, unless it only lays out headings or code."""
    if not TABLE_OPENING.match(_line(state, first)) or state.is_code_block(first):
        return False
    if first < state.env.get("sought_table_end", 0):
        return False
    depth = 0
    for last in range(first, limit):
        line = _line(state, last).lower()
        if _OPENS_BLOCK.match(line):
            break
        if (depth := depth + line.count("<table") - line.count("</table")) <= 0:
            return silent or _push(state, "html_table", first, last + 1)
    state.env["sought_table_end"] = last
    return False


def _markup(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Take lines that no reader sees: a directive, and MDX's tags and statements."""
    line = _line(state, first)
    if state.is_code_block(first):
        return False
    if _DIRECTIVE.fullmatch(line) or _TAB.fullmatch(line):
        return silent or _push(state, "markup", first, first + 1)
    if not state.md.options["mdx"]:
        return False
    if _STATEMENT.match(line) and not silent and not state.sCount[first]:
        return _push(state, "markup", first, _end_of_statement(state, first, limit))
    start = state.bMarks[first] + state.tShift[first]
    if tags := _ONLY_TAGS.match(state.src, start, start + _LONGEST_TAG):
        return silent or _push(state, "markup", first, min(first + 1 + tags[0].count("\n"), limit))
    return False


def _html(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    line = _line(state, first)
    if not line.startswith("<") or state.is_code_block(first) or state.md.options["mdx"]:
        return False
    if not (_HTML_BLOCK.match(line) or (not silent and _ONLY_TAGS.match(line))):
        return False
    if silent:
        return True
    end = first + 1
    while end < limit and not state.isEmpty(end) and state.sCount[end] >= state.blkIndent:
        if _OPENS_BLOCK.match(_line(state, end)) and not state.is_code_block(end):
            break
        end += 1
    return _push(state, "html_block", first, end)


def _end_of_statement(state: StateBlock, first: int, limit: int) -> int:
    """A statement ends at a blank line, unless an indented line or a bracket goes on with it."""
    for end in range(first + 1, limit):
        is_flush = not (state.isEmpty(end) or state.sCount[end])
        if is_flush and state.isEmpty(end - 1) and not _line(state, end).startswith(("}", ")")):
            return end
        if is_flush and _OPENS_BLOCK.match(_line(state, end)):
            return end
    return limit


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _push(state: StateBlock, kind: str, first: int, end: int) -> bool:
    token = state.push(kind, "", 0)
    token.map = [first, end]
    state.line = end
    return True
