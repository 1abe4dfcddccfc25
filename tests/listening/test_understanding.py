from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from earpiece.missions import files
from earpiece.rules.games import GAMES
from earpiece.rules.play import Play, copy_of
from earpiece.tables.commands import check_command, command_schemas
from earpiece.tables.folder import open_store
from earpiece.tables.lobby import Lobby
from earpiece.voice.listening.messages import Guess
from earpiece.voice.phrases.book import book_of
from earpiece.voice.phrases.guesses import likeliest
from earpiece.voice.phrases.readings import Aim
from earpiece.voice.phrases.understanding import RETORT, understand
from earpiece.voice.phrases.wording import MOST_HOTWORDS, examples, hotwords, label_of
from tests.listening.scenes import SCENES, Cast, cases_in, stage
from tests.listening.typed import TYPED, marks
from tests.sitting import do

CASES = list(cases_in(Path(__file__).with_name("phrases.txt")))


@pytest.fixture(scope="module")
def staged(tmp_path_factory):
    """Tables that tests share, and so only read."""
    tables = {}
    with open_store(tmp_path_factory.mktemp("staged") / "lobby") as store:
        lobby = Lobby(store)
        yield lambda *scene: tables.get(scene) or tables.setdefault(scene, stage(lobby, *scene))


def assert_playable(table, command, player):
    if command["type"] not in (RETORT, "undo"):
        check_command(table.game, table.state, command)
        Play(table.game, copy_of(table.state), Random).command(command, player)


@pytest.mark.parametrize(("cast", "case"), CASES, ids=[f"{case.scene} {case.words}" for _, case in CASES])
def test_phrase(staged, cast, case):
    table = staged(case.scene, cast)
    view = table.view(case.player)
    verdict, readings, message = understand(case.words, view, case.aim(view))
    for reading in readings:
        assert_playable(table, reading.command, case.player)
    if case.expected == "-":
        assert verdict != "sure"
        assert message
        return
    assert verdict in (("choose", "guess") if case.expected.startswith("?") else ("sure",))
    if case.expected != "?":
        assert case.fits(readings[0].command), readings[0].command
        assert case.text in ("", *readings[0].values.values())


@pytest.mark.parametrize(
    "words", ["don't attack yet", "should I attack the tall guard", "attack the tall guard, no wait", "...", ""]
)
def test_talk_does_not_even_bring_up_buttons(staged, words):
    assert understand(words, staged("fight").view("a"), Aim("a", ["x"]))[:2] == ("talk", ())


@pytest.mark.parametrize(
    ("scene", "player", "words", "reason"),
    [
        ("fight", "a", "Keith attacks the tall guard", "Keith is not yours to play."),
        ("foes", None, "Linda attacks the tall guard", "Linda cannot do that now."),
        ("fight", "a", "undo that", "That is not something that you can do now."),
        ("threat", "d", "I attack the tall guard", "Not now. Linda can dodge"),
        ("open", "a", "spend nine adrenaline on my gear die", "from 1 to 5 Adrenaline, not 9"),
        ("threat", "a", f"Simon says I dodge {'la ' * 100}", "at most 200 characters"),
    ],
)
def test_what_cannot_be_done_says_why(staged, scene, player, words, reason):
    verdict, _, message = understand(words, staged(scene).view(player))
    assert verdict == "impossible"
    assert reason in message


@pytest.mark.parametrize(
    "words", ["hang on my cat's on the keyboard", "she's definitely hiding something", "let me just check my notes"]
)
def test_talk_is_not_proposed_as_a_task(staged, words):
    assert not understand(words, staged("mission").view("a")).readings


def test_close_readings_are_all_offered_and_no_others(staged):
    view = staged("fight").view("a")
    labels = [label_of(reading, view) for reading in understand("attack the guard", view).readings]
    assert labels == ["Linda: Attack, Tall Guard", "Linda: Attack, Short Guard"]


def test_namesakes_are_told_apart_by_the_target_or_by_numbered_buttons(staged):
    view = staged("fight", Cast(enemies=("Guard", "Guard"))).view("a")
    assert understand("attack the guard", view, Aim("a", ["y"])).readings[0].command["enemy"] == "y"
    labels = [label_of(reading, view) for reading in understand("attack the guard", view).readings]
    assert labels == ["Linda: Attack, Guard", "Linda: Attack, Guard 2"]


def test_i_is_never_passed_on_to_another_spy(lobby):
    table = stage(lobby, "fight")
    for spy in "abc":
        do(table, "pass", spy=spy)
    assert understand("I attack the colonel", table.view(None), Aim("a")).verdict == "choose"
    assert understand("I attack the colonel", table.view("a"), Aim("d")).readings == ()


def test_a_spy_answers_to_their_looks(lobby):
    table = stage(lobby, "fight")
    do(table, "override", target="b", set={"appearance": "a frog who is blue"})
    assert understand("the frog attacks the colonel", table.view(None), Aim("a")).readings[0].command["spy"] == "b"


def test_a_fallen_enemys_name_does_not_slide_to_a_like_one(lobby):
    table = stage(lobby, "fight", Cast(enemies=("Tall Guard", "Small Guard")))
    do(table, "override", target="x", set={"hp": 0})
    understanding = understand("attack the tall guard", table.view("a"), Aim("a", ["y"]))
    assert understanding == ("impossible", (), "Tall Guard is already defeated.")


@pytest.mark.parametrize("scene", ["fight", "mission"])
def test_a_hidden_enemy_is_the_same_as_none(lobby, scene):
    without, hiding = stage(lobby, scene), stage(lobby, scene)
    do(hiding, "add_enemy", enemy="s", name="Rooftop Sniper", hidden=True)
    for words in ("attack the rooftop sniper", "attack", "tell the sniper to come out", "the sniper attacks"):
        understood = understand(words, hiding.view("a"), Aim("a", ["s"]))
        assert understood == understand(words, without.view("a"), Aim("a", ["s"]))
        assert understood.verdict != "sure"
    assert understand("Linda attacks the sniper", hiding.view(None), Aim("a", ["x"])).verdict != "sure"
    assert "Sniper" not in hotwords(hiding.view(None), Aim("s", ["s"])) + " ".join(examples(hiding.view(None), Aim()))


@pytest.mark.parametrize("scene", SCENES)
def test_every_action_answers_to_its_label(staged, scene):
    view = staged(scene).view(None)
    for action in view.actions:
        unfilled = any(blank.required and blank.default is None for blank in action.inputs)
        if not (unfilled or action.label[0].isdecimal()):
            readings = understand(action.label.partition(":")[0], view, Aim(action.actor)).readings
            assert action in [reading.action for reading in readings], action.label


@pytest.mark.parametrize("game", GAMES)
def test_the_phrasebook_names_real_commands_and_each_example_works_somewhere(staged, game):
    verbs = book_of(game).verbs
    assert {verb.when["type"] for verb in verbs} <= {RETORT, *command_schemas(game)}
    views = [view for scene in SCENES if (view := staged(scene).view(None)).game == game]
    said = [(text, view) for view in views for text in examples(view, Aim("a"))]
    working = {understand(text, view, Aim("a")).readings[0].command["type"] for text, view in said}
    assert working == {verb.when["type"] for verb in verbs if verb.example}


def test_a_game_without_a_phrasebook_is_played_by_its_labels(staged):
    view = structs.replace(staged("fight").view("a"), game="a-third-game")
    assert understand("GFY the colonel", view).readings[0].command == {"type": "gfy", "spy": "a", "enemy": "z"}


def test_a_crowd_leaves_room_for_the_target_and_the_games_words(lobby):
    table = stage(lobby, "fight")
    for number in range(60):
        do(table, "add_enemy", enemy=str(number), name=f"Henchman {chr(65 + number % 26)}{'x' * (number // 26)}y")
    words = hotwords(table.view("a"), Aim("a", ["59"]))
    assert len(words) <= MOST_HOTWORDS + 1
    assert "Henchman Hxxy" in words
    assert "Simon says I dodge" in words


@pytest.mark.parametrize(
    ("guesses", "heard"),
    [
        ([("I sauce the colonel.", 0), ("I zap the colonel.", 1)], 1),
        ([("I sauce the colonel.", 0), ("I zap the colonel.", 6)], 0),
        ([("I won't zap the colonel.", 0), ("I want zap the colonel.", 0.1)], 0),
    ],
)
def test_a_close_second_guess_is_taken_but_never_over_a_negation(staged, guesses, heard):
    assert likeliest([Guess(*guess) for guess in guesses], staged("fight").view("a"), Aim()).text == guesses[heard][0]


@pytest.mark.parametrize("name", ["typed_a", "typed_b", "typed_own"])
def test_the_sets_that_it_was_tuned_on_stay_understood(lobby, name):
    marked = list(marks(lobby, TYPED / f"{name}.jsonl"))
    assert [one.words for one in marked if one.mark in ("wrong", "acted on talk")] == []
    commands = [one.mark for one in marked if one.wanted]
    assert sum(mark in ("acted", "proposed") for mark in commands) > 0.92 * len(commands)


@pytest.fixture
def funeral(lobby):
    """No Flowers, Please, in its first scene, with Earpiece directing."""
    table = lobby.create("spy-or-die", seed=1)
    do(table, "open_mission", mission=files.starter("own-funeral").mission)
    do(table, "house_rules", set={"directed": True})
    do(table, "claim", "ann", target=next(iter(table.state.spies)))
    do(table, "move_on", "ann")
    for enemy in table.state.enemies:
        do(table, "override", target=enemy, set={"hp": 0})
    return table


@pytest.mark.parametrize("words", ["I stop the hearse", "Stop the hearse!", "I lunge for the handbrake"])
def test_a_described_task_becomes_the_scenes_check(funeral, words):
    verdict, readings, _ = understand(words, funeral.view("ann"))
    first = readings[0].command
    assert (verdict, first["goal"], first["skill"]) == ("choose", "Stop the runaway hearse", "driving")
    assert first["description"] == words
    assert_playable(funeral, first, "ann")


def test_a_skill_that_has_had_its_try_is_not_proposed_again(funeral):
    readings = understand("I pick the lock", funeral.view("ann")).readings
    reading = next(one for one in readings if "goal" not in one.values)
    do(funeral, by="ann", **reading.command)
    if funeral.state.pending:
        do(funeral, "commit", "ann")
    _, readings, message = understand("I pick the lock", funeral.view("ann"))
    assert message.startswith("Infiltration is not on offer just now.")
    for reading in readings:
        assert label_of(reading, funeral.view("ann"))
        assert_playable(funeral, reading.command, "ann")


@pytest.mark.parametrize("words", ["let's move on", "we leave", "I put on the veil and head to the chapel"])
def test_a_player_is_offered_the_way_on(funeral, words):
    verdict, readings, _ = understand(words, funeral.view("ann"))
    assert (verdict, readings[0].command["type"]) == ("choose", "move_on")


def test_a_die_that_goes_unsaid_is_the_one_with_most_to_gain(lobby):
    table = stage(lobby, "mission")
    dice = {"talent": [8], "skill": [2], "mission": [6], "scenario": [6]}
    do(table, "check", spy="a", kind="task", talent="finesse", skill="stealth", dice=dice)
    assert understand("stick one more on it", table.view("a")).readings[0].command["die"] == "talent"
    assert understand("I'm rolling again", table.view("a")).readings[0].command["die"] == "skill"


WORDS = sorted({word for _, case in CASES for word in case.words.split()})


@settings(max_examples=600)
@given(
    scene=st.sampled_from(SCENES),
    player=st.sampled_from([None, "a", "d", "guest"]),
    start=st.sampled_from([case.words for _, case in CASES]),
    extra=st.lists(st.tuples(st.integers(0, 9), st.sampled_from(WORDS) | st.text(max_size=8)), max_size=3),
    aim=st.builds(Aim, st.sampled_from([None, "a", "x", "nobody"]), st.lists(st.sampled_from("axyq"), unique=True)),
)
def test_whatever_is_said_every_reading_is_one_that_the_rules_allow(staged, scene, player, start, extra, aim):
    words = start.split()
    for place, word in extra:
        words.insert(place, word)
    table = staged(scene)
    for reading in understand(" ".join(words), table.view(player), aim).readings:
        assert_playable(table, reading.command, player)


@pytest.mark.parametrize("words", ["fine by me", "that'll do", "commit"])
def test_an_everyday_yes_commits_a_hit_that_could_land_on_either_enemy(lobby, words):
    table = lobby.create("spy-or-die", seed=1)
    do(table, "open_mission", mission=files.starter("own-funeral").mission)
    do(table, "enter_scene")
    dice = {"talent": [3], "skill": [3], "mission": [2], "threat": [2]}
    do(table, "check", spy="robin-sayer", kind="attack", skill="cqc", dice=dice)
    heard = understand(words, table.view(None), Aim())
    assert (heard.verdict, heard.readings[0].command["type"]) == ("sure", "commit")


def test_a_spy_may_be_named_after_a_snack(lobby):
    view = stage(lobby, "fight", Cast(spies=("Linda", "Agent Biscuit"))).view(None)
    assert understand("Biscuit passes.", view).verdict == "sure"
    assert understand("Pass the Biscuit.", view).verdict != "sure"
