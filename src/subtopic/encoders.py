"""Sentence embeddings from the user's encoder, as further evidence for `hybrid`."""

import sys
import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from textwrap import shorten
from threading import Lock
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from subtopic.errors import Message, UsageError, import_extra
from subtopic.options import wrong_value

if TYPE_CHECKING:
    from subtopic.text.analysis import Analysis


class Encodes(Protocol):
    def encode(self, texts: list[str], /) -> ArrayLike: ...


Encode = Callable[[list[str]], ArrayLike]
Encoder = str | Path | Encodes | Encode

# A loaded model is shared by all threads, and its tokenizer cannot serve two at once.
_MODELS_LOCK = Lock()
_PROMPT_NAMES = ("document", "passage", "corpus")  # what models call the prompt of a text to index


def embed(encoder: Encoder, analysis: "Analysis") -> "Analysis":
    """Return the analysis with a vector of length one for each unit."""
    if not len(analysis):
        return analysis
    texts = analysis.unit_texts()
    # Tokenizers raise on lone surrogates.
    output = _encode(encoder, [text.encode(errors="replace").decode() for text in texts])
    try:
        vectors = np.asarray(output, dtype=np.float32)
    except (TypeError, ValueError) as error:
        raise _not_vectors(encoder) from error
    if vectors.ndim != 2 or len(vectors) != len(analysis) or not np.isfinite(vectors).all():
        raise _not_vectors(encoder)
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    lengths[lengths == 0] = 1
    return replace(analysis, embeddings=vectors / lengths)


def check_encoder(encoder: object) -> None:
    encodes = isinstance(encoder, Path) or callable(encoder) or hasattr(encoder, "encode")
    if encoder is not None and (not encodes or (isinstance(encoder, str) and not encoder)):
        wanted = Message("an_encoder", "a name, a folder, or a function from texts to vectors")
        raise wrong_value("encoder", encoder, wanted)


def encoder_name(encoder: Encoder) -> str:
    """Return the name by which a model remembers its encoder, without the owner or the folders."""
    if _is_sentence_transformer(encoder):
        encoder = _origin(encoder)
    elif not isinstance(encoder, str | Path):
        names = (getattr(encoder, field, None) for field in ("name", "model_name", "__name__"))
        encoder = next((name for name in names if isinstance(name, str)), type(encoder).__name__)
    return Path(encoder).name or str(encoder)


def _is_sentence_transformer(encoder: object) -> bool:
    library = sys.modules.get("sentence_transformers")  # slow to import, and then none exists
    return isinstance(encoder, getattr(library, "SentenceTransformer", ()))


def _origin(model: Any) -> str:
    """Return the hub name or folder that a model came from, or else a checksum of its weights."""
    config = getattr(getattr(model[0], "auto_model", None), "config", None)
    if origin := getattr(config, "name_or_path", None) or model.model_card_data.base_model:
        return str(origin).removesuffix("0_Transformer")  # where old models keep that part
    checksum = 0
    for weights in model.parameters():
        sample = weights.detach().flatten()[:: 1 + weights.numel() // 4096]
        checksum = zlib.crc32(sample.float().cpu().numpy().tobytes(), checksum)
    return f"{type(model).__name__}-{checksum:08x}"


def _encode(encoder: Encoder, texts: list[str]) -> ArrayLike:
    if isinstance(encoder, str | Path) or _is_sentence_transformer(encoder):
        with _MODELS_LOCK:
            model: Any = _load(str(encoder)) if isinstance(encoder, str | Path) else encoder
            # With none of these, the model's default prompt applies.
            prompt = next(filter(None, map(model.prompts.get, _PROMPT_NAMES)), None)
            vectors: ArrayLike = model.encode(texts, prompt=prompt, show_progress_bar=False)
            return vectors
    return encoder.encode(texts) if hasattr(encoder, "encode") else encoder(texts)


@cache
def _load(name: str) -> Encodes:
    library = import_extra("sentence_transformers", extra="encoder", purpose="An encoder")
    try:
        model: Encodes = library.SentenceTransformer(name)
    except Exception as error:  # the hub, the network and each file format raise their own kinds
        raise UsageError(
            "unknown_encoder",
            "Cannot load the encoder {name!r} ({cause}). "
            "Give the hub name or the folder of a sentence-transformers model.",
            name=name,
            cause=shorten(str(error), 120),
        ) from error
    return model


def _not_vectors(encoder: Encoder) -> UsageError:
    return UsageError(
        "not_vectors",
        "The encoder {name!r} did not return vectors. "
        "For a list of texts it must return as many rows of finite numbers, all of one length.",
        name=encoder_name(encoder),
    )
