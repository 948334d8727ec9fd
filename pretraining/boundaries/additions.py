"""What a corpus, an encoder and the author's layout add to the network's logits.

Each is a logistic regression on held-out texts, on top of the logits of the shipped network.
The network has read these sources, and a user's domain is new to it. So a corpus and an encoder
are also weighed on the same texts respelled.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from scipy import optimize, special

from pretraining.boundaries.augmentation import foreign
from pretraining.boundaries.excerpts import SHORT, whole
from pretraining.boundaries.sampler import Example, Sampler
from pretraining.library import Library
from pretraining.vectors import TEACHER
from subtopic.methods import base
from subtopic.methods.hybrid.features.associations import Associations
from subtopic.methods.hybrid.features.layout_kernel import HEADINGS, measure_layout
from subtopic.methods.hybrid.features.table import COLUMNS, OPTIONAL, WIDTH, Features, extract
from subtopic.methods.hybrid.learning import fit_cues
from subtopic.methods.hybrid.network import SCALES, shipped
from subtopic.methods.hybrid.parameters import Parameters
from subtopic.methods.hybrid.scale import choose_scale
from subtopic.model import Counts

LONGEST = 300  # units
ENCODED_UNITS = 8_000
LAYOUTS = 8_000
PENALTY = 20.0
_CORPUS = slice(COLUMNS["associations"].start, COLUMNS["learned cues"].stop)

Observation = tuple[np.ndarray, Features, Example]  # first, the columns to weigh


def fit_optional(library: Library) -> np.ndarray:
    weights = np.zeros((WIDTH, len(SCALES)))
    weights[_CORPUS] = regress(with_corpora(library))
    weights[COLUMNS["encoder"]] = regress(with_embeddings(library))
    return weights[OPTIONAL]


def fit_layout(library: Library) -> np.ndarray:
    return regress(with_layouts(library))


def with_corpora(library: Library) -> Iterator[Observation]:
    """Train on some documents of each source, and measure others that the network never saw."""
    sampler = _held_out(library)
    for source in sampler.prose:
        seen = [text for text in library.texts if text.source == source and not text.is_held_out]
        if len(seen) < 10:
            continue
        size = sampler.log_uniform(10, min(len(seen), 120))
        corpus = [*_excerpts(sampler, sampler.rng.sample(seen, size))]
        unseen = [*_excerpts(sampler, sampler.sources[source][:40])]
        yield from _informed(corpus, unseen)
        yield from _informed([*map(_respelled, corpus)], map(_respelled, unseen))


def _informed(corpus: list[Example], unseen: Iterable[Example]) -> Iterator[Observation]:
    """Unmarked models of formats 1 and 2 also hold cues, learned from the network's guesses."""
    documents = [example.words for example in corpus]
    cue_weights, _ = fit_cues(documents, [*map(_guess, corpus)])
    parameters = Parameters(Associations.of(Counts.of(documents)), cue_weights)
    for example in unseen:
        features = parameters.features(base.Example(example.words, example.lang, None, None))
        yield features.units[:, _CORPUS], features, example


def with_embeddings(library: Library) -> Iterator[Observation]:
    from sentence_transformers import SentenceTransformer

    encoder = SentenceTransformer(TEACHER, device="cpu")
    encoder.max_seq_length = 48
    for example in _held_out(library).examples(
        ENCODED_UNITS, {"short_text": 0.4, "long_text": 0.6}
    ):
        words, space = example.words, "" if example.lang in ("zh", "ja") else " "
        units = np.split(np.array(words.forms)[words.tokens], words.token_starts[1:-1])
        vectors = encoder.encode([*map(space.join, units)], normalize_embeddings=True)
        for words, lang, *_ in (example, _respelled(example)):
            features = extract(words, lang, embeddings=vectors)
            yield features.units[:, COLUMNS["encoder"]], features, example


def with_layouts(library: Library) -> Iterator[Observation]:
    """Show the authors' breaks as files really hold them: some lost, and some that are none."""
    sampler, rng = _held_out(library), np.random.default_rng(0)
    for _ in range(LAYOUTS):
        excerpt = whole(library, sampler.text(sampler.prose), with_headings=rng.random() < 0.4)
        excerpt = excerpt.cropped("section", sampler.log_uniform(10, LONGEST), sampler.rng)
        if not (example := sampler.example(excerpt.with_auto())):
            continue
        lost = rng.choice([0, 0.05, rng.uniform(0, 0.95)], p=[0.6, 0.2, 0.2])
        false = rng.choice([0, 0.03, rng.uniform(0.5, 1)], p=[0.75, 0.2, 0.05])
        opens, levels = library.opens[excerpt.units], library.heading_levels[excerpt.units]
        opens = opens & (rng.random(len(opens)) >= lost) | (rng.random(len(opens)) < false)
        opens |= (levels > 0) | np.roll(levels > 0, 1)
        layout = measure_layout(opens, levels.astype(np.int64))
        # At `auto` any heading opens a segment, and a paragraph break is only a likely place.
        if "section" in example.opens and len(opens) > SHORT:
            example.opens["auto"] = example.opens["section"] | (layout[:, HEADINGS + 1] > 0)
        yield layout, extract(example.words, example.lang), example


def regress(observations: Iterable[Observation]) -> np.ndarray:
    """Return the weight of each column at each scale, or zero if nothing is labelled at it."""
    tables = defaultdict(list)
    for columns, features, example in observations:
        logits = shipped().network.run(features).logits
        for scale, opens in example.opens.items():
            offsets = logits[:, SCALES.index("section" if scale == "auto" else scale)]
            tables[scale].append(np.column_stack([opens, offsets, columns])[1:])
    weights = {scale: _logistic(np.vstack(rows)) for scale, rows in tables.items()}
    return np.column_stack([weights.get(scale, 0 * weights["section"]) for scale in SCALES])


def _logistic(table: np.ndarray) -> np.ndarray:
    labels, offsets, columns = table[:, 0], table[:, 1], table[:, 2:].astype(float)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = offsets + columns @ weights
        value = (np.logaddexp(0, logits) - labels * logits).sum() + PENALTY / 2 * weights @ weights
        return value, (special.expit(logits) - labels) @ columns + PENALTY * weights

    return optimize.minimize(loss, np.zeros(columns.shape[1]), jac=True, method="L-BFGS-B").x


def _guess(example: Example) -> np.ndarray:
    logits = shipped().network.run(extract(example.words, example.lang)).logits.astype(float)
    return special.expit(logits[1:, SCALES.index(choose_scale(logits[:, 0]))])


def _respelled(example: Example) -> Example:
    return Example(*foreign(example.words), example.opens)


def _held_out(library: Library) -> Sampler:
    return Sampler(library, [text for text in library.texts if text.is_held_out], seed=0)


def _excerpts(sampler: Sampler, texts) -> Iterator[Example]:
    for text in texts:
        size = sampler.log_uniform(20, LONGEST)
        excerpt = whole(sampler.library, text).cropped("section", size, sampler.rng)
        if example := sampler.example(excerpt.with_auto(), plain=True):
            yield example
