"""Matching grows in step with the length of names and phrases. Work is counted in calls, not timed."""

import sys

import pytest

from earpiece.voice.phrases.understanding import understand
from tests.listening.tangles import TANGLES, crowded, phrase


def calls(view, text):
    made = 0

    def count(*_):
        nonlocal made
        made += 1

    sys.setprofile(count)
    try:
        understand(text, view)
    finally:
        sys.setprofile(None)
    return made


@pytest.mark.parametrize("tangle", TANGLES)
def test_ten_times_the_words_is_no_more_than_in_step(lobby, tangle):
    usual, tenfold, limit = (
        calls(crowded(lobby, "mega-spies", tangle, 2, 3, name).view("ana"), phrase(tangle, words))
        for name, words in ((2, 8), (20, 80), (40, 500))
    )
    assert tenfold < 40 * usual
    assert limit < 200 * usual
