"""Writing a file so that it is never seen half written."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from subtopic.errors import InputError


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Give a binary file that takes the place of `path` if the block ends without an error."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or pipe must not be replaced, and a folder fails here with its cause.
            with open(path, "wb") as file:
                yield file
        else:
            with _replacing(Path(os.path.realpath(path))) as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        is_open = os.name == "nt" and isinstance(error, PermissionError)
        raise InputError(
            "unwritable",
            "cannot be written ({cause}). {hint}"
            "Name a file in a folder that exists, that you may write to, and that has room.",
            source=os.fspath(path),
            cause=str(error.strerror or error),
            hint="Close it in any program that has it open. " * is_open,
        ) from error


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    # Hidden, so that reading the folder meanwhile passes over it.
    draft = target.with_name(f".subtopic-{os.urandom(8).hex()}.part")
    try:
        with draft.open("xb") as file:
            # On Windows a mode is only "read-only", and such a draft could not be removed.
            if target.exists() and os.name != "nt":
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
