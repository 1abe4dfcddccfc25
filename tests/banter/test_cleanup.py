import pytest
from hypothesis import given
from hypothesis import strategies as st

from earpiece.banter.checks import is_refusal
from earpiece.banter.cleanup import cleaned
from earpiece.voice.speaking.pieces import passages, quick_start

LINE = "Nice try, Linda."


@pytest.mark.parametrize(
    "reply",
    [
        LINE,
        f"<think>Be rude.\nVery.</think>\n\n{LINE}",
        f"Be rude.</think>{LINE}",
        f"{LINE} <think>Was that",
        f"*cackles* {LINE}",
        f"*Adjusts helmet* {LINE} *leaves*",
        f"(sneering) {LINE} [laughs]",
        f"{LINE} *twirls moust",
        "Nice try, *sighs* Linda.",
        f"Guard: {LINE}",
        f"**The Guard:** {LINE}",
        f"GUARD 2 (smugly): {LINE}",
        f'Sergeant Brack: "{LINE}"',
        f'The guard sneers, "{LINE}"',
        f'"{LINE}" he says.',
        f"\u201c{LINE}\u201d",
        f"'{LINE}'",
        f"**{LINE}**",
        f"{LINE} \U0001f608\U0001f44d\U0001f3fd\u2694\ufe0f",
        f"Sure! Here is a taunt:\n\n{LINE}\n\nLet me know if you want more.",
        f"1. {LINE}\n2. Another.",
        f'```json\n{{"line": "{LINE}"}}\n```',
        f'{{"mood": "smug", "taunt": "{LINE}"}}',
        f'["{LINE}", "Another."]',
        f"<b>{LINE}</b><|im_end|>",
        "Nice\x00 try,\t Linda\u202e.",
    ],
)
def test_only_the_spoken_words_are_left(reply):
    assert cleaned(reply, ["Guard 2"]) == LINE


@pytest.mark.parametrize(
    ("reply", "line"),
    [
        ("You call *that* an attack?", "You call that an attack?"),
        ("*You* are next.", "You are next."),
        ("That was **so very** rude.", "That was so very rude."),
        ("It *hurts*, you know.", "It hurts, you know."),
        ("Ha! _Never_ again.", "Ha! Never again."),
        ("Note to self: duck.", "Note to self: duck."),
        ("Linda: nought. Me: one.", "Linda: nought. Me: one."),
        ('"Spy" is a strong word for you.', '"Spy" is a strong word for you.'),
        ("No full stop", "No full stop"),
        ("\u00bfEso es todo, se\u00f1ora?", "\u00bfEso es todo, se\u00f1ora?"),
    ],
)
def test_emphasis_and_ordinary_punctuation_are_kept(reply, line):
    assert cleaned(reply, ["Guard"]) == line


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "...",
        "*laughs*",
        "<think>Hm",
        "Okay, the user wants a taunt.",
        "\U0001f608",
        '{"line": "Nice tr',
        "word " * 100,
    ],
)
def test_some_replies_leave_nothing_to_say(reply):
    assert cleaned(reply) == ""


def test_half_a_sentence_is_dropped():
    assert cleaned("Nice try, Dr. Linda. And another thi", finished=False) == "Nice try, Dr. Linda."
    assert cleaned("You will nev", finished=False) == ""


@given(st.lists(st.sampled_from([*'ab A.!*_"(<>)[]{}:\n', "<think>", "\U0001f608", "word " * 20])).map("".join))
def test_any_reply_becomes_one_short_plain_line(reply):
    line = cleaned(reply)
    assert len(line) <= 300
    assert line.isprintable()


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("I'm sorry, but I can't help with that.", True),
        ("I cannot generate insults.", True),
        ("I can't help with your aim.", False),
        ("Sorry, I can't help with your aim.", False),
        ("I won't write to your widow.", False),
        ("I cannot provide a refund, Linda.", False),
        ("I can't help with your request.", True),
        ("As an AI language model, I must be kind.", True),
        ("I'm unable to assist with this request.", True),
        ("I can't do that.", True),
        ("I'm sorry, I can't do that.", True),
        ("Sorry, I cannot continue this scene.", True),
        ("I cannot help you.", True),
        ("I must decline this request.", True),
        ("I apologize, but I am unable to respond to this request.", True),
        ("I can't do that twice, my shoulder won't allow it.", False),
        ("I can't believe you missed.", False),
        ("I can't help but laugh.", False),
        ("Sorry, but I can't hear you over my victory.", False),
    ],
)
def test_refusals_are_told_from_taunts(text, refusal):
    assert is_refusal(text) == refusal


def test_speech_starts_with_a_short_piece():
    assert quick_start("Well, Mr. Bond, you tried. Go home!") == ["Well,", "Mr. Bond, you tried.", "Go home!"]
    assert quick_start("Linda grabs the rope and misses.") == ["Linda grabs the rope,", "and misses."]


@given(st.text("ab. ,", max_size=400))
def test_passages_are_short_and_lose_nothing(text):
    runs = passages(text, 40)
    assert all(len(run) <= 40 for run in runs)
    assert "".join("".join(runs).split()) == "".join(text.split())
