"""Corrections of any step of any game, played at random."""

from random import Random

import pytest
from msgspec import json

from earpiece.rules.games import GAMES
from earpiece.rules.refusals import Refusal
from earpiece.tables.corrections import forms
from earpiece.tables.lobby import Lobby
from earpiece.tables.previews import preview
from earpiece.tables.store import Store
from tests.sitting import do, new_spy, random_command
from tests.tables.test_random_play import PLAYERS, SECRET, check_invariants, meddle, play_one

JUNK = [None, "", "nobody", -1, 0, 999, True, [], ["nobody"], {}, {"talent": [99]}]
every_game = pytest.mark.parametrize(("game", "seed"), [(game, seed) for game in GAMES for seed in range(4)])


def evening(game, seed, moves=150):
    """Yields now and then, with its latest steps."""
    random, table = Random(seed), Lobby(Store(None)).create(game, seed=seed)
    for owner in PLAYERS:
        do(table, "add_spy", owner=owner, **new_spy(game))
    do(table, "add_enemy", name=SECRET, hidden=True)
    for move in range(moves):
        meddle(table, random) if move % 12 == 0 else play_one(table, random)
        if move % 6 == 5:
            yield table, random, [step for entry in table.log.latest_plays(12) for step in entry.steps]


def some_correction(table, random, steps):
    if found := forms(table.game, table.log, random.choice(steps).action):
        extra = {"unpaid": random.choice(["stand", "drop"]), "drop": random.random() < 0.2}
        return random_command(random, random.choice(found)) | extra
    return {"type": "amend", "step": random.choice(steps).id, "drop": True, "unpaid": "stand"}


@every_game
def test_correcting_to_the_same_values_changes_nothing(game, seed):
    for table, random, steps in evening(game, seed):
        step = random.choice(steps)
        same = {name: value for name, value in step.command.items() if name not in ("type", "question")}
        with pytest.raises(Refusal, match="changes nothing"):
            do(table, "amend", step=step.id, set=random.choice([{}, same]))


@every_game
def test_a_correction_does_what_its_preview_says_keeps_secrets_and_is_undone_exactly(game, seed):
    applied = 0
    for table, random, steps in evening(game, seed):
        command, before = some_correction(table, random, steps), table.state
        try:
            shown = preview(table, command)
        except Refusal:  # two changes can contradict each other
            continue
        do(table, **command)
        applied += 1
        check_invariants(table)
        if not table.state.later:
            for key, one in (table.state.spies | table.state.enemies).items():
                earlier = (before.spies | before.enemies).get(key)
                if earlier and earlier.hp != one.hp:
                    assert [f"{one.name}: HP", str(earlier.hp), str(one.hp)] in [
                        [change.label, change.before, change.after] for change in shown.values
                    ]
        if random.random() < 0.5:
            do(table, "undo")
            assert json.encode(table.state) == json.encode(before)
    assert applied > 4


@every_game
def test_whoever_is_untouched_ends_the_same_and_no_die_is_rolled_anew(game, seed):
    for table, random, steps in evening(game, seed):
        command, before = some_correction(table, random, steps) | {"reroll": False}, table.state
        try:
            correction = table.correction(command)
        except Refusal:
            continue
        after = correction.play.state
        old, new = ({event.id: event for event in events} for events in (correction.told, correction.play.events))
        moved = [event for key, event in (old | new).items() if old.get(key) != new.get(key)]
        touched = {who for event in moved for who in (event.spy, event.enemy)}
        for key in (before.spies | before.enemies).keys() & (after.spies | after.enemies).keys() - touched:
            assert after.later or (before.spies | before.enemies)[key].hp == (after.spies | after.enemies)[key].hp
        rolled = {step.id: step.rolled for step in steps}
        for step in correction.play.steps:
            if step.id != command["step"] and step.action not in {e.action for e in moved if e.kind == "call"} | {
                one.action for one in steps if one.id == command["step"]
            }:
                assert step.rolled.keys() - {"condition"} <= rolled.get(step.id, step.rolled).keys()


@every_game
def test_no_correction_of_any_field_of_any_step_is_a_server_error(game, seed):
    refused = 0
    for table, random, steps in evening(game, seed, moves=60):
        for step in steps:
            offered = [
                blank.name.split(".")[1]
                for form in forms(table.game, table.log, step.action)
                for blank in form.inputs[:-2]
            ]
            for name in {*step.command, *offered}:
                value = random.choice([*JUNK, *table.state.spies, *table.state.enemies, list(table.state.enemies)])
                try:
                    preview(table, {"type": "amend", "step": step.id, "set": {name: value}})
                except Refusal:
                    refused += 1
    assert refused
