"""The chunkers that people install, behind one interface.

Each peer has `chunks(text)`, which leaves the splitting into sentences to the peer, and
`boundaries(sentences)`, which gives it a corpus's own units.
"""

import logging
import warnings
from bisect import bisect_left
from functools import cache
from itertools import accumulate
from pathlib import Path

import numpy as np


class Chonkie:
    """chonkie's `SemanticChunker`, on the static vectors that come with wordllama."""

    THRESHOLDS = (0.05, 0.1, 0.2, 0.4, 0.6, 0.8)  # the last is its default
    OWN_ENDS = (". ", "! ", "? ", "\n")
    SENTENCE_ENDS = (*OWN_ENDS, "。", "！", "？")

    def __init__(self, **options):
        from chonkie import SemanticChunker

        self.on_text = SemanticChunker(
            static_embeddings(), **{"delim": list(self.SENTENCE_ENDS)} | options
        )
        self.on_units = SemanticChunker(
            static_embeddings(), **options | {"delim": ["\n"], "min_characters_per_sentence": 1}
        )

    def chunks(self, text):
        return [chunk.text for chunk in self.on_text.chunk(text)]

    def boundaries(self, sentences):
        chunks = self.on_units.chunk("\n".join(sentences))
        return chunk_boundaries([chunk.text for chunk in chunks], sentences)


class LangChain:
    """LangChain's `SemanticChunker`. The encoder is an `Embeddings`, such as a `CachedEncoder`."""

    PERCENTILES = (60, 70, 80, 90, 95, 98)  # its default is 95

    def __init__(self, encoder, **options):
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            from langchain_experimental.text_splitter import SemanticChunker

        self.on_text = SemanticChunker(encoder, **options)
        self.on_units = SemanticChunker(encoder, **options | {"sentence_split_regex": "\n"})

    def chunks(self, text):
        return self.on_text.split_text(text)

    def boundaries(self, sentences):
        return chunk_boundaries(self.on_units.split_text("\n".join(sentences)), sentences)


class TextTiling:
    """NLTK's `TextTilingTokenizer`. It reads only the letters a to z, and cuts at blank lines."""

    # NLTK's own list is a separate download.
    STOP_WORDS = """a about after again all also am an and any are as at be because been before
    being between both but by can could did do does down during each few for from had has have he
    her here him his how i if in into is it its just me more most my no nor not now of off on once
    only or other our out over own same she should so some such than that the their them then there
    these they this those through to too under until up very was we were what when where which while
    who whom why will with would you your"""

    def __init__(self, **options):
        from nltk.tokenize import TextTilingTokenizer

        self.tokenizer = TextTilingTokenizer(stopwords=set(self.STOP_WORDS.split()), **options)

    def chunks(self, text):
        try:
            return self.tokenizer.tokenize(text)
        except ValueError:  # It refuses a text with too few words, or with no blank line.
            return [text]

    def boundaries(self, sentences):
        return chunk_boundaries(self.chunks("\n\n".join(sentences)), sentences)


def chunk_boundaries(chunks, sentences):
    """Find the sentences at which chunks start. Whitespace is not counted: peers change it."""
    chunk_ends, sentence_ends = (
        list(accumulate(len("".join(text.split())) for text in texts))
        for texts in (chunks, sentences)
    )
    if chunk_ends[-1:] != sentence_ends[-1:]:
        raise ValueError("the chunks do not hold the text of the sentences")
    return sorted({bisect_left(sentence_ends, end) + 1 for end in chunk_ends} - {len(sentences)})


@cache
def static_embeddings():
    """Give chonkie wordllama's vectors, which need no download, in place of its default model."""
    import wordllama
    from chonkie.embeddings import BaseEmbeddings
    from tokenizers import Tokenizer

    # Importing wordllama turns on INFO messages everywhere.
    logging.getLogger().setLevel(logging.WARNING)
    model = wordllama.WordLlama.load(
        cache_dir=Path(wordllama.__file__).parent, disable_download=True
    )
    # The model's own tokenizer pads its batches, which would inflate chonkie's token counts.
    tokenizer = Tokenizer.from_str(model.tokenizer.to_str())
    tokenizer.no_padding()

    class StaticEmbeddings(BaseEmbeddings):
        dimension = model.embedding.shape[1]

        def embed(self, text):
            return self.embed_batch([text])[0]

        def embed_batch(self, texts):
            # The mean of the tokens' vectors, as in wordllama but without its costly padding.
            encodings = tokenizer.encode_batch_fast(texts, add_special_tokens=False)
            return [np.mean(model.embedding[e.ids or [0]], axis=0) for e in encodings]

        def get_tokenizer(self):
            return tokenizer

    return StaticEmbeddings()
