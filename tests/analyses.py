"""Plain views of an analysis, for the tests of `subtopic.text`."""

from itertools import pairwise

from subtopic.document import as_document
from subtopic.text import analyze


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
