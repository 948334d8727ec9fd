"""What holds for any text and any options."""

import json
import os
import random
import subprocess
import sys
import warnings
from itertools import pairwise

import pytest

import subtopic
from subtopic import Segmenter

PIECES = [
    *("The tide rises. ", "The tide rises. ", "Knead the dough, then bake it! ", "Dr. Lee left. "),
    *(
        "酵母让面团发酵。",
        "潮水湧進港口，漁船離開了！",
        "没有标点的文字" * 4,
        "x" * 70,
        "ไปโรงเรียน",
    ),
    *("\n", "\n\n", "\r\n", "   ", "...", '"', "(", "👨‍👩‍👧", "e\u0301", "\0", "\ud800", "𠮷"),
]
TOKENIZERS = [
    lambda text: len(text) // 3,
    lambda text: len(text.split()) + 2,
    lambda text: len(set(text)) + len(text) % 3,  # not even monotonic
]


@pytest.fixture(scope="module")
def model(english_text, chinese_text):
    return subtopic.train([english_text, chinese_text], breaks="none", keep_passages=True)


def random_options(rng):
    choices = {
        "method": ["fuzzy", "cohesion", "lca"],
        "unit": ["clause", "line", "paragraph"],
        rng.choice(["segments", "granularity"]): [1, 2, 3, 9],
        "min_chars": [10, 40, 150],
        "max_chars": [1, 7, 45, 160],
        "min_tokens": [5, 20],
        "max_tokens": [6, 15, 40],
        "overlap": [1, 3],
        "depth": [2, 3],
        "ignore_layout": [True],
    }
    options = {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.35}
    return options | {"tokenizer": rng.choice(TOKENIZERS)}


def check_level(segments, start, end, text, result, options, warned, level=1):
    assert "".join(s.text for s in segments) == text[start:end]
    assert list(pairwise([start, *(s.end for s in segments)])) == [
        (s.start, s.end) for s in segments
    ]
    count = options["tokenizer"]
    for s in segments:
        units = [text[a:b].strip() for a, b in result.units if s.start <= a and b <= s.end]
        embedded = (s.context or "") + s.text
        assert text[s.start : s.end] == s.text != ""
        assert text[: s.end].endswith(embedded)
        assert s.tokens == count(embedded)
        assert s.key_sentence in units
        assert all(word in s.text for word in s.keywords)
        assert len(s.text) >= options.get("min_chars", 0) or "`min_chars=" in warned
        assert count(s.text) >= options.get("min_tokens", 0) or "`min_tokens=" in warned
        if s.children:
            assert len(s.children) >= 2
            assert level < options["depth"]
            check_level(s.children, s.start, s.end, text, result, options, warned, level + 1)
        else:
            assert len(embedded) <= options.get("max_chars", len(text))
            assert s.tokens <= options.get("max_tokens", s.tokens)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(400))
def test_segments_tile_the_text_within_the_limits(seed, model):
    rng = random.Random(seed)
    text = "".join(rng.choices(PIECES, k=rng.randrange(40)))
    options = random_options(rng)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        segmenter = Segmenter(rng.choice([None, model]), **options)
        result = segmenter.segment(text)
        assert segmenter.segment(text) == result
    warned = " ".join(str(warning.message) for warning in caught)

    check_level(result.segments, 0, len(text), text, result, options, warned)
    assert "".join(text[start:end] for start, end in result.units) == text
    assert [result.units[b][0] for b in result.boundaries] == [s.start for s in result.segments[1:]]
    if "segments" in options and "`segments` yields" not in warned:
        assert len(result.segments) == min(options["segments"], len(result.units))


@pytest.mark.slow
def test_every_process_gives_the_same_result(english_text, chinese_text):
    text = english_text + chinese_text + english_text
    script = (
        "import json, sys, subtopic;"
        "print(json.dumps(subtopic.segment(json.load(sys.stdin), depth=2).to_dict()))"
    )
    for hash_seed in ("1", "2"):
        output = subprocess.check_output(
            [sys.executable, "-c", script],
            input=json.dumps(text).encode(),
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
        )
        assert json.loads(output) == subtopic.segment(text, depth=2).to_dict()
