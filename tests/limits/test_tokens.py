import json
import pickle
import random
import string

import pytest
import tiktoken
from tokenizers import Tokenizer

from subtopic import Segmenter, segment
from subtopic.errors import InputError, UsageError
from subtopic.limits.tokens import adds_up_by_words, token_counter

pytestmark = pytest.mark.filterwarnings("error::subtopic.SubtopicWarning")

MINILM = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture(scope="module")
def count():
    config = json.loads(Tokenizer.from_pretrained(MINILM).to_str())
    tokenizer = Tokenizer.from_str(json.dumps(config | {"truncation": None, "padding": None}))
    if hasattr(tokenizer, "compile"):  # tokenizers 1.x
        tokenizer = tokenizer.compile()
    return lambda text: len(tokenizer.encode(text).ids)


@pytest.fixture
def encoding(monkeypatch):
    """A small tiktoken encoding, in which a space joins the letter after it."""
    tokens = [bytes([byte]) for byte in range(256)] + [b" " + bytes([c]) for c in range(65, 123)]
    encoding = tiktoken.Encoding(
        "small",
        pat_str=r" ?\S+|\s+",
        mergeable_ranks={token: rank for rank, token in enumerate(tokens)},
        special_tokens={"<|endoftext|>": len(tokens)},
    )
    monkeypatch.setattr(tiktoken, "list_encoding_names", lambda: ["small"])
    monkeypatch.setitem(tiktoken.registry.ENCODINGS, "small", encoding)
    return encoding


@pytest.mark.slow
@pytest.mark.parametrize("maximum", [4, 17, 200])
def test_maximum_counts_context_and_special_tokens(count, maximum, english_text, chinese_text):
    for text in (english_text * 4, chinese_text * 3, "海水涨潮" * 99, "ab-" * 300):
        result = segment(text, tokenizer=MINILM, max_tokens=maximum, overlap=2)
        assert "".join(s.text for s in result.segments) == text
        assert all(s.tokens == count(s.context + s.text) <= maximum for s in result.segments)


def test_limits_can_be_met_to_the_token_though_counts_do_not_add(count, encoding, english_text):
    for name, size in [
        (MINILM, count(english_text)),
        ("small", len(encoding.encode(english_text))),
    ]:
        result = segment(english_text, tokenizer=name, segments=1, min_tokens=size, max_tokens=size)
        assert [s.tokens for s in result.segments] == [size]


def test_special_token_names_and_lone_surrogates_are_plain_text(encoding):
    assert segment("<|endoftext|>", tokenizer="small").segments[0].tokens == 13
    assert segment("a \ud800", tokenizer=MINILM).segments[0].tokens == 4


def test_tokenizer_from_a_file_or_folder_survives_pickling(tmp_path, count, english_text):
    Tokenizer.from_pretrained(MINILM).save(str(tmp_path / "tokenizer.json"))
    for path in (tmp_path, str(tmp_path / "tokenizer.json")):
        segmenter = pickle.loads(pickle.dumps(Segmenter(tokenizer=path, segments=1)))
        assert segmenter.segment(english_text * 2).segments[0].tokens == count(english_text * 2)


@pytest.mark.parametrize(
    ("tokenizer", "passes"),
    [
        (lambda text: len(text.split()), 3),
        (lambda text: len(text) // 4, 6),
        (lambda text: len(text) ** 2 // 900, 15),  # every estimate is far off
    ],
)
def test_the_text_is_tokenised_only_a_few_times_over(tokenizer, passes, english_text):
    text = " ".join(english_text.replace(".", f" {number}.") for number in range(100))
    seen = []

    def counting(piece):
        seen.append(len(piece))
        return tokenizer(piece)

    result = segment(text, tokenizer=counting, max_tokens=60, granularity=0.01)
    assert max(tokenizer(s.text) for s in result.segments) <= 60
    assert sum(seen) < passes * len(text)


def test_a_maximum_that_nothing_can_meet_is_an_error(encoding):
    with pytest.raises(UsageError, match="2 special tokens"):
        segment("Hello.", tokenizer=MINILM, max_tokens=2)
    with pytest.raises(InputError, match="Raise the maximum"):
        segment("Hello 🙂 there.", tokenizer="small", max_tokens=3)


def test_a_bad_tokenizer_is_named(tmp_path):
    (tmp_path / "tokenizer.json").write_text("{}")
    with pytest.raises(UsageError, match="Cannot load the tokenizer"):
        segment("Hello.", tokenizer=tmp_path)
    with pytest.raises(UsageError, match="returned a list"):
        segment("Hello.", tokenizer=str.split)


@pytest.mark.parametrize("name", ["gpt-4o-mini", "gpt-4o-2024-08-06", "ft:gpt-4o:shop"])
def test_a_models_name_is_looked_up_as_tiktoken_does(name, encoding, monkeypatch):
    monkeypatch.setattr(tiktoken, "list_encoding_names", lambda: ["o200k_base"])
    monkeypatch.setitem(tiktoken.registry.ENCODINGS, "o200k_base", encoding)
    assert segment("a b c", tokenizer=name).segments[0].tokens == 3


def test_counting_by_words_is_exact(count):
    assert adds_up_by_words(json.loads(Tokenizer.from_pretrained(MINILM).to_str()))
    bits = [
        *" \n\t\r\x0b\x1c\x85\xa0\0\u0301\u200b\u3000é海水丂。한İΣ🙂",
        *string.punctuation,
        "[SEP]",
        "tide",
        "Unaffable7",
        "x" * 60,
    ]
    rng, by_words = random.Random(0), token_counter(MINILM)
    for _ in range(3000):
        text = "".join(rng.choices(bits, k=rng.randrange(12)))
        assert by_words(text) == count(text), ascii(text)


@pytest.mark.parametrize("added", ["high tide", "e.g.", "海水"])
def test_a_token_that_spans_words_is_still_counted_as_one(tmp_path, added):
    tokenizer = Tokenizer.from_pretrained(MINILM)
    tokenizer.add_tokens([added])
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    assert token_counter(tmp_path)(added) == 3
