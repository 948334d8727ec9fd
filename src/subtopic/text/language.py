"""What is known of each language: one data file in `languages/` for each."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

FOLDER = Path(__file__).with_name("languages")

_ALIASES = {"nb": "no", "nn": "no", "bs": "sr", "hr": "sr", "ms": "id"}


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    script: str  # the first word of its letters' Unicode names
    stemmer: str | None  # a PyStemmer algorithm
    sentence_rules: str  # the language whose rules sentencex applies
    function_words: frozenset[str]  # these tell languages apart
    stop_words: frozenset[str]  # never keywords: those, light verbs and spoken fillers
    elisions: tuple[str, ...]  # dropped from the front of a keyword
    suffixes: tuple[str, ...]  # dropped from its end, where there is no stemmer; longest first
    stops: str  # marks that end a sentence in this language alone, such as the Greek ";"
    abbreviations: frozenset[str]  # a full stop after these does not end a sentence
    final_abbreviations: frozenset[str]  # after these it does, if a capital follows
    dotted_ordinals: bool  # ordinals and dates end with a full stop: "9. 11." or "3. května"
    capitals_after_ordinals: bool  # as in "am 3. Mai"
    openers: tuple[str, ...]  # words that often start a spoken sentence
    closers: tuple[str, ...]  # and endings that often finish one

    @cached_property
    def pauses(self) -> re.Pattern[str]:
        """Matches end where a spoken sentence is likely to start."""
        edge = "" if self.script == "CJK" else r"(?!\S)"
        before = "" if self.script == "CJK" else r"\s"
        choices = [rf"{before}(?=(?:{'|'.join(self.openers)}){edge})"] if self.openers else []
        choices += [rf"{closer}{edge}\s*" for closer in self.closers]
        return re.compile("|".join(choices) or "(?!)", re.IGNORECASE)


@cache
def known_codes() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("*.toml")))


@cache
def load_language(code: str) -> Language:
    """A language with no file has no stop words and no stemmer."""
    path = FOLDER / f"{_ALIASES.get(code, code)}.toml"
    data = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}

    def words(key: str) -> tuple[str, ...]:
        return tuple(data.get(key, "").split())

    return Language(
        code=code,
        script=data.get("script", "LATIN" if data else ""),
        stemmer=data.get("stemmer"),
        sentence_rules=data.get("sentence_rules", code),
        function_words=frozenset(words("function_words")),
        stop_words=frozenset(words("function_words") + words("other_stop_words")),
        elisions=words("elisions"),
        suffixes=tuple(sorted(words("suffixes"), key=len, reverse=True)),
        stops=data.get("stops", ""),
        abbreviations=frozenset(words("abbreviations")),
        final_abbreviations=frozenset(words("final_abbreviations")),
        dotted_ordinals=data.get("dotted_ordinals", False),
        capitals_after_ordinals=data.get("capitals_after_ordinals", False),
        openers=words("openers"),
        closers=words("closers"),
    )
