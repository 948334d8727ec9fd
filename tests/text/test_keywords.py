import pickle
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from analyses import analysis_of, keywords, tokens

from subtopic.text import keywords as keywords_module
from subtopic.text.language import load_language


def words_of(text, **options):
    return analysis_of(text, **options).words


def test_tokens_keep_function_words_marks_and_whole_contractions():
    assert tokens(words_of("Well, I don’t owe 1,000.50 to 'Bob'...")) == [
        ["well", ",", "i", "don't", "owe", "1,000.50", "to", "'", "bob", "'", "..."]
    ]


def test_english_keywords_are_stems_with_the_users_spelling():
    words = words_of("Um, yeah, the Baker’s 12 computers were running research.")
    assert keywords(words) == [["baker", "comput", "run", "research"]]
    assert list(words.spellings) == ["Baker’s", "computers", "running", "research"]


def test_traditional_and_simplified_chinese_have_the_same_terms():
    traditional = words_of("我們在圖書館裡看著顯著的歷史。\0他們學習。")
    simplified = words_of("我们在图书馆里看着显著的历史。\0他们学习。")
    assert tokens(traditional) == tokens(simplified)
    assert {"图书馆", "显著", "历史", "学习"} <= set(traditional.terms)
    assert {"圖書館", "顯著", "歷史", "學習"} <= set(traditional.spellings)
    assert not {"我们", "在", "的", "。"} & set(traditional.terms)


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_mixed_text_has_the_keywords_of_both_languages(lang):
    assert words_of("我们用the models训练机器", lang=lang).terms == ["model", "训练", "机器"]


@pytest.mark.parametrize(
    ("lang", "text", "terms"),
    [
        ("ja", "しかし東京都のホテルです", ["東京", "京都", "ホテル"]),
        ("th", "แมวและปลา", ["แมว", "ปลา"]),
        ("ko", "그리고 학교에서 학교는", ["학교"]),
        ("de", "Äh, die Häuser und das Haus", ["haus"]),
        ("fr", "l’école et les écoles", ["écol"]),
        ("ru", "книга и книги", ["книг"]),
    ],
)
def test_other_languages(lang, text, terms):
    assert words_of(text, lang=lang).terms == terms


def test_unicode_variants_of_a_word_are_one_term():
    decomposed = unicodedata.normalize("NFD", "café")
    assert len(words_of(f"café {decomposed} CAFÉ").terms) == 1
    assert words_of("ﬁsh fi\u00adsh ｆｉｓｈ").terms == ["fish"]


def test_a_part_is_the_same_as_if_analysed_alone(english_text):
    analysis = analysis_of(english_text)
    part = pickle.loads(pickle.dumps(analysis.slice(4, 8)))
    alone = words_of(" ".join(analysis.unit_texts()[4:8]))
    assert part.offsets.tolist() == analysis.offsets[4:9].tolist()
    assert part.unit_texts() == analysis.unit_texts()[4:8]
    for field, value in vars(part.words).items():
        if value is not None:  # a part has no places in the text or in the vocabulary
            assert list(getattr(alone, field)) == list(value)


def test_take_accepts_any_order_and_nothing(english_text):
    words = words_of(english_text)
    taken = words.take(np.array([7, 0, 7]))
    assert keywords(taken) == [keywords(words)[unit] for unit in (7, 0, 7)]
    assert len(words.take(slice(3, 3))) == 0


def test_threads_agree_while_the_bounded_cache_turns_over(monkeypatch, english_text, chinese_text):
    texts = [english_text, chinese_text] * 20
    expected = [keywords(words_of(text)) for text in texts]
    monkeypatch.setattr(keywords_module, "CAPACITY", 10)
    with ThreadPoolExecutor(4) as pool:
        assert [keywords(words) for words in pool.map(words_of, texts)] == expected
    assert keywords_module._vocabulary(load_language("en"))[0].letters == 0


@pytest.mark.slow
def test_threads_agree_while_the_vocabulary_grows():
    texts = [" ".join(f"zq{part}x{number}" for number in range(3000)) for part in "aabbccdd"]
    with ThreadPoolExecutor(4) as pool:
        assert [words.forms for words in pool.map(words_of, texts)] == list(map(str.split, texts))


@pytest.mark.parametrize(("character", "letters"), [("低", "NO"), ("塘", "XX")])
def test_a_word_is_not_taken_for_an_earlier_one_with_the_same_bytes(character, letters):
    assert character.encode("utf-16-le") == letters.encode()
    words_of(character, lang="zh")
    assert tokens(words_of(letters, lang="zh")) == [[letters.lower()]]


def test_english_loads_no_chinese_dictionary_and_prints_nothing():
    program = (
        "import sys, subtopic, subtopic.text\n"
        "subtopic.text.analyze(subtopic.Document('It is “warm”. We swim.'))\n"
        "sys.exit(sorted({'rjieba', 'opencc', 'regex', 'scipy'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_turkish_has_two_letters_i():
    words = analysis_of("Irmak ve ırmak ile IRMAK için. İncir ve incir de İNCİR İÇİN.").words
    assert words.keywords.tolist() == [0, 0, 0, 1, 1, 1]
    assert analysis_of("Islands and islands.").words.terms == ["island"]


def test_an_identifier_is_one_keyword():
    text = "Raise MAX_POOL_SIZE, max_pool_size or max_pool_sizes, _slowly_, on x86_64. Name____"
    terms = ["rais", "max_pool_size", "max_pool_sizes", "slowli", "x86_64", "name"]
    assert analysis_of(text).words.terms == terms
    assert list(analysis_of("请调大max_pool_size参数").words.spellings).count("max_pool_size") == 1
