"""Whether the installation has its compiled kernels."""

from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path


def is_compiled() -> bool:
    """Were the hot loops compiled at installation? If not, results are the same but slow."""
    # Looked for on disk, since importing it would load numpy.
    kernel = Path(__file__).with_name("search") / "kernel"
    return any(kernel.with_suffix(suffix).exists() for suffix in EXTENSION_SUFFIXES)
