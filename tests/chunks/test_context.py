"""What `embed_text` adds, and what the room for it may cost."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from subtopic import Document, segment
from subtopic.readers import read_bytes

HEADER = "| Part | Price |\n|---|---|\n"
TABLE = HEADER + "".join(f"| Valve {size} for the garden pump | 4 coins |\n" for size in range(9))
CODE = "```toml\n[schedule]\nstart = 5\nminutes = 20\n```\n"
LAMP = """\
Lamp
====

The lamp library makes every kind of light easy to switch from a script. For
example, this is how you turn on the lamp that stands in the hall::

    >>> lamp.on('hall')

That is all.
"""


def chunks(text, name="text.md", **options):
    (document,) = read_bytes(text.encode(), name)
    return segment(document, embed_text=True, **options).segments


def around(chunk):
    before, own, after = chunk.embed_text.partition(chunk.text)
    assert own
    return before, after.strip()


@pytest.mark.parametrize("maximum", [100, 150, 300])
def test_later_pieces_of_a_table_get_its_header(maximum):
    pieces = chunks(f"# Parts\n\n{TABLE}\nPrices change.\n", max_chars=maximum)
    with_rows = [piece for piece in pieces if "coins" in piece.text]
    assert len(with_rows) > 1
    for piece in with_rows:
        assert piece.embed_text.count(HEADER) == 1 and len(piece.embed_text) <= maximum
        assert piece.text.endswith(("|\n", "\n\n", "change.\n"))


def test_a_wide_table_takes_no_room_from_the_prose(english_text):
    table = f"| {'Part and its number | ' * 6}\n{'|---' * 6}|\n" + f"{'| Valve ' * 6}|\n" * 9
    found = chunks(f"{english_text}\n\n{table}", max_chars=400, granularity=0.01)
    assert len(found[0].text) > 250


def test_context_yields_to_sentences_and_to_a_lead_in_with_its_code():
    first, second, last = chunks(LAMP, "lamp.rst", max_chars=100)
    assert first.text.endswith("script. ") and around(first)[0] == ""
    assert second.embed_text == second.text == LAMP[LAMP.index("For") : LAMP.index("That")]
    assert around(last)[0] == "Lamp\n"


def test_a_path_that_does_not_fit_loses_its_outer_headings():
    text = f"# The whole of the long manual\n\nRead it.\n\n## Pump\n\nIt hums.\n\n{CODE}"
    *_, code = chunks(text, max_chars=len(CODE) + 6)
    assert code.embed_text == "Pump\n" + CODE


@pytest.mark.parametrize(
    ("opening", "title"),
    [
        ("Tides and their causes\n\n", "Tides and their causes\n"),
        ("\ufeff潮汐的成因\r\n", "潮汐的成因\n"),
        ("It was late.\n\n", ""),
        ("Dear Ada,\n\n", ""),
        ("The line is only wrapped\nand goes on. ", ""),
        ("https://example.com/tides\n\n", ""),
        ("2024-05-01\n\n", ""),
    ],
)
def test_a_first_line_stands_in_for_a_title_if_it_reads_as_one(english_text, opening, title):
    assert (
        around(segment(opening + english_text, embed_text=True, segments=2).segments[1])[0] == title
    )


def test_a_title_in_the_metadata_heads_a_plain_text(english_text):
    document = Document(english_text, metadata={"title": "Three\nlessons"})
    assert around(segment(document, embed_text=True).segments[-1])[0] == "Three lessons\n"


def test_words_come_from_the_prose_of_the_chunks_own_section():
    text = (
        "# Garden\n\nTomatoes like compost.\n\n# Kettle\n\n"
        "Vinegar dissolves limescale. See https://example.com/zebrafish for limescale.\n\n"
        f"{CODE}\nLeave it there for the whole of the night, and then pour all of it away again.\n"
    )
    *_, last = chunks(text, keep_breaks="paragraphs")
    words = around(last)[1].split(", ")
    assert "limescale" in words
    assert not {"Tomatoes", "compost", "zebrafish", "schedule", "toml"} & set(words)


def test_chinese_words_keep_the_texts_own_script():
    text = "颱風帶來豪雨。颱風使河水暴漲。\n\n於是他們當天就把所有的東西都搬到了樓上去。\n"
    assert "颱風" in around(chunks(text, keep_breaks="paragraphs")[1])[1]


BLOCKS = ["# Pump\n", "## A far longer heading\n", TABLE, CODE, "Like this:\n", "- Oil\n- Salt\n"]
BLOCKS += ["The tide rises. Boats leave the harbour.\n", "海水涨潮" * 12 + "\n"]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::subtopic.SubtopicWarning")
@settings(max_examples=60, deadline=None)
@given(
    st.lists(st.sampled_from(BLOCKS), min_size=1, max_size=8),
    st.integers(1, 250),
    st.fixed_dictionaries(
        {}, optional={"overlap": st.just(1), "depth": st.just(2), "min_chars": st.integers(0, 250)}
    ),
    st.booleans(),
)
def test_a_maximum_always_binds_and_no_text_is_lost(blocks, maximum, options, by_tokens):
    def count(text):
        return len(text) // 3 + text.count("\n")

    text, measure = "\n".join(blocks), count if by_tokens else len
    limit = {"max_tokens": maximum, "tokenizer": count} if by_tokens else {"max_chars": maximum}
    leaves = [leaf for top in chunks(text, **limit, **options) for leaf in top.children or [top]]
    assert "".join(leaf.text for leaf in leaves) == text
    for leaf in leaves:
        assert (leaf.context or "") + leaf.text in leaf.embed_text
        assert measure(leaf.embed_text) <= maximum


def test_a_pages_title_is_not_repeated_beside_its_top_heading():
    page = "<title>Tides - a guide | Seas</title><h1>{}</h1><p>It rises.<h2>Ebb</h2><p>It falls."
    for heading, path in ("Tides - a guide", ""), ("Flow", "Tides - a guide | Seas > "):
        last = chunks(page.format(heading), "page.html", keep_breaks="headings")[-1]
        assert around(last)[0] == f"{path}{heading} > Ebb\n"


def test_no_part_of_a_uuid_is_a_word_of_the_topic():
    text = (
        "Job 2cdda5c8-e50e-4db4-b5f0-9722a649f455 failed, and so it is not one of them.\n\n"
        + "It is not in there. " * 9
    )
    assert around(chunks(text, keep_breaks="paragraphs")[1])[1] in ("Job, failed", "failed, Job")


def test_later_pieces_of_a_table_get_its_caption():
    rows = "".join(f"<tr><td>Valve {size} for the pump</td><td>4</td></tr>" for size in range(30))
    page = f"<table><caption>Spares</caption><tr><th>Part</th><th>Price</th></tr>{rows}</table>"
    _, *later = chunks(page, "parts.html", max_chars=200)
    assert later and all(around(chunk)[0].startswith("Spares\n") for chunk in later)


def test_a_first_line_of_fields_is_no_title(english_text):
    *_, last = chunks(f"Code: 688\tName: Ferry\n\n{english_text}", "a.txt", max_chars=200)
    assert around(last)[0] == ""
