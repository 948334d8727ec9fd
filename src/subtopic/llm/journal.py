"""A command's replies on disk until it ends well, so that running it again pays for none twice.

Only the user can read them. A file is named by a hash of its prompt, and no prompt is saved.
"""

import shutil
import uuid
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import time

from platformdirs import user_cache_path

LIFETIME = 7 * 24 * 3600  # seconds, of what an unfinished command leaves


@dataclass(frozen=True)
class Journal:
    """Each command has its own folder, and takes over the replies that it needs from older ones."""

    folder: Path

    @classmethod
    def start(cls) -> "Journal":
        home = user_cache_path("subtopic", appauthor=False) / "replies"
        home.mkdir(0o700, parents=True, exist_ok=True)
        for old in home.iterdir():
            with suppress(OSError):
                if old.stat().st_mtime < time() - LIFETIME or not any(old.iterdir()):
                    shutil.rmtree(old)
        return cls(home / uuid.uuid4().hex)

    def get(self, key: str, /) -> str | None:
        with suppress(OSError):
            for path in self.folder.parent.glob(f"*/{key}"):
                self.folder.mkdir(0o700, exist_ok=True)
                if reply := path.replace(self.folder / key).read_text("utf-8", "replace"):
                    return reply
        return None

    def __setitem__(self, key: str, reply: str, /) -> None:
        """Keep a reply. An empty one marks a prompt that the server failed to answer."""
        with suppress(OSError):  # as on a cluster's other machines
            self.folder.mkdir(0o700, exist_ok=True)
            draft = self.folder / uuid.uuid4().hex
            draft.write_text(reply, "utf-8", "replace")
            draft.replace(self.folder / key)

    def close(self, *, finished: bool) -> int:
        """Delete the replies, unless the work is to be done again. Return how many stay."""
        sizes = [path.stat().st_size for path in self.folder.glob("*")]
        if (finished and all(sizes)) or not any(sizes):
            shutil.rmtree(self.folder, ignore_errors=True)
            return 0
        return sum(map(bool, sizes))
