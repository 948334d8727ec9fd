import pytest
from analyses import analysis_of, pieces

from subtopic.document import Document, Layout
from subtopic.errors import InputError
from subtopic.readers import read_bytes

FAMILY = "👨‍👩‍👧"


@pytest.mark.parametrize(
    ("marked", "limit"),
    [
        ("When it rains, |we all stay at home.", 22),
        ("one two |three four |five", 11),
        ("我们在|图书馆|学习|历史", 3),
        ("abcd|efgh|ij", 4),
        ("e\u0301e\u0301|e\u0301", 5),
        (f"{FAMILY}|{FAMILY}", 8),
        ("🇫🇷|🇩🇪", 3),
        ("👨‍👩|‍👧", 3),
    ],
    ids=ascii,
)
def test_units_split_at_clauses_then_words_then_graphemes_then_code_points(marked, limit):
    text = marked.replace("|", "")
    assert pieces(text, fits=lambda piece: len(piece) <= limit) == marked.split("|")


def test_a_block_splits_between_its_lines():
    code = "f(a, b)\ng(c, d)\nh(e, f)\n"
    document = Document(code, layout=Layout([0], blocks=[(0, len(code))]))
    assert pieces(document, fits=lambda piece: len(piece) <= 14) == code.splitlines(keepends=True)


def test_a_given_unit_splits_at_its_sentences():
    document = Document.from_sentences(["It rains. We all stay in."])
    assert pieces(document, fits=lambda piece: len(piece) <= 20) == [
        "It rains. ",
        "We all stay in.",
    ]


def test_a_code_point_that_cannot_fit_is_an_error():
    with pytest.raises(InputError, match=r"offset 2 .* Raise the maximum"):
        analysis_of("ab好", fits=lambda piece: len(piece.encode()) <= 2)


def test_pieces_fit_even_if_a_shorter_text_can_count_more():
    def fits(piece):
        return len(piece) + 5 * piece.endswith(" ") <= 12

    assert all(map(fits, pieces("alpha beta gamma delta epsilon zeta eta theta", fits=fits)))


@pytest.mark.parametrize("filler", ["x", "好", " ", "ab, "])
def test_the_text_given_to_fits_grows_linearly(filler):
    text = filler * (100_000 // len(filler))
    asked = []

    def fits(piece):
        asked.append(len(piece))
        return len(piece) <= 200

    assert len(pieces(Document(text, units=[(0, len(text))]), fits=fits)) < 520
    assert len(asked) < 4 * 520
    assert sum(asked) < 4 * len(text)


@pytest.mark.parametrize(
    ("body", "is_cut"),
    [
        ("Oil the chain after each wet ride, " * 5 + "and rest.", True),
        (
            "- Oil the chain after each ride. Pump the tyres each week. Check the brakes.",
            True,
        ),
        ("```\n" + "print(chain)\n" * 6 + "```", True),
        (
            "Oil the chain after each wet ride, pump the tyres each week and check the brakes too.",
            False,
        ),
    ],
)
def test_the_first_piece_leaves_room_for_the_headings_above_it(body, is_cut):
    above = "# Bicycle care\n\n## Chains\n\n"
    (document,) = read_bytes(f"{above}{body}".encode(), "a.md")
    first = pieces(document, fits=lambda text: len(text) <= 100)[2]
    assert len(above + first) <= 100 if is_cut else first == body
