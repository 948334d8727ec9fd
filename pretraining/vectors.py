"""Fit the vocabulary and its word embeddings: an encoder's, tuned to tell subjects apart.

    python -m pretraining.vectors DATA

Every other shipped weight reads them, and so does each saved model with known breaks. After a new
fit the rest must be fitted again, and those models need a migration.
"""

import argparse
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from pretraining.library import Library, read_library
from subtopic.rows import gather, owners
from subtopic.text.meaning import SHIPPED

TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WORDS = 100_000
DIMENSIONS = 64
TEACHER_DIMENSIONS = 160
STEPS = 2000
SHARPNESS = 12  # of the softmax over cosines
ONE_SIDED = 0.4  # the share of words hidden from one side of a pair, to learn more than identity
BYTE_SCALE = 254  # hardly any part of a direction is over a half


class Vocabulary(NamedTuple):
    numbers: np.ndarray  # of the library's forms, commonest first
    shares: np.ndarray  # of all tokens, in the language that uses the word most
    rarities: np.ndarray  # IDF


def choose_words(library: Library) -> Vocabulary:
    langs = sorted({text.lang for text in library.texts})
    holders, uses = np.zeros((2, len(langs), len(library.forms)))
    for text in library.texts:
        tokens = library.tokens[library.token_starts[text.start] : library.token_starts[text.end]]
        forms, counts = np.unique(tokens, return_counts=True)
        holders[langs.index(text.lang), forms] += 1
        uses[langs.index(text.lang), forms] += counts
    sizes = uses.sum(axis=1, keepdims=True)
    # A language with little text still gets its share of the places.
    worth = sum(np.sqrt(holders * uses / sizes) * sizes**0.1)
    worth[holders.sum(axis=0) < 3] = 0
    worth[[form[0].isdigit() or "\n" in form for form in library.forms]] = 0
    chosen = np.argsort(-worth, kind="stable")[:WORDS]
    shares = uses[:, chosen] / sizes
    home = shares.argmax(axis=0)
    texts = np.bincount([langs.index(text.lang) for text in library.texts])
    return Vocabulary(chosen, shares.max(axis=0), np.log(texts[home] / holders[home, chosen]))


@torch.inference_mode()
def embed(words: list[str]) -> np.ndarray:
    """Embed each word alone. Batches of equal length need no padding."""
    from transformers import AutoModel, AutoTokenizer

    model = AutoModel.from_pretrained(TEACHER, dtype=torch.bfloat16).eval()
    pieces = AutoTokenizer.from_pretrained(TEACHER)(words)["input_ids"]
    lengths = np.array([*map(len, pieces)])
    vectors = np.zeros((len(words), model.config.hidden_size), np.float32)
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        for batch in np.array_split(alike, -(-len(alike) * length // 1024)):
            states = model(torch.tensor([pieces[word] for word in batch])).last_hidden_state
            vectors[batch] = states.float().mean(dim=1)
    return vectors


def tune(library: Library, vocabulary: Vocabulary, embedded: np.ndarray) -> np.ndarray:
    """Return vectors whose sum over two units finds the next two among others of the same text.

    A vector is the encoder's through one shared map, which carries over between languages, plus
    a change of its own. Its length is the word's weight.
    """
    teacher = _reduced(embedded)
    mapping = torch.eye(TEACHER_DIMENSIONS)[:, -DIMENSIONS:].clone().requires_grad_()
    own = torch.zeros(len(teacher), DIMENSIONS + 1)  # the change, and the log of the weight
    own[:, -1] = torch.from_numpy(np.log(1e-3 / (1e-3 + vocabulary.shares)))
    squares = torch.full((len(teacher), 2), 1e-5)
    optimizer = torch.optim.Adam([mapping], lr=2e-3)

    def vectors(base, own):
        return functional.normalize(base @ mapping + own[:, :-1]) * own[:, -1:].exp()

    for used, tokens, offsets in _pairs(library, vocabulary):
        changes = own[used].requires_grad_()
        sums = functional.embedding_bag(
            tokens, vectors(teacher[used], changes), offsets, mode="sum"
        )
        sums = functional.normalize(sums)
        scores = SHARPNESS * sums[0::2] @ sums[1::2].T
        truth = torch.arange(len(scores))
        loss = functional.cross_entropy(scores, truth) + functional.cross_entropy(scores.T, truth)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        gradient = changes.grad  # Adagrad, on the rows that were used
        squares[used, 0] += gradient[:, :-1].square().mean(dim=1)
        squares[used, 1] += gradient[:, -1].square()
        rates = squares[used].rsqrt() * torch.tensor([0.02, 0.06])
        own[used, :-1] -= rates[:, :1] * gradient[:, :-1]
        own[used, -1] -= rates[:, 1] * gradient[:, -1]
    return vectors(teacher, own).detach().numpy()


def _reduced(embedded: np.ndarray) -> torch.Tensor:
    """Keep the main axes, the strongest last, and even out their strengths by half."""
    centred = functional.normalize(torch.from_numpy(embedded))
    centred -= centred.mean(dim=0)
    strengths, axes = torch.linalg.eigh(centred.T @ centred / len(centred))
    reduced = centred @ (axes / strengths.clip(1e-9) ** 0.25)[:, -TEACHER_DIMENSIONS:]
    return reduced / reduced[:, -DIMENSIONS:].norm(dim=1).mean()


def _pairs(library: Library, vocabulary: Vocabulary):
    """Yield batches of one language: the words used, and bags of those, paired in order."""
    rng = np.random.default_rng(0)
    rows = np.full(len(library.forms), -1)
    rows[vocabulary.numbers] = np.arange(len(vocabulary.numbers))
    texts = [text for text in library.texts if text.end - text.start > 12 and not text.is_held_out]
    sizes = Counter()
    for text in texts:
        sizes[text.source] += text.end - text.start
    odds = np.array([(text.end - text.start) / sizes[text.source] ** 0.3 for text in texts])
    langs = np.unique([text.lang for text in texts], return_inverse=True)[1]
    spans = np.array([(text.start, text.end) for text in texts])
    for lang in rng.choice(langs, STEPS, p=odds / odds.sum()):
        kin = np.flatnonzero(langs == lang)
        picks = rng.choice(kin, 64, p=odds[kin] / odds[kin].sum()).repeat(8)
        firsts = rng.integers(spans[picks, 0], spans[picks, 1] - 4)
        places, starts = gather(library.token_starts, (firsts[:, None] + np.arange(4)).ravel())
        tokens, bags = rows[library.tokens[places]], owners(starts) // 2
        hidden_from = np.where(rng.random(WORDS) < ONE_SIDED, rng.integers(2, size=WORDS), -1)
        kept = (tokens >= 0) & (hidden_from[tokens] != bags % 2)
        offsets = np.searchsorted(bags[kept], np.arange(2 * len(picks)))
        yield tuple(map(torch.from_numpy, (*np.unique(tokens[kept], return_inverse=True), offsets)))


def save(words: list[str], vocabulary: Vocabulary, vectors: np.ndarray) -> None:
    """Write what `subtopic.text.meaning` reads. It is not packed, so that it loads at once."""
    lengths = np.linalg.norm(vectors, axis=1)
    directions = (vectors / lengths[:, None] * BYTE_SCALE).round().clip(-127, 127)
    rarest = vocabulary.rarities.max()
    np.savez(
        SHIPPED,
        forms=np.frombuffer("\n".join(words).encode(), np.uint8),
        directions=np.pad(directions, ((2, 0), (0, 0))).astype(np.int8),
        weights=np.pad(lengths / BYTE_SCALE, (2, 0)).astype(np.float16),
        rarities=np.concatenate([[rarest, 0], vocabulary.rarities]).astype(np.float16),
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m pretraining.vectors", description=__doc__)
    parser.add_argument("data", type=Path)
    library = read_library(parser.parse_args().data)
    vocabulary = choose_words(library)
    words = [library.forms[number] for number in vocabulary.numbers]
    save(words, vocabulary, tune(library, vocabulary, embed(words)))


if __name__ == "__main__":
    main()
