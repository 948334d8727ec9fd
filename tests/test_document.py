import pickle

import numpy as np
import pytest

from subtopic.document import Document, as_document
from subtopic.errors import InputError


def test_sentences_are_joined_by_newlines_and_tile_the_text():
    document = Document.from_sentences(iter(["ab", "", "c"]), boundaries=np.array([2]))
    assert document.text == "ab\n\nc"
    assert document.units == [(0, 3), (3, 4), (4, 5)]
    assert document.boundaries == [2]
    assert pickle.loads(pickle.dumps(document)) == document


def test_a_string_becomes_a_document():
    document = as_document("Hello.")
    assert document.text == "Hello."
    assert as_document(document) is document


@pytest.mark.parametrize("tag", ["zh", "ZH", "zh-TW", "zh_Hant"])
def test_a_language_tag_is_reduced_to_its_code(tag):
    assert Document("", lang=tag).lang == "zh"


@pytest.mark.parametrize(
    ("text", "fields", "message"),
    [
        (b"a", {}, "not bytes. Decode"),
        (["a"], {}, "from_sentences"),
        (None, {}, "must be a string"),
        ("a", {"id": 1.5}, '"id"'),
        ("a", {"id": True}, '"id"'),
        ("a", {"metadata": [1]}, '"metadata"'),
        ("a", {"layout": None}, '"layout"'),
        ("a", {"lang": "english"}, "ISO 639-1"),
        ("a", {"lang": 3}, "ISO 639-1"),
        ("abc", {"units": [0, 3]}, "pairs"),
        ("abc", {"units": ["ab"]}, "pairs"),
        ("abc", {"units": [(0, 1.5)]}, "pairs"),
        ("abc", {"units": [(0, 4)]}, "3 characters"),
        ("abc", {"units": [(0, 2), (1, 3)]}, r"\(1, 3\)"),
        ("abc", {"units": [(-1, 3)]}, "out of place"),
        ("abc", {"units": []}, "empty"),
        ("abc", {"boundaries": "1"}, "whole numbers"),
        ("abc", {"boundaries": [True]}, "whole numbers"),
        ("abc", {"boundaries": [0]}, "out of range"),
        ("abc", {"units": [(0, 1), (1, 3)], "boundaries": [2]}, "the 2 units"),
        ("abc", {"words": [["a"]]}, '"sentences" too'),
        ("abc", {"units": [(0, 3)], "words": ["a"]}, "list of strings"),
        ("abc", {"units": [(0, 3)], "words": [["a"], []]}, "2 lists for 1"),
    ],
)
def test_a_bad_field_is_named_on_one_line(text, fields, message):
    with pytest.raises(InputError, match=message) as error:
        Document(text, **fields)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize("sentences", ["one string", [1], None])
def test_sentences_must_be_strings(sentences):
    with pytest.raises(InputError, match="list of strings"):
        Document.from_sentences(sentences)
