import dataclasses
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import subtopic
from subtopic import Document, Segmenter, SubtopicWarning, segment
from subtopic.errors import UsageError


@pytest.mark.parametrize("text", ["english_text", "chinese_text"])
def test_finds_three_subjects_and_names_them(text, request):
    result = segment(request.getfixturevalue(text), segments=3)
    assert result.boundaries == (4, 8)
    subjects = [{"dough", "面团"}, {"bicycle", "自行车"}, {"tides", "潮水"}]
    for found, subject in zip(result.segments, subjects, strict=True):
        assert subject & set(found.keywords)


def test_record_is_json_and_confidence_is_the_opening_gaps_probability(english_text):
    document = Document(english_text, id="a", metadata={"class": 3})
    record = segment(document, segments=3).to_dict()
    assert json.loads(json.dumps(record)) == record
    assert (record["id"], record["lang"], record["metadata"]) == ("a", "en", {"class": 3})
    probabilities = record["probabilities"]
    assert probabilities == [round(p, 4) for p in probabilities]
    confidences = [s["confidence"] for s in record["segments"]]
    assert confidences == [None, probabilities[3], probabilities[7]]
    assert list(record["segments"][0]) == (
        ["start", "end", "text", "confidence", "keywords", "key_sentence", "children"]
    )


@pytest.mark.parametrize(("text", "count"), [("", 0), (" \n ", 1), ("One sentence.", 1)])
def test_tiny_texts(text, count):
    result = segment(text, segments=3, depth=2, overlap=1, max_chars=50)
    assert [s.text for s in result.segments] == [text] * count
    assert (result.boundaries, result.probabilities) == ((), ())


def test_published_methods_have_no_probabilities_and_fuzzy_has_its_triangle(english_text):
    model = subtopic.train([english_text], breaks="none")
    result = segment(english_text, model, method=subtopic.Fuzzy(), segments=3)
    assert (result.method, result.probabilities) == ("fuzzy", None)
    for found in result.segments:
        assert found.confidence is None
        assert found.fuzzy_score[0] <= found.fuzzy_score[1] <= found.fuzzy_score[2]
    assert len(segment("One sentence.", model, method="fuzzy").segments[0].fuzzy_score) == 3


def test_a_model_supplies_its_unit(chinese_text):
    model = subtopic.train([chinese_text], unit="clause", breaks="none")
    assert segment(chinese_text, model).units == segment(chinese_text, unit="clause").units
    with pytest.warns(SubtopicWarning, match="clause"):
        assert len(segment(chinese_text, model, unit="sentence").units) == 12


def test_known_boundaries_are_never_read(english_text):
    sentences = english_text.split(". ")
    marked = Document.from_sentences(sentences, boundaries=[1, 2, 11])
    assert segment(marked) == segment(Document.from_sentences(sentences))


@pytest.mark.slow
def test_immutable_picklable_and_thread_safe(english_text, chinese_text):
    segmenter = Segmenter(subtopic.train([english_text], breaks="none"), max_chars=90, depth=2)
    texts = [english_text, chinese_text] * 20
    expected = [segmenter.segment(text) for text in texts]
    with pytest.raises(dataclasses.FrozenInstanceError):
        segmenter.depth = 1
    assert list(pickle.loads(pickle.dumps(segmenter)).segment_many(texts)) == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(segmenter.segment, texts)) == expected


def test_segment_many_is_lazy_and_refuses_one_text(english_text):
    def endless():
        while True:
            yield english_text

    assert next(Segmenter().segment_many(endless())) == segment(english_text)
    for one in (english_text, english_text.encode(), Document(english_text), {"a": english_text}):
        with pytest.raises(UsageError, match="several texts"):
            Segmenter().segment_many(one)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"model": "essays.subtopic"}, "subtopic.load"),
        ({"method": "magic"}, "hybrid"),
        ({"method": subtopic.Fuzzy}, "`method`"),
        ({"unit": "word"}, "`unit`"),
        ({"lang": 5}, "lang"),
        ({"lang": "English"}, "lang"),
        ({"segments": 0}, "`segments`"),
        ({"segments": 2.5}, "`segments`"),
        ({"segments": True}, "`segments`"),
        ({"segments": 2, "granularity": 2}, "only one"),
        ({"granularity": 0}, "`granularity`"),
        ({"granularity": float("nan")}, "`granularity`"),
        ({"granularity": "2"}, "`granularity`"),
        ({"max_chars": 0}, "`max_chars`"),
        ({"max_chars": 10**30}, "`max_chars`"),
        ({"min_chars": -1}, "`min_chars`"),
        ({"max_tokens": 9}, "`tokenizer`"),
        ({"tokenizer": 5}, "`tokenizer`"),
        ({"encoder": 5}, "`encoder`"),
        ({"encoder": ""}, "`encoder`"),
        ({"heading_level": 0}, "`heading_level`"),
        ({"overlap": -1}, "`overlap`"),
        ({"depth": 0}, "`depth`"),
        ({"depth": 99}, "at most 16"),
        ({"ignore_layout": "no"}, "`ignore_layout`"),
    ],
)
def test_wrong_options_are_refused_at_once(options, named):
    with pytest.raises(UsageError, match=named):
        Segmenter(**options)


@pytest.mark.parametrize("method", ["fuzzy", "cohesion", "lca"])
def test_with_no_model_a_published_method_says_that_it_trains_on_the_document(method, english_text):
    with pytest.warns(SubtopicWarning, match="each document alone"):
        assert len(segment(english_text, method=method, segments=2).segments) == 2


def test_numpys_strings_and_numbers_serve_as_pythons(english_text):
    document = Document(np.str_(english_text), id=np.int64(7))
    found = segment(document, segments=np.uint8(3), overlap=np.uint8(2), max_chars=np.uint8(250))
    expected = segment(Document(english_text, id=7), segments=3, overlap=2, max_chars=250)
    assert json.dumps(found.to_dict()) == json.dumps(expected.to_dict())
    tagged = Document.from_sentences(np.array(["Tides rise."]), words=np.array([["tide"]]))
    assert segment(tagged).segments[0].keywords == ("tide",)


def test_a_result_is_hashable_and_has_its_own_metadata(english_text):
    document = Document(english_text, metadata={"class": 3})
    assert len({segment(document), segment(document)}) == 1
    segment(document).metadata["class"] = 4
    assert document.metadata == {"class": 3}


def test_a_heading_level_on_a_plain_string_is_warned_of():
    with pytest.warns(SubtopicWarning, match="plain string has no headings"):
        segment("# Bread\n\nKnead the dough.", heading_level=1)


def test_a_path_is_not_a_text(tmp_path):
    with pytest.raises(subtopic.SubtopicError, match=r"subtopic\.read"):
        segment(tmp_path / "essay.txt")
