"""The rows of the accuracy tables. Each is a function from a corpus to its scores, or to None."""

from dataclasses import replace
from functools import cache, lru_cache, partial

from corpora import sentences
from embeddings import ENGLISH, MULTILINGUAL, CachedEncoder
from peers import Chonkie, LangChain

import subtopic
from subtopic.evaluation.gold import gold_set
from subtopic.evaluation.systems import even_cuts, no_cuts

PUBLISHED = {
    "fuzzy": subtopic.Fuzzy(),
    "fuzzy, crisp": subtopic.Fuzzy(crisp=True),
    "cohesion": subtopic.Cohesion(),
    "cohesion, no tolerating term": subtopic.Cohesion(tolerate=False),
    "lca": subtopic.LCA(),
}
SETTINGS = {"cold": None, "corpus": "none", "marked": "given"}  # which breaks each learns from


def baseline(cut):
    return lambda corpus: corpus.score_cuts(cut(gold_set(corpus.test)))


BASELINES = {"no cuts": baseline(no_cuts), "even cuts": baseline(even_cuts)}


def published(corpus, method, *, unit="sentence", size=None, breaks="none"):
    """With no train file, a published method trains on each document alone."""
    if not corpus.train and (size or breaks != "none"):
        return None
    model = _model_with_passages(corpus, unit, size, breaks) if corpus.train else None
    return corpus.score(corpus.segment(model, method=method, unit=unit))


@lru_cache(maxsize=1)  # enough, as a table is filled a corpus at a time
def _model_with_passages(corpus, unit, size, breaks):
    return subtopic.train(corpus.train[:size], unit=unit, breaks=breaks, keep_passages=True)


def hybrid(corpus, setting, *, size=None, encoded=False):
    results = hybrid_results(corpus, setting, size, encoded)
    return results and corpus.score(results)


@cache
def hybrid_results(corpus, setting, size, encoded):
    breaks = SETTINGS[setting]
    # Passed as a function: given the object, subtopic would call `encode`, which has no cache.
    encoder = encoder_for(corpus.lang) if encoded else None
    if breaks and not corpus.train:
        return None
    model = breaks and subtopic.train(corpus.train[:size], breaks=breaks, encoder=encoder)
    return corpus.segment(model, encoder=encoder)


def without_speakers(corpus):
    if not any(document.layout.turns for document in corpus.test):
        return hybrid(corpus, "cold")
    bare = [replace(each, layout=replace(each.layout, turns=())) for each in corpus.test]
    return corpus.score(replace(corpus, test=bare).segment())


def at_scale(corpus, scale):
    return corpus.score(corpus.segment(scale=scale))


def classic(corpus, method):
    return corpus.score(corpus.segment(method=method))


CLASSICS = {name: partial(classic, method=name) for name in ("texttiling", "c99")}


def chonkie(corpus, **options):
    return _peer(corpus, Chonkie(**options))


def langchain(corpus, **options):
    return _peer(corpus, LangChain(encoder_for(corpus.lang), **options))


def tuned(peer, option, values):
    """Take the value with the lowest Pk on each test file itself, which flatters the peer."""
    return lambda corpus: min((peer(corpus, **{option: v}) for v in values), key=lambda s: s.pk)


PEERS = {
    "chonkie": chonkie,
    "chonkie, best threshold": tuned(chonkie, "threshold", Chonkie.THRESHOLDS),
}
WITH_ENCODER = {
    "LangChain": langchain,
    "LangChain, best threshold": tuned(
        langchain, "breakpoint_threshold_amount", LangChain.PERCENTILES
    ),
} | {
    f"hybrid, {setting}{', encoder' * encoded}": partial(hybrid, setting=setting, encoded=encoded)
    for setting in SETTINGS
    for encoded in (False, True)
}


@cache
def encoder_for(lang):
    return CachedEncoder(ENGLISH if lang == "en" else MULTILINGUAL)


def _peer(corpus, peer):
    return corpus.score_cuts([peer.boundaries(sentences(document)) for document in corpus.test])
