import json
from pathlib import Path

import pytest

PODCAST = Path(__file__).parents[2] / "examples" / "podcast.vtt"


def listed(cli, lines, *flags, encoding="utf-8"):
    Path("list.txt").write_text(lines, encoding)
    return cli("segment", PODCAST, "--chapters", "list.txt", *(flags or ("-f", "chapters")))


def test_the_written_list_gives_back_the_same_segments(cli):
    lines = cli("segment", PODCAST, "-f", "chapters").out
    direct = cli("segment", PODCAST, "--titles", "-f", "jsonl")
    assert listed(cli, lines, "-f", "jsonl").out == direct.out


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "form", ["{} {}", "0{} - {}\r", "- [00:0{}] {}", "({})\t{}  \n", "{1} – {0}", "1. {}：{}"]
)
def test_a_list_is_read_as_people_type_it(cli, form, encoding):
    plain = cli("segment", PODCAST, "-f", "chapters").out
    times = [line.split()[0] for line in plain.splitlines()]
    chapters = [(time, f"第{number}章 C# at 5 p.m.") for number, time in enumerate(times)]
    typed = "".join(form.format(*chapter) + "\n" for chapter in chapters)
    run = listed(cli, typed, encoding=encoding)
    assert run.out == "".join(f"{time} {title}\n" for time, title in chapters)


def test_a_line_with_no_title_gets_one_and_a_time_goes_to_the_nearest_sentence(cli):
    run = listed(cli, "Chapters:\n0:00 Mine\n0:31\n1:02 Last\n", "-f", "podcast")
    first, second, last = json.loads(run.out)["chapters"]
    assert (first["title"], last["title"]) == ("Mine", "Last") and second["title"]
    assert abs(second["startTime"] - 31) < 5 and abs(last["startTime"] - 62) < 5
    assert "'Chapters:' was passed over" in run.err


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("0:00 A\n0:40 B\n0:20 C\n", "line 3: its time is not after"),
        ("0:00 A\nB\n", "line 2: 'B' has no time"),
        ("0:00 A\n59:00 B\n", "line 2 of the list starts after the last sentence"),
        ("\n", "lists no chapters"),
    ],
)
def test_a_wrong_list_is_refused_with_its_line(cli, lines, cause):
    run = listed(cli, lines)
    assert run.status == 1 and cause in run.err and not run.out
