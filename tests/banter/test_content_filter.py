import pytest
from hypothesis import given
from hypothesis import strategies as st

from earpiece.banter.content_filter import TONES, ContentFilter


def tones_allowing(text):
    return [tone for tone in TONES if ContentFilter(tone).allows(text)]


@pytest.mark.parametrize("text", ["Damn it!", "What the HELL?", "Kiss my ass.", "You idiots.", "I'm pissed off."])
def test_mild_swearing_starts_at_cheeky(text):
    assert tones_allowing(text) == ["cheeky", "savage"]


@pytest.mark.parametrize(
    "text",
    ["Fuck!", "You fucked up.", "sh1t", "F*** that.", "f*cking spies", "Fuuuuck.", "f u c k", "shït", "sh\u200bit",
     "Bull-shit.", "That shit's heavy.", "_shit_", "a$$hole"],
)  # fmt: skip
def test_strong_swearing_is_for_savage_however_it_is_dressed(text):
    assert tones_allowing(text) == ["savage"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("You retards.", "slur"),
        ("What a f@ggot.", "slur"),
        ("Go kill yourself.", "too far"),
        ("I bet you're this useless in real life.", "player"),
        ("Whoever's playing Keith should go home.", "player"),
        ("Back to your mom's basement.", "player"),
        ("You're bad at this game.", "player"),
    ],
)
def test_some_things_suit_no_tone(text, reason):
    assert all(reason in ContentFilter(tone).objection(text) for tone in TONES)


@pytest.mark.parametrize(
    "text",
    ["The assassin passed the class.", "He'll say hello.", "Scunthorpe is lovely.", "A cocktail, please.",
     "There's a chink in my armour.", "I cocked the pistol.", "A raccoon and a tycoon.", "Spicy, spiced spices.",
     "Assess the bass.", "Grapes and drapes.", "He rapped on the door.", "Fire retardant.", "Japan, in a jape.",
     "Shiitake.", "Scrap the plan.", "Guard 13 is in room 101.", "Stop!Now!", "I am a spy.", "Who're you?",
     "Two players, one piano.", "I'll make short work of you, as promised.", "A pricked balloon."],
)  # fmt: skip
def test_innocent_words_raise_no_alarm(text):
    assert tones_allowing(text) == list(TONES)


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        ("spiders", "One small spider."),
        ("Spider", "Mind the cobwebs."),
        ("no jokes about spiders, please", "Tarantulas!"),
        ("drowning", "He drowned."),
        ("dentists", "My dentist's chair."),
        ("puppies", "A puppy!"),
        ("stabbing", "I'll stab you."),
        ("car crashes", "Like a car crash."),
        ("clowns and heights", "What a height."),
        ("body horror", "Your entrails are showing."),
        ("self-harm", "Bite the cyanide."),
        ("my ex-wife", "Ask my ex wife."),
        ("death of a parent", "Your father would be proud."),
        ("alcohol", "A koala holding vodka."),
        ("café", "Meet me at the CAFE."),
        ("пауки", "Пауки!"),
        ("蜘蛛", "大きい蜘蛛だ"),
    ],
)
def test_a_topic_is_barred_in_its_forms_and_its_usual_words(topic, text):
    assert ContentFilter().allows(text)
    assert topic in ContentFilter(off_limits=("knitting", topic)).objection(text)


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        ("rats", "I rated the pirate's strategy."),
        ("war", "A warm reward for the wares."),
        ("cars", "I cared about the scar."),
        ("death", "A dead end, and a diet."),
        ("spiders", "See our website."),
        ("fire", "Open fire!"),
        ("news", "A new plan."),
        ("car crashes", "Nice car."),
        ("no jokes about cats", "No jokes about it."),
        ("", "Anything at all."),
        (" , (.*", "Anything at all."),
    ],
)
def test_a_topic_bars_nothing_else(topic, text):
    assert ContentFilter(off_limits=(topic,)).allows(text)


def test_a_name_is_no_offence_but_excuses_nothing_else():
    content_filter, names = ContentFilter("family", ("spiders",)), ["Dick Danger", "Spider"]
    assert not content_filter.allows("Hold still, Dick Danger.")
    assert content_filter.allows("Hold still, Dick Danger. You too, Spider.", names)
    assert not content_filter.allows("Dick Danger, you dick.", names)
    assert not content_filter.allows("Spider, meet my spiders.", names)
    assert not content_filter.allows("Hello, Retard.", ["Retard"])


@given(st.text(), st.text(), st.text())
def test_what_a_milder_tone_allows_a_ruder_one_does(text, topic, name):
    allowed = [ContentFilter(tone, (topic,)).allows(text, [name]) for tone in TONES]
    assert allowed == sorted(allowed)
