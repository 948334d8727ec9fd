"""One talk, saved in each way that programs and people save it."""

import json
import textwrap
from html import escape
from itertools import groupby

from sample_files import srt, stamp, vtt

ASS = (
    "[Script Info]\nScriptType: v4.00+\n\n[Events]\n"
    "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
)
TTML = (
    '<tt xmlns="http://www.w3.org/ns/ttml" xmlns:ttm="http://www.w3.org/ns/ttml#metadata">'
    "<body><div>{}</div></body></tt>"
)


def sbv(cues):
    return "".join(f"{stamp(s)[1:]},{stamp(e)[1:]}\n{text}\n\n" for s, e, text in cues).encode()


def clock(seconds):
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def saves(talk):
    """Return each file's name and content, given the (start, end, speaker, text) of each cue."""
    space = " " if talk[0][3].isascii() else ""
    colon = ": " if space else "："
    runs = [list(cues) for _, cues in groupby(talk, key=lambda cue: cue[2])]
    turns = [(run[0][0], run[0][2], space.join(cue[3] for cue in run)) for run in runs]
    named = [(s, e, f"{who}{colon}{text}") for s, e, who, text in talk]
    opening = {run[0] for run in runs}
    sparse = [named[n] if cue in opening else (*cue[:2], cue[3]) for n, cue in enumerate(talk)]
    wrap = textwrap.TextWrapper(42, break_long_words=False, break_on_hyphens=False).fill
    teams = (
        f"0f3c1d2e-1111-4222-8333-abcdefabcdef/{n}-0\n{stamp(s)} --> {stamp(e)}\n"
        f"<v {who}>{wrap(text)}</v>\n\n"
        for n, (s, e, who, text) in enumerate(talk)
    )
    pieces = [{"start": s, "end": e, "speaker": who, "text": f" {t}"} for s, e, who, t in talk]
    podcast = [{"startTime": s, "endTime": e, "speaker": who, "body": t} for s, e, who, t in talk]
    utterances = [{**p, "start": p["start"] * 1000, "end": p["end"] * 1000} for p in pieces]
    heard = {"words": [{"word": t, "start": s, "end": e, "speaker": who} for s, e, who, t in talk]}
    events = (
        f"Dialogue: 0,{stamp(s)[1:-1]},{stamp(e)[1:-1]},Default,{who},0,0,0,,{text}\n"
        for s, e, who, text in talk
    )
    paragraphs = (
        f'<p begin="{s}s" dur="{e - s}s" ttm:agent="{who}">{escape(text)}</p>'
        for s, e, who, text in talk
    )
    return {
        "zoom.vtt": vtt(named),
        "teams.vtt": "WEBVTT\n\n" + "".join(teams),
        "sparse.srt": srt(sparse),
        "youtube.sbv": sbv(named),
        "whisperx.json": json.dumps({"segments": pieces}),
        "podcast.json": json.dumps({"version": "1.0.0", "segments": podcast}),
        "cues.txt": "".join(f"{text}\r\n" for *_, text in named),
        "turns.txt": "".join(f"{who}{colon}{text}\n\n" for _, who, text in turns),
        "bold.md": "".join(f"**{who}:** {text}\n\n" for _, who, text in turns),
        "stamped.txt": "".join(f"[{stamp(s)[:8]}] {text}\n" for s, _, text in named),
        "sparse.txt": "".join(f"{stamp(s)[:8]} {text}\n\n" for s, _, text in sparse),
        "assembly.json": json.dumps({"utterances": utterances}),
        "deepgram.json": json.dumps({"results": {"channels": [{"alternatives": [heard]}]}}),
        "a.ass": ASS + "".join(events),
        "a.ttml": TTML.format("".join(paragraphs)),
        "linked.md": "".join(
            f"{who} [({stamp(s)[:8]})](https://example.org/v?t={s}) {text}\n\n"
            for s, who, text in turns
        ),
        "meet.md": "".join(
            f"### {stamp(s)[:8]}\n\n**{who}:** {text}  \n\n" for s, who, text in turns
        ),
        "otter.txt": "".join(f"{who}  {clock(s)}\n{text}\n\n" for s, who, text in turns),
    }


def nameless_saves(talk):
    cues = [(start, end, text) for start, end, _, text in talk]
    return {
        "plain.srt": srt(cues),
        "console.txt": "".join(f"[{stamp(s)} --> {stamp(e)}]  {text}\n" for s, e, text in cues),
        "copied.txt": "".join(f"{clock(s)}\n{text}\n" for s, _, text in cues),
    }
