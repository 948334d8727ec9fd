"""What Word and PowerPoint files share: their package, equations and embedded graphics."""

import io
import re
from collections.abc import Iterator
from typing import Any

from subtopic.readers import office
from subtopic.readers.documents.notation import operand
from subtopic.readers.documents.paragraphs import Asides, Paragraph, Run
from subtopic.readers.source import Source

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"

_STRICT = re.compile(rb'(?<=["\'])http://purl\.oclc\.org/ooxml/(\w+)/')
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"


def package(source: Source) -> io.BytesIO:
    """Check a file and return it as the libraries read it, which is not under Strict's names."""
    archive = office.open_package(source)
    office.check_markup(archive)
    if _STRICT.search(archive.read("_rels/.rels")):
        return office.without_media(archive, lambda member: _STRICT.sub(_TRANSITIONAL, member))
    return office.without_media(archive)


def chosen(alternatives: Any) -> Any:
    """Of two copies of one thing, return the newer, unless only the older holds text."""
    readable = (
        each
        for each in alternatives
        if next(each.iter("{*}t", f"{A}graphicData"), None) is not None
    )
    return next(readable, alternatives[-1] if len(alternatives) else ())


def parsed(part: Any) -> Any:
    from lxml import etree

    return etree.fromstring(part.blob, etree.XMLParser(resolve_entities=False))


def graphic(data: Any, part: Any, asides: Asides) -> Iterator[Paragraph]:
    """Yield the words of a SmartArt diagram, or a chart's titles."""
    if (diagram := data.find("{*}relIds")) is not None:
        link = diagram.get(f"{R}dm")
    elif (chart := data.find("{*}chart")) is not None:
        link = chart.get(f"{R}id")
        asides.left_out.add("left_out_charts")
    else:
        return
    if link in part.rels:
        for paragraph in parsed(part.rels[link].target_part).iter(f"{A}p"):
            leaves = paragraph.iter(f"{A}t", f"{A}br")
            yield Paragraph([Run("".join(leaf.text or " " for leaf in leaves))])


def equation(element: Any) -> str:
    """Return an equation on one line, as it would be typed: 1/2, √49, x^(n+1)."""
    name = str(element.tag).rpartition("}")[2]

    def each(child: str) -> list[str]:
        return [equation(found) for found in element.iterfind(M + child)]

    def one(child: str) -> str:
        return "".join(each(child))

    def setting(option: str, default: str) -> str:
        found = element.find(f"{M}{name}Pr/{M}{option}")
        return default if found is None else str(found.get(f"{M}val", ""))

    def scripts(low: str = "sub", high: str = "sup") -> str:
        marked = (("_", one(low)), ("^", one(high)))
        return "".join(mark + operand(text) for mark, text in marked if text)

    match name:
        case "t":
            return element.text or ""
        case "del" | "moveFrom":
            return ""
        case "f" if setting("type", "") == "noBar":
            return f"{one('num')}¦{one('den')}"
        case "f":
            return f"{operand(one('num'))}/{operand(one('den'))}"
        case "rad":
            sign = {"": "√", "2": "√", "3": "∛", "4": "∜"}.get(degree := one("deg"))
            return sign + operand(one("e")) if sign else f"({one('e')})^(1/{operand(degree)})"
        case "d":
            inside = setting("sepChr", "|").join(each("e"))
            return setting("begChr", "(") + inside + setting("endChr", ")")
        case "sSub" | "sSup" | "sSubSup":
            return operand(one("e")) + scripts()
        case "sPre":
            return f"{scripts()} {one('e')}"
        case "limLow":
            return one("e") + scripts(low="lim")
        case "limUpp":
            return one("e") + scripts(high="lim")
        case "nary":
            return f"{setting('chr', '∫')}{scripts()} {one('e')}"
        case "func":
            return f"{one('fName')} {operand(one('e'))}"
        case "acc":
            return operand(one("e")) + setting("chr", "\u0302")
        case "bar":
            return operand(one("e")) + ("\u0305" if setting("pos", "") == "top" else "\u0332")
        case "m":
            return f"[{'; '.join(each('mr'))}]"
        case "mr":
            return ", ".join(each("e"))
        case "eqArr" | "oMathPara":
            return "; ".join(each("e") + each("oMath"))
    return _side_by_side(element)


def _side_by_side(element: Any) -> str:
    """A space keeps 1 1/2 from reading as 11/2, and x^2 y as x^2y."""
    texts: list[str] = []
    was_built_up = False
    for child in element:
        if text := equation(child):
            if (
                texts
                and texts[-1][-1].isalnum()
                and text[0].isalnum()
                and (was_built_up or child.tag == f"{M}f")
            ):
                texts.append(" ")
            texts.append(text)
            was_built_up = (
                child.tag != f"{M}r" and str(child.tag).startswith(M) and child.tag != f"{M}t"
            )
    return "".join(texts)
