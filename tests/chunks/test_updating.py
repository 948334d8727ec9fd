"""What keeps an index up to date at little cost."""

import random
from pathlib import Path

import pytest

from subtopic import read, segment
from subtopic.chunks import chunk_records
from subtopic.readers import read_bytes
from subtopic.samples import corpus

pytestmark = pytest.mark.filterwarnings("ignore::subtopic.SubtopicWarning")


def by_section(text, **options):
    (document,) = read_bytes(text.encode(), "a.md")
    found = {}
    for chunk in chunk_records(segment(document, embed_text=True, heading_level=2, **options)):
        found.setdefault(chunk["headings"][-1], []).append((chunk["id"], chunk["embed_text"]))
    return found


def changed(before, after, **options):
    old, new = by_section(before, **options), by_section(after, **options)
    return [name for name in old if old[name] != new[name]]


def test_an_edit_in_a_far_section_moves_no_cut():
    folder = Path(__file__).with_name("cases")
    before, after = (next(read(folder / f"far-{when}.md")).text for when in ("before", "after"))
    assert changed(before, after, min_chars=333, max_chars=1000) == ["Part 5"]


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"min_chars": 100, "max_chars": 300},
        {"max_chars": 250, "overlap": 2},
        {"max_chars": 250, "depth": 2},
        {"max_chars": 250, "keep_breaks": "headings"},
        {"max_tokens": 60, "tokenizer": lambda text: len(text.encode()) // 4},
    ],
)
def test_an_edit_changes_the_chunks_of_its_own_section_alone(lang, options):
    *essays, spare = (document.text.strip() for document in list(corpus(lang))[:7])

    def manual(texts):
        return "".join(f"## Part {number}\n\n{text}\n\n" for number, text in enumerate(texts))

    for place in random.Random(str(options.keys())).sample(range(len(essays)), 2):
        edited = [*essays[:place], f"{essays[place]}\n\n{spare}", *essays[place + 1 :]]
        assert changed(manual(essays), manual(edited), **options) == [f"Part {place}"]


def test_a_heading_is_no_chunk_by_itself():
    text = "# Manual\n\n## Bread\n\nKnead it.\n\n## Empty\n\n## Bikes\n\nOil the chain.\n"
    (document,) = read_bytes(text.encode(), "a.md")
    for options in ({}, {"keep_breaks": "headings"}, {"method": "c99"}):
        chunks = chunk_records(segment(document, embed_text=True, heading_level=2, **options))
        assert [chunk["headings"] for chunk in chunks] == [["Manual", "Bread"], ["Manual", "Bikes"]]
    assert len(segment(document, heading_level=2).segments) == 4


def test_documents_that_share_an_id_get_chunks_with_different_ids(cli, tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n" + "1,Bread needs yeast.\n" * 3)
    run = cli("segment", "a.csv", "--format", "chunks")
    assert len({chunk["id"] for chunk in run.records}) == 3
    assert [chunk["text"] for chunk in run.records] == ["Bread needs yeast."] * 3
    assert run.err.count("more than one document has this id") == 1
