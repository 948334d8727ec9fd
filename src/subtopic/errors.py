"""What the library raises and warns of. A message names the cause and the remedy, on one line."""

from importlib import import_module
from types import ModuleType


class SubtopicError(Exception):
    """The base of every error raised on purpose."""


class InputError(SubtopicError, ValueError):
    """A document, corpus or model file cannot be used. The command exits with status 1."""


class UsageError(SubtopicError, ValueError):
    """An option is wrong, whatever the input. The command exits with status 2."""


class MissingExtraError(SubtopicError, ImportError):
    """A feature needs a package that is not installed."""


class SubtopicWarning(UserWarning):
    """The work was done, but not quite as asked."""


def import_extra(module: str, *, extra: str, purpose: str) -> ModuleType:
    """Import an optional dependency, or say which extra brings it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"{purpose} needs the '{extra}' extra ({error}). "
            f'Install subtopic[{extra}]: in its checkout, pip install ".[{extra}]"'
        ) from error
