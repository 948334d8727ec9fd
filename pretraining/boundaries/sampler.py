"""Documents to learn from: the library's texts whole, cropped and spliced, in many kinds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from random import Random
from typing import NamedTuple

import numpy as np

from pretraining.boundaries.augmentation import Augmenter, in_chinese
from pretraining.boundaries.excerpts import Excerpt, as_given, as_paragraphs, joined, whole
from pretraining.library import Library, Text
from subtopic.methods.hybrid.features import cues
from subtopic.text.words import Words

LONGEST = 1000  # units
# Each kind's share of the units.
MIXTURE = {
    "long_text": 0.175,
    "medium_text": 0.065,
    "short_text": 0.11,
    "digest": 0.022,
    "essay": 0.095,
    "student_essay": 0.025,
    "talk": 0.23,
    "spliced_talk": 0.04,
    "meeting": 0.058,
    "passages": 0.035,
    "excerpts": 0.035,
    "given": 0.04,
    "dialogues": 0.03,
    "chat": 0.012,
    "exchanges": 0.012,
    "note": 0.016,
}
# All open talks with chapters are English, so this share of them is glossed in Chinese.
GLOSSED = {"talk": 0.3, "meeting": 0.2, "exchanges": 0.2}
TALKS = ("en-spoken-audreytang", "en-spoken-changelog", "zh-spoken-meetings", "zh-spoken-sayit")
MEETINGS = ("en-spoken-ethereum-calls", "en-spoken-bitcointranscripts")
DIALOGUES = {"en-sgd": 6, "zh-chat-kdconv": 1, "zh-chat-crosswoz": 1}
ESSAYS = {"en-essay-realec": 10, "en-essay-argrewrite": 1, "es-essay-cowsl2h": 3}
ESSAYS |= {"en-forum-stackexchange": 4}
ARGUING = "blog howto nonfiction speech textbook essay book prose magazine guide children gov"
GIVEN = {
    "en-meetings": "section",
    "en-wiki": "section",
    "ja-wiki": "paragraph",
    "zh-hant-wiki": "paragraph",
}


class Example(NamedTuple):
    words: Words
    lang: str
    opens: dict[str, np.ndarray]  # for each scale that is known, which units open a segment
    auto: str | None = None  # the scale that `auto` should choose
    speakers: np.ndarray | None = None


class Sampler:
    def __init__(self, library: Library, texts: Sequence[Text], seed: int):
        self.library, self.rng, self.augmenter = library, Random(seed), Augmenter(library, seed)
        self.whole = cache(partial(whole, library))
        self.sources = defaultdict(list)
        for text in texts:
            self.sources[text.source].append(text)
        sizes = {s: np.array([t.end - t.start for t in own]) for s, own in self.sources.items()}
        self.source_weights = {source: own.sum() ** 0.7 for source, own in sizes.items()}
        # The few sources of speech differ greatly in size, and each has habits of its own.
        for source in library.folders["speech"] & sizes.keys():
            self.source_weights[source] = sizes[source].sum() ** 0.35
        self.text_weights = {source: np.cumsum(own**0.6).tolist() for source, own in sizes.items()}
        self.prose, self.speech = (
            [source for source in self.sources if source in library.folders[folder]]
            for folder in ("prose", "speech")
        )
        self.arguing = defaultdict(list)
        for source in self.prose:
            lang, kind, *_ = source.split("-")
            if kind in ARGUING.split() or source == "zh-spoken-president":
                self.arguing[lang if lang in ("en", "zh") else "other"].append(source)
        asks = np.isin(library.tokens, [library.forms.index(mark) for mark in "?？"])
        self.questions = np.append(0, asks.cumsum(dtype=np.int32))[library.token_starts]

    def examples(self, units: int, mixture: dict[str, float] = MIXTURE) -> Iterator[Example]:
        """Yield documents with that many units in all."""
        for kind, share in mixture.items():
            left = units * share
            while left > 0:
                if (excerpt := getattr(self, kind)()) and (example := self.example(excerpt)):
                    left -= len(example.words)
                    if example.lang == "en" and self.rng.random() < GLOSSED.get(kind, 0):
                        words = in_chinese(example.words, self.rng)
                        example = example._replace(words=words, lang="zh")
                    yield example

    def example(self, excerpt: Excerpt, plain: bool = False) -> Example | None:
        kept = slice(None) if excerpt.merged is None else excerpt.merged
        if not excerpt.opens or len(excerpt.units[kept]) < 2:
            return None
        opens = {scale: opens[kept] for scale, opens in excerpt.opens.items()}
        speakers = None if excerpt.speakers is None else excerpt.speakers[kept]
        speakers = self.augmenter.speakers(speakers, plain)
        return Example(*self.augmenter.words(excerpt, plain), opens, excerpt.auto, speakers)

    def long_text(self, sources: Sequence[str] = (), by_paragraph: float = 0.05) -> Excerpt:
        excerpt = self.whole(self.text(sources or self.prose), self.rng.random() < 0.12)
        if len(excerpt.units) > LONGEST or self.rng.random() < 0.3:
            excerpt = excerpt.cropped("section", self.log_uniform(30, LONGEST), self.rng)
        if "section" in excerpt.opens and self.rng.random() < by_paragraph:
            return excerpt.by_paragraph()
        return excerpt.with_auto()

    def meeting(self) -> Excerpt:
        return self.long_text(MEETINGS, by_paragraph=0.3)

    def short_text(self) -> Excerpt:
        """A short text whole, or a stretch of a longer one that starts as a text would."""
        excerpt = self._whole(self.prose)
        if len(excerpt.units) > 45 or self.rng.random() < 0.15:
            size = self.log_uniform(2, 12) if self.rng.random() < 0.3 else self.rng.randint(12, 40)
            scale = self.rng.choice(["section", "section", "paragraph"])
            excerpt = excerpt.cropped(scale, size, self.rng)
        return excerpt.with_auto()

    def medium_text(self) -> Excerpt | None:
        """A text of a few sections, too short for its length to tell the scale."""
        if "section" not in (excerpt := self._whole(self.prose)).opens:
            return None
        starts = np.append(np.flatnonzero(excerpt.opens["section"][1:]) + 1, len(excerpt.units))
        if not len(ends := starts[1:][(starts[1:] > 20) & (starts[1:] < 100)]):
            return None
        return excerpt.take(slice(self.rng.choice(ends))).with_auto()

    def digest(self) -> Excerpt | None:
        """The first few sentences of each section: a short text whose sections are short."""
        excerpt = self._whole(self.prose)
        if "section" not in excerpt.opens or len(sections := excerpt.parts("section")) < 3:
            return None
        count, usual = self.rng.randint(3, 9), self.log_uniform(2, 9)
        first = self.rng.choice([0, self.rng.randint(0, max(0, len(sections) - count))])
        parts = []
        for units in sections[first : first + count]:
            size = max(1, round(usual * self.rng.lognormvariate(0, 0.6)))
            later = np.flatnonzero(self.library.opens[units[size:]][:3])  # finish the paragraph
            parts.append(units[: size + (later[0] if len(later) else 0)])
        return joined(self.library, excerpt.lang, parts)

    def student_essay(self) -> Excerpt:
        return self._whole(self.rng.choices([*ESSAYS], ESSAYS.values())).with_auto()

    def talk(self) -> Excerpt:
        """A podcast or a call with its real chapters, whole or in part."""
        excerpt = as_given(self.library, self.text(self.speech), "section")
        size = self.log_uniform(40, LONGEST) if self.rng.random() < 0.4 else LONGEST - 30
        excerpt = excerpt.cropped("section", size, self.rng)
        is_by_turn = excerpt.speakers is not None and self.rng.random() < 0.12
        return excerpt.by_turn() if is_by_turn else excerpt

    def exchanges(self) -> Excerpt | None:
        """A few questions and answers on each of a talk's subjects, as in a chat with support."""
        excerpt = self.talk() if self.rng.random() < 0.85 else self.spliced_talk()
        parts = []
        for units in excerpt.parts("section"):
            asks = self.questions[units + 1] > self.questions[units]
            questions = units[:-1][asks[:-1] & ~asks[1:]]
            if not len(questions):
                continue
            turns = (questions[: self.rng.choice([1, 1, 2, 2, 3]), None] + [0, 1]).ravel()
            if len(questions) > 1 and self.rng.random() < 0.35:  # support asks back, then answers
                starts = self.library.token_starts
                back = min(questions[1:], key=lambda unit: starts[unit + 2] - starts[unit])
                turns = np.array([questions[0], back, back + 1, questions[0] + 1])
            parts.append(turns)
        if len(parts) < 3:
            return None
        first = self.rng.randrange(len(parts) - 2)
        parts = parts[first : first + self.rng.randint(3, 6)]
        return joined(self.library, excerpt.lang, parts, is_dialogue=True)

    def essay(self) -> Excerpt | None:
        """A text's first paragraph, a few that make a point each, and one that sums up."""
        excerpt = self._whole(self.arguing[self.rng.choices(["en", "zh", "other"], [4, 5, 1])[0]])
        if len(paragraphs := excerpt.parts("paragraph")) < 5:
            return None
        first = 0 if len(paragraphs) < 40 else self.rng.randrange(len(paragraphs) - 30)
        paragraphs, is_chinese = paragraphs[first : first + 40], excerpt.lang == "zh"
        sizes = np.array([*map(len, paragraphs)])
        opening = self._openings(excerpt.lang, np.array([units[0] for units in paragraphs]))
        if not opening["conclusion"][4:].any() and self.rng.random() < 0.5:
            return None
        last = 4 + np.argmax((opening["conclusion"] + np.linspace(0, 0.5, len(sizes)))[4:])
        usual = self.rng.uniform(2, 4.5) if is_chinese else self.rng.uniform(3, 7)
        worth = np.exp(-(np.log(sizes / usual) ** 2) * (2 if excerpt.lang == "en" else 0.7))
        worth *= 1 + 10 * opening["first"] + 10 * opening["next"] + 2 * opening["concession"]
        draws = worth / [self.rng.expovariate(1) for _ in sizes]
        count = self.rng.randint(3, 8) if is_chinese else self.rng.randint(2, 4)
        body = sorted(1 + np.argsort(-draws[1:last])[:count])
        parts = [paragraphs[index] for index in (0, *body, last)]
        if max(map(len, parts)) > 14 or sum(map(len, parts)) < 0.7 * usual * len(parts):
            return None
        return as_paragraphs(self.library, excerpt.lang, parts)

    def passages(self) -> Excerpt | None:
        """An article's longer paragraphs alone, as a search or a digest gathers them."""
        wikis = [s for s in self.prose if "wiki" in s and s[:2] in ("en", "zh", "ja", "de")]
        excerpt = self._whole([self.rng.choice(wikis + [s for s in wikis if s[:2] == "zh"])])
        least, share = self.rng.randint(4, 7), self.rng.uniform(0.5, 1)
        parts = [part for part in excerpt.parts("paragraph") if least <= len(part) < 25]
        parts = [part for part in parts if self.rng.random() < share][: self.rng.randint(3, 14)]
        return as_paragraphs(self.library, excerpt.lang, parts) if parts[2:] else None

    def spliced_talk(self) -> Excerpt:
        """Stretches of one talk with gaps between. A subject mostly opens with a question."""
        source = self.rng.choices(TALKS, [1, 1, 2, 2])[0]
        usual, parts, total = self.log_uniform(15, 70), [], self.rng.randint(150, 800)
        while sum(map(len, parts)) < total:
            text = self.text([source])
            starts = text.start + np.flatnonzero(self.library.opens[text.start : text.end])
            if len(starts) < 4:
                continue
            answers, asked = np.diff(starts)[:-1], np.diff(self.questions[starts])[1:] > 0
            openings = starts[1:-1][(answers >= 3) & (asked | (self.rng.random() < 0.3))]
            at = self.rng.randint(0, 3)
            while at < len(openings) - 1 and sum(map(len, parts)) < total:
                length = usual * self.rng.lognormvariate(0, 0.5)
                end = min(np.searchsorted(openings, openings[at] + length), len(openings) - 1)
                if openings[end] - openings[at] < 200:
                    parts.append(np.arange(openings[at], openings[end]))
                at = np.searchsorted(openings, openings[end] + self.rng.randint(0, 40))
        excerpt = joined(self.library, text.lang, parts)
        return excerpt.by_paragraph() if self.rng.random() < 0.2 else excerpt

    def excerpts(self) -> Excerpt:
        """Unrelated excerpts end to end, as in a newsletter."""
        first = self.text(self.prose)
        kin = [source for source in self.prose if self.sources[source][0].lang == first.lang]
        sources = [first.source] if self.rng.random() < 0.5 else kin
        longest, parts = self.rng.randint(5, 16), []
        for _ in range(self.rng.choice([2, 2, 3, 3, *range(4, 15)])):
            excerpt = self._whole(sources).cropped("paragraph", longest, self.rng)
            parts.append(excerpt.units[: self.rng.randint(3, longest)])
        return joined(self.library, first.lang, parts)

    def note(self) -> Excerpt | None:
        """One subject in a few sentences, or two or three unrelated ones. Short ones are best."""
        lang = self.text(self.prose).lang
        kin = [source for source in self.prose if self.sources[source][0].lang == lang]
        parts, tries = [], self.rng.choice([1, 1, 3, 12])
        count = self.rng.choice([1, 1, 1, 2, 2, 2, 3])
        for _ in range(count):
            size = self.rng.randint(2, 5) + (count == 1)
            paragraphs = [
                self.rng.choice(self._whole(kin).parts("paragraph")) for _ in range(tries)
            ]
            parts.append(min((units[:size] for units in paragraphs), key=self._wordiness))
        return joined(self.library, lang, parts) if min(map(len, parts)) > 1 else None

    def _wordiness(self, units: np.ndarray) -> float:
        starts = self.library.token_starts
        return np.mean(starts[units + 1] - starts[units]) if len(units) > 2 else np.inf

    def dialogues(self) -> Excerpt:
        source = self.rng.choices([*DIALOGUES], DIALOGUES.values())[0]
        texts = [self.text([source]) for _ in range(self.rng.randint(1, 4))]
        parts = [
            part[: 2 * self.rng.randint(1, 10)]
            for text in texts
            for part in as_given(self.library, text, "section").parts("section")
        ]
        return joined(self.library, texts[0].lang, parts, is_dialogue=True)

    def chat(self) -> Excerpt:
        """A few short turns on each subject, which a question tends to bring up."""
        source = self.rng.choice([*DIALOGUES, "en-spoken-changelog", "en-fiction-standardebooks"])
        parts = []
        for _ in range(self.rng.randint(2, 6)):
            text = self.text([source])
            starts = np.flatnonzero(np.diff(self.questions[text.start : text.end + 1]))
            if not len(starts) or self.rng.random() < 0.4:
                starts = range(text.end - text.start)
            start = text.start + self.rng.choice(starts)
            parts.append(np.arange(start, min(start + self.rng.randint(2, 6), text.end)))
        return joined(self.library, text.lang, parts, is_dialogue=True)

    def given(self) -> Excerpt:
        text = self.text([self.rng.choices([*GIVEN], [2, 3, 3, 6])[0]])
        scale = GIVEN[text.source]
        return as_given(self.library, text, scale).cropped(scale, LONGEST, self.rng)

    def text(self, sources: Sequence[str]) -> Text:
        source = self.rng.choices(sources, [self.source_weights[s] for s in sources])[0]
        return self.rng.choices(self.sources[source], cum_weights=self.text_weights[source])[0]

    def _whole(self, sources: Sequence[str]) -> Excerpt:
        return self.whole(self.text(sources))

    def log_uniform(self, least: int, most: int) -> int:
        return round(least * (most / least) ** self.rng.random())

    def _openings(self, lang: str, units: np.ndarray) -> dict[str, np.ndarray]:
        """Return which units open with each kind of listed cue."""
        words, _ = self.augmenter.words(Excerpt(lang, units, {}), plain=True)
        cues.mark_listed(words, lang, marks := np.zeros((len(units), len(cues.KINDS))))
        columns = zip(cues.KINDS, marks.T, strict=True)
        return {kind: column for (place, kind), column in columns if place == "opens"}
