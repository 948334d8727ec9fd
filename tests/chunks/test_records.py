import json
from dataclasses import replace
from uuid import UUID

import pytest

from subtopic import Document, SubtopicError, segment
from subtopic.chunks import chunk_records, rescore
from subtopic.readers import read_bytes
from subtopic.writers.formats import FORMATS

GUIDE = "# Guide\n\nFill it.\n\n## Descaling\n\nSoak it in vinegar.\n\n## Storing\n\nKeep it dry.\n"


def records(text, name="guide.md", **options):
    (document,) = read_bytes(text.encode(), name)
    return chunk_records(segment(document, embed_text=True, **options))


def test_a_record_holds_its_text_its_context_and_its_citation():
    record = records(GUIDE, heading_level=2)[1]
    assert UUID(record.pop("id"))
    assert record == {
        "document": "guide.md",
        "index": 1,
        "start": GUIDE.index("## Descaling"),
        "end": GUIDE.index("## Storing"),
        "text": "## Descaling\n\nSoak it in vinegar.\n\n",
        "embed_text": "Guide > Descaling\n## Descaling\n\nSoak it in vinegar.\n\n",
        "headings": ["Guide", "Descaling"],
        "anchor": "descaling",
        "metadata": {},
    }


def test_an_id_follows_the_document_and_the_words_but_not_the_place():
    def ids(text, name="guide.md"):
        return [record["id"] for record in records(text, name, keep_breaks="headings")]

    first, *rest = ids(GUIDE)
    edited, *kept = ids(GUIDE.replace("Fill it", "Fill it with water").replace("\n", "\r\n"))
    assert edited != first and kept == rest
    assert not {first, *rest} & set(ids(GUIDE, "other.md"))
    assert len(set(ids(GUIDE * 2))) == 6


def test_an_id_is_the_one_that_version_0_1_gave():
    text = ' Say "ah",\u3000then\\ rest.\n\n我们 go. '
    assert [record["id"] for record in records(text, "a b.txt", segments=1)] == [
        "f322752b5c65707f182c16ebeb65fe86"
    ]


def test_a_transcripts_chunks_cite_their_times_and_speakers():
    captions = "WEBVTT\n\n00:01.000 --> 00:04.000\n<v Ada Rowe>The roof leaks.\n"
    (record,) = records(captions, "talk.vtt")
    assert (record["start_time"], record["end_time"], record["speakers"]) == (1, 4, ["Ada Rowe"])
    assert record["embed_text"].startswith("Ada Rowe:\nThe roof leaks.")


def test_lines_are_the_leaves_with_their_parents_spans(english_text):
    result = segment(english_text, segments=2, depth=2, embed_text=True)
    lines = [json.loads(line) for line in FORMATS["chunks"].write([result]).splitlines()]
    assert "".join(line["text"] for line in lines) == english_text
    assert [line["index"] for line in lines] == list(range(len(lines)))
    parents = {(line["parent"]["start"], line["parent"]["end"]) for line in lines}
    assert parents == {(topic.start, topic.end) for topic in result.segments}


@pytest.mark.parametrize("text", ["", " \n\n"])
def test_a_blank_document_has_no_chunks(text):
    blank = replace(Document(text), metadata={"title": "Nothing"})
    assert chunk_records(segment(blank, embed_text=True, max_chars=50)) == []


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (0.01, -5)])
def test_a_hit_gains_from_its_neighbours_in_its_own_document(scale, shift):
    found = [("a", 1, 10), ("b", 2, 9.5), ("a", 2, 9), ("a", 9, 0)]
    hits = [({"document": name, "index": i}, score * scale + shift) for name, i, score in found]
    ranked = [(*record.values(), (score - shift) / scale) for record, score in rescore(iter(hits))]
    expected = [("a", 1, 11.8), ("a", 2, 11), ("b", 2, 9.5), ("a", 9, 0)]
    assert [(name, i, round(score, 6)) for name, i, score in ranked] == expected
    assert rescore(hits, weight=0) == hits


def test_rescore_takes_no_hits_and_names_what_a_record_lacks():
    assert rescore([]) == []
    with pytest.raises(SubtopicError, match='"document" and "index"'):
        rescore([({"text": "Rain."}, 1.0)])


def test_a_chunk_that_opens_with_a_headings_label_cites_that_heading():
    text = "Fill\n====\n\nFill it up with cold water.\n\n.. _dry:\n\nStore\n=====\n\nKeep it dry.\n"
    last = records(text, "guide.rst", max_chars=50)[-1]
    assert last["text"].startswith(".. _dry:")
    assert last["headings"] == ["Store"] and last["anchor"] in ("store", "dry")
