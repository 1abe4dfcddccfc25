"""Joining, leaving and claiming, in every game."""

import pytest

from earpiece import schemas
from earpiece.rules.games import GAMES
from earpiece.rules.pictures import image_of
from earpiece.rules.refusals import AgainstTheRules, Decisive, NotFound, NotYours
from earpiece.rules.state import secrets_of
from tests.sitting import do, new_spy, seen

PIXEL = "data:image/png;base64,iVBORw0KGgo="


@pytest.fixture(params=GAMES)
def table(lobby, request):
    """Vera, who has no player, is fighting two guards of 3 HP."""
    table = lobby.create(request.param, seed=1)
    do(table, "add_spy", **new_spy(request.param))
    guard = {"name": "Guard", "count": 2, "hp": 3, "weakness": "cheese"}
    scenes = [{"title": "Gate", "read_aloud": "A gate.", "enemies": [guard], "intel": ["The code"]}] * 2
    do(table, "open_mission", mission={"title": "In", "game": request.param, "briefing": "Go.", "scenes": scenes})
    do(table, "enter_scene")
    return table


def test_a_withdrawn_enemy_comes_back_as_it_was(table):
    do(table, "override", target="guard-2", set={"hp": 1})
    before = seen(table, None)
    do(table, "withdraw", targets=["guard-2"])
    assert list(seen(table, None)["enemies"]) == ["guard-1"]
    do(table, "add_enemy", enemy="guard-2", like="guard-2", name="Guard 2", hp=3)
    assert {**seen(table, None), "seq": 0} == {**before, "seq": 0}


@pytest.mark.parametrize("targets", [["guard-1", "guard-2"], ["vera"]])
@pytest.mark.parametrize("hide", [True, False])
def test_withdrawing_ends_a_fight_only_when_forced_and_nobody_wins(table, targets, hide):
    with pytest.raises(Decisive):
        do(table, "withdraw", targets=targets, hide=hide)
    entry = do(table, "withdraw", targets=targets, hide=hide, force=True)
    assert not seen(table, None)["fight"]
    assert "win" not in str(entry.events)
    assert not table.state.mission.due


def test_a_copy_has_its_originals_secrets_and_its_own_wounds(table):
    do(table, "add_enemy", name="Copy", like="guard-1", hp=3, wounds=2)
    copy = seen(table, None)["enemies"]["copy"]
    assert (copy["hp"], copy["max_hp"], copy["weakness"]) == (1, 3, "cheese")


def test_a_namesake_never_gets_an_old_id(table):
    do(table, "enter_scene")
    do(table, "add_enemy", name="Guard")
    do(table, "add_enemy", name="Guard")
    assert table.state.enemies.keys().isdisjoint({"guard-1", "guard-2"})
    assert len(table.state.enemies) == 4


def test_a_player_takes_one_living_spy(table):
    do(table, "claim", "ann", target="vera")
    with pytest.raises(AgainstTheRules, match="already taken"):
        do(table, "claim", "bob", target="vera")
    with pytest.raises(NotYours, match="already have a spy"):
        do(table, "add_spy", "ann", **new_spy(table.game.name))
    do(table, "override", target="vera", set={"defeated": True})
    do(table, "add_spy", "ann", **new_spy(table.game.name))


def test_a_player_gives_themselves_no_levels(lobby):
    with pytest.raises(NotYours, match="level 1 at most"):
        do(lobby.create("mega-spies"), "add_spy", "ann", name="Ann", level=99)


def test_a_picture_is_seen_only_with_its_sitter(table):
    with pytest.raises(NotYours):
        do(table, "set_picture", "ann", target="vera", picture="fox")
    do(table, "set_picture", target="guard-1", image=PIXEL)
    digest = table.state.enemies["guard-1"].picture.removeprefix("upload:")
    assert image_of(table.state, digest, "ann") == PIXEL
    do(table, "override", target="guard-1", set={"hidden": True})
    with pytest.raises(NotFound):
        image_of(table.state, digest, "ann")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_forms_and_the_editor_mask_exactly_what_views_keep_secret(game):
    secrets = set(secrets_of(game.enemy))
    form = next(action for action in game.actions(game.state(), None) if action.command["type"] == "add_enemy")
    sheet = schemas.schema(f"missions/{game.name}.json#/$defs/enemy")["properties"]
    assert {blank.name for blank in form.inputs if blank.secret} == secrets
    assert {name for name, field in sheet.items() if field.get("x-seen") == "secret"} == secrets
