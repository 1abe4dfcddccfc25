"""Any game, played at random from the actions that it offers."""

from random import Random

import pytest
from msgspec import json

from earpiece import schemas
from earpiece.rules.games import GAMES
from earpiece.rules.refusals import Refusal
from earpiece.tables import archive
from earpiece.tables.corrections import forms
from earpiece.tables.lobby import Lobby
from earpiece.tables.store import Store
from tests.sitting import as_sent, do, new_spy, random_command, seen

PLAYERS = ("ana", "bo")
SECRET = "classified"
LIKELIHOOD = {"turn": 20, "answer": 20, "scene": 4, "extra": 2, "mission": 1, "setup": 1, "history": 0}


def play_one(table, random):
    by = random.choice([None, None, *PLAYERS])
    offers = [action for action in seen(table, by)["actions"] if action.command["type"] != "add_spy"]
    if not any(LIKELIHOOD[action.group] for action in offers):
        return None
    (action,) = random.choices(offers, [LIKELIHOOD[action.group] for action in offers])
    return do(table, by=by, **random_command(random, action))


def meddle(table, random):
    """What a GM does now and then, whatever else is going on."""
    while table.state.later:
        do(table, "take_default")
    state = table.state
    target = random.choice([*state.spies, *state.enemies])
    flag = "away" if target in state.spies else "hidden"
    if target != SECRET:
        changes = random.choice([{"hp": random.randint(0, 3)}, {"defeated": False}, {flag: random.random() < 0.4}])
        do(table, "override", target=target, set=changes)
    if not table.state.active_spies():
        do(table, "add_spy", owner=random.choice(PLAYERS), **new_spy(table.game.name))
    if len(table.state.active_enemies()) < 2:
        do(table, "add_enemy", name="Guard", hp=random.randint(1, 3), weakness=SECRET, persona=SECRET)


def amend(table, random):
    recent = [step.action for entry in table.log.latest_plays(6) for step in entry.steps]
    if found := forms(table.game, table.log, random.choice(recent)):
        before = table.state
        try:
            do(table, **random_command(random, random.choice(found)))
        except Refusal:  # two changes can contradict each other
            assert table.state is before


def check_invariants(table):
    state = table.state
    for character in [*state.spies.values(), *state.enemies.values()]:
        assert character.hp >= 0
        assert character.defeated or character.hp > 0
    groups = {action.group for action in seen(table, None)["actions"]}
    if state.pending:
        assert "answer" in groups
        assert "turn" not in groups
    elif state.active_spies() and state.active_enemies():
        assert groups & {"turn", "scene"}
    for player in PLAYERS:
        assert SECRET.encode() not in json.encode([seen(table, player), as_sent(table.timeline(player, 3))]).lower()


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", GAMES)
def test_offers_are_accepted_play_never_sticks_and_undo_is_exact(game, seed):
    random, table = Random(seed), Lobby(Store(None)).create(game, seed=seed)
    for owner in PLAYERS[: 1 + seed % 2]:
        do(table, "add_spy", owner=owner, **new_spy(game))
    do(table, "add_enemy", name=SECRET, hidden=True)
    do(table, "house_rules", set={"players_report_dice": True})
    kinds = set()
    for move in range(300):
        before = table.state
        if entry := play_one(table, random):
            kinds.add(entry.command["type"])
            if random.random() < 0.15:
                after = table.state
                do(table, "undo")
                assert json.encode(table.state) == json.encode(before)
                do(table, "redo")
                assert json.encode(table.state) == json.encode(after)
        if move % 8 == 0:
            meddle(table, random)
        if move % 20 == 0:
            amend(table, random)
            for viewer in (None, "ana"):
                schemas.check(json.decode(json.encode(seen(table, viewer))), "views.json#/$defs/view", "The view")
        check_invariants(table)
    assert len(kinds) > 7
    assert archive.first_difference(archive.archive_of(table.store, table.label)) is None
