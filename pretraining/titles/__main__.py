"""Fit the weights behind titles on the open prose.

    python -m pretraining.titles DATA

DATA holds `prose/`. This needs PyTorch, and spaCy with `en_core_web_sm`.
"""

import argparse
import re
from itertools import count
from pathlib import Path

import numpy as np

from pretraining.titles.examples import Example, examples, split_prose
from pretraining.titles.networks import fit
from pretraining.titles.tagger import fit_tagger, tagged_sentences
from subtopic.document import Document
from subtopic.rows import owners
from subtopic.text import analyze
from subtopic.text.language import load_language
from subtopic.text.meaning import known_forms
from subtopic.titles.network import COMMON, SHIPPED, Inputs, Network, Rows, Weights
from subtopic.titles.phrases_kernel import shortlist
from subtopic.titles.stock import STOCK, stock_inputs
from subtopic.titles.terms_kernel import find_uses, term_inputs

VOCABULARY = {r"[ -~]+": 18_000, r"[\u3000-\u9fff\uff00-\uffef]+": 14_000}
RARE_KEPT = 0.25  # of the words that are not in their heading: enough to learn from
EXACT = 0.25  # the part of a phrase's worth that it has only if the heading holds it as it stands
STEP = 1 / 64  # embeddings are rounded to this, so that they pack well

_ALSO = {
    "Introduction": r"intro|introductions|welcome|opening( remarks)?|简介|介绍|前言|概述",
    "Conclusion": r"conclusions|concluding remarks|(summary and )?conclusions?( and \w+( \w+)?)?"
    r"|wrap(ping)?[ -]up|closing( \w+)?|final thoughts|(in )?summary|结语|结论|小结",
    "Methods": r"(materials? and )?methods?|methodology|experimental( \w+)?",
    "Results": r"results and discussion",
    "Acknowledgements": r"acknowledge?ments?",
    "Questions and answers": r"q ?& ?a|(audience )?questions",
    "Early life": r"early (life|years)( and \w+)?",
    "Plot": r"plot summary|synopsis",
    "Reception": r"critical reception",
}
_STOCK = [re.compile(f"{en.lower()}|{zh}|{_ALSO.get(en, zh)}") for en, zh in STOCK]


def vocabulary() -> Rows:
    forms, kept = known_forms(), set()
    for script, size in VOCABULARY.items():
        kept |= set([form for form in forms if re.fullmatch(script, form)][:size])
    return Rows(zip(filter(kept.__contains__, forms), count(1)))


def count_headings(headings: dict[str, list[str]], rows: Rows) -> np.ndarray:
    counts = np.zeros((len(rows) + 1, 3))
    for lang, lines in headings.items():
        words = analyze(Document.from_sentences(filter(None, lines), lang=lang)).words
        tokens = rows.of(words.forms)[words.tokens]
        units = owners(words.token_starts)
        opens, ends = np.diff(units, prepend=-1) > 0, np.diff(units, append=len(words)) > 0
        for column, chosen in enumerate((tokens, tokens[opens], tokens[ends])):
            counts[:, column] += np.bincount(chosen, minlength=len(counts))
    counts[0] = 0
    return (np.log1p(counts) * 4).round().astype(np.float32) / 4


def pieces(text: str) -> set[str]:
    """Return what two titles are compared by: the starts of words, and ideographs."""
    words = re.findall(r"[一-鿿]|[^\W_一-鿿]+", text.lower())
    return {word[:5] for word in words if word not in _FUNCTION_WORDS}


_FUNCTION_WORDS = load_language("en").function_words | set("的与和及了是在s")


def stock_class(heading: str) -> int:
    return next((n for n, names in enumerate(_STOCK, 1) if names.fullmatch(heading)), 0)


def fit_terms(found: list[Example], heading_counts: np.ndarray) -> Network:
    rng, parts, targets = np.random.default_rng(0), [], []
    for tagged, edges, headings in found:
        uses, wanted = find_uses(tagged, edges), list(map(pieces, headings))
        if not len(uses.firsts):
            continue
        own = [pieces(form) for form in tagged.forms]
        pairs = zip(tagged.tokens[uses.firsts].tolist(), uses.segments.tolist(), strict=True)
        shares = np.array([len(own[t] & wanted[s]) / (len(own[t]) or 1) for t, s in pairs]) ** 2
        is_taught = np.bincount(uses.segments, shares == 1)[uses.segments] > 0
        kept = is_taught & ((shares > 0) | (rng.random(len(shares)) < RARE_KEPT))
        parts.append([part[kept] for part in term_inputs(tagged, edges, uses, heading_counts)])
        targets.append(shares[kept].astype(np.float32))
    network = fit(*_joined(parts, targets), rows=COMMON, width=6, hidden=64, epochs=3)
    return network._replace(output_bias=network.output_bias + np.float32(np.log(RARE_KEPT)))


def fit_phrases(found: list[Example], heading_counts: np.ndarray, terms: Network) -> Network:
    parts, targets = [], []
    for tagged, edges, headings in found:
        uses, wanted = find_uses(tagged, edges), list(map(pieces, headings))
        if not len(uses.firsts):
            continue
        likely = terms.probabilities(term_inputs(tagged, edges, uses, heading_counts))
        phrases, inputs = shortlist(tagged, edges, uses, likely, heading_counts)
        worth = np.zeros(len(phrases.starts), np.float32)
        for n, (segment, start, end) in enumerate(np.transpose(phrases[:3]).tolist()):
            forms = [tagged.forms[token] for token in tagged.tokens[start:end].tolist()]
            own = pieces(" ".join(forms))
            if shared := len(own & wanted[segment]):
                is_exact = "".join(forms) in headings[segment].replace(" ", "")
                worth[n] = (
                    2 * shared / (len(own) + len(wanted[segment])) * (1 - EXACT * (not is_exact))
                )
        kept = np.bincount(phrases.segments, worth)[phrases.segments] > 0
        parts.append([part[kept] for part in inputs])
        targets.append(worth[kept])
    return fit(*_joined(parts, targets), rows=COMMON + 128, width=6, hidden=64, epochs=3)


def fit_stock(found: list[Example]) -> Network:
    parts, targets = [], []
    for tagged, edges, headings in found:
        kept = np.array(list(map(bool, headings)))
        parts.append([part[kept] for part in stock_inputs(tagged, edges)])
        targets.append(np.array(list(map(stock_class, headings)))[kept])
    return fit(*_joined(parts, targets), rows=1, width=0, hidden=32, epochs=3)


def _joined(parts: list, targets: list) -> tuple[Inputs, np.ndarray]:
    return Inputs(*map(np.concatenate, zip(*parts, strict=True))), np.concatenate(targets)


def save(weights: Weights, path: Path) -> None:
    arrays = {"heading_counts": weights.heading_counts}
    for name, network in zip(Weights._fields[2:], weights[2:], strict=True):
        rounded = network._replace(embedding=(network.embedding / STEP).round() * STEP + 0.0)
        arrays |= {f"{name}.{part}": array for part, array in rounded._asdict().items()}
    forms = np.frombuffer("\n".join(weights.rows).encode(), np.uint8)
    np.savez_compressed(path, forms=forms, **{k: a.astype(np.float16) for k, a in arrays.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--output", type=Path, default=SHIPPED)
    arguments = parser.parse_args()
    rows = vocabulary()
    tagger = fit_tagger(tagged_sentences(arguments.data), rows)
    texts, headings = split_prose(arguments.data)
    counts, found = count_headings(headings, rows), list(examples(texts, tagger, rows))
    terms = fit_terms(found, counts)
    phrases = fit_phrases(found, counts, terms)
    save(Weights(rows, counts, tagger, terms, phrases, fit_stock(found)), arguments.output)


if __name__ == "__main__":
    main()
