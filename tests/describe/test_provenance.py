from subtopic import Document, segment
from subtopic.describe.provenance import Provenance
from subtopic.document import Cue, Heading, Layout


def test_headings_are_the_path_to_a_segments_first_text():
    text = "Intro.\nA\nB\nText one.\nC\nText two.\nD\nText three."
    levels = {"A": 1, "B": 2, "C": 2, "D": 1}
    headings = [Heading(text.index(t), text.index(t) + 1, level, t) for t, level in levels.items()]
    provenance = Provenance(Document(text, layout=Layout(headings=headings)))

    def path(first, stop):
        return provenance.fields(text.index(first), text.index(stop))["headings"]

    assert path("Intro", "C") == ()
    assert path("A", "B") == ("A",)
    assert path("A", "D") == path("Text one", "D") == ("A", "B")
    assert path("C", "D") == ("A", "C")
    assert path("D", "three") == ("D",)


def test_pages_leave_out_one_that_only_whitespace_reaches():
    text = "One. Two.\n \nThree. Four."
    provenance = Provenance(Document(text, layout=Layout(pages=[0, 5, 10, 19])))
    assert provenance.fields(0, 12) == {"pages": (1, 2)}
    assert provenance.fields(12, len(text)) == {"pages": (3, 4)}


def test_times_run_from_the_first_cue_to_the_last():
    layout = Layout(cues=[Cue(0, 0.0, 2.0), Cue(12, 2.5, 4.0), Cue(23, 5.0, 9.0)])
    result = segment(Document("Bread needs hot ovens. Tides rise.", layout=layout), segments=2)
    assert [(s.start_time, s.end_time) for s in result.segments] == [(0.0, 4.0), (5.0, 9.0)]
