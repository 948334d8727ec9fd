"""Raw text to time things on: a corpus's own, or any amount made from it."""

import json
import random
from itertools import pairwise

from corpora import sentences

_LETTERS = {"en": "abcdefghiklmnoprstuvw", "zh": "".join(map(chr, range(0x4E00, 0x5E00)))}


def paragraphs(document):
    """Join a document's sentences again, into a paragraph for each true segment."""
    units, space = sentences(document), "" if document.lang == "zh" else " "
    edges = [0, *document.boundaries, len(units)]
    return [space.join(units[start:end]) for start, end in pairwise(edges)]


def raw_text(document):
    return "\n\n".join(paragraphs(document))


def varied_texts(corpora, size):
    """Yield texts of `size` bytes in all, of which no two are alike.

    Each is five paragraphs drawn at random, with a made-up word for every 200 bytes. Those follow
    a power law, so that words and pairs of words keep growing in number, as they do in real text.
    """
    chance, lang = random.Random(0), corpora[0].lang
    pool = [p for corpus in corpora for d in corpus.train + corpus.test for p in paragraphs(d)]
    while size > 0:
        text = "\n\n".join(_salted(p, lang, chance) for p in chance.choices(pool, k=5))
        size -= len(text.encode())
        yield text


def up_to(texts, size):
    """Return the first texts, until they reach `size` bytes."""
    taken = []
    for text in texts:
        taken.append(text)
        if (size := size - len(text.encode())) <= 0:
            break
    return taken


def write_jsonl(path, texts):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in texts)
    return path


def _salted(paragraph, lang, chance):
    gap = "，" if lang == "zh" else " "
    parts, letters = paragraph.split(gap), _LETTERS[lang]
    for _ in range(len(paragraph.encode()) // 200):
        rank, word = int(chance.paretovariate(0.2)), ""
        while rank or len(word) < (2 if lang == "zh" else 4):
            rank, digit = divmod(rank, len(letters))
            word += letters[digit]
        parts.insert(chance.randrange(len(parts)), word)
    return gap.join(parts)
