"""Requests generated from the OpenAPI description, fitting and not: none may bring a server error."""

from itertools import count
from random import Random

import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from earpiece.rules.games import GAMES
from earpiece.web.routes import ROUTES
from tests.harness import Bridge
from tests.mock_llm import MockLLM
from tests.sitting import new_spy

# These say where the bridge connects to, so their generated bodies are pinned to the mock.
PROVIDERS = {"/api/llm": {}, "/api/speech": {"engine": "endpoint"}, "/api/listening": {"engine": "endpoint"}}
NAMES = {"spy": "vera", "to": "max", "enemy": "guard", "enemies": ["guard"], "target": "vera", "step": "5"}
ids = count()


@pytest.fixture(scope="module")
def mock():
    with MockLLM(reply="Is that all?") as running:
        yield running


@pytest.fixture(scope="module")
def fuzzed(mock, tmp_path_factory):
    with Bridge(tmp_path_factory.mktemp("fuzz") / "data", **mock.environment) as bridge:
        for path, engine in PROVIDERS.items():
            bridge.ask("PATCH", path, {**engine, "url": mock.url})
        yield bridge
    assert "Traceback" not in bridge.log.read_text()


@pytest.fixture(scope="module")
def description(fuzzed):
    described = schemathesis.openapi.from_dict(fuzzed.ask("GET", "/api/openapi.json"))
    described.validate()
    return described


def busy_table(bridge, game):
    table = bridge.table(game, seed=1)
    for spy in ("vera", "max"):
        table.do("add_spy", spy=spy, owner="ana", **new_spy(game))
    table.do("add_enemy", enemy="guard", name="Guard", hp=99)
    return table


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: f"{route.method} {route.path}")
def test_no_request_brings_a_server_error(fuzzed, mock, description, route):
    operation = description[route.path][route.method]
    tables = [busy_table(fuzzed, game) for game in GAMES]
    modes = list(GenerationMode) if route.body else [GenerationMode.POSITIVE]

    @settings(max_examples=300 if route.path.endswith("/commands") else 20 if route.body else 6)
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes]), st.integers())
    def send(case, seed):
        random = Random(seed)
        if "{table}" in route.path and random.random() < 0.9:
            case.path_parameters["table"] = random.choice(tables).id
        if case.query and random.random() < 0.7:
            case.query.pop("as", None)
        if isinstance(case.body, dict) and random.random() < 0.8:  # real names get past the first refusals
            case.body |= {key: value for key, value in {**NAMES, "id": str(next(ids))}.items() if key in case.body}
            case.body.pop("as", None)
        if isinstance(case.body, dict) and route.path in PROVIDERS:
            case.body |= {**PROVIDERS[route.path], "url": mock.url}
        response = case.call(base_url=fuzzed.url, headers={"Authorization": f"Bearer {fuzzed.token}"})
        case.validate_response(response, checks=[not_a_server_error, response_schema_conformance])

    send()
