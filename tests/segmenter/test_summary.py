import subtopic
from subtopic import Document, segment
from subtopic.segmenter import summary, summary_kernel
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


def test_uncompiled_kernel_gives_the_same(uncompiled, monkeypatch, english_text, chinese_text):
    texts = [english_text, chinese_text, "...", ""]
    expected = [segment(text, depth=2) for text in texts]
    monkeypatch.setattr(summary, "summary_kernel", uncompiled(summary_kernel))
    assert [segment(text, depth=2) for text in texts] == expected
