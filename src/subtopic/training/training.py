"""From documents to a model: count in parts, merge, finish."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from numbers import Integral

from subtopic import encoders, parallel
from subtopic.document import Document, check_several
from subtopic.encoders import Encoder
from subtopic.errors import InputError, Message, Option, warn
from subtopic.methods import DEFAULT, method_class
from subtopic.methods.base import Example
from subtopic.methods.hybrid.method import learn_unmarked
from subtopic.model import BREAKS, Model
from subtopic.model.pairs import WIDEST_WINDOW
from subtopic.options import wrong_value
from subtopic.text import analyze
from subtopic.training.sample import Piece
from subtopic.training.tally import Tally, count

_LACKING = {
    "given": "no document has usable `boundaries`",
    "headings": "no heading divides a document",
    "paragraphs": "no document has two paragraphs",
}


def train(
    documents: Iterable[str | Document],
    *,
    unit: str = "sentence",
    lang: str | None = None,
    window: int = 3,
    keep_passages: bool = False,
    breaks: str = "auto",
    encoder: Encoder | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Model:
    """Learn where documents like these change subject, from their breaks or without any.

    The documents are read once, as a stream. Neither their order nor `jobs` changes the model.

    Args:
        documents: Any iterable of strings or `Document`s, such as `subtopic.read(folder)`.
        unit: What is never cut: "sentence", "clause", "line" or "paragraph".
        lang: An ISO 639-1 code. Detected for each document unless given.
        window: Words co-occur within passages of this many units.
        keep_passages: Keep each passage's keywords, which the method `lca` needs.
        breaks: The breaks to learn from: "given", "headings", "paragraphs" or "none". "auto" takes
            the first of those that the corpus has.
        encoder: Sentence embeddings as further evidence, as for `Segmenter`.
        jobs: How many processes share the work.
        scheduler: The address of a Dask cluster's scheduler, to work there instead.
    """
    check_several(documents, "train")
    _check(window, keep_passages, breaks)
    encoders.check_encoder(encoder)
    # A wrong unit, language or encoder should fail now, not after hours of counting.
    trial = analyze(Document("A trial."), unit=unit, lang=lang)
    if encoder is not None:
        encoders.embed(encoder, trial)
    count_part = partial(
        count, unit=unit, lang=lang, window=int(window), keep_passages=keep_passages, breaks=breaks
    )
    tally = parallel.map_reduce(count_part, Tally.merge, documents, jobs=jobs, scheduler=scheduler)
    return finish(tally, unit=unit, breaks=breaks, encoder=encoder)


def finish(tally: Tally, *, unit: str, breaks: str, encoder: Encoder | None) -> Model:
    counts = tally.counts
    if not counts.terms:
        lack = "has no keywords" if counts.documents else "is empty"
        template = "the corpus {lack}. Train on documents that hold running text."
        raise InputError("empty_corpus", template, lack=lack)
    if counts.passages:
        counts = replace(counts, passages=counts.passages.in_fixed_order())
    kind = _kind_taken(tally, breaks)
    sample = tally.samples[kind]
    if 2 * sample.documents < counts.documents:
        warn(
            "few_breaks",
            "Only {marked:,} of {documents:,} documents have breaks of the kind '{kind}'; the rest "
            "give word counts alone. Choose another kind with {--breaks}.",
            marked=sample.documents,
            documents=counts.documents,
            kind=kind,
        )
    # Only the sample is embedded, so an encoder's cost does not grow with the corpus.
    pieces = [_embedded(piece, encoder) for piece in sample.pieces.values()]
    examples = [
        Example(analysis.words, analysis.lang, boundaries, analysis.embeddings, analysis.speakers)
        for analysis, boundaries in pieces
    ]
    learned = method_class(DEFAULT).learn(counts, examples)
    model = Model(
        counts=counts,
        unit=unit,
        breaks=kind,
        encoder=None if encoder is None else encoders.encoder_name(encoder),
        segment_length=sample.segment_length() if sample.has_breaks else None,
        languages=dict(sorted(tally.languages.items())),
        spellings=_usual_spellings(tally),
        learned=learned.arrays,
        versions=learned.versions,
    )
    if kind != "none":
        return model
    return replace(model, subtopics=learn_unmarked([piece.analysis for piece in pieces], model))


def _check(window: object, keep_passages: object, breaks: object) -> None:
    is_whole = isinstance(window, Integral) and not isinstance(window, bool)
    if not is_whole or window not in range(1, WIDEST_WINDOW + 1):
        raise wrong_value(
            "window", window, Message("window_range", "from 1 to {most} units", most=WIDEST_WINDOW)
        )
    if not isinstance(keep_passages, bool):
        raise wrong_value("keep_passages", keep_passages, Message("true_or_false", "True or False"))
    if breaks not in ("auto", *BREAKS):
        raise wrong_value(
            "breaks",
            breaks,
            Message("one_of", "one of {choices}", choices=", ".join(("auto", *BREAKS))),
        )


def _kind_taken(tally: Tally, breaks: str) -> str:
    for kind, sample in tally.samples.items():
        if sample.has_breaks or kind == "none":
            return kind
    raise InputError(
        "no_breaks",
        "the corpus has no breaks for {option}: {lack}. "
        "Use {--breaks:auto} to take the kind that it has, or {--breaks:none}.",
        option=Option("breaks", breaks),
        lack=_LACKING[breaks],
    )


def _usual_spellings(tally: Tally) -> list[str]:
    # A term keeps its last spelling: the most frequent, and in a tie the one in lower case.
    usual = dict(sorted(sorted(tally.spellings), key=tally.spellings.__getitem__))
    return [usual[term] for term in tally.counts.terms]


def _embedded(piece: Piece, encoder: Encoder | None) -> Piece:
    if encoder is None:
        return piece
    return piece._replace(analysis=encoders.embed(encoder, piece.analysis))
