"""A page parsed into a tree of what a browser shows."""

import re
from html import escape
from typing import Any

from subtopic.errors import InputError, import_extra
from subtopic.readers import limits
from subtopic.readers.web.formulas import write_out_formulas

HEADINGS = {f"h{level}": level for level in range(1, 7)}

_UNSEEN = {
    *("audio", "canvas", "datalist", "defs", "desc", "iframe", "metadata", "noembed", "noframes"),
    *("noscript", "rp", "rt", "script", "style", "template", "title", "video"),
}
_HIDING_STYLE = re.compile(r"(?i)(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)")
# For screen readers alone, or the drawn copy of a formula whose MathML is beside it.
_HIDING_CLASSES = {"sr-only", "visually-hidden", "screen-reader-text", "katex-html"}
_PERMALINK_CLASSES = {"headerlink", "hash-link", "anchorjs-link", "mw-editsection"}
_PERMALINKS = ("#", "¶", "§", "🔗", "\u200b")
# A browser shows no control character, and reads on past the end of the body. The parser does not.
_IGNORED = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|</(?:body|html)\\s*>", re.IGNORECASE)
_CONTROL_REFERENCE = re.compile(
    r"&#(?:0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d)"
    r"|x0*(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]));?",
    re.IGNORECASE,
)
# HTML takes CDATA for a comment, and <title/> or <script/> for a tag that stays open.
_XML_ONLY = re.compile(
    r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)|<(title|script|style|textarea|iframe)\b[^<>]*/>", re.DOTALL
)


def parse_page(page: str, *, is_xml: bool = False) -> tuple[Any, str]:
    """Return the root and the title. Where `<body>` is left out, text may lie under `<head>`."""
    etree = import_extra("lxml.etree", extra="formats", purpose="Reading web pages")
    limits.check_pieces(page.count("<") - page.count("</"), limits.PIECES)
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    if is_xml or page.lstrip().startswith("<?xml"):
        page = _XML_ONLY.sub(_as_html, page)
    page = _CONTROL_REFERENCE.sub(" ", _IGNORED.sub(" ", page))
    root = etree.fromstring(page.encode(errors="replace") or b" ", parser)
    if root is None:
        return etree.Element("html"), ""
    if fatal := parser.error_log.filter_from_fatals():  # it would leave out the rest unsaid
        raise InputError(
            "damaged",
            "the page cannot be parsed past line {line} ({cause}). Save it again from a browser.",
            line=fatal[0].line,
            cause=fatal[0].message.split(",")[0].strip(),
        )
    title = " ".join((root.findtext("head/title") or "").split())
    write_out_formulas(root)
    _empty_unseen(root)
    return root, title


def _as_html(found: re.Match[str]) -> str:
    return escape(found[1] or "", quote=False)


def text_of(element: Any) -> str:
    return "".join(element.itertext())


def classes_of(element: Any) -> list[str]:
    classes: list[str] = element.get("class", "").split()
    return classes


def _empty_unseen(root: Any) -> None:
    opened_by_click = {name for names in root.xpath("//@aria-controls") for name in names.split()}
    for element in list(root.iter()):
        if element.tag in _UNSEEN or _is_permalink(element):
            del element[:]
            element.text = None  # its id stays, as a link may lead to it
        elif _is_hidden(element) and element.tag not in ("html", "body"):  # shown once loaded
            is_panel = element.get("role") == "tabpanel" or element.get("id") in opened_by_click
            if not (is_panel or element.get("data-formula")):
                element.clear(keep_tail=True)
                element.tag = "span"


def _is_hidden(element: Any) -> bool:
    if element.tag == "dialog":
        return element.get("open") is None
    if not len(element.attrib):
        return False
    return (
        element.get("hidden", "until-found").lower() != "until-found"
        or _HIDING_STYLE.search(element.get("style", "")) is not None
        or not _HIDING_CLASSES.isdisjoint(classes_of(element))
    )


def _is_permalink(element: Any) -> bool:
    if element.tag == "a" and not len(element) and (element.text or "").strip() in _PERMALINKS:
        return True
    # Some themes make the heading's own words its permalink.
    is_named = not _PERMALINK_CLASSES.isdisjoint(classes_of(element))
    return is_named and (element.tag != "a" or not re.search(r"\w", text_of(element)))
