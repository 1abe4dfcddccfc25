from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from earpiece.banter.content_filter import ContentFilter
from earpiece.banter.slots import SLOTS
from earpiece.banter.stock import Moment, Stock

SHIPPED = Stock()


@pytest.fixture
def stock_of(tmp_path):
    """A stock with no dodge lines but these, written as the GM's own."""

    def make(*rows):
        save(tmp_path, "common/dodge.txt", "\n".join(rows).encode())
        stock = Stock(tmp_path)
        stock.lines = {place: [line for line in lines if line.own] for place, lines in stock.lines.items()}
        return stock

    return make


def save(own, name, content):
    path = own / "lines" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def pick(stock, said=(), content_filter=None, seed=0, persona="", situations=(), **slots):
    moment = Moment("mega-spies", "dodge", persona, slots, frozenset(situations))
    return stock.pick(
        moment, content_filter or ContentFilter(), stock.heard_in(said), Random(seed), " ".join(said[-3:])
    )


def everything(stock, **moment):
    said = []
    while (text := pick(stock, said, **moment)) and text not in said:
        said.append(text)
    return set(said)


def own_lines(stock):
    return {place: found for place, lines in stock.lines.items() if (found := [x.prose for x in lines if x.own])}


@pytest.mark.parametrize(
    ("line", "typed", "heard"),
    [
        ("Drop your {weapon}.", "A sword.", "Drop your sword."),
        ("Drop your {weapon}.", "her trusty axe", "Drop your trusty axe."),
        ("Drop your {weapon}.", "karate", "Drop your karate."),
        ("You brought {weapon}?", "A sword", "You brought a sword?"),
        ("Drop your {weapon}.", "none", None),
        ("Drop your {weapon}.", "I bite people", None),
        ("I see {look}.", "A koala double fisting vodka", "I see a koala double fisting vodka."),
        ("I see {look}.", "Red panda in a hat", "I see a red panda in a hat."),
        ("I see {look}.", "otter wearing boots", "I see an otter wearing boots."),
        ("I see {look}.", "Golden Retriever", "I see a Golden Retriever."),
        ("I see {look}.", "Three ducks in a coat", "I see three ducks in a coat."),
        ("I see {look}.", "She is a tall woman. She never smiles.", "I see a tall woman."),
        ("Look. {look}!", "a frog", "Look. A frog!"),
        ("I see {look}.", "Tall, dark and handsome", None),
        ("I see {look}.", "six feet tall", None),
        ("I see {look}.", "a grey suit and a crossword done in ink", None),
        ("I see {look}.", "a " + "very " * 30 + "long frog", None),
        ("Hold still, {spy}.", "The Baron", "Hold still, Baron."),
        ("{spy} is late.", "the Baron", "The Baron is late."),
        ("Hold still, {spy}.", " \n ", None),
        ('"{description}." No.', "bite it", '"Bite it." No.'),
        ('"{description}", you say.', '"I yell "boo"\nat it!', "\"I yell 'boo' at it\", you say."),
    ],
)
def test_what_was_typed_is_made_to_fit_or_left_out(stock_of, line, typed, heard):
    assert pick(stock_of(line), **dict.fromkeys(SLOTS, typed)) == heard


def test_what_was_typed_is_never_expanded(stock_of):
    stock = stock_of("Ha, {spy} and {simon}.")
    assert pick(stock, spy="{simon} \\1 %s", simon="{spy.__class__}") == "Ha, {simon} \\1 %s and {spy.__class__}."


def test_a_line_that_would_be_too_long_is_left_out(stock_of):
    stock = stock_of("x" * 290 + " {spy}")
    assert len(pick(stock, spy="Nine long")) == 300
    assert pick(stock, spy="Ten longer") is None


def test_tags_decide_when_a_line_fits(stock_of):
    stock = stock_of(
        "Plain.", "[savage] Harsh.", "[robot, hound] Beep.", "[last_hp][alone] Both.", "[look=frog|toad] Ribbit."
    )
    assert everything(stock) == {"Plain."}
    assert everything(stock, content_filter=ContentFilter("savage")) == {"Plain.", "Harsh."}
    assert everything(stock, persona="hound", situations=["alone"]) == {"Plain.", "Beep."}
    assert everything(stock, situations=["alone", "last_hp"], look="Toads, mostly") == {"Plain.", "Both.", "Ribbit."}


def test_a_plural_gets_only_lines_that_agree_with_it(stock_of):
    stock = stock_of("Was the {move} needed?", "A nice {move}.", "Not the {move}!")
    assert everything(stock, move="laser eyes") == {"Not the laser eyes!"}
    assert len(everything(stock, move="backflip")) == 3


def test_a_kind_of_thing_goes_by_its_last_word(stock_of):
    stock = stock_of("[thing=@food] Tasty.")
    assert [pick(stock, thing=thing) for thing in ("wheel of cheese", "cheese knife")] == ["Tasty.", None]


@pytest.mark.parametrize(("persona", "has_one"), [("robot", False), ("hound", False), ("bro", True)])
def test_only_a_person_has_a_mother(persona, has_one):
    assert ("Mother" in str(SHIPPED.all_for(Moment("mega-spies", "last_words", persona), "savage"))) == has_one


def test_a_backfire_takes_only_its_own_lines(stock_of):
    assert everything(stock_of("You got me.", "[backfire] I got me."), situations=["backfire"]) == {"I got me."}


def test_manners_apply_to_the_line_and_to_what_fills_it(stock_of):
    stock = stock_of("Damn.", "A spider!", "I see {look}.", "Hello, {spy}.")
    content_filter = ContentFilter("family", ("spiders", "alcohol"))
    assert everything(stock, content_filter=content_filter, look="a koala with vodka", spy="The Spider") == {
        "Hello, Spider."
    }


def test_pointed_lines_tend_to_come_first(stock_of):
    stock = stock_of(*(f"Plain {number}." for number in range(5)), "[robot] Beep.")
    assert sum(pick(stock, seed=seed, persona="robot") == "Beep." for seed in range(100)) > 70


def test_a_line_is_used_up_whoever_it_was_said_to_and_the_oldest_returns_first(stock_of):
    stock = stock_of("Hello, {spy}.", "{spy}, meet {enemy}!", "Bye.")
    said = ["Bye.", "Linda, meet Guard!", "Something that a model wrote."]
    assert {pick(stock, said, seed=seed, spy="Keith", enemy="Dog") for seed in range(20)} == {"Hello, Keith."}
    assert pick(stock, [*said, "Hello, Linda."], spy="Keith", enemy="Dog") == "Bye."
    assert pick(stock, [*said, "Hello, Linda.", "Bye."], spy="Keith", enemy="Dog") == "Keith, meet Dog!"


def test_a_line_is_not_used_up_by_being_part_of_another(stock_of):
    assert pick(stock_of("No.", "Yes."), ["Yes.", "No. Never.", "Oh No."]) == "No."


def test_an_unknown_cue_has_no_line_and_a_new_game_has_the_common_ones():
    assert SHIPPED.pick(Moment("mega-spies", "tea"), ContentFilter(), {}, Random(0)) is None
    assert SHIPPED.pick(Moment("third-game", "opening"), ContentFilter(), {}, Random(0))


@given(st.dictionaries(st.sampled_from(list(SLOTS)), st.text()), st.lists(st.text()), st.integers(0, 99))
def test_any_typing_gets_a_fresh_line_on_one_row(slots, said, seed):
    text = pick(SHIPPED, said, seed=seed, **slots)
    assert len(text) <= 300
    assert text.splitlines() == [text]
    assert pick(SHIPPED, [*said, text], seed=seed, **slots) != text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("common/last_words.txt", b"\xef\xbb\xbf# Mine\r\n\r\n  [Savage]  Caf\xc3\xa9, { Spy }.\t\r\n"),
        ("Last Words.TXT", "- Café,\u00a0{spy}.".encode()),
        ("Common/last-words.txt.txt", "1. Café, {spy}.\r".encode()),
    ],
)
def test_the_gms_files_add_to_ours_however_they_were_saved(tmp_path, name, content):
    save(tmp_path, name, content)
    save(tmp_path, ".DS_Store", b"\0")
    stock = Stock(tmp_path)
    assert (stock.problems, own_lines(stock)) == ([], {("common", "last_words"): [("Café, ", ".")]})
    assert len(stock.lines["common", "last_words"]) == len(SHIPPED.lines["common", "last_words"]) + 1


@pytest.mark.parametrize(
    ("row", "advice"),
    [
        ("Hello, {spyy}.", 'Did you mean "spy"?'),
        ("[savge] Hello.", 'Did you mean "savage"?'),
        ("Hello, {spy.", "bracket"),
        ("Hello. [savage]", "Tags go first"),
        ("[robot]", "same row"),
        ("[look=] Hello.", "needs words"),
        ("x" * 301, "at most 300"),
    ],
)
def test_a_mistake_is_reported_by_file_and_line_and_costs_only_that_line(stock_of, row, advice):
    stock = stock_of("First.", "", row, "Last.")
    [problem] = stock.problems
    assert "dodge.txt, line 3: " in problem
    assert advice in problem
    assert everything(stock) == {"First.", "Last."}


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("common/doge.txt", b"Hi.", 'Did you mean "dodge"?'),
        ("megaspies/dodge.txt", b"Hi.", 'Did you mean "mega-spies"?'),
        ("common/dodge.docx", b"PK", "plain text"),
        ("common/dodge.txt", b"{\\rtf1 Hi.}", "plain text"),
        ("common/dodge.txt", "Hi.".encode("utf-16"), "UTF-8"),
        ("common/dodge.txt", "Café.".encode("cp1252"), "UTF-8"),
        pytest.param("common/dodge.txt", b"Hi.\n" * 300_000, "at most 1 MB", id="huge"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(tmp_path, name, content, advice):
    save(tmp_path, name, content)
    stock = Stock(tmp_path)
    [problem] = stock.problems
    assert name.rpartition("/")[2] in problem
    assert advice in problem
    assert not own_lines(stock)
