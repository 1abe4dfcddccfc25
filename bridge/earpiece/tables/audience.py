"""Whoever is listening to a table."""

from asyncio import Queue
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import json

from earpiece.rules.state import Json, Player

SCREEN = "\tscreen"  # the shared screen, as a viewer. No player can have this name.
IN_THE_ROOM = (None, SCREEN)  # whoever has the loudspeakers
BACKLOG = 4_000_000  # bytes that a listener may fall behind by before it is dropped


class Inbox(Queue[bytes | None]):
    """None ends it."""

    held = 0

    def put_nowait(self, item: bytes | None) -> None:
        self.held += len(item or b"")
        super().put_nowait(item)

    def get_nowait(self) -> bytes | None:
        item = super().get_nowait()
        self.held -= len(item or b"")
        return item


class Audience:
    def __init__(self) -> None:
        self._inboxes: dict[Inbox, Player] = {}

    def __len__(self) -> int:
        return len(self._inboxes)

    @contextmanager
    def seat(self, player: Player) -> Iterator[Inbox]:
        inbox = Inbox()
        self._inboxes[inbox] = player
        try:
            yield inbox
        finally:
            self._inboxes.pop(inbox, None)

    def tell(self, message: Json, *, gm_only: bool = False, room_only: bool = False) -> None:
        only = (None,) if gm_only else IN_THE_ROOM if room_only else None
        self.tell_each(lambda player: message if only is None or player in only else None)

    def tell_each(self, message_for: Callable[[Player], Json | None]) -> None:
        messages = {player: message_for(player) for player in set(self._inboxes.values())}
        encoded = {player: json.encode(message) for player, message in messages.items() if message}
        for inbox, player in list(self._inboxes.items()):
            if inbox.held >= BACKLOG:
                self.drop(inbox)
            elif player in encoded:
                inbox.put_nowait(encoded[player])

    def dismiss(self) -> None:
        for inbox in list(self._inboxes):
            self.drop(inbox)

    def drop(self, inbox: Inbox) -> None:
        self._inboxes.pop(inbox, None)
        while not inbox.empty():
            inbox.get_nowait()
        inbox.put_nowait(None)
