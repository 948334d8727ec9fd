"""Whether the installation has its compiled kernels."""

from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from subtopic.notes import log


def warn_if_uncompiled() -> None:
    """pip hides the build's output, so this is where a user hears of it."""
    # Looked for on disk, since importing it would load numpy even for --help.
    kernel = Path(__file__).parents[1] / "search" / "kernel"
    if not any(kernel.with_suffix(suffix).exists() for suffix in EXTENSION_SUFFIXES):
        log.warning(
            "subtopic was installed without a C compiler, so it is slow; its results are the same. "
            "For full speed, install a compiler and Python's headers, then reinstall subtopic."
        )
