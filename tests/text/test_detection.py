import pytest
import Stemmer
from analyses import analysis_of

from subtopic.document import Document, language_code
from subtopic.errors import UsageError
from subtopic.text.language import known_codes, load_language

SAMPLES = [
    ("en", "The train leaves at noon and we will be on it."),
    ("en", "Tensor kernel launch latency, de facto benchmark results"),
    ("en", "The word 面包 means bread, and it is made of flour."),
    ("en", "12345 !!!"),
    ("en", "Hi. Um, hi, hi. Okay."),
    ("zh", "火車中午出發，我們都會在車上。"),
    ("zh", "我们用 Python 和 TensorFlow 训练 transformer 模型。"),
    ("ja", "電車は正午に出発します。"),
    ("ko", "기차는 정오에 출발합니다."),
    ("de", "Der Zug fährt am Mittag ab, und wir sind in dem ersten Wagen."),
    ("fr", "Le train part à midi et nous serons dans la première voiture."),
    ("es", "El tren sale al mediodía y nosotros vamos en el primer vagón con los niños."),
    ("it", "Il treno parte a mezzogiorno e noi siamo nella prima carrozza con gli amici."),
    ("pt", "O comboio sai ao meio-dia e nós vamos com os amigos em uma carruagem."),
    ("nl", "De trein vertrekt om twaalf uur en wij zitten in het eerste rijtuig."),
    ("sv", "Tåget går klockan tolv och vi är inte på stationen."),
    ("pl", "Pociąg odjeżdża w południe, ale nie ma go jeszcze na stacji."),
    ("tr", "Bu tren çok hızlı ve biz onun için bir bilet aldık."),
    ("ru", "Поезд уходит в полдень, и мы будем в нём."),
    ("uk", "Потяг їде опівдні, але ми ще не на станції, і це погано."),
    ("ar", "يغادر القطار في الظهر ونحن على متنه."),
    ("fa", "این قطار از تهران به شیراز می رود و بسیار سریع است."),
    ("hi", "रेलगाड़ी दोपहर में जाती है।"),
    ("th", "รถไฟออกตอนเที่ยง"),
    ("el", "Το τρένο φεύγει το μεσημέρι."),
]


@pytest.mark.parametrize(("lang", "text"), SAMPLES)
def test_the_language_is_detected(lang, text):
    assert analysis_of(text).lang == lang


def test_an_english_abstract_does_not_decide(english_text, chinese_text):
    assert analysis_of(english_text + "\n" + chinese_text * 10).lang == "zh"


def test_the_option_outranks_the_document_which_outranks_detection():
    document = Document("The train leaves.", lang="de")
    assert analysis_of(document).lang == "de"
    assert analysis_of(document, lang="FR").lang == "fr"


@pytest.mark.parametrize("lang", ["english", "cn", "jp", "", "../en"])
def test_an_unknown_code_is_wrong_usage(lang):
    with pytest.raises(UsageError, match="ISO 639-1"):
        analysis_of("a", lang=lang)


def test_a_language_with_no_word_list_still_has_units_and_keywords():
    analysis = analysis_of("Treni inaondoka. Tuko ndani.", lang="sw")
    assert len(analysis) == 2
    assert analysis.words.terms == ["treni", "inaondoka", "tuko", "ndani"]


@pytest.mark.parametrize("code", known_codes())
def test_each_language_file_is_sound(code):
    language = load_language(language_code(code, UsageError))
    assert language.stemmer in (None, *Stemmer.algorithms())
    assert len(language.function_words) > 30
    assert all(word == word.lower() for word in language.stop_words)
