import pytest
from analyses import analysis_of, pieces

# A bar marks each place where a unit should start.
SENTENCES = [
    'He said "Stop!" and ran. |"Go home." |Then he left.',
    "“It rains,” she said. |“Does it?” |(It did.) |Nobody went.",
    'A stray " quote. |It is not closed. |Nor is ( this. |We go on. |He said "yes". |Done.',
    "Dr. Who met Mr. Lee and J. K. Smith. |They paid $3.50, i.e. Too much. |See Fig. 3 now.",
    "It is approx. five. |The U.S. Army came at 5 p.m. on Monday. |No. 5 was late.",
    "Open https://example.org/a.b?c=1.Html now. |Mail me@example.org. |Edit config.yaml.",
    "I don't. |You can’t. |They are the boys'. |Fine.",
    "we typed no capitals. |it still splits. |does it? |yes it does.",
    "I forgot the space.|Then I went on.",
    "1. Mix the flour. |2. Add water.",
    "Wait... what? |Wait... |No!",
    "It was built in 1920.[1] |It fell.[2][3] |**Nobody came.** |The end.",
    "他说：“你好。”|我走了。|真的吗？！|是的……也许吧。",
    '他说："好。"|然后走了。|"你呢？"|她问。',
    "“加油！”的喊声传来。|我看了《你好！明天》。|「好。」|圆周率约是3.14。",
    "他说：“没有关上。|下一句。|再下一句。",
    "今天很好.|明天下雨!|你呢?|打开文件.txt看看。",
    "我们用Python写程序。|It works well. |然后发布。",
    "「おはよう。」と彼は言った。|そうですか？|はい。",
    "Er kam am 3. Oktober. |„Geh weg!“ |Sie ging z. B. nach Bonn. |Das war im 19. Jahrhundert.",
    "Il dit : « Bonjour ! » |M. Dupont est là. |Elle est partie.",
    "Estoy bien. |¿Y tú? |El Sr. García es de la casa.",
    "यह एक किताब है। |वह घर जाता है। |क्या तुम आओगे?",
    "ذهب الولد إلى المدرسة. |هل أنت بخير؟ |نعم، أنا بخير.",
    "오늘은 날씨가 좋습니다. |학교에 갑니다. |친구를 만났어요!",
    "วันนี้อากาศดีมาก |ฉันจะไปตลาดเพื่อซื้อผลไม้ |แม่ทำอาหารเย็นให้ทุกคน",
    "A family 👨‍👩‍👧 came. |𠮷野 has a NUL\0 here. |A lone \ud800 surrogate. |End.",
    "  \n Space first.  |Space last. \n\n",
    "Hi Bob,\n|The meeting is moved to three.\n|Thanks",
    "... . . ....",
    " \n\t\n",
]
BY_LANGUAGE = [
    ("el", "Πού είναι το λιμάνι; |Είναι πίσω από την αγορά. |Πότε φεύγει\u037e |Βλ. σελ. 4 εδώ."),
    ("hy", "Այսօր եղանակը տաք է: |Մենք գնում ենք 10:30-ին: |Երեխաները խաղում են։ |Վաղը կգա:"),
    ("en", "We met; Ann came too. |Note this: Bob left."),
    ("ru", "Библиотека им. Чехова переехала на ул. Садовую, д. 12, кв. 3. |Это проф. Орлова."),
    ("ru", "Схема дана на рис. 4 и в табл. 2. |Вход стоит 300 руб. |Детям вход бесплатный."),
    ("ru", "Мы сварили рис. |Соседи пришли, и я дал его им. |Они живут у парка им. В. Цоя."),
    ("ru", "Это т. е. пример, т. к. он прост. |Так было до н. э. |Потом всё изменилось."),
    ("de", "Vom 1.3. [Montag] an ist zu. |Das ist alles."),
    ("uk", "Це бібліотека ім. Шевченка на вул. Садовій. |Див. рис. 4 і табл. 2."),
    ("pl", "Zob. rys. 4 i tab. 2. |Prof. Nowak mieszka na ul. Długiej i nie jest to daleko."),
    ("pt", "Veja a fig. 4 e a pág. 3. |O Sr. Silva não mora na Av. Paulista."),
    ("it", "Il dott. Rossi non è qui. |Vedi la fig. 4 a pag. 3 del libro."),
    ("de", "Wir treffen uns am 9.11. (Samstag) im Saal. |Der Eintritt ist frei."),
    ("de", "Es ist vom 8.-9.11. (Sa/So) und am 1.12. 18 Uhr. |Es endet am 2.12. |Das ist alles."),
    ("de", "Das war im Jahr 1990. |Dann kam er nicht. |(Das ist wahr.)"),
    ("cs", "Sejdeme se 9. 11. (sobota) a je to v sále. |Viz tab. 2. |Vstup je zdarma."),
    ("tr", "Bu ev 2. Dünya Savaşı için bir anıt. |Prof. Dr. Ali de geldi."),
]
CLAUSES = [
    "If it rains, |we stay; |if not: |we pay 1,000 at 10:30. |“Fine,” |he said.",
    "春天来了，|桃花、杏花都开了；|他说：|“真美。”|共１，０００朵。",
    "雨が降ったので、|家にいた。",
]


@pytest.mark.parametrize("marked", SENTENCES, ids=ascii)
def test_sentences(marked):
    assert pieces(marked.replace("|", "")) == marked.split("|")


@pytest.mark.parametrize(("lang", "marked"), BY_LANGUAGE, ids=ascii)
def test_each_languages_own_stops_abbreviations_and_dates(lang, marked):
    text = marked.replace("|", "")
    assert pieces(text, lang=lang) == pieces(text) == marked.split("|")


def test_a_bar_typed_for_the_danda_ends_a_hindi_sentence():
    assert pieces("यह एक किताब है| वह घर जाता है |") == ["यह एक किताब है| ", "वह घर जाता है |"]


@pytest.mark.parametrize("marked", CLAUSES, ids=ascii)
def test_clauses(marked):
    assert pieces(marked.replace("|", ""), unit="clause") == marked.split("|")


@pytest.mark.parametrize(
    ("phrase", "longest"),
    [
        ("so today we look at how bread rises and why the yeast needs warm water ", 210),
        ("今天天气很好我们一起去公园散步但是下午开始下雨", 70),
        ("今天天气很好，我们一起去公园散步，下午开始下雨，", 70),
        ("今日は天気が良いので公園へ散歩に行きました", 70),
        ("오늘은 날씨가 좋아서 공원에 산책을 갔습니다 ", 90),
        ("आज मौसम अच्छा है हम बाग में घूमने जाते हैं ", 210),
        ("ذهب الولد إلى المدرسة في الصباح ثم عاد ", 210),
        ("วันนี้อากาศดีมากฉันจะไปตลาด", 210),
    ],
)
def test_text_with_no_stops_is_not_one_blob(phrase, longest):
    units = pieces(phrase * 30)
    assert all(longest // 8 < len(unit) <= longest for unit in units)


def test_a_run_on_is_cut_at_likely_pauses():
    english = pieces("so the dough rests for an hour under a damp cloth near the warm oven " * 9)
    assert len(english) > 3 and all(unit.startswith("so ") for unit in english)
    chinese = pieces("但是图书馆里非常安静同学都在认真学习历史和地理" * 9)
    assert len(chinese) > 3 and all(unit.startswith("但是") for unit in chinese)


def test_a_long_sentence_with_its_marks_stays_whole():
    assert len(pieces("We bought " + "ripe apples, " * 40 + "and pears.")) == 1


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("See [" + "1234567890" * 5000 + "]. Next one.", 2),
        ("." * 100_000, 1),
        ("(" * 100_000, 1),
        ('a."' * 10_000, 1),
        ("a" * 100_000, 1),
        ("\n" * 100_000, 1),
        ("a" + " " * 100_000 + "b", 2),
        ("server.port.number = 8080 # see a.b.c\n" * 3000, 3000),
        ("Again and again. " * 5000, 5000),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_long_repeats_finish(text, units):
    assert len(analysis_of(text)) == units
