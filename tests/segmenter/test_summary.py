import pytest

import subtopic
from subtopic import Document, segment
from subtopic.segmenter import summary
from subtopic.text import analyze


def summaries(sentences, spans, model=None):
    return summary.summarize(analyze(Document.from_sentences(sentences)), spans, model)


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
