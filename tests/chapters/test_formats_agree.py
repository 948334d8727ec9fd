"""With the same options, every format shows the same chapters."""

import json
import re
from pathlib import Path

import pytest

CASES = Path(__file__).with_name("cases")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["feishu.txt", "one-subject.vtt", "late-start.vtt"])
@pytest.mark.parametrize("flags", [[], ["--granularity", 2]])
def test_every_format_has_the_same_chapters(cli, name, flags):
    def written(kind):
        return cli("segment", CASES / name, "--titles", "--format", kind, *flags).out

    titles = [segment["title"] for segment in json.loads(written("jsonl"))["segments"]]
    assert len(titles) >= 3
    lines = [tuple(line.split(" ", 1)) for line in written("chapters").splitlines()]
    assert [title for _, title in lines] == titles
    assert [chapter["title"] for chapter in json.loads(written("podcast"))["chapters"]] == titles
    assert re.findall("title=(.*)", written("ffmetadata")) == titles
    assert re.findall(r"--> .*\n(.*)", written("vtt")) == titles
    headings = re.findall(r"(?m)^## (.*) \(([\d:]+)\)$", written("markdown"))
    assert [(time, title) for title, time in headings] == lines


@pytest.mark.parametrize("flags", [[], ["--depth", 2]])
def test_a_chapter_is_never_over_the_maximum_without_a_warning(cli, flags):
    run = cli("segment", CASES / "late-start.vtt", "--max-seconds", 120, "-f", "podcast", *flags)
    lengths = [each["endTime"] - each["startTime"] for each in json.loads(run.out)["chapters"]]
    assert (max(lengths) > 120) == ("longer than --max-seconds 120" in run.err)
