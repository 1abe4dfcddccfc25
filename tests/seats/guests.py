"""Calling a bridge as one of its guests, on either listener."""

import http.client
import json
from contextlib import closing


def call(port, token, method, path, body=None, **headers):
    """The status and the reply, as JSON if it is."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        sent = {"Authorization": f"Bearer {token}"} | {name.replace("_", "-"): v for name, v in headers.items()}
        connection.request(method, path, None if body is None else json.dumps(body), sent)
        reply = connection.getresponse()
        text = reply.read().decode()
    return reply.status, json.loads(text) if "json" in reply.getheader("Content-Type", "") else text


def share(bridge, **more):
    """Start the shared listener, on loopback, and give its port."""
    return bridge.ask("PUT", "/api/sharing", {"address": "127.0.0.1", "port": 0, **more})["port"]


def seat(table, player):
    return table.ask("POST", "/seats", {"player": player})["token"]


def knock(table, name):
    invitation = table.ask("PUT", "/invitation")["token"]
    return call(table.bridge.port, invitation, "POST", f"{table.path}/knocks", {"name": name})
