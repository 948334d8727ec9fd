import json
import os
import shutil
import subprocess
from dataclasses import replace

import pytest
from sample_files import sections_of, srt, timed

from subtopic import Segmenter
from subtopic.readers import read_bytes
from subtopic.writers.chapters import ffmetadata, podcast, webvtt

TITLES = ["Q&A: <b>bread</b> --> a=1; #2", "自行车", "C:\\tides\\"]
CHAPTERS = list(zip([0, 22.5, 42.5], [22.5, 42.5, 62], TITLES, strict=True))
LOAD_TRACK = """text => new Promise((resolve, reject) => {
  const track = document.createElement("track");
  track.kind = "chapters";
  track.src = URL.createObjectURL(new Blob([text], {type: "text/vtt"}));
  track.onerror = () => reject(new Error("not WebVTT"));
  track.onload = () => resolve(
    [...track.track.cues].map(cue => [cue.startTime, cue.endTime, cue.getCueAsHTML().textContent]));
  document.body.appendChild(document.createElement("video")).append(track);
  track.track.mode = "hidden";
})"""


@pytest.fixture(scope="module")
def talk(english_text):
    return srt([(s + 2.5, e + 2.5, text) for s, e, text in timed(sections_of(english_text))])


@pytest.fixture(scope="module")
def result(talk):
    result = Segmenter(segments=3).segment(next(read_bytes(talk, "talk.srt")))
    titled = zip(result.segments, TITLES, strict=True)
    return replace(result, segments=tuple(replace(each, title=title) for each, title in titled))


@pytest.mark.slow
def test_a_browser_reads_the_track(browser, result):
    with browser.new_context() as context:
        cues = context.new_page().evaluate(LOAD_TRACK, webvtt(result))
    assert list(map(tuple, cues)) == CHAPTERS


def test_the_json_has_the_fields_of_podcasting_2(result):
    assert json.loads(podcast(result)) == {
        "version": "1.2.0",
        "chapters": [{"startTime": s, "endTime": e, "title": title} for s, e, title in CHAPTERS],
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", ["show.mp3", "show.m4a", "show.mka"])
def test_ffmpeg_puts_the_chapters_into_audio(result, tmp_path, name):
    if not shutil.which("ffmpeg"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("ffmpeg is not on PATH")
    (tmp_path / "chapters.txt").write_text(ffmetadata(result), "utf-8")
    silence = "-f lavfi -t 63 -i anullsrc=r=8000:cl=mono"
    write = f"ffmpeg -v error {silence} -i chapters.txt -map_chapters 1 {name}"
    subprocess.run(write.split(), cwd=tmp_path, check=True)
    read = f"ffprobe -v error -show_chapters -of json {name}"
    found = json.loads(subprocess.check_output(read.split(), cwd=tmp_path))["chapters"]
    assert [
        (float(each["start_time"]), float(each["end_time"]), each["tags"]["title"].strip())
        for each in found
    ] == CHAPTERS


@pytest.mark.parametrize("format", ["vtt", "podcast", "ffmetadata"])
def test_a_file_holds_one_timed_recording(cli, tmp_path, talk, english_text, format):
    for name in ("a.srt", "b.srt"):
        (tmp_path / name).write_bytes(talk)
    one = cli("segment", "a.srt", "--format", format, "--segments", 3)
    assert one.status == 0 and "bicycle" in one.out.lower()
    two = cli("segment", "a.srt", "b.srt", "--format", format)
    assert two.status and not two.out and "one at a time" in two.err
    untimed = cli("segment", "-", "--format", format, stdin=english_text)
    assert untimed.status and not untimed.out and "need timed text" in untimed.err
