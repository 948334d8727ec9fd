"""Awkward texts, and plain views of an analysis, for the tests of `subtopic.text`."""

import textwrap
from itertools import pairwise

from subtopic.document import as_document
from subtopic.text import analyze

PARTS = [
    *".!?。！？…,，、:;\"'“”’«»()[]《》-",
    *"     \n\n\r\t\0\f\xa0\u3000\u2028\u200d\u0301\ufeff\ud800\udfffİßﷺ㍿½²々ー",
    *["\r\n", ". ", "Dr.", "e.g.", "3.14", "[1]", "don't", "http://a.b/c", "👨‍👩‍👧", "🇫🇷", "𠮷"],
    *["the ", "Bread ", "rises ", "x" * 70, "我们", "圖書館", "学习历史" * 9, "です", "ホテル"],
    *["วันนี้อากาศดีมาก", "น้ำ", "학교에 ", "किताब। ", "مدرسة؟ "],
]


def random_text(rng):
    parts = rng.sample(PARTS, rng.randint(1, 30))
    text = "".join(rng.choices(parts, k=rng.choice([1, 3, 30, 200])))
    if rng.random() < 0.1:
        text += "".join(chr(rng.randrange(0x30000)) for _ in range(200))
    return textwrap.fill(text, rng.choice([35, 72])) if rng.random() < 0.3 else text


def analysis_of(text, **options):
    return analyze(as_document(text), **options)


def pieces(text, **options):
    """The units exactly as they lie in the text."""
    analysis = analysis_of(text, **options)
    return [analysis.text[start:end] for start, end in pairwise(analysis.offsets)]


def tokens(words):
    return [[words.forms[i] for i in words.tokens[a:b]] for a, b in pairwise(words.token_starts)]


def keywords(words):
    spans = pairwise(words.keyword_starts)
    return [[words.terms[i] for i in words.keywords[a:b]] for a, b in spans]
