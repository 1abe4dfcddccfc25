"""Custard Duel: a toy game that shows what adding one takes."""

from earpiece.rules import events, overrides, roster
from earpiece.rules import state as common
from earpiece.rules.actions import Action, Input
from earpiece.rules.cues import COMMON_CUES, Cue
from earpiece.rules.game import Game
from earpiece.rules.mission.playbook import Playbook
from earpiece.rules.turn import Verbs

verbs = Verbs()


class State(common.State[common.Spy, common.Enemy, common.Pending]):
    pass


class Event(events.Event, omit_defaults=True):
    flavour: str = ""


@verbs.add(any_time=True)
def add_spy(turn, *, spy=None, **sheet):
    roster.enlist_spy(turn, common.Spy, spy, {"hp": 3, **sheet})


@verbs.add(gm_only=True, any_time=True)
def add_enemy(turn, *, enemy=None, **sheet):
    roster.enlist_enemies(turn, common.Enemy, enemy, sheet)


@verbs.add()
def throw(turn, *, spy, enemy):
    target, roll = turn.state.active_enemy(enemy), events.Roll("pie", 4, turn.dice.roll("pie", 4))
    overrides.apply(target, {"hp": 0})
    told = Event("enemy_defeated", f"{target.name} is pied.", cue="splat", spy=spy, enemy=enemy, rolls=[roll])
    told.flavour = "lemon"
    turn.tell(told)


class Pies(Playbook):
    reward, figures = "a pie", ("Pies thrown",)

    def begin(self, *_):
        pass

    set_scene = start_fight = stop_fight = give_reward = begin

    def tally(self, event):
        return [("Pies thrown", 1)] * bool(event.rolls)

    def keepsakes(self, event):
        return [("Flavours", event.flavour)] * bool(event.flavour)


class CustardDuel(Game):
    name, title, blurb, tone = "custard-duel", "Custard Duel", "Spies settle it with pies.", "comic"
    state, enemy, event, verbs, playbook = State, common.Enemy, Event, verbs, Pies()
    cues = COMMON_CUES | {"splat": Cue("{spy} pies {enemy}.", "splutter", "enemy_falls", highlight=True)}

    def actions(self, state, player):
        aim = [Input("enemy", "enemy", "Target", True, list(state.active_enemies()))]
        throwers = state.active_spies(player) if state.active_enemies() else ()
        return [Action("Throw", {"type": "throw", "spy": key}, aim, "turn", key) for key in throwers]

    def show(self, state, view):
        return view

    def moment(self, state):
        return ""

    def settle(self, turn):
        pass

    def override(self, turn, target, changes):
        overrides.apply(roster.character(turn.state, target), changes)


GAME = CustardDuel()
