"""A character's picture: a name from the gallery, or an image that the table keeps."""

from hashlib import sha256
from typing import Any

from earpiece.rules.events import Event
from earpiece.rules.refusals import NotFound, NotYours
from earpiece.rules.roster import character
from earpiece.rules.state import AnyState, Player
from earpiece.rules.turn import Turn, Verbs

_UPLOAD = "upload:"

verbs = Verbs()


@verbs.add(any_time=True)
def set_picture(turn: Turn[Any], *, target: str, picture: str = "", image: str = "") -> None:
    state = turn.state
    if turn.limited is not None and not (target in state.spies and state.spies[target].owner == turn.player):
        raise NotYours("You can choose a picture only for your own spy.")
    sitter = character(state, target)
    if image:
        picture = _UPLOAD + sha256(image.encode()).hexdigest()[:16]
        state.images[picture] = image
    sitter.picture = picture
    worn = {one.picture for one in (*state.spies.values(), *state.enemies.values())}
    state.images = {name: kept for name, kept in state.images.items() if name in worn}
    turn.tell(Event("picture", f"{sitter.name} has a new picture.", secret=True))


def image_of(state: AnyState, digest: str, player: Player) -> str:
    picture = _UPLOAD + digest
    seen = [*state.spies.values(), *(enemy for enemy in state.enemies.values() if player is None or not enemy.hidden)]
    if picture not in state.images or all(one.picture != picture for one in seen):
        raise NotFound("Nobody in sight has that picture.")
    return state.images[picture]
