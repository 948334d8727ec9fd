"""Whatever a document holds and however it is set, each visible word comes back, in order."""

import random
import re
import textwrap
from itertools import chain, zip_longest

import docx
import pptx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from odf import opendocument, style, table, text
from printing import Text, column, printed
from sample_files import rtf_escaped, saved

pytestmark = pytest.mark.slow

quickly = settings(max_examples=20, deadline=None, derandomize=True)

WORDS = [
    "bread",
    "Tide",
    "café",
    "42",
    "well-known",
    "a&b",
    "<p>",
    "{x}",
    "C:\\new",
    "面包",
    "潮汐。",
    "😊",
]
# A run may end within a word.
runs = st.tuples(
    st.lists(st.sampled_from([*WORDS, " ", " ", " ", "\t"]), min_size=1, max_size=6).map("".join),
    st.sampled_from(["plain", "plain", "bold", "hidden"]),
)
lines = st.lists(runs, min_size=1, max_size=4)
documents = st.lists(
    st.tuples(
        st.sampled_from(["heading", "paragraph", "item", "row"]),
        st.lists(lines, min_size=1, max_size=3),
    ),
    min_size=1,
    max_size=6,
)


def visible(document):
    shown = (
        "".join(t for t, look in line if look != "hidden") for _, each in document for line in each
    )
    return " ".join(shown).split()


def as_word(document):
    word = docx.Document()
    styles = {"heading": word.styles["Heading 2"], "item": word.styles["List Bullet"]}
    for kind, content in document:
        if kind == "row":
            places = [cell.paragraphs[0] for cell in word.add_table(1, len(content)).rows[0].cells]
        else:
            places = [word.add_paragraph(style=styles.get(kind)) for _ in content]
        for paragraph, line in zip(places, content, strict=True):
            for words, look in line:
                font = paragraph.add_run(words).font
                font.bold, font.hidden = look == "bold", look == "hidden"
    return saved(word.save)


def as_slides(document):
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    for index, (kind, content) in reversed(list(enumerate(document))):
        place = (0, 900_000 * index, 5_000_000, 800_000)
        if kind == "row":
            cells = shapes.add_table(1, len(content), *place).table.rows[0].cells
            places = [cell.text_frame.paragraphs[0] for cell in cells]
        else:
            parent = shapes.add_group_shape().shapes if kind == "item" else shapes
            frame = parent.add_textbox(*place).text_frame
            places = [frame.add_paragraph() for _ in content]
        for paragraph, line in zip(places, content, strict=True):
            for words, look in line:
                paragraph.add_run().text = "" if look == "hidden" else words
    return saved(deck.save)


def holding(parent, *children):
    for child in children:
        parent.addElement(child)
    return parent


def as_odt(document):
    file = opendocument.OpenDocumentText()
    for name, look in {
        "plain": {},
        "bold": {"fontweight": "bold"},
        "hidden": {"display": "none"},
    }.items():
        file.automaticstyles.addElement(
            holding(style.Style(name=name, family="text"), style.TextProperties(**look))
        )
    for kind, content in document:
        made = [
            holding(
                text.H(outlinelevel=2) if kind == "heading" else text.P(),
                *(text.Span(stylename=look, text=words) for words, look in line),
            )
            for line in content
        ]
        if kind == "row":
            row = holding(table.TableRow(), *(holding(table.TableCell(), each) for each in made))
            made = [holding(table.Table(), row)]
        elif kind == "item":
            made = [holding(text.List(), *(holding(text.ListItem(), each) for each in made))]
        holding(file.text, *made)
    return saved(file.write)


def as_rtf(document):
    looks = {"plain": r"\i0", "bold": r"\b", "hidden": r"\v"}
    kinds = {"heading": r"\outlinelevel1", "paragraph": "", "item": r"\ls1", "row": r"\intbl"}
    code = ""
    for kind, content in document:
        for line in content:
            code += rf"\pard{kinds[kind]}" + "".join(
                f"{{{looks[k]} {rtf_escaped(t)}}}" for t, k in line
            )
            code += r"\cell" if kind == "row" else "\\par\r\n"
        code += r"\row" * (kind == "row")
    return rf"{{\rtf1\ansi{code}}}".encode()


@quickly
@given(documents)
def test_word_processors_and_slides(only, document):
    for name, write in {
        "a.docx": as_word,
        "a.pptx": as_slides,
        "a.odt": as_odt,
        "a.rtf": as_rtf,
    }.items():
        assert only(write(document), name).text.split() == visible(document), name


def prose(rng, chinese):
    """Return a column's lines."""
    if chinese:
        words = "".join(rng.choices("面包需要酵母和水潮汐来自月亮，", k=rng.randint(60, 200)))
        return textwrap.wrap(f"先{words}。", 17)
    words = rng.choices(
        ["the", "dough", "rises", "slowly", "while", "a", "baker", "waits", "for", "12", "loaves"],
        k=rng.randint(30, 90),
    )
    return textwrap.wrap(f"So {' '.join(words)}.", 36)


@settings(quickly, max_examples=40)
@given(
    seed=st.integers(0, 10_000),
    chinese=st.booleans(),
    columns=st.integers(1, 3),
    by_row=st.booleans(),
    turn=st.sampled_from([0, 90, 180, 270]),
    rotate=st.sampled_from([0, 90, 180, 270]),
    count=st.integers(1, 3),
)
@example(seed=122, chinese=False, columns=3, by_row=True, turn=0, rotate=0, count=1)
def test_pdf(only, seed, chinese, columns, by_row, turn, rotate, count):
    rng = random.Random(seed)
    pages, expected = [], []
    for number in range(1, count + 1):
        title = Text(
            50,
            650,
            f"Question {number} " + "and what follows from it " * rng.randint(0, 4),
            rng.choice([10, 11]),
        )
        body = [
            column(prose(rng, chinese), 50 + 210 * x, 620 - rng.choice([0, 0, 5]))
            for x in range(columns)
        ]
        last = Text(50, 200, f"Marks: {5 * number}")
        expected += [title, *chain(*body), last]
        drawn = [line for line in chain(*(zip_longest(*body) if by_row else body)) if line]
        if columns == 1 and by_row:
            rng.shuffle(drawn)
        folio = [Text(330, 30, f"Page {number}")] * (count > 1)
        pages.append([*folio, title, *drawn, last])
    found = only(printed(*pages, turn=turn, rotate=rotate), "a.pdf").text
    words = re.compile(r"[!-~]+|\S").findall
    assert words(found) == words(" ".join(line.text for line in expected))
