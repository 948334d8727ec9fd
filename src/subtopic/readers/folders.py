"""The files to read under a folder."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from subtopic.errors import Message, UsageError, warn
from subtopic.readers.formats import BY_EXTENSION, GOLD_FORMATS, MEDIA, extension_of, recognise
from subtopic.readers.source import HEAD_SIZE

PASSED_OVER = (".", "~$", "__MACOSX")  # hidden files, Office's locks, and what macOS adds to a zip
_NAME_IT = Message("name_it", "To read one as text, name it directly.")
_TRANSCRIBE = Message("transcribe_it", "To read a recording, transcribe it first.")


def find_files(
    path: str | os.PathLike[str],
    *,
    input_format: str | None = None,
    exclude: str | Iterable[str] = (),
) -> Iterator[Path]:
    """Yield a file itself, or the documents under a folder, in the order of their paths.

    Files of unknown kinds are named in a warning, unless `input_format` says how to read them.
    `exclude` holds patterns, as in .gitignore, of the files and folders to pass over.
    """
    if os.fspath(path) == "-" or not os.path.isdir(path):
        yield Path(path)
        return
    unknown = []
    for file in _walk(Path(path), _exclusion(Path(path), exclude), parents=()):
        if input_format or is_known(file):
            yield file
        else:
            unknown.append(file)
    if total := len(unknown):
        names = ", ".join(file.relative_to(path).as_posix() for file in unknown[:8])
        warn(
            "unknown_files",
            "passed over {count} file{s} of unknown kind ({names}). {remedy}",
            remedy=_TRANSCRIBE
            if all(extension_of(file) in MEDIA for file in unknown)
            else _NAME_IT,
            source=os.fspath(path),
            count=total,
            s="s" * (total > 1),
            names=names + ", ..." * (total > 8),
        )


def _exclusion(folder: Path, exclude: str | Iterable[str]) -> Callable[[Path], bool]:
    """Return a test of whether a path under the folder matches one of the patterns."""
    patterns = [exclude] if isinstance(exclude, str) else list(map(os.fspath, exclude))
    if not patterns:
        return lambda path: False
    from pathspec import GitIgnoreSpec

    # A path may also be typed from the working folder, as a shell completes it.
    prefixes = ("./", f"{folder}/", f"./{folder}/", f"{folder.absolute()}/")
    lines = [
        line.replace("#", "\\#")  # no pattern is a comment
        for pattern in patterns
        for line in (pattern, *(pattern[len(p) - 1 :] for p in prefixes if pattern.startswith(p)))
    ]
    try:
        spec = GitIgnoreSpec.from_lines(lines)
    except ValueError as error:
        raise UsageError(
            "bad_pattern", "{--exclude} needs a pattern such as *.log ({cause}).", cause=str(error)
        ) from error
    return lambda path: spec.match_file(
        path.relative_to(folder).as_posix() + "/" * os.path.isdir(path)
    )


def _walk(
    folder: Path, is_excluded: Callable[[Path], bool], parents: tuple[str, ...]
) -> Iterator[Path]:
    real = os.path.realpath(folder)
    if real in parents:  # a link back up the tree
        return
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        yield folder  # opening it fails in the same way, and is reported as any file's failure is
        return
    for path in (folder / name for name in names if not name.startswith(PASSED_OVER)):
        if is_excluded(path):
            continue
        if os.path.isdir(path):
            yield from _walk(path, is_excluded, (*parents, real))
        elif os.path.isfile(path) or not os.path.exists(path):  # a named pipe would block for ever
            yield path


def is_known(path: Path) -> bool:
    """Whether a file in a folder is of a kind that is read."""
    extension = extension_of(path)
    if extension not in ("", ".ref"):
        return extension in BY_EXTENSION
    try:
        with path.open("rb") as stream:
            return recognise(stream.read(HEAD_SIZE)) in GOLD_FORMATS
    except OSError:
        return True  # so that reading it reports the cause
