import json

import pytest

from subtopic.writers.json import json_array, to_json


@pytest.mark.parametrize("text", ["\x1b[2J", "\x7f", "\x9b2J", "\x85\u2028", "\u202e", "\\\ud800"])
def test_awkward_characters_are_escaped_and_come_back(text):
    written = to_json({"text": text})
    assert written.isascii() and written.isprintable()
    assert json.loads(written) == {"text": text}


def test_chinese_stays_readable():
    assert to_json(["潮汐", "𠮷"]) == '["潮汐", "𠮷"]'


@pytest.mark.parametrize("values", [[], [1], [{"a": 1}, [], None]])
def test_an_array_is_valid_at_any_length(values):
    assert json.loads("".join(json_array(map(to_json, values)))) == values
