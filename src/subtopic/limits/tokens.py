"""Counting tokens as the user's embedding model will."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from numbers import Integral
from pathlib import Path
from textwrap import shorten
from typing import Any

from subtopic.errors import UsageError, import_extra
from subtopic.limits.tokens_kernel import WordCounter

CountTokens = Callable[[str], int]
Tokenizer = str | Path | CountTokens

_BRACKETED = re.compile(r"[\[<]/?\w+[\]>]", re.ASCII)


def token_counter(tokenizer: Tokenizer) -> CountTokens:
    """Return a function from a text to its number of tokens, special ones included."""
    if isinstance(tokenizer, str | Path):
        return _load(str(tokenizer))

    def checked(text: str) -> int:
        count: Any = tokenizer(text)
        if not isinstance(count, Integral):
            raise UsageError(
                "wrong_tokenizer",
                "The tokenizer returned a {kind}, not a number of tokens. "
                "Pass a function such as: lambda text: len(tokenizer.encode(text))",
                kind=type(count).__name__,
            )
        return int(count)

    return checked


@cache
def _load(name: str) -> CountTokens:
    tiktoken = import_extra("tiktoken", extra="tokens", purpose="A tokenizer")
    tokenizers = import_extra("tokenizers", extra="tokens", purpose="A tokenizer")
    path = Path(name)
    try:
        if path.exists():
            file = path / "tokenizer.json" if path.is_dir() else path
            return _hub_counter(tokenizers.Tokenizer.from_file(str(file)))
        encoding_name = name
        if "/" not in name:  # a hub's owner may start as one of OpenAI's models does
            with suppress(KeyError):
                encoding_name = tiktoken.encoding_name_for_model(name)
        if encoding_name in tiktoken.list_encoding_names():
            encoding = tiktoken.get_encoding(encoding_name)
            return lambda text: len(encoding.encode_ordinary(text))
        return _hub_counter(tokenizers.Tokenizer.from_pretrained(name))
    except Exception as error:  # tokenizers raises plain Exception
        raise UsageError(
            "no_tokenizer",
            "Cannot load the tokenizer {name!r} ({cause}). "
            "Give a tokenizer.json file, or a tiktoken or hub name, which needs the network once.",
            name=name,
            cause=shorten(str(error), 120),
        ) from error


def _hub_counter(tokenizer: Any) -> CountTokens:
    # Left on, truncation and padding make every text count the same.
    if hasattr(tokenizer, "compile"):  # tokenizers 1.x
        tokenizer.truncation = tokenizer.padding = None
        encode = tokenizer.compile().encode
    else:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        encode = tokenizer.encode

    def count(text: str) -> int:
        return len(encode(text.encode(errors="replace").decode()))  # a lone surrogate raises

    config = json.loads(tokenizer.to_str())
    if adds_up_by_words(config):
        return WordCounter(count, config["model"], config["normalizer"]["lowercase"]).total
    return count


def adds_up_by_words(config: Mapping[str, Any]) -> bool:
    """Is it of BERT's family, as most embedding models' tokenizers are?

    Those cut at every space, stop and Chinese character before they look anything up. So a text's
    count is exactly the sum of its words' counts, and each word need be tokenized only once.
    """
    normalizer, splitter, model = (
        config[k] or {} for k in ("normalizer", "pre_tokenizer", "model")
    )
    return (
        normalizer.get("type") == "BertNormalizer"
        and normalizer["handle_chinese_chars"]
        and not config.get("piece_normalizer")
        and splitter.get("type") == "BertPreTokenizer"
        and model.get("type") == "WordPiece"
        # Added tokens are found before the text is cut, so none may depend on a neighbour.
        and all(
            _BRACKETED.fullmatch(token["content"]) and not token["single_word"]
            for token in config["added_tokens"]
        )
    )
