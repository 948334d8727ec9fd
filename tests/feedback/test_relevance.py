"""Notes on what is off the task or out of order, and the records that hold them."""

import json
import math
from pathlib import Path

import pytest

import subtopic
from subtopic.feedback.features import MEASURES
from subtopic.feedback.wording import WORDING

EXAMPLES = Path(__file__).parents[2] / "examples"
SCHOOL = {
    "en": [
        "Our school should start later in the morning. Students need more sleep, and a later start "
        "would give it to them.",
        "Tired students learn less. Many students fall asleep in the first lesson, and teachers "
        "must repeat the lesson later.",
        "A later start would also make the trip to school safer. In winter students now walk to "
        "school in the dark.",
        "For these reasons school should start later. Students would sleep more and learn more.",
    ],
    "zh": [
        "学校应该推迟早上上课的时间。学生需要更多睡眠，晚一点上课就能让学生睡够。",
        "睡眠不足的学生学得慢。很多学生早上第一节课就打瞌睡，老师只好把课再讲一遍。",
        "推迟上课还能让上学的路更安全。冬天的早上，学生只能摸黑走到学校。",
        "所以学校应该推迟上课。学生睡眠充足，学习的效果也会更好。",
    ],
}
DOG = {
    "en": "My dog loves the beach. He chases gulls along the sand and digs holes near the water. "
    "Afterwards we rinse his paws and he sleeps in the car.",
    "zh": "我家的小狗最爱海滩。它沿着沙滩追逐海鸥，又在浪花边刨坑，爪子沾满了泥沙。"
    "傍晚我们冲洗它的尾巴和绒毛，它趴在汽车后座啃骨头。",
}
PROMPT = {
    "en": "Should school start later? Give reasons.",
    "zh": "请以“学校该不该推迟上课”为题写一篇作文。",
}

both_languages = pytest.mark.parametrize("lang", ["en", "zh"])


def example(lang, name):
    return (EXAMPLES / f"essays-{lang}" / f"{name}.txt").read_text("utf-8")


def classmates(lang):
    """Four essays on one theme, each without one of its paragraphs."""
    return ["\n\n".join(SCHOOL[lang][:gone] + SCHOOL[lang][gone + 1 :]) for gone in range(4)]


def noted(essays, kind, **options):
    """Return each essay's paragraphs that have a note of the kind. None is the whole essay."""
    checked = subtopic.check(essays, **options)
    return [[n.get("paragraph") for n in essay["notes"] if n["kind"] == kind] for essay in checked]


@both_languages
def test_a_stray_paragraph_is_noted_even_with_no_class(lang):
    strayed = "\n\n".join([*SCHOOL[lang][:2], DOG[lang], *SCHOOL[lang][2:]])
    assert noted([strayed], "off_topic") == [[3]]
    assert noted([strayed], "off_topic", prompt=PROMPT[lang]) == [[3]]
    assert noted(["\n\n".join(SCHOOL[lang])], "off_topic") == [[]]


@both_languages
@pytest.mark.parametrize("prompted", [False, True])
def test_an_essay_on_another_theme_gets_one_note(lang, prompted):
    essays = [*classmates(lang), example(lang, "bees")]
    found = noted(essays, "off_topic", prompt=PROMPT[lang] if prompted else None)
    assert found == [[], [], [], [], [None]]


@both_languages
def test_a_class_with_many_themes_is_not_accused(lang):
    essays = [classmates(lang)[0], DOG[lang], example(lang, "bees"), example(lang, "harbour")]
    assert not any(None in found for found in noted(essays, "off_topic"))


@pytest.mark.parametrize("prompt", ["Write an essay.", PROMPT["zh"]])
def test_a_prompt_that_no_essay_could_match_is_set_aside(prompt):
    with pytest.warns(subtopic.SubtopicWarning, match="names no subject"):
        assert noted(classmates("en"), "off_topic", prompt=prompt) == [[]] * 4


def test_sentences_that_jump_between_subjects_are_noted(english_text, chinese_text):
    for text, stop in [(english_text + " ", ". "), (chinese_text, "。")]:
        sentences = [sentence + stop for sentence in text.split(stop)[:-1]]
        dealt = "".join(sentence for turn in range(4) for sentence in sentences[turn::4])
        assert noted([text, dealt], "disordered") == [[], [None]]


@both_languages
def test_an_essay_with_no_paragraphs_gets_one_note_with_every_break(lang):
    parts = [example(lang, "bees"), " ".join(SCHOOL[lang]), DOG[lang], example(lang, "harbour")]
    text = " ".join(" ".join(parts).split())
    (essay,) = subtopic.check([text])
    (note,) = [note for note in essay["notes"] if note["kind"] == "two_subjects"]
    assert len(note["breaks"]) >= 3 and note["start"] in [each["start"] for each in note["breaks"]]
    assert all(text[each["start"] :].startswith(each["sentence"]) for each in note["breaks"])


def test_every_essay_has_an_outline_and_the_same_finite_measures():
    essays = ["\n\n".join(SCHOOL["en"]), "\n\n".join(SCHOOL["zh"]), "Yes.", "?!", "", "1\n\n2\n\n3"]
    checked = json.loads(json.dumps(subtopic.check(essays)))
    assert [len(essay["outline"]) for essay in checked[:5]] == [4, 4, 1, 1, 0]
    assert all(line["title"] for essay in checked[:2] for line in essay["outline"])
    for essay in checked:
        assert tuple(essay["measures"]) == MEASURES
        assert all(map(math.isfinite, essay["measures"].values()))


@both_languages
def test_the_measures_fall_when_an_essay_is_spoilt(lang):
    first, second, third, last = SCHOOL[lang]
    essays = [first, second, third, last], [first, second + " " + third + " " + last, DOG[lang]]
    texts = ["\n\n".join(essay) for essay in essays]
    sound, spoilt = (essay["measures"] for essay in subtopic.check(texts, prompt=PROMPT[lang]))
    assert all(sound[name] > spoilt[name] for name in ("relevance", "links", "closure", "balance"))
    assert sound["longest_paragraph"] < spoilt["longest_paragraph"]


def test_signposts_and_transitions_are_counted():
    english = "Cats are good.\n\nSecondly, they purr.\n\nThey sleep. However, they hunt."
    chinese = "猫很好。\n\n其次，猫会捉老鼠。\n\n猫爱睡觉。但是猫也爱玩。"
    for essay in subtopic.check([english, chinese]):
        assert (essay["measures"]["signposts"], essay["measures"]["transitions"]) == (0.5, 2)


@pytest.mark.parametrize("lang", WORDING)
def test_every_measure_is_explained(lang):
    assert tuple(WORDING[lang].measures) == MEASURES
