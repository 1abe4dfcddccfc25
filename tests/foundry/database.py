"""The documents of a stand-in for Foundry, and who may write them."""

from copy import deepcopy

OWNER = 3
ASSISTANT = 3
EMBEDDED = {"Token": "tokens", "ActiveEffect": "effects"}


class Denied(Exception):
    pass


class Database:
    def __init__(self):
        self.documents = {}  # by uuid; embedded ones are inside their parents
        self.writes = []  # (action, kind, how many) for each request

    def all(self, kind):
        if kind == "Token":
            return [token for scene in self.all("Scene") for token in scene["tokens"]]
        return [document["data"] for document in list(self.documents.values()) if document["kind"] == kind]

    def write(self, user, operation):
        """A batch is refused whole."""
        action, kind, changes = operation["action"], operation["kind"], deepcopy(operation["changes"])
        parent = operation["parent"].split(".") if operation["parent"] else []
        holder = self._holder(parent)
        of_token = "Token" in parent  # its actor, or that actor's effects, which may be inherited
        siblings = {one["_id"]: one for one in (holder.get(EMBEDDED.get(kind), ()) if parent else self.all(kind))}
        for change in changes:
            present = siblings.get(change["_id"])
            if not of_token and (present is None) != (action == "create"):
                raise Denied(f"Cannot {action} {kind} {change['_id']}: it {'exists' if present else 'does not exist'}")
            if user["role"] < ASSISTANT and not self._permits(user, action, kind, parent, present, change):
                raise Denied(f"{user['name']} lacks permission to {action} {kind} {change['_id']}")
        self.writes.append((action, kind, len(changes)))
        for change in changes:
            key, uuid = change["_id"], f"{kind}.{change['_id']}"
            if action == "update":
                target = holder if of_token and kind == "Actor" else siblings[key]
                del change["_id"]
                (merge if operation["options"].get("recursive", True) else dict.update)(target, change)
            elif not parent and action == "create":
                self.documents[uuid] = {"kind": kind, "data": change}
            elif not parent:
                del self.documents[uuid]
            elif action == "create":
                holder[EMBEDDED[kind]].append(change)
            elif key in siblings:
                holder[EMBEDDED[kind]].remove(siblings[key])
            else:
                holder["effects"].append({"_id": key, "_tombstone": True})
            if kind == "Scene" and change.get("active"):
                for scene in self.all("Scene"):
                    scene["active"] = scene["_id"] == key

    def _holder(self, path):
        """What a write under that parent changes: a scene, an actor, or an unlinked token's delta."""
        return path and (self._token(path)["delta"] if "Token" in path else self._top(*path[:2]))

    def _top(self, kind, key):
        if f"{kind}.{key}" not in self.documents:
            raise Denied(f"{kind} {key} does not exist")
        return self.documents[f"{kind}.{key}"]["data"]

    def _token(self, path):
        for token in self._top("Scene", path[1])["tokens"]:
            if token["_id"] == path[3]:
                return token
        raise Denied(f"Token {path[3]} does not exist")

    def _permits(self, user, action, kind, parent, present, change):
        """What the Player role may do by default (foundry-vtt-types for 14: common/constants, common/documents)."""
        if kind == "ChatMessage":
            return (present or change)["author"] == user["_id"]
        if kind != "ActiveEffect" and (action != "update" or kind not in ("Actor", "Token")):
            return False
        token = self._token(parent) if "Token" in parent else present if kind == "Token" else None
        ownership = self._top("Actor", token["actorId"] if token else parent[1] if parent else change["_id"])[
            "ownership"
        ]
        return ownership.get(user["_id"], ownership["default"]) == OWNER and "ownership" not in change


def merge(target, changes):
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(target.get(key), dict):
            merge(target[key], value)
        else:
            target[key] = value
