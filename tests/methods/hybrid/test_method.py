import random
import re
from dataclasses import replace

import numpy as np
import pytest

import subtopic
from subtopic import Document
from subtopic.errors import InputError
from subtopic.methods.hybrid.scale import count_correction
from subtopic.readers.records.record import to_document

NOUNS = "apple river stone cloud horse garden window letter candle bridge forest market"


def signalled(rng):
    """Sentences of random nouns, where only the word "zork" shows that a subject starts."""
    sentences, boundaries = [], []
    for _ in range(rng.randint(3, 6)):
        boundaries.append(len(sentences))
        for place in range(rng.randint(2, 7)):
            opening = ["Zork"] if place == 0 else ["Blip"]
            sentences.append(" ".join(opening + rng.sample(NOUNS.split(), 5)) + ".")
    return Document.from_sentences(sentences, boundaries=boundaries[1:], lang="en")


@pytest.fixture(scope="module")
def corpus():
    rng = random.Random(0)
    return [signalled(rng) for _ in range(80)]


def f1(documents, model):
    documents = [replace(document, id=index) for index, document in enumerate(documents)]
    return subtopic.evaluate(documents, subtopic.Segmenter(model).segment_many(documents)).f1


@pytest.mark.parametrize("text", ["english_text", "chinese_text"])
def test_cold_it_finds_plain_changes_of_subject(text, request):
    result = subtopic.segment(request.getfixturevalue(text))
    assert result.boundaries == (4, 8)
    assert all(segment.confidence > 0.5 for segment in result.segments[1:])


def test_a_short_note_on_one_subject_stays_whole():
    note = "The boiler is leaking again. It drips on the floor. Could you send someone to fix it?"
    assert subtopic.segment(note).boundaries == ()


@pytest.mark.parametrize(
    "note",
    [
        "Cats purr. Cats sleep a lot. Cats hunt mice. Shares fell. Banks sold shares. Banks shut.",
        "The server crashed. We restored a backup. No data was lost. Lunch is at the Thai place. "
        "Tell Ann if you are vegetarian. She will book the table.",
        "我家的猫很爱睡觉。猫每天晒太阳。猫也喜欢捉老鼠。今天股市大跌。银行抛售股票。投资者十分担心。",
    ],
)
def test_a_short_note_on_two_subjects_is_cut(note):
    assert subtopic.segment(note).boundaries == (3,)


def test_known_breaks_teach_the_words_that_open_a_subject(corpus):
    assert f1(corpus[60:], None) < 0.7
    assert f1(corpus[60:], subtopic.train(corpus[:60])) > 0.95


def test_with_no_breaks_it_learns_from_how_documents_open(corpus):
    def contrast(model):
        """How much likelier the true boundaries are than the average gap."""
        probabilities = [np.array(subtopic.segment(d, model).probabilities) for d in corpus[60:]]
        pairs = zip(probabilities, corpus[60:], strict=True)
        return np.mean([c[np.array(d.boundaries) - 1].mean() / c.mean() for c, d in pairs])

    assert contrast(subtopic.train(corpus[:60], breaks="none")) > 1.15 * contrast(None)


@pytest.mark.slow
def test_associations_tie_sentences_that_share_no_word():
    rng = random.Random(0)
    subjects = [["".join(rng.choices("bcdfgklmnprtvz", k=7)) for _ in range(24)] for _ in range(6)]
    corpus = [[rng.sample(words, 6) for _ in range(12)] for words in subjects for _ in range(30)]

    def document(units):
        return Document.from_sentences([" ".join(unit) + "." for unit in units], lang="en")

    model = subtopic.train(map(document, corpus), breaks="none")
    text = document([words[at : at + 4] for words in subjects[:2] for at in range(0, 24, 4)])
    cold, informed = (np.array(subtopic.segment(text, m).probabilities) for m in (None, model))
    assert cold[5] < 1.1 * np.delete(cold, 5).max()
    assert informed[5] > 2 * np.delete(informed, 5).max()


def test_embeddings_show_a_change_that_the_words_hide():
    sentences = [f"Item{n} meets thing{n}." for n in range(12)]

    def encoder(texts):
        return np.eye(2)[[int(sentences.index(text) >= 7) for text in texts]]

    document = Document.from_sentences(sentences, lang="en")
    plain, encoded = (subtopic.segment(document, encoder=e).probabilities for e in (None, encoder))
    assert np.argmax(encoded) == 6
    assert encoded[6] > 1.3 * plain[6]


def test_a_paragraph_break_makes_a_cut_likelier(english_text):
    broken = english_text.replace("ride. Pump", "ride.\n\nPump")
    plain, ignored, heeded = (
        subtopic.segment(text, ignore_layout=ignore).probabilities
        for text, ignore in ((english_text, False), (broken, True), (broken, False))
    )
    assert ignored == plain
    assert heeded[5] > 1.5 * plain[5]


def test_the_parts_of_a_long_document_join_without_a_shift():
    rng = random.Random(0)
    subjects = [["".join(rng.choices("bcdfgklmnprtvz", k=7)) for _ in range(9)] for _ in range(130)]
    sentences = [" ".join(rng.sample(words, 6)) + "." for words in subjects for _ in range(17)]
    result = subtopic.segment(Document.from_sentences(sentences, lang="en"))
    assert result.boundaries == tuple(range(17, len(sentences), 17))


@pytest.mark.parametrize("name", ["rows", "vectors", "cue_slots", "cue_weights", "hidden", "scale"])
def test_learned_arrays_of_the_wrong_shape_are_refused(corpus, english_text, name):
    model = subtopic.train(corpus[:3])
    damaged = replace(model, learned={**model.learned, name: model.learned[name][:-1]})
    with pytest.raises(InputError, match=f"damaged: '{name}'"):
        subtopic.segment(english_text, damaged)


def test_a_long_text_has_fewer_sections_than_paragraphs(english_text):
    text = " ".join([english_text] * 10)
    paragraphs, sections = (
        sum(subtopic.segment(text, scale=scale).probabilities) for scale in ("paragraph", "section")
    )
    assert paragraphs > 1.3 * sections


@pytest.mark.parametrize("units", [5, 12, 25, 40, 55, 70, 130])
def test_auto_is_one_scale_or_the_other(units):
    rng = random.Random(units)
    sentences = [" ".join(rng.sample(NOUNS.split(), 6)) + "." for _ in range(units)]
    document = Document.from_sentences(sentences, lang="en")
    auto, *scales = (
        subtopic.segment(document, scale=scale).probabilities
        for scale in ("auto", "paragraph", "section")
    )
    assert auto in scales
    assert scales[0] != scales[1]


def test_auto_cuts_an_essay_into_paragraphs_and_a_digest_into_sections(english_text):
    essay = (
        "Some people think that pupils should wear uniforms. I agree, for two reasons. "
        "First, uniforms save money. Parents need not buy new clothes every term. "
        "Second, uniforms make pupils equal. Nobody is laughed at for cheap clothes. "
        "In conclusion, I believe that schools should keep their uniforms."
    )
    for text, scale in ((essay, "paragraph"), (english_text, "section")):
        assert subtopic.segment(text) == subtopic.segment(text, scale=scale)


def test_the_count_of_sections_moves_towards_the_usual():
    faint, strong = (count_correction(np.full(400, logit), "section") for logit in (-5.0, -1.0))
    assert strong < min(faint, 0)


@pytest.fixture
def interview(english_text):
    """A host asks a guest seven times. Only the speakers show where a turn starts."""
    rng = random.Random(0)
    speakers, marks = [], []
    for _ in range(7):
        lead, answer = rng.randint(2, 5), rng.randint(14, 22)
        speakers += ["host"] * (lead + 1) + ["guest"] * answer
        marks += "." * lead + "?" + "." * answer
    frames = ["We had a {} there", "I think the {} was good", "And the {} is what we use"]
    nouns = re.findall(r"[a-z]{5,}", english_text) + NOUNS.split()
    sentences = [rng.choice(frames).format(rng.choice(nouns)) + mark for mark in marks]
    return {"sentences": sentences, "speakers": speakers, "lang": "en"}


def test_a_subject_tends_to_start_with_the_hosts_turn(interview):
    speakers = np.array(interview["speakers"])
    starts = (speakers[1:] == "host") & (speakers[:-1] == "guest")

    def contrast(record):
        probabilities = np.array(subtopic.segment(to_document(record, 0)).probabilities)
        return probabilities[starts].mean() / probabilities[~starts].mean()

    assert contrast(interview | {"speakers": None}) < 2
    assert contrast(interview) > 4


def test_one_speaker_is_as_none_and_names_do_not_matter(interview):
    def probabilities(speakers):
        return subtopic.segment(to_document(interview | {"speakers": speakers}, 0)).probabilities

    speakers = interview["speakers"]
    assert probabilities(["Ann"] * len(speakers)) == probabilities(None)
    assert probabilities([name[::-1] for name in speakers]) == probabilities(speakers)
