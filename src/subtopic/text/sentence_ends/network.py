"""A small network that reads bare words and says which mark a writer would put before each.

It is an embedding, a convolution, a bidirectional LSTM and two dense layers.
`pretraining/sentence_ends.py` fits it.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from subtopic.arrays import Floats, Ints, Vectors
from subtopic.text import chinese
from subtopic.text.characters import HAN, lazy_pattern

NOTHING, COMMA, STOP = range(3)
PADDING, UNKNOWN = range(2)
KERNEL = 5  # tokens that the convolution reads
WINDOW, MARGIN = 96, 16  # tokens judged in one pass, and those read on either side of them
BATCH = 256  # windows at a time, which bounds the memory

# A word, or one Chinese character. Hesitations and [sounds] are passed over: the transcripts that
# it learned from have few.
_TOKEN = lazy_pattern(
    rf"""\[[^\[\]]{{0,40}}\] | \b(?i:u[hm]+|er)\b | [呃嗯]
       | ( [{HAN}] | [^\W{HAN}]+ (?: ['’] [^\W{HAN}]+ )* )""",
    re.VERBOSE,
)


def tokenize(text: str) -> tuple[list[str], Ints]:
    """Return the tokens, with no trace of capitals or punctuation, and their (start, end)."""
    found = [match for match in _TOKEN.finditer(chinese.simplify(text)) if match[1]]
    spans = np.array([match.span() for match in found], dtype=np.int64).reshape(-1, 2)
    return [match[1].lower().replace("’", "'") for match in found], spans


def ending(token: str) -> str:
    """Return what stands for a word that is too rare to have a vector."""
    return "-0" if token.isdecimal() else f"-{token[-2:]}"


def encode(tokens: Sequence[str], ids: Mapping[str, int]) -> Ints:
    known = [ids.get(token) or ids.get(ending(token), UNKNOWN) for token in tokens]
    return np.array(known, dtype=np.int64)


@dataclass(frozen=True)
class Network:
    ids: Mapping[str, int]
    weights: Mapping[str, Vectors]

    @property
    def prior(self) -> Vectors:
        """The share of each mark in the speech that it was fitted on."""
        return self.weights["prior"]

    def probabilities(self, tokens: Sequence[str]) -> Floats:
        """Return for each of one or more tokens how likely each mark is before it."""
        padded = np.pad(encode(tokens, self.ids), (MARGIN, MARGIN + -len(tokens) % WINDOW))
        windows = sliding_window_view(padded, WINDOW + 2 * MARGIN)[::WINDOW]
        batches = (windows[first : first + BATCH] for first in range(0, len(windows), BATCH))
        logits = np.concatenate([self.logits(batch)[:, MARGIN:-MARGIN] for batch in batches])
        odds = np.exp(logits.reshape(-1, 3)[: len(tokens)], dtype=np.float64)
        shares: Floats = odds / odds.sum(axis=1, keepdims=True)
        return shares

    def logits(self, windows: Ints) -> Vectors:
        vectors = self.weights["embedding"][np.pad(windows, ((0, 0), (KERNEL // 2,) * 2))]
        spans = sliding_window_view(vectors, KERNEL, axis=1).reshape(*windows.shape, -1)
        local = np.maximum(self._dense("convolution", spans), 0)
        forward = self._lstm("forward", local)
        backward = self._lstm("backward", local[:, ::-1])[:, ::-1]
        hidden = self._dense("hidden", np.concatenate((local, forward, backward), axis=2))
        return self._dense("output", np.maximum(hidden, 0))

    def _dense(self, name: str, inputs: Vectors) -> Vectors:
        rows = inputs.reshape(-1, inputs.shape[2]) @ self.weights[name].T
        rows += self.weights[f"{name}_bias"]
        return rows.reshape(*inputs.shape[:2], -1)

    def _lstm(self, name: str, inputs: Vectors) -> Vectors:
        recurrent, gates = self.weights[f"{name}_recurrent"].T, self._dense(name, inputs)
        size = len(recurrent)
        states = np.empty((*inputs.shape[:2], size), dtype=np.float32)
        state = cell = np.zeros((len(inputs), size), dtype=np.float32)
        for step in range(inputs.shape[1]):
            total = gates[:, step] + state @ recurrent
            opened = (np.tanh(total / 2) + 1) / 2  # the logistic function, which cannot overflow
            write, keep, _, read = opened.reshape(-1, 4, size).swapaxes(0, 1)
            cell = keep * cell + write * np.tanh(total[:, 2 * size : 3 * size])
            states[:, step] = state = read * np.tanh(cell)
        return states


def weights_path(lang: str) -> Path:
    return Path(__file__).with_name(f"{lang}.npz")


@cache
def load_network(lang: str) -> Network:
    """Matrices are stored as bytes, with a scale for each row."""
    with np.load(weights_path(lang)) as file:
        arrays = dict(file)
    vocabulary = arrays.pop("vocabulary").tobytes().decode().split()
    weights = {
        name: (values * arrays.get(f"{name}_scale", 1)).astype(np.float32)
        for name, values in arrays.items()
    }
    return Network({token: n for n, token in enumerate(vocabulary, UNKNOWN + 1)}, weights)
