"""Cold models, and providers' limits."""

import asyncio

import pytest
from aiohttp import web

from earpiece.llm import Fault, Model, limits
from earpiece.llm.checkup import checkup
from tests.llm.asking import HELLO, ask, fault_of
from tests.mock_llm import failure


def geminis_refusal(period, delay):
    violation = {"quotaId": f"GenerateRequestsPer{period}PerProjectPerModel-FreeTier", "quotaValue": "10"}
    error = {
        "code": 429,
        "message": "You exceeded your current quota, please check your plan and billing details.",
        "details": [{"violations": [violation]}, {"retryDelay": f"{delay}s"}],
    }
    return web.json_response([{"error": error}], status=429)


def ahead(model):
    return model.ask(HELLO, {"max_tokens": 20}, 30, urgent=False)


async def test_the_request_that_began_a_load_outlives_its_deadline(model, mock, clock):
    await model.chat.connection.client()
    mock.loaded.clear()
    assert (await fault_of(model, seconds=0.3)).kind == "warming"
    clock.seconds += 12
    assert (model.fault.kind, model.may_ask_ahead) == ("warming", False)
    assert (await fault_of(model, seconds=2)).kind == "warming"
    mock.loaded.set()
    await model.turn()
    assert (model.fault, mock.abandoned, len(mock.requests)) == (None, 0, 1)
    assert await ask(model) == "Hello."


async def test_the_test_waits_for_a_server_that_turns_requests_away_while_it_loads(model, mock):
    mock.reply = lambda body: "Hello." if len(mock.requests) > 1 else failure(503, "Loading model")(body)
    assert (await checkup(model))["ok"]


async def test_geminis_minute_is_waited_out_and_its_day_is_named(model, mock, clock):
    mock.reply = lambda _: geminis_refusal("Minute", 17)
    assert ((await fault_of(model)).kind, model.per_minute) == ("rate", 10)
    clock.seconds += 16
    assert model.obstacle
    clock.seconds += 2
    mock.reply = lambda _: geminis_refusal("Day", 20000)
    assert "Today's allowance" in str(await fault_of(model))


async def test_on_ten_requests_a_minute_writing_ahead_leaves_room_for_those_who_wait(model, mock, clock):
    accepted, refused = [], []

    def limited(_):
        if sum(at > clock.seconds - 60 for at in accepted) >= 10:
            refused.append(clock.seconds)
            return geminis_refusal("Minute", 60)
        accepted.append(clock.seconds)
        return "Hello."

    mock.reply = limited
    for _ in range(10):
        await ahead(model)
    with pytest.raises(Fault):
        await ahead(model)
    clock.seconds += 62
    written_ahead = 0
    for second in range(300):
        if second % 20 == 0:
            assert await ask(model) == "Hello."
        while model.may_ask_ahead:
            await ahead(model)
            written_ahead += 1
        clock.seconds += 1
    assert (len(refused), written_ahead >= 15) == (1, True)


async def test_headers_hold_writing_ahead_back_before_any_refusal(model, mock, clock):
    parts = {"limit": "6000", "remaining": "1000", "reset": "50s"}
    mock.headers = {f"x-ratelimit-{part}-tokens": value for part, value in parts.items()}
    await ask(model)
    mock.headers = {}
    later = asyncio.create_task(ahead(model))
    assert await ask(model) == "Hello."
    assert (later.done(), len(mock.requests)) == (False, 2)
    clock.seconds += 30
    assert (await later).text == "Hello."


async def test_a_limit_that_is_only_guessed_holds_up_nobody_and_lapses(model, mock, clock):
    mock.reply = failure(429, "Busy")
    await fault_of(model)
    mock.reply = "Hello."
    clock.seconds += 3
    assert [await ask(model) for _ in range(8)] == ["Hello."] * 8
    assert not model.may_ask_ahead
    clock.seconds += 600
    assert (model.may_ask_ahead, model.per_minute) == (True, None)


@pytest.mark.parametrize(("text", "seconds"), [("20", 20), ("2m59.5s", 179.5), ("250ms", 0.25), ("soon", 0), ("-1", 0)])
def test_durations(text, seconds):
    assert limits.seconds(text) == seconds


async def test_the_evening_outlasts_a_restart_but_not_a_night(model, store, clock):
    await ask(model)
    assert Model(store).tokens.shown()["evening"]["requests"] == 1
    clock.seconds += 7 * 3600
    counts = Model(store).tokens.shown()
    assert (counts["evening"]["requests"], counts["requests"]) == (0, 1)


def test_counts_that_were_saved_without_an_evening_are_kept(store):
    with store.saving():
        store.set_setting("tokens", {"read": 7, "written": 3, "cap": 10})
    assert Model(store).tokens.spent
