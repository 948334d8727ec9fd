"""Rich Text Format. striprtf decodes the text, through which marks carry its look."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from subtopic.document import Document
from subtopic.errors import import_extra
from subtopic.readers import limits, office
from subtopic.readers.builder import Builder
from subtopic.readers.documents.notation import Shift, in_font
from subtopic.readers.documents.paragraphs import (
    Asides,
    Block,
    Kind,
    Paragraph,
    Run,
    Table,
    kind_named,
    plain,
    with_headings,
    write,
)
from subtopic.readers.source import Source

# Unicode sets these aside for a program's own use.
_LOOK, _CELL, _ROW, _LINE, _ASIDE = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3", "\ufdd4"
_TOKEN = re.compile(
    r"""(?P<brace>\{\s*(?:\\\*)?|\})
    |\\(?P<word>[a-zA-Z]+)(?P<number>-?\d{1,9})?[ ]?
    |(?P<high>\\'[89a-fA-F]\w|[\x80-\xff])(?P<trail>\\[\\{}]|[@-\[\]-z|~])?
    |\\.""",
    re.VERBOSE | re.DOTALL,
)
_REPLACED = {
    "cell": _CELL,
    "row": _ROW,
    "line": _LINE,
    "column": r"\par ",
    "nestcell": " ",
    "zwnj": r"{\uc0\u8204}",
    "zwj": r"{\uc0\u8205}",
    "fldinst": r"\fldinst0 ",  # or striprtf writes each link's address into the text
    "nonesttables": r"\*",
}
# An entry in the table of fonts or of styles, and a character that Word writes as a field.
_NAMED = re.compile(
    r"\{\s*\\([fs]\d+)(?:[^{};]|\{[^{}]{0,99}\}){0,600}?\s?(?<=[\s}])([^\\{};\s][^\\{};]{0,60});"
)
_SYMBOL = re.compile(r'\{\\\*\\fldinst\s*SYMBOL (\d{1,5}) \\\\f "([^"]{1,40})"[^{}]{0,40}\}')
_MOVED = re.compile(r"footnote|shptxt|(?:header|footer)[lrf]?")
_PREAMBLE = 200_000  # characters, within which those tables stand
_CHARACTER_SETS = {"932": 128, "936": 134, "949": 129, "950": 136, "874": 222, "1250": 238}
_CHARACTER_SETS |= {"1251": 204, "1253": 161, "1254": 162, "1255": 177, "1256": 178, "1257": 186}
_SYSTEMS = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
_LEFT_OUT = {
    "annotation": "left_out_comments",
    "mmath": "left_out_equations",
    "object": "left_out_objects",
}


class _Look(NamedTuple):
    run: Run = Run("", size=12)
    hidden: bool = False
    deleted: bool = False
    font: str = ""
    kind: Kind = Kind()
    in_table: bool = False
    is_drop_cap: bool = False


def read(source: Source) -> Iterator[Document]:
    striprtf = import_extra("striprtf.striprtf", extra="formats", purpose="Reading RTF files")
    code = source.data(limits.DOCUMENT_SIZE).decode("latin-1").lstrip("\xef\xbb\xbf \t\r\n")
    if not code.startswith("{\\rtf"):
        raise office.damaged("RTF", "it does not begin as RTF does")
    escapes = code.count("\\'") + code.count("\\u")
    limits.check_pieces(code.count("{") + code.count("\\") - escapes, limits.MARKUP_PIECES)
    builder, asides = Builder(), Asides()
    with office.reporting_damage("RTF"):
        code = _with_character_sets(code)
        marked, looks = _marked(_unicode_copies(_SYMBOL.sub(_symbol, code)), asides)
        encoding = _code_page(code, source.options.encoding)
        text = striprtf.rtf_to_text(marked, encoding, errors="replace")
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        body, *moved = text.split(_ASIDE)
        blocks = with_headings(_blocks(body, looks))
        for kind, _, content in (each.partition(" ") for each in moved):
            if kind == "footnote":
                asides.note(plain(_blocks(content, looks)))
            elif kind == "shptxt":
                blocks += _blocks(content, looks)
            else:
                asides.margin(plain(_blocks(content, looks)))
        write([*blocks, *asides.notes], builder)
    document = builder.document(source.name)
    if not document.text and "\\pict" in code:
        raise office.scanned()
    if "\ufffd" in document.text:
        asides.left_out.add("left_out_characters")
    asides.left_out.report(source.name)
    yield document


def _symbol(field: re.Match[str]) -> str:
    return rf"{{\uc0\u{ord(in_font(chr(int(field[1])), field[2]))}}}"


def _unicode_copies(code: str) -> str:
    """Where text is stored twice, hide the copy in the code page and show the one in Unicode."""
    return re.sub(r"\{\s*\\\*\s*\\ud\b ?", "{", re.sub(r"\\upr\s*\{", r"{\\*\\upr ", code))


def _with_character_sets(code: str) -> str:
    """A font may name its code page in place of its character set, which striprtf looks for."""
    if "\\fcharset" in code[:_PREAMBLE]:
        return code
    return re.sub(r"\\cpg(\d+)", lambda page: rf"\fcharset{_CHARACTER_SETS.get(page[1], 0)}", code)


def _code_page(code: str, given: str | None) -> str:
    """Return the encoding of fonts that name none, for which striprtf ignores the file's own."""
    if stated := re.search(r"\\ansicpg(\d{1,5})", code[:_PREAMBLE]):
        with suppress(LookupError):
            return codecs.lookup(f"cp{stated[1]}").name
    system = re.match(r"\{\\rtf1?\s*\\(mac|pca?)\b", code)
    return given or (_SYSTEMS[system[1]] if system else "cp1252")


def _default_font(code: str) -> str:
    """Return the control word for the default font, if that has a character set of its own."""
    preamble = code[:_PREAMBLE]
    found = re.search(r"\\deff(\d{1,9})", preamble)
    if found and re.search(rf"\\f{found[1]}(?!\d)[^;]{{0,200}}?\\fcharset[1-9]", preamble):
        return rf"\f{found[1]} "
    return ""


def _marked(code: str, asides: Asides) -> tuple[str, list[_Look]]:
    """Write each change of look into the text, and move notes, boxes and headers to its end."""
    look, looks = _Look(), {_Look(): 0}
    groups: list[tuple[_Look, int]] = []  # each open group's look before it, and where it starts
    moving: list[tuple[int, str]] = []
    pieces: list[str] = []
    moved: list[str] = []
    position = notes = 0
    names = dict(reversed(_NAMED.findall(code, 0, _PREAMBLE)))
    default_font = _default_font(code)
    is_closed = False

    def mark() -> str:
        return f"{_LOOK}{looks.setdefault(look, len(looks))}{_LOOK}"

    while token := _TOKEN.search(code, position):
        pieces.append(code[position : token.start()])
        position, before = token.end(), look
        piece, brace, word, number, high, trail = token[0], *token.groups()
        if brace == "}" and len(groups) == 1:  # It may be a stray brace, with more text to come.
            is_closed, piece = True, "{}"  # which ends a control word, as the brace did
        elif brace == "}":
            look, start = groups.pop()
            piece = "}\n"  # striprtf searches each line of the font table from every font in it
            if moving and moving[-1][0] == len(groups):
                kind = moving.pop()[1]
                moved += [f"{{}}{_ASIDE}{kind} {{", *pieces[start + 1 :], "}"]
                del pieces[start:]
                notes += kind == "footnote"
                piece = f"{{\\nosupersub {_LOOK}0{_LOOK}[{notes}]}}{mark()}" * (kind == "footnote")
        elif brace:
            groups.append((look, len(pieces)))
        elif word == "bin":
            position, piece = position + max(int(number or 0), 0), ""
        elif word and _MOVED.fullmatch(word):
            moving.append((len(groups) - 1, word))
            look = _Look()
            piece = mark()
        elif word:
            if word in _LEFT_OUT:
                asides.left_out.add(_LEFT_OUT[word])
            look, piece = _changed(look, word, int(number or 1), names), _REPLACED.get(word, piece)
            piece += default_font if word in ("deff", "plain") else ""
        elif high:  # striprtf decodes only escaped bytes, and a Chinese character has two
            piece = high if len(high) > 1 else _escaped(high)
            piece += _escaped(trail[-1]) if trail else ""
        pieces.append(piece if look == before else piece + mark())
    if not is_closed or len(groups) > 1:
        raise office.damaged("RTF", "it stops short")
    return "".join([*pieces, *moved, "}"]), list(looks)


def _escaped(byte: str) -> str:
    return f"\\'{ord(byte):x}"


def _changed(look: _Look, word: str, number: int, names: dict[str, str]) -> _Look:
    shifts: dict[str, Shift] = {"super": "^", "sub": "_", "nosupersub": ""}
    match word:
        case "b":
            return look._replace(run=look.run._replace(bold=bool(number)))
        case "fs":
            return look._replace(run=look.run._replace(size=number / 2))
        case "super" | "sub" | "nosupersub":
            return look._replace(run=look.run._replace(shift=shifts[word] if number else ""))
        case "f":
            return look._replace(font=names.get(f"f{number}", ""))
        case "s":
            return look._replace(kind=kind_named(names.get(f"s{number}", "")) or look.kind)
        case "v":
            return look._replace(hidden=bool(number))
        case "deleted":
            return look._replace(deleted=bool(number))
        case "plain":
            return look._replace(run=_Look().run, hidden=False, deleted=False, font="")
        case "outlinelevel":
            return look._replace(kind=look.kind._replace(level=(number + 1) % 10))  # 9 is body text
        case "intbl":
            return look._replace(in_table=True)
        case "dropcapt" | "dropcapli":
            return look._replace(is_drop_cap=bool(number))
        case "ls":
            return look._replace(kind=look.kind._replace(role="item" if number else None))
        case "pard":
            return look._replace(kind=Kind(), in_table=False, is_drop_cap=False)
    return look


def _blocks(text: str, looks: list[_Look]) -> Iterator[Block]:
    look = looks[0]
    runs: list[Run] = []
    cell: list[Block] = []
    row: list[list[Block]] = []
    rows: list[list[list[Block]]] = []
    for piece in re.split(f"({_LOOK}\\d+{_LOOK}|[\r\n{_CELL}{_ROW}])", f"{text}{_LOOK}0{_LOOK}\n"):
        if piece.startswith(_LOOK):
            look = looks[int(piece[1:-1])]
        elif piece == _ROW:
            rows.append(row)
            row = []
        elif piece != _CELL and (look.hidden or look.deleted):
            continue
        elif piece not in ("\r", "\n", _CELL):
            words = in_font(piece, look.font).replace(_LINE, "\n").replace("\xad", "")
            runs.append(look.run._replace(text=words))
        elif piece == _CELL or not look.is_drop_cap:
            cell.append(Paragraph(runs, look.kind))
            runs = []
            if piece == _CELL:
                row.append(cell)
                cell = []
            elif not look.in_table:
                yield from [Table([*rows, row])] if rows or row else ()
                yield from cell
                cell, row, rows = [], [], []
