import pytest
from analyses import analysis_of, tokens


@pytest.mark.parametrize(("character", "letters"), [("低", "NO"), ("塘", "XX")])
def test_a_word_is_not_taken_for_an_earlier_one_with_the_same_bytes(character, letters):
    assert character.encode("utf-16-le") == letters.encode()
    analysis_of(character, lang="zh")
    assert tokens(analysis_of(letters, lang="zh").words) == [[letters.lower()]]
