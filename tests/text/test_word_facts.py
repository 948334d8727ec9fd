import pickle
from dataclasses import replace

import numpy as np

from subtopic import Document
from subtopic.text import analyze


def words_of(text):
    return analyze(Document(text), lang="en").words


def counting(asked):
    def lengths(words, factor):
        asked.extend(words)
        return np.array([factor * len(word) for word in words], np.int64)

    return lengths


def test_a_fact_is_worked_out_once_for_each_word_and_setting():
    lengths = counting(asked := [])
    assert words_of("Bakers bake bread.").of_forms(lengths, 1).tolist() == [6, 4, 5, 1]
    later = words_of("Bread, bakers and zzqx!")
    assert later.of_forms(lengths, 1).tolist() == [5, 1, 6, 3, 4, 1]
    assert later.of_terms(lengths, 1).tolist() == [5, 5, 4]
    assert len(asked) == len(set(asked))
    assert later.of_terms(lengths, 2).tolist() == [10, 10, 8]


def test_words_that_have_left_the_vocabulary_get_their_own_facts():
    words, lengths = words_of("Bakers bake. Cyclists ride."), counting([])
    assert words.take(slice(1, 2)).of_forms(lengths, 1).tolist() == [8, 4, 1]
    assert replace(words, terms=["a", "bc"]).of_terms(lengths, 1).tolist() == [1, 2]
    copy = pickle.loads(pickle.dumps(words))
    assert copy.of_forms(lengths, 1).tolist() == [6, 4, 1, 8, 4]
    assert copy.spellings == ["Bakers", "bake", "Cyclists", "ride"]
