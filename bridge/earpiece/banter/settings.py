"""What the GM has decided about one table's banter."""

from typing import Literal

from msgspec import Struct, ValidationError, convert, to_builtins

from earpiece.banter.content_filter import ContentFilter
from earpiece.rules.state import Json
from earpiece.tables.table import Table


class Settings(Struct, frozen=True):
    chattiness: Literal["off", "quiet", "normal", "chatty"] = "normal"
    tone: Literal["family", "cheeky", "savage"] = "cheeky"
    off_limits: tuple[str, ...] = ()
    approve: bool = False
    audio: Literal["everyone", "gm", "nobody"] = "everyone"
    radio: bool = True

    @property
    def content_filter(self) -> ContentFilter:
        return ContentFilter(self.tone, self.off_limits)


def settings_of(table: Table) -> Settings:
    try:
        return convert(table.store.table_settings(table.label.key).get("banter", {}), Settings)
    except ValidationError:  # they may have come in an imported file
        return Settings()


def change_settings(table: Table, changes: Json) -> Settings:
    settings = convert(to_builtins(settings_of(table)) | changes, Settings)
    with table.store.saving():
        table.store.set_table_setting(table.label.key, "banter", settings)
    return settings
