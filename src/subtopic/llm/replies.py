"""Reading a reply: its JSON, or a plain title or summary. Reasoning is never taken for either."""

import json
import re
from typing import Any

from subtopic.llm.failures import UnusableReplyError

_MOST_FALSE_STARTS = 100  # braces that open no JSON

_TAGS = "think|thinking|thought|reasoning|analysis"
_REASONING_ENDS = re.compile(
    rf"(?i)</(?:\w+:)?(?:{_TAGS})>|\[/THINK\]|◁/think▷|<\|channel\|>final(?:.{{0,40}}<\|message\|>)?"
    r"|assistantfinal|<\|end_of_thought\|>|<channel\|>"
)
_REASONING_STARTS = re.compile(
    rf"(?i)<(?:\w+:)?(?:{_TAGS})>|\[THINK\]|◁think▷|<\|channel\|?>|<\|begin_of_thought\|>"
)
_OPENING = re.compile(r'\{\s*"|\[\s*\{')
_SPECIAL_TOKEN = re.compile(r"<\|\w{1,30}\|>")
# Control characters, and the marks that reorder what follows them. Joiners are spelling, and stay.
_CONTROL = re.compile("[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PREAMBLE = re.compile(
    r"(?i)(?:(?:sure|certainly|of course|当然|當然)[!,.！，。]\s*"
    r"|(?:okay|ok|好的)[!,.！，。]\s*(?=here|以下|[这這]是|$))?"
    r"(?:(?:here(?:['’]s| is)|以下是|这是|這是)[^.:：。]{0,60}"
    r"(?:title|summary|标题|標題|摘要)[^.:：。]{0,60}[.:：。]\s*)?"
    r"(?:[*#\s]*(?:title|summary|标题|標題|摘要)\**[:：](?:\*\*)?\s*)?"
)
_WRAPPED = re.compile(
    r"""\*\*([^*]+)\*\*|\*([^*]+)\*|`([^`]+)`|"([^"]+)"|'([^']+)'|“([^“”]+)”"""
    r"|「([^「」]+)」|\#+ (.+)"
)
# A model that talks about its task, or declines it.
_ABOUT_THE_TASK = re.compile(
    r"(?i)\b(?:the user (?:wants|asks|is asking|asked|has)|let me|i (?:need|should|will|must)"
    r"|i['’](?:ll|m sorry)|i can(?:no|['’])t|as an ai|we (?:need to|must|should) "
    r"(?:produce|give|write|summari[sz]e|output|answer|reply)|let['’]s (?:think|see|craft))\b"
    r"|^(?:sorry|hmm|wait|alright|first|okay|ok|so|well),|^thinking\b\W*(?:process|$)"
    r"|\b(?:title|summary) (?:should|would|could|might|must|needs)\b|\bdraft:"
    r"|用[户戶](?:想|要|让|讓|希望|需要)|我(?:需要|应该|應該|得先)|[让讓]我|^(?:嗯|好的?，|抱歉|[对對]不起)"
)
_ABOUT_THE_TEXT = re.compile(r"(?i)^(?:the|this) (?:text|passage) |^[这這][段篇]")
_SENTENCE_END = tuple(".:!。：！")


def unusable() -> UnusableReplyError:
    template = "its replies were empty, too long or not what was asked for. Try a larger model"
    return UnusableReplyError("llm_unusable", template)


def json_in(reply: str, key: str) -> dict[str, Any] | None:
    """Return the reply's last JSON object that has the key. A bare list is taken as its value."""
    decoder = json.JSONDecoder(strict=False)
    try:
        decoder.decode(answer := reply)  # all of it is JSON, so any tag in it is only quoted
    except (ValueError, RecursionError):
        answer = _answer(reply)
    found, place, false_starts = None, 0, 0
    while (opening := _OPENING.search(answer, place)) and false_starts < _MOST_FALSE_STARTS:
        try:
            value, place = decoder.raw_decode(answer, opening.start())
        except (ValueError, RecursionError):
            place, false_starts = opening.start() + 1, false_starts + 1
            continue
        if isinstance(value, list):
            found = {key: value} if key == "segments" else found
        elif key in value:
            found = value
    return found


def title_in(reply: str) -> str:
    """Return the title in a reply. A plain one must have just one line that could be a title."""
    if found := json_in(reply, "title"):
        return clean_title(found["title"])
    lines = _plain_lines(reply)
    if len(lines) > 1:
        lines = [line for line in lines if not line.endswith(_SENTENCE_END)]
    if len(lines) != 1 or _ABOUT_THE_TASK.search(lines[0]) or _ABOUT_THE_TEXT.match(lines[0]):
        raise unusable()
    return clean_title(lines[0])


def summary_in(reply: str) -> str:
    """Return the summary in a reply. A plain one must be one line: more may be reasoning."""
    if found := json_in(reply, "summary"):
        return clean(found["summary"])
    lines = _plain_lines(reply)
    if len(lines) != 1 or _ABOUT_THE_TASK.search(lines[0]):
        raise unusable()
    return lines[0]


def clean(value: object) -> str:
    """Return a string on one line, with nothing that could drive a terminal."""
    text = " ".join(_CONTROL.sub("", value).split()) if isinstance(value, str) else ""
    text = _answer(text).strip() if _REASONING_STARTS.match(text) else text
    return text if any(map(str.isalnum, text)) else ""


def clean_title(value: object) -> str:
    """Also remove marks that wrap the whole title, and a final stop. Any other mark stays."""
    title = _unwrapped(clean(value))
    return title[:-1] if re.search(r"(?:。|[^\W\d_]{4}\.)$", title) else title


def _answer(reply: str) -> str:
    """Return what follows any reasoning. Reasoning that never ends leaves nothing."""
    return _REASONING_STARTS.split(_REASONING_ENDS.split(reply)[-1], maxsplit=1)[0]


def _plain_lines(reply: str) -> list[str]:
    answer = _SPECIAL_TOKEN.sub("", _answer(reply))
    if _OPENING.search(answer):  # broken JSON, or the answer to another question
        raise unusable()
    lines = (clean(line) for line in answer.splitlines() if not line.startswith("```"))
    return [bare for line in lines if (bare := _unwrapped(_PREAMBLE.sub("", line, count=1)))]


def _unwrapped(text: str) -> str:
    while wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[wrapped.lastindex or 0].strip()
    return text
