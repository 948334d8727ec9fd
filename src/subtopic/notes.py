"""What the library says as it works, gathered for a front end to show.

Notes and the errors of single inputs go to the `subtopic` logger, and warnings to `warnings`. A
handler finds the `Message` in its record's `msg`.
"""

import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from subtopic.errors import SubtopicWarning, log


@contextmanager
def sent_to(handler: logging.Handler) -> Iterator[None]:
    """Give all of them to this handler alone. That holds for the whole process."""
    level, propagate = log.level, log.propagate
    log.setLevel(logging.INFO)
    log.propagate = False
    log.addHandler(handler)
    # With a handler on the root, libraries such as Dask add none that would print tracebacks.
    logging.root.addHandler(silence := logging.NullHandler())
    # Other libraries' warnings are for programmers, who can ask for them with -W.
    with warnings.catch_warnings(action=None if sys.warnoptions else "ignore"):
        warnings.simplefilter("always", SubtopicWarning)
        warnings.showwarning = lambda message, *_, **__: log.warning(message)
        try:
            yield
        finally:
            logging.root.removeHandler(silence)
            log.removeHandler(handler)
            log.setLevel(level)
            log.propagate = propagate
