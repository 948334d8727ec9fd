"""Every spoken word of a transcript is in its Markdown and its HTML, once and in order."""

import re

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt
from talks import nameless_saves, saves

import subtopic
from subtopic.readers import read_bytes
from subtopic.writers.formats import FORMATS

# What could be taken for a label, a time or markup. A term is said on one line only: two lines
# that open with "DNA:" cannot be told from two by a speaker of that name.
TRAPS = ["10:30", "3:1", "Note:", "注意：", "1984", "2.", "R&D", "a<5"]
TERMS = ["DNA:", "SQL:", "Python:", "TCP:", "苹果：", "Rye:", "UDP:", "Rust:", "香蕉：", "GPU:"]
NAMES = ["Ann Lee", "Bo", "王芳"]

LINES = st.tuples(
    st.sampled_from(NAMES),
    st.lists(st.sampled_from([*TRAPS, *["term"] * 3, *["word"] * 4]), min_size=1, max_size=5),
    st.sampled_from(["", ".", "?", "。", ","]),
)


def talk_of(lines):
    """Each "word" becomes one that is said nowhere else."""
    talk = []
    for n, (speaker, words, end) in enumerate(lines):
        said = (
            {"term": TERMS[n], "word": f"bread{n}x{place}y"}.get(word, word)
            for place, word in enumerate(words)
        )
        talk.append((5 * n, 5 * n + 5, speaker, " ".join(said) + end * (words[-1] == "word")))
    return talk


def files_of(talk):
    return saves(talk) | nameless_saves(talk)


def shown(page):
    """The text of the paragraphs, since titles and keywords repeat words."""
    root = html.fromstring(page)
    for numbered in root.iter("ol"):
        for number, item in enumerate(numbered, int(numbered.get("start", 1))):
            item.text = f"{number}. {item.text or ''}"
    paragraphs = root.xpath("//p[not(../a or parent::header or parent::li)]|//li[not(a)]")
    return "".join("".join(each.text_content() for each in paragraphs).split())


QUESTION = ("Ann Lee", ["word"] * 3, "?")


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::subtopic.SubtopicWarning")
@pytest.mark.parametrize("name", files_of(talk_of([QUESTION])))
@settings(max_examples=12, deadline=None, derandomize=True, phases=[Phase.explicit, Phase.generate])
@given(st.lists(LINES, min_size=1, max_size=len(TERMS)))
@example([QUESTION, ("Bo", ["10:30"], ""), ("Bo", ["term", "word"], "."), ("王芳", ["3:1"], "")])
@example([QUESTION, ("Bo", ["10:30"], ""), QUESTION, ("Bo", ["3:1"], ""), QUESTION])
@example([QUESTION, ("Bo", ["word", "10:30"], ""), QUESTION, ("Bo", ["word", "10:30"], "")])
def test_every_spoken_word_is_written_once_and_in_order(name, lines):
    talk = talk_of(lines)
    content = files_of(talk)[name]
    (document,) = read_bytes(content.encode() if isinstance(content, str) else content, name)
    results = [subtopic.segment(document, titles=True)]
    said = " ".join(text for *_, text in talk)
    markdown, page = (FORMATS[each].write(results) for each in ("markdown", "html"))
    for text in shown(MarkdownIt().render(markdown)), shown(page):
        place = 0
        for word in (word.rstrip(":：") for word in said.split()):
            place = text.index(word, place) + len(word)
        assert re.findall(r"bread\d+x\d+y", text) == re.findall(r"bread\d+x\d+y", said)
