"""Playing at a table in this process: by hand, or at random from the offered actions."""

import uuid

from msgspec import json, structs

from earpiece.rules.actions import fill


def do(table, type, by=None, **fields):
    """The entry, with its events as a client gets them."""
    entry = table.run(uuid.uuid4().hex, {"type": type, **fields}, by)
    return structs.replace(entry, events=as_sent(entry.events))


def seen(table, by=None):
    """A view as a client gets it, but for its actions."""
    return {**as_sent(table.view(by)), "actions": table.view(by).actions}


def as_sent(value):
    return json.decode(json.encode(value))


def random_command(random, action):
    """The action's command, with every required input and some optional ones filled in as its form allows."""
    inputs = [blank for blank in action.inputs if blank.required or random.random() < 0.4]
    return fill(action.command, {blank.name: _random_value(random, blank) for blank in inputs})


def _random_value(random, blank):
    match blank.kind:
        case "text":
            return f"Word {random.getrandbits(48)}"
        case "words":
            return [f"word {random.getrandbits(8)}"]
        case "flag":
            return random.random() < 0.3
        case "number":
            return random.randint(blank.min or 0, min(blank.max, (blank.min or 0) + 3))
        case "faces":
            return [random.randint(blank.min, blank.max)]
        case "choices" | "spies" | "enemies":
            most = min(blank.max or len(blank.options), len(blank.options))
            return random.sample(list(blank.options), random.randint(min(blank.min or 0, most), most))
    return random.choice(blank.options)


def new_spy(game):
    """The fields of a legal new spy."""
    talents = {"leverage": 2, "finesse": 4, "composure": 3, "subterfuge": 3}
    gear = [{"name": "pistol", "kind": "ranged", "die": 6, "proficient": True}]
    return {
        "name": "Vera",
        **({"career": "experienced", "talents": talents, "gear": gear} if game == "spy-or-die" else {}),
    }
