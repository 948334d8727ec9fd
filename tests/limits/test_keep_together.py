import pytest

from subtopic import segment
from subtopic.readers.builder import Builder

pytestmark = pytest.mark.filterwarnings("error::subtopic.SubtopicWarning")

PROSE = "The pump moves water to the beds. It runs at dawn."
CODE = "```toml\n[schedule]\nstart = 530\n```"
ROWS = [["Part", "Price"], *([f"Valve number {n}", "4 coins"] for n in range(12))]


def built(*pieces):
    builder = Builder()
    for piece in pieces:
        if isinstance(piece, list):
            builder.table(piece)
        elif isinstance(piece, str):
            builder.paragraph(piece)
        else:
            (builder.paragraph if piece[1] == "caption" else builder.block)(*piece)
    return builder.document("manual")


def texts(document, **options):
    return [found.text.strip() for found in segment(document, granularity=99, **options).segments]


@pytest.mark.slow
@pytest.mark.parametrize(
    "lead_in", ["Set it like this:", "**Set it:**", "See below.", "设置如下。"]
)
@pytest.mark.parametrize("block", [(CODE, "code"), ("- Open the valve", "item"), ROWS[:2]])
def test_a_lead_in_stays_with_what_it_introduces(lead_in, block):
    found = texts(built(PROSE, lead_in, block, PROSE))
    assert len(found) == 5
    assert found[2].startswith(f"{lead_in}\n\n")


def test_under_a_maximum_plain_text_does_not_end_on_a_colon():
    assert texts("It runs.\nYou need:\nA hose.", max_chars=99) == ["It runs.", "You need:\nA hose."]


def test_a_caption_stays_with_its_own_figure_or_table():
    figure, table = ("[pump]", "figure"), ROWS[:1]
    below, above = ("Figure 1. The pump.", "caption"), ("Table 1. Parts.", "caption")
    assert texts(built(figure, below, table, above, table, above, table)) == [
        "[pump]\n\nFigure 1. The pump.",
        "Part\tPrice",
        *["Table 1. Parts.\n\nPart\tPrice"] * 2,
    ]
    assert texts(built(table, above, "It runs.")) == ["Part\tPrice\n\nTable 1. Parts.", "It runs."]


def test_a_list_stays_whole_if_it_fits_and_else_parts_between_items():
    items = [(f"- Open valve {n}. Wait.", "item") for n in range(4)]
    document = built(PROSE, "Do this:", *items, PROSE)
    assert texts(document, max_chars=120)[2].count("- Open") == 4
    assert texts(document, max_chars=60)[3:6] == [text for text, _ in items[1:]]


@pytest.mark.parametrize("maximum", range(80, 140, 3))
def test_a_long_block_parts_between_lines_and_keeps_its_lead_in(maximum):
    code = "```\n" + "".join(f"open_valve(number={n})\n" for n in range(12)) + "```"
    for block in (ROWS, (code, "code")):
        document = built(PROSE, "These are the valves:", block, "It runs.")
        found = texts(document, max_chars=maximum)
        assert found[2].startswith("These are the valves:\n\n")
        lines = set(document.text.splitlines())
        assert all(line in lines for piece in found[2:] for line in piece.splitlines())
        assert max(map(len, found)) <= maximum
        assert "```" not in found
