"""A page's characters, as PDFium gives them, gathered into pieces of lines."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from subtopic.readers.documents import notation
from subtopic.readers.documents.pdf.letters import accented_letters, plain_forms
from subtopic.readers.documents.pdf.lines import RIGHT_TO_LEFT, UNSPACED, Line, merged

_LINE_END_HYPHEN = "\x02"  # PDFium writes this for the hyphen, and no line break after it
_PRINTED_LINE = re.compile(r"\S[^\r\n\x02]*\x02?")
_IDEOGRAPHS_APART = re.compile(rf"(?<={UNSPACED.pattern}) (?={UNSPACED.pattern})")
_GAP = 0.8  # in ems: the narrowest gutter between columns
_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|simhei)|-Medi(?:Ital)?$|(?:CM|SF|EC)(?:SS)?BX|[-.]B[dI]?$|TBI?$"
)
_LARGE = 14  # points: smaller type is not taken for a watermark by its colour


def usual_turns(characters: Any, raw: Any) -> int:
    """Return the quarters of a circle by which most of a page's text is turned clockwise."""
    count = characters.count_chars()
    sample = range(0, count, count // 40 + 1)
    drawn = (i for i in sample if not raw.FPDFText_IsGenerated(characters.raw, i))
    turns = Counter(_turns(raw.FPDFText_GetCharAngle(characters.raw, i)) for i in drawn)
    return max(turns, key=turns.__getitem__, default=0)


def _turns(angle: float) -> int:
    return round(angle / (math.pi / 2)) % 4


def _upright(boxes: Any, turns: int) -> tuple[Any, Any, Any]:
    """Return the boxes' lefts, rights and bottoms, once their text is turned upright."""
    left, top, right, bottom = boxes.T
    for _ in range(turns):
        left, top, right, bottom = -top, right, -bottom, left
    return left, right, bottom


class Glyphs:
    """The characters of a page, most of whose text is turned by `turns`."""

    def __init__(self, characters: Any, raw: Any, turns: int) -> None:
        self._page, self._raw = characters.raw, raw
        count = characters.count_chars()
        # Asked for as a whole, the text omits characters, and offsets no longer find their boxes.
        codes = (raw.FPDFText_GetUnicode(self._page, i) for i in range(count))
        self._text = "".join(chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes)
        boxes = (raw.FS_RECTF * count)()
        for index, box in enumerate(boxes):
            raw.FPDFText_GetLooseCharBox(self._page, index, box)
        # Left, top, right and bottom.
        self._boxes = np.nan_to_num(np.frombuffer(boxes, np.float32).reshape(-1, 4).astype(float))
        self._indices = list(range(count))  # PDFium's, for each character that is kept
        self._join_accents()
        self._forms = plain_forms(self._text) | {ord(_LINE_END_HYPHEN): "-"}
        self._inked = np.array([not character.isspace() for character in self._text])
        self._turns = turns
        self._vertical = None if turns else self._vertical_extent()

    def pieces(self) -> list[Line]:
        """Return the lines in the file's order, split wherever a gutter could be."""
        pieces = [
            piece
            for line in _PRINTED_LINE.finditer(self._text)
            for piece in self._pieces(line.start(), line.end())
        ]
        return _by_position(pieces) if self._vertical else pieces

    def _join_accents(self) -> None:
        characters, dropped = list(self._text), set[int]()
        for accent, letter, whole in accented_letters(self._text, self._boxes):
            characters[letter] = whole
            dropped.add(accent)
            # PDFium takes the step to the accent and back for a space.
            between = range(min(accent, letter) + 1, max(accent, letter))
            if all(map(self._is_generated, between)):
                dropped.update(between)
        if dropped:
            self._indices = [index for index in self._indices if index not in dropped]
            self._text = "".join(characters[index] for index in self._indices)
            self._boxes = self._boxes[self._indices]

    def _is_generated(self, index: int) -> bool:
        return bool(self._raw.FPDFText_IsGenerated(self._page, index))

    def _vertical_extent(self) -> tuple[float, float] | None:
        """Return the foot and the head of the lines, if most are written from top to bottom."""
        boxes = self._boxes[[found.start() for found in UNSPACED.finditer(self._text)]]
        across, down = np.abs(np.diff(boxes[:, :2], axis=0)).T
        is_down = down > 2 * across
        if len(is_down) < 5 or is_down.mean() < 0.7:
            return None
        in_lines = np.concatenate([boxes[:-1][is_down], boxes[1:][is_down]])
        em = np.median(in_lines[:, 1] - in_lines[:, 3])
        return in_lines[:, 3].min() - em, in_lines[:, 1].max() + em

    def _pieces(self, start: int, end: int) -> Iterator[Line]:
        text = self._text[start:end]
        places = start + np.flatnonzero(self._inked[start:end])
        boxes = self._boxes[places]
        turns = _turns(self._raw.FPDFText_GetCharAngle(self._page, self._indices[start]))
        if self._vertical and self._vertical[0] < boxes[0, 1::2].mean() < self._vertical[1]:
            turns = 1
        left, right, bottom = _upright(boxes, turns)
        size = self._size(int(places[len(places) // 2]))
        apart = np.maximum(left[1:] - right[:-1], left[:-1] - right[1:]) > _GAP * size
        if RIGHT_TO_LEFT.search(text):
            apart[:] = False  # numbers and Latin words run the other way, and so leap
        apart |= np.abs(bottom[1:] - bottom[:-1]) > 0.9 * size
        for first, after in pairwise([0, *(apart.nonzero()[0] + 1).tolist(), len(places)]):
            samples = [int(places[i]) for i in (first, (first + after) // 2, after - 1)]
            size = sorted(map(self._size, samples))[1]
            bottoms = sorted(bottom[first:after].tolist())
            is_level = bool(self._vertical) or bottoms[-1] - bottoms[0] < 0.2 * size
            yield Line(
                self._words(samples[0], samples[-1] + 1, is_level),
                float(left[first:after].min()),
                float(right[first:after].max()),
                bottoms[len(bottoms) // 2],
                size,
                all(map(self._is_bold, samples)),
                (turns - (1 if self._vertical else self._turns)) % 4,
                self._is_slanted(samples[1]),
                size >= _LARGE and self._is_pale(samples[1]),
            )

    def _words(self, start: int, end: int, is_level: bool) -> str:
        text = self._text[start:end] if is_level else notation.joined(self._runs(start, end))
        for private in set(re.findall(r"[\uf020-\uf0ff]", text)):
            font = re.search(
                "(?i)symbol|wingdings(?![ -]?[23])|$", self._font(self._text.index(private, start))
            )
            text = text.replace(private, notation.in_font(private, font[0] if font else ""))
        closed_up, spaces = _IDEOGRAPHS_APART.subn("", text)
        if self._vertical or spaces > max(1, len(closed_up) / 6):  # as OCR and wide spacing give
            text = closed_up
        # PDFium gives a character beyond the BMP as two surrogates.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return text.translate(self._forms)

    def _runs(self, start: int, end: int) -> Iterator[tuple[str, notation.Shift]]:
        """Tell exponents from the text that they follow."""
        base = start
        for index in range(start, end):
            character = self._text[index]
            is_raised = index > start and character in "0123456789+-−" and self._above(index, base)
            yield character, "^" if is_raised else ""
            if not is_raised and not character.isspace():
                base = index

    def _above(self, index: int, base: int) -> bool:
        if (size := self._size(base)) < 1.1 * self._size(index):
            return False
        _, _, bottoms = _upright(self._boxes[[index, base]], self._turns)
        return bool(bottoms[0] - bottoms[1] > 0.25 * size)

    def _matrix(self, index: int) -> Any:
        matrix = self._raw.FS_MATRIX()
        self._raw.FPDFText_GetMatrix(self._page, self._indices[index], matrix)
        return matrix

    def _is_slanted(self, index: int) -> bool:
        matrix = self._matrix(index)
        return 10 < math.degrees(math.atan2(matrix.b, matrix.a)) % 90 < 80

    def _is_pale(self, index: int) -> bool:
        """Light or see-through. White is neither, as it is printed on a dark ground."""
        *colour, alpha = channels = [ctypes.c_uint() for _ in range(4)]
        if not self._raw.FPDFText_GetFillColor(self._page, self._indices[index], *channels):
            return False
        return alpha.value < 160 or 160 < min(channel.value for channel in colour) < 250

    def _size(self, index: int) -> float:
        matrix = self._matrix(index)
        size = self._raw.FPDFText_GetFontSize(self._page, self._indices[index])
        size *= math.hypot(matrix.c, matrix.d)
        if not 2 < abs(size) < 1000:  # a bitmap font keeps its scale to itself
            size = self._boxes[index, 1] - self._boxes[index, 3]
        return max(round(2 * abs(float(size))) / 2, 1)

    def _font(self, index: int) -> str:
        name = ctypes.create_string_buffer(128)
        self._raw.FPDFText_GetFontInfo(self._page, self._indices[index], name, len(name), None)
        return name.value.decode("latin-1")

    def _is_bold(self, index: int) -> bool:
        """A font with no bold face, as most Chinese ones, is thickened by an outline."""
        drawn = self._raw.FPDFText_GetTextObject(self._page, self._indices[index])
        mode = self._raw.FPDFTextObj_GetTextRenderMode(drawn)
        return mode == self._raw.FPDF_TEXTRENDERMODE_FILL_STROKE or bool(
            _BOLD.search(self._font(index))
        )


def _by_position(pieces: list[Line]) -> list[Line]:
    """PDFium orders text as if it were horizontal, and may make a line of every character."""
    lines: list[list[Line]] = []
    for piece in sorted(pieces, key=lambda piece: (piece.turns, -piece.bottom)):
        if not lines or abs(lines[-1][0].bottom - piece.bottom) > 0.7 * piece.size:
            lines.append([])
        lines[-1].append(piece)
    runs: list[list[Line]] = []
    for line in lines:
        runs.append([])
        for piece in sorted(line, key=lambda piece: piece.left):
            if runs[-1] and piece.left - runs[-1][-1].right > 1.2 * piece.size:
                runs.append([])
            runs[-1].append(piece)
    return [merged(run) for run in runs]
