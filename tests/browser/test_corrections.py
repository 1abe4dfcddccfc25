"""Five mistakes in a fight, each put right turns later, end as the fight that was played rightly from the start."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import Screen, assert_accessible
from tests.rules.spy_or_die.cast import SHEET


def mega_spies(play):
    for name in ("Linda", "Keith"):
        play("add_spy", name=name, level=3)
    for name, hp in (("Guard", 4), ("Boss", 6)):
        play("add_enemy", name=name, hp=hp)

    def attack(spy, enemy, face, **slip):
        play("attack", spy=spy, enemy=enemy, dice={"attack": [face]}, **slip)

    attack("linda", "boss", 5, slip=({"enemy": "guard"}, "Target", "Boss"))
    attack("keith", "boss", 6, description="a piano", slip=({"description": "a chair"}, "How?", "a piano"))
    play("enemy_attack", enemy="guard", spy="keith", card="KH", slip=({"spy": "linda"}, "Target", "Keith"))
    play("enemy_attack", enemy="boss", spy="linda", card="QS", slip=({"card": "9S"}, "Real card", "Queen of spades"))
    play("take_default", only="wrong")
    attack("linda", "guard", 4, slip=({"dice": {"attack": [6]}}, "Real d6", "4"))
    attack("keith", "boss", 4)
    play("enemy_attack", enemy="guard", spy="linda", card="5D")
    play("take_default")


def spy_or_die(play):
    for name in ("Ida", "Max"):
        play("add_spy", name=name, **SHEET)
    for name in ("Boss", "Goon"):
        play("add_enemy", name=name, hp=9)
    play("start_mission", difficulty="intense")
    play("set_difficulty", difficulty="hard")

    def dice(talent, skill):
        against = {"mission": [3], "scenario": [2], "threat": [2], "enemy_talent": [3], "enemy_skill": [2]}
        return {"dice": {"talent": [talent], "skill": [skill], **against}}

    def check(kind, spy, *faces, **fields):
        play("check", kind=kind, spy=spy, talent="finesse", skill="agility", **dice(*faces), **fields)
        play("take_default")

    boss = {"enemies": ["boss"]}
    check("attack", "ida", 5, 4, **boss, slip=({"enemies": ["goon"]}, "Target", "Boss"))
    check("task", "max", 3, 3, slip=({"bonus": -6}, "Bonus", "0"))
    check("defend", "ida", 2, 1, **boss, slip=({"spy": "max"}, "Spy", "Ida"))
    check("task", "ida", 3, 4, slip=({"talent": "composure"}, "Talent", "Finesse (d12)"))
    check("attack", "max", 6, 5, **boss, slip=(dice(1, 5), "Finesse d12", "6"))
    check("attack", "ida", 4, 4, **boss)


def played(bridge, game, script, how):
    table, slips = bridge.table(game, seed=1), []

    def play(type, slip=None, only=how, **fields):
        if only == how:
            reply = table.do(type, **fields | (slip[0] if slip and how == "wrong" else {}))
            slips.extend([(reply["events"][-1]["action"], *slip[1:])] if slip else [])

    script(play)
    return table, slips


def standing(table):
    view = table.view()
    return {name: view.get(name) for name in ("spies", "enemies", "pending", "phase", "round", "adrenaline")}


@pytest.mark.parametrize(("game", "script"), [("mega-spies", mega_spies), ("spy-or-die", spy_or_die)])
def test_five_mistakes_are_put_right(page, bridge, game, script):
    refereed, _ = played(bridge, game, script, "right")
    table, slips = played(bridge, game, script, "wrong")
    assert len(slips) == 5
    assert standing(table) != standing(refereed)
    screen = Screen(page, table)

    for action, label, value in slips:
        screen.feed.locator(f'[data-action="{action}"]').get_by_role("button", name="Change the result").click()
        step = screen.dialog.locator("details[open]")
        expect(screen.button("Apply", step)).to_be_disabled()
        control = step.get_by_label(label, exact=True)
        if control.evaluate("one => one.localName") == "select":
            control.select_option(label=value)
        else:
            control.fill(value)
        expect(step.get_by_role("status")).to_contain_text("→")
        expect(screen.button("Apply", step)).to_be_in_viewport()
        screen.press("Apply", step)
        while table.view()["later"]:  # the correction has raised a question, which it answers for nobody
            expect(screen.feed.locator(".ep-stamp").first).to_have_text("Waiting")
            screen.press("Take the default")

    assert standing(table) == standing(refereed)
    expect(screen.feed.get_by_text("The GM changes a result.")).to_have_count(5)
    expect(screen.feed).not_to_contain_text("Undone")
    assert_accessible(page)
