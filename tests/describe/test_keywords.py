import pytest

import subtopic
from subtopic import Document, segment
from subtopic.describe.keywords import find_keywords
from subtopic.text import analyze
from subtopic.text.prose import find_prose


def summaries(sentences, spans, model=None):
    analysis = analyze(document := Document.from_sentences(sentences))
    return find_keywords(analysis, find_prose(document, analysis), spans, model)


def test_the_documents_own_theme_ranks_below_what_sets_a_segment_apart():
    sentences = ["School lunch is hot.", "School lunch is free.", "School buses.", "School buses."]
    found = summaries(sentences, [(0, 2), (2, 4)])
    assert [s.keywords[0] for s in found.values()] == ["lunch", "buses"]


def test_a_word_common_in_the_models_corpus_ranks_lower():
    sentences = ["Students like violins.", "Students like violins."]
    model = subtopic.train(["Students work. Students rest. Students play."] * 9, breaks="none")
    assert summaries(sentences, [(0, 2)])[0, 2].keywords[0] == "Students"
    assert summaries(sentences, [(0, 2)], model)[0, 2].keywords[0] == "violins"


def test_keywords_are_spelled_as_in_their_own_segment():
    found = summaries(["Running daily.", "Nobody runs."], [(0, 1), (1, 2)])
    assert "Running" in found[0, 1].keywords
    assert "runs" in found[1, 2].keywords
    assert "圖書館" in segment("我們去圖書館。圖書館很安靜。", segments=1).segments[0].keywords


def test_key_sentence_is_the_one_that_shares_most_with_the_rest():
    sentences = ["It was Tuesday.", "Yeast makes dough rise.", "Knead dough.", "Yeast is alive."]
    assert summaries(sentences, [(0, 4)])[0, 4].key_sentence == "Yeast makes dough rise."


@pytest.mark.parametrize(
    ("text", "sentence", "slip"),
    [
        ("english_text", "The dough needs yeast, becuase.", "becuase"),
        ("chinese_text", "面团需要酵母，情意绵绵。", "情意绵绵"),
    ],
)
def test_a_word_met_nowhere_else_ranks_below_the_corpuss_own(text, sentence, slip, request):
    model = subtopic.train([request.getfixturevalue(text)] * 3, breaks="none")
    assert summaries([sentence], [(0, 1)], model)[0, 1].keywords[-1] == slip


def test_a_new_word_that_the_segment_repeats_still_leads(english_text):
    model = subtopic.train([english_text] * 3, breaks="none")
    sentences = ["Flamingos leave the harbour.", "Flamingos need water.", "Flamingos feed."]
    assert summaries(sentences, [(0, 3)], model)[0, 3].keywords[0] == "Flamingos"


def described(tmp_path, text, name="page.md", **options):
    (path := tmp_path / name).write_text(text, "utf-8")
    return segment(next(iter(subtopic.read(path))), **options).segments


@pytest.mark.parametrize(
    "noise",
    [
        "```\nzorblat zorblat(zorblat)\n```",
        "| zorblat | zorblat |\n|---|---|\n| zorblat | zorblat |",
        "See https://zorblat.org/zorblat/zorblat or /usr/zorblat/zorblat or zorblat@zorblat.org.",
        'The [kettle](zorblat/zorblat.md) has a <zorblat id="zorblat">lid</zorblat> {#zorblat}.',
        "It is 9f86d081884c7d65, 9f86d081884c7d65 or aB3xQz9Lk.",
    ],
)
@pytest.mark.parametrize("as_string", [False, True])
def test_keywords_and_key_sentences_come_from_prose(tmp_path, noise, as_string):
    text = f"Descale the kettle with vinegar.\n\n{noise}\n\nRinse it.\n"
    found = (
        segment(text, segments=1).segments if as_string else described(tmp_path, text, segments=1)
    )
    assert set(found[0].keywords) <= {"Descale", "kettle", "vinegar", "Rinse", "lid", "See"}
    assert found[0].key_sentence == "Descale the kettle with vinegar."


def test_code_alone_has_no_keywords_and_a_table_alone_no_key_sentence(tmp_path):
    (code,) = described(tmp_path, "```\nboil(kettle)\n```\n")
    assert (code.keywords, code.key_sentence) == ((), "")
    (table,) = described(tmp_path, "| Kettle |\n|---|\n| steel |\n")
    assert (set(table.keywords), table.key_sentence) == ({"Kettle", "steel"}, "")


def test_a_name_with_digits_is_no_hash():
    assert {"H1N1pdm", "word2vec"} <= set(segment("H1N1pdm and word2vec.").segments[0].keywords)


def test_a_speakers_name_is_no_keyword_even_where_it_is_said():
    lines = ["Rose Park: Did you prune it, Anton?", "Anton Berg: Yes, Rose, I pruned the rose."] * 3
    (found,) = segment("\n".join(lines), segments=1).segments
    assert set(found.keywords) == {"prune", "rose"}
