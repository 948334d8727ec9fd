"""The language that a recogniser says it heard."""

from typing import Any

from subtopic.document import language_code
from subtopic.errors import InputError
from subtopic.text.detection import detect_language
from subtopic.text.language import load_language

ENGLISH_SHARE = 0.3  # of function words, which are about half of spoken English

# OpenAI's service names the language, and Whisper has two codes of its own.
_NAMES = """
    afrikaans:af albanian:sq amharic:am arabic:ar armenian:hy assamese:as azerbaijani:az bashkir:ba
    basque:eu belarusian:be bengali:bn bosnian:bs breton:br bulgarian:bg burmese:my cantonese:zh
    catalan:ca chinese:zh croatian:hr czech:cs danish:da dutch:nl english:en estonian:et faroese:fo
    finnish:fi french:fr galician:gl georgian:ka german:de greek:el gujarati:gu haitian:ht hausa:ha
    hebrew:he hindi:hi hungarian:hu icelandic:is indonesian:id italian:it japanese:ja javanese:jv
    jw:jv kannada:kn kazakh:kk khmer:km korean:ko lao:lo latin:la latvian:lv lingala:ln
    lithuanian:lt luxembourgish:lb macedonian:mk malagasy:mg malay:ms malayalam:ml maltese:mt
    mandarin:zh maori:mi marathi:mr mongolian:mn myanmar:my nepali:ne norwegian:no nynorsk:nn
    occitan:oc pashto:ps persian:fa polish:pl portuguese:pt punjabi:pa romanian:ro russian:ru
    sanskrit:sa serbian:sr shona:sn sindhi:sd sinhala:si slovak:sk slovenian:sl somali:so spanish:es
    sundanese:su swahili:sw swedish:sv tagalog:tl tajik:tg tamil:ta tatar:tt telugu:te thai:th
    tibetan:bo turkish:tr turkmen:tk ukrainian:uk urdu:ur uzbek:uz vietnamese:vi welsh:cy yiddish:yi
    yoruba:yo yue:zh
"""
_CODES = dict(pair.split(":") for pair in _NAMES.split())


def spoken_language(value: Any, text: str) -> str | None:
    """Return its code, or None where the text is better left to detection."""
    match value:
        case {"language": str(stated)} | {"result": {"language": str(stated)}}:
            stated = _CODES.get(stated.lower().partition(" ")[0], stated)
        case {"language_code": str(stated)}:
            pass
        case _:
            return None
    try:
        code = language_code(stated, InputError)
    except InputError:
        return None
    # Whisper's translations name the language of the audio, and WhisperX's aligner says "en".
    if code == "en":
        return code if detect_language(text) == code else None
    words, english = text.lower().split(), load_language("en").function_words
    return None if sum(word in english for word in words) > ENGLISH_SHARE * len(words) else code
