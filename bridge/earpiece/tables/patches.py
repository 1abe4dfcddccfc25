"""What a command changed. The log stores these, so a later rule fix never rewrites a played game.

A patch is `[value]`, which replaces, or an object of patches, which changes only those keys.
"""

from typing import Any

from msgspec import Raw, json

# For going through a whole log: what replaces a field of the state is left as JSON, since most are soon replaced again.
Skimmed = list[Any] | dict[str, list[Raw] | dict[str, Any]]


def diff(before: Any, after: Any) -> Any:
    # Order is part of the state (it is turn order), so anything but appending replaces the whole object.
    if not (isinstance(before, dict) and isinstance(after, dict)) or list(before) != list(after)[: len(before)]:
        return [after]
    return {
        key: diff(before[key], value) if key in before else [value]
        for key, value in after.items()
        if key not in before or before[key] != value or (type(value) is dict and list(value) != list(before[key]))
    }


def patched(before: Any, patch: Any) -> Any:
    if isinstance(patch, list):
        return patch[0]
    after = {**(json.decode(before) if type(before) is Raw else before)}
    for key, change in patch.items():
        after[key] = change[0] if type(change) is list else patched(after.get(key), change)
    return after
