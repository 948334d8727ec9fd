"""A summary for a person to read: each topic's title, with its summary and minutes under it."""

from collections.abc import Iterator, Sequence

from subtopic.summaries import Summary, Topic
from subtopic.summaries.extract import joined
from subtopic.summaries.summary import Item
from subtopic.text.chinese import in_script_of
from subtopic.writers.labels import clock
from subtopic.writers.markdown import escaped
from subtopic.writers.safe import one_line
from subtopic.writers.terminal import ACCENT, BOLD, Screen

_INDENT = 4
_LABELS = {"en": ("Decisions", "Actions"), "zh": ("决定", "待办事项")}


def summary_text(summary: Summary, screen: Screen) -> str:
    def rows(text: str, indent: int, mark: str = "") -> Iterator[str]:
        for start, end in screen.wrap(text, indent) if text else ():
            yield ("" if start else mark).rjust(indent) + text[start:end].rstrip()

    lines = [screen.paint(one_line(str(summary.id)), f"{BOLD};4"), ""]
    if written := _written(summary):
        lines += [*rows(written, 0), ""]
    for number, topic in enumerate(summary.outline, 1):
        lines.append(screen.paint(f"{number}. ".ljust(_INDENT) + _heading(topic), ACCENT))
        lines += rows(_paragraph(topic), _INDENT)
        for label, items in _lists(topic, summary.lang):
            lines.append(" " * _INDENT + screen.paint(label, BOLD))
            for item in items:
                lines += rows(one_line(item.text), _INDENT + 2, "- ")
                lines += rows(_citation(item), _INDENT + 4)
    return "\n".join(lines) + "\n\n"


def summary_markdown(summary: Summary) -> str:
    name = one_line(str(summary.id))
    parts = [name and f"# {escaped(name)}", escaped(_written(summary))]
    for topic in summary.outline:
        parts += [f"## {escaped(_heading(topic))}", escaped(_paragraph(topic))]
        for label, items in _lists(topic, summary.lang):
            entries = (
                f"- {escaped(one_line(item.text))}\n  > {escaped(_citation(item))}"
                for item in items
            )
            parts += [f"**{label}**", "\n".join(entries)]
    return "".join(f"{part}\n\n" for part in parts if part)


def _written(summary: Summary) -> str:
    """Return the summary if it is a language model's. Our own would only repeat the outline."""
    ours = joined(sentence for topic in summary.outline for sentence in topic.sentences)
    return "" if summary.summary == ours else one_line(summary.summary)


def _heading(topic: Topic) -> str:
    time = "" if topic.start_time is None else f" ({clock(topic.start_time)})"
    return one_line(topic.title) + time


def _paragraph(topic: Topic) -> str:
    return one_line(topic.summary or joined(topic.sentences))


def _lists(topic: Topic, lang: str) -> Iterator[tuple[str, Sequence[Item]]]:
    labels = _LABELS.get(lang, _LABELS["en"])
    for label, items in zip(labels, (topic.decisions, topic.actions), strict=True):
        if items:
            yield in_script_of(_paragraph(topic), label) if lang == "zh" else label, items


def _citation(item: Item) -> str:
    time = None if item.start_time is None else clock(item.start_time)
    said = f"{item.speaker}: {item.quote}" if item.speaker else item.quote
    return one_line(f"{said} ({time})" if time else said)
