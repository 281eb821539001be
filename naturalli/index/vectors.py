"""Sentence vectors from all-MiniLM-L6-v2, quantised, on ONNX Runtime."""

import json
import logging
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from naturalli.cache import cache_dir
from naturalli.errors import ModelError, StoreError
from naturalli.index.base import Vectors

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
VECTORS_VERSION = f"{MODEL}@{REVISION[:8]}"
DIMENSIONS = 384
MAX_TOKENS = 256
_NETWORK, _TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"

Codes = NDArray[np.int8]
"""Vectors as ``quantise`` gives them."""

log = logging.getLogger(__name__)


def embed(texts: Sequence[str]) -> Vectors:
    """A unit vector for each text, from its first 256 tokens.

    Each text runs alone. The network scales its activations by the extremes of the whole batch, so in a batch a
    text's vector would depend on its neighbours.
    """
    vectors = np.empty((len(texts), DIMENSIONS), np.float32)
    if not len(texts):
        return vectors
    encode, network = _model()
    ones, zeros = np.ones((1, MAX_TOKENS), np.int64), np.zeros((1, MAX_TOKENS), np.int64)
    for row, text in enumerate(texts):
        ids = np.array([encode(text)], np.int64)
        if ids.size > MAX_TOKENS:
            ids = np.delete(ids, np.s_[MAX_TOKENS - 1 : -1], axis=1)
        feed = {"input_ids": ids, "attention_mask": ones[:, : ids.size], "token_type_ids": zeros[:, : ids.size]}
        network.run(None, feed)[0][0].sum(axis=0, out=vectors[row])
    return unit(vectors)


def unit(rows: NDArray[Any]) -> Vectors:
    """Rows scaled to unit length. This also undoes ``quantise``."""
    rows = rows.astype(np.float32)
    rows /= np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), 1e-12)[:, None]
    return rows


def quantise(vectors: Vectors) -> Codes:
    """Each vector's direction in bytes."""
    peaks = np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12)
    return np.rint(vectors * (127 / peaks)).astype(np.int8)


def no_vectors(index: str) -> StoreError:
    """The error for asking an index without vectors for them."""
    return StoreError("the index has no sentence vectors", "Build it again with vectors.", file=index)


def download() -> Path:
    """The model's folder in the cache. Only the first call ever uses the network."""
    folder = cache_dir("models", f"all-MiniLM-L6-v2-{REVISION[:8]}")
    missing = [name for name in (_NETWORK, _TOKENIZER) if not (folder / name).is_file()]
    if missing:
        from huggingface_hub import hf_hub_download

        log.warning("Downloading the sentence model %s (24 MB) to %s. This happens once.", MODEL, folder)
        try:
            for name in missing:
                hf_hub_download(MODEL, name, revision=REVISION, local_dir=folder)
        except Exception as error:  # the hub's client raises its own types, its HTTP library's and OSError
            raise ModelError(
                f"cannot download the sentence model {MODEL} ({type(error).__name__})",
                f"Connect to the network and run this again, or copy its {' and '.join(missing)} into this folder",
                file=folder,
            ) from error
    return folder


def load_tokenizer(file: Path) -> Callable[[str], Sequence[int]]:
    """A function from a text to its token ids, neither padded nor cut short."""
    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_str(
        json.dumps(json.loads(file.read_bytes()) | {"padding": None, "truncation": None})
    )
    if hasattr(tokenizer, "compile"):  # from tokenizers 1.0; transformers still needs an earlier one
        tokenizer = tokenizer.compile()
    return lambda text: tokenizer.encode(text).ids


def token_ids(text: str) -> Sequence[int]:
    """A text as the sentence model's tokens, between its two marks."""
    return _model()[0](text)


def session(file: Path, mend: str) -> Any:
    """An ONNX network, to run on one thread."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    try:
        return onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # the library has no base class for its errors
        raise ModelError("the network is missing or damaged", mend, file=file) from error


@cache
def _model() -> tuple[Callable[[str], Sequence[int]], Any]:
    folder, mend = download(), "Delete this folder to fetch it again"
    try:
        return load_tokenizer(folder / _TOKENIZER), session(folder / _NETWORK, mend)
    except Exception as error:  # the tokenizer has no base class for its errors either
        raise ModelError("the sentence model is damaged", mend, file=folder) from error
