"""The rule pages, the search words and the engine agree."""

import re

import pytest
from msgspec import structs

from benchmarks.questions import SETS, is_right, titles_in
from earpiece.questions.answers import MOST_SAID, answer, quoted
from earpiece.questions.lexicon import items, lexicon
from earpiece.questions.primer import primer_of
from earpiece.questions.search import index
from earpiece.rulebooks import changes, passages
from earpiece.rules.games import GAMES
from earpiece.rules.spy_or_die import outcomes, rulebook
from tests.sitting import do

each_game = pytest.mark.parametrize("game", GAMES)


@each_game
def test_every_passage_is_short_and_can_be_asked_for(lobby, game):
    view, words = lobby.create(game=game).view(None), lexicon(game)
    assert words.asks.keys() == passages(game).keys()
    explaining = [title for cause in words.causes for title in (cause.otherwise, *cause.events.values()) if title]
    assert {*words.primer, *words.terms, *explaining} <= words.asks.keys()
    for title in passages(game):
        assert len(quoted(view, title)) <= MOST_SAID * 0.6
        assert not re.search("[`*|]", quoted(view, title))


@each_game
def test_no_listed_word_is_lost_in_reading(game):
    words, ideas = lexicon(game), index(game).reader.ideas
    assert [idea for idea in words.same if ideas(idea) != [idea]] == []
    assert [topic for topic in items(words.unruled) if len(ideas(topic)) < len(topic.split())] == []
    assert [ask for asks in words.asks.values() for ask in items(asks) if not ideas(ask)] == []


@each_game
def test_asking_what_a_term_is_gives_its_passage(lobby, game):
    table = lobby.create(game=game)
    titles = lexicon(game).terms
    assert [title for title in titles if title not in titles_in(answer(f"What is {title}?", table, None).answer)] == []


@each_game
def test_the_primer_takes_about_a_minute(lobby, game):
    book = primer_of(lobby.create(game=game).view(None))
    assert 150 < sum(len(passage.text.split()) for passage in book.passages if passage.title in book.primer) <= 260


@pytest.mark.parametrize("name", SETS)
def test_the_question_sets_stay_answered(lobby, name):
    tables = {game: lobby.create(game=game) for game in GAMES}
    right = [is_right(each, **structs.asdict(answer(each["ask"], tables[each["game"]], None))) for each in SETS[name]]
    assert sum(right) >= 0.97 * len(right)


@pytest.mark.parametrize(
    ("name", "said"), [("single", "in a duel"), ("multiple", "against a group"), ("task", "on a task")]
)
def test_every_margin_gives_the_engines_row(lobby, name, said):
    table = lobby.create(game="spy-or-die")
    for margin in range(-12, 13):
        row, text = outcomes.read(name, margin), answer(f"{margin:+} {said}?", table, None).answer.splitlines()[0]
        assert text.startswith(f"{row.label}:"), margin
        assert all(outcomes.signed(end) in text for end in outcomes.span(name, row.outcome) if end is not None)
        assert ("Flow" in text) == row.flow
        amounts = {"damage": row.damage, "Adrenaline": row.adrenaline + row.defender_adrenaline, "Heat": row.heat % 5}
        assert all(f"{amount} {what}" in text for what, amount in amounts.items() if amount)


def test_careers_and_dice_are_the_engines():
    book = passages("spy-or-die")
    numbers = [number for career in rulebook.CAREERS.values() for number in career]
    assert re.findall(r"\d+", book["Career"].text) == [*map(str, numbers)]
    assert all(
        f"d{rulebook.threat_die(int(n))} for {n}" in book["Threat"].text
        for n in re.findall(r"for (\d+)", book["Threat"].text)
    )
    assert all(
        re.search(rf"{name} (is )?a d{die}\b", book["Difficulty"].text.lower())
        for name, die in rulebook.DIFFICULTIES.items()
    )
    assert all(rulebook.label(skill) in book[talent.title()].text for skill, talent in rulebook.SKILLS.items())


@each_game
def test_every_house_rule_changes_the_text(lobby, game):
    view = lobby.create(game=game).view(None)
    for name, usual in structs.asdict(view.house_rules).items():
        other = {bool: not usual, int: 7, str: "none", list: ["on_fire"]}[type(usual)]
        changed = structs.replace(view, house_rules=structs.replace(view.house_rules, **{name: other}))
        sentence = changes(game, changed.house_rules)[name]
        assert any(f"{sentence} (house rule)." in quoted(changed, title) for title in passages(game)), name


@pytest.mark.parametrize(
    ("game", "rules", "question", "now", "no_longer"),
    [
        ("spy-or-die", {"reroll_cost": 2}, "How much is a reroll?", "costs 2 Adrenaline", "1 Adrenaline"),
        ("spy-or-die", {"pool_share": 4}, "how much adrenaline do we start with", "4 for each", "3 for each"),
        ("spy-or-die", {"explosion_heat": "bought"}, "my die exploded twice", "only if a boost", "Each later"),
        ("spy-or-die", {"negate_cost": 0}, "what are our house rules?", "Negating costs 0", "no house rule"),
        ("mega-spies", {"gfy_takes_turn": False}, "does GFY use my turn?", "does not take", "it takes your turn"),
    ],
)
def test_answers_follow_the_tables_house_rules(lobby, game, rules, question, now, no_longer):
    table = lobby.create(game=game)
    assert no_longer in answer(question, table, None).answer
    do(table, "house_rules", set=rules)
    assert now in answer(question, table, None).answer
    assert no_longer not in answer(question, table, None).answer
