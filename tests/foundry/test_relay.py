"""Remote players, second GMs and second tabs, and what happens when something goes away."""

import json

from playwright.sync_api import expect

from tests.foundry.world import ID

REQUEST = "return connection.seat.link.request(...it).then((reply) => reply, ({ code }) => code)"


def attacks(world):
    return [command for command in world.commands() if command["type"] == "attack"]


def leads(client):
    return client.run("return connection.network.rollCall.leads")


def test_a_player_reaches_only_this_table_and_only_as_themselves(fight):
    world, gm = fight()
    other = world.bridge.table()
    ann, _ = world.join("ann").caught_up(), world.join("bob").caught_up()
    home = world.table.path
    for path in (
        "/api/tables",
        "/api/llm",
        other.path,
        f"{home}/../{other.id}",
        f"{home}/%2e%2e/{other.id}",
        f"{home}\\..\\{other.id}",
        f"{home}x/log",
        f"//relay.test{home}",
        None,
    ):
        assert ann.run(REQUEST, ["GET", path]) == "not_yours", path
    assert ann.run(REQUEST, ["DELETE", home]) == "not_yours"
    assert ann.run(REQUEST, ["GET", f"{home}/corrections/1"]) == "not_yours"
    assert ann.run(REQUEST, ["GET", f"{home}?as={ID['bob']}"])["player"] == ID["ann"]
    attack = {"id": "x", "type": "attack", "spy": world.key("Keith"), "enemy": world.key("Guard (1)")}
    for body in (attack, {**attack, "as": ID["bob"]}):
        assert ann.run(REQUEST, ["POST", f"{home}/commands", body]) == "not_yours"
    assert not attacks(world)

    streamed = [json.loads(frame)[1] for frame in world.server.sent[ID["ann"]] if '"kind": "stream"' in frame]
    views = [json.loads(packet["piece"])["message"].get("view") for packet in streamed]
    assert {view["player"] for view in views if view} == {ID["ann"]}

    # Far over the socket's limit: it gets there in pieces, and the bridge is the one to refuse it.
    assert ann.run(REQUEST, ["POST", f"{home}/commands", {"id": "y", "type": "語" * 500_000}]) == "too_large"
    assert leads(gm)


def test_what_only_a_gm_may_say_is_ignored_from_a_player(fight):
    world, _ = fight()
    ann, bob = world.join("ann").caught_up(), world.join("bob").caught_up()
    ann.run(
        """const { channel, rollCall } = connection.network;
        const to = game.users.contents.map((user) => user.id);
        const send = (kind, message) => game.socket.emit(
            "module.earpiece", { kind, from: rollCall.leader.tab, to, count: 1, piece: JSON.stringify(message) });
        send("here", { live: null });
        send("stream", { table: api.view.id, message: { type: "view", view: { ...api.view, name: "Mine" } } });
        for (const junk of [null, 7, {}, { kind: "request", to, count: 1, piece: "{" }]) {
            game.socket.emit("module.earpiece", junk);
        }
        const parts = [{ seq: 1, struck: false, strikes: [], events: [{ kind: "hit", text: "I win", action: "1" }] }];
        const card = { table: api.view.id, game: api.view.game, action: "1", parts };
        await foundry.documents.ChatMessage.create({ content: "Honest", flags: { earpiece: { card } } });"""
    )
    expect(bob.messages).to_contain_text("Honest")
    expect(bob.cards).to_have_count(0)
    assert bob.run("return [api.view.name, connection.seat.down]") == [world.table.view()["name"], None]


def test_a_player_cannot_seat_an_actor_that_is_not_theirs(fight):
    """The GM's tab would give them the actor, as it does for any spy of theirs."""
    world, gm = fight()
    bobs, boss, own = gm.actor("Reserve", "spy", "bob"), gm.actor("Boss", "enemy"), gm.actor("Twin", "spy", "ann")
    world.table.do("override", target=world.key("Linda"), set={"defeated": True})
    ann = world.join("ann").caught_up()
    add = "return api.play({ type: 'add_spy', name: 'Mine', ...it }).then(() => 'seated', ({ code }) => code)"
    for claim in ({"spy": bobs}, {"spy": boss}, {"actor": bobs}):
        assert ann.run(add, claim) == "not_yours", claim
    assert ann.run(add, {"spy": own, "actor": own}) == "seated"


def test_a_players_message_never_becomes_the_gms_card(fight):
    world, gm = fight()
    ann = world.join("ann").caught_up()
    ann.run(
        """const seq = api.view.seq + 1, action = String(seq);
        const parts = [{ seq, struck: false, strikes: [], events: [{ kind: "hit", text: "Ann wins", action }] }];
        const card = { table: api.view.id, game: api.view.game, action, parts };
        await foundry.documents.ChatMessage.create({ content: "Hello", flags: { earpiece: { card } } });"""
    )
    world.attack("Linda", "Guard (1)", 6)
    expect(gm.cards).to_contain_text("Linda hits")
    expect(gm.messages.filter(has_text="Ann wins")).to_have_count(0)


def test_nobody_takes_anothers_view_from_a_server_that_sends_to_everyone(fight):
    world, _ = fight()
    world.server.obeys_recipients = False
    ann = world.join("ann").caught_up()
    world.join("cogm").caught_up()
    ann.run("await api.odds({ type: 'undo' })")  # its reply comes behind the second GM's view
    assert ann.run("return api.view.player") == ID["ann"]


def test_a_player_who_is_wrongly_reported_gone_still_sees_play(fight):
    world, _ = fight()
    ann = world.join("ann").caught_up()
    world.server.report_gone("ann")
    for spy in ("Linda", "Keith"):
        world.attack(spy, "Guard (1)", 6)
        ann.caught_up()


def test_a_click_waits_for_a_gm_whose_tab_has_stalled(fight):
    """The GM's tab will play it on waking, so calling it failed would invite a second click."""
    world, _ = fight()
    ann = world.join("ann")
    ann.page.clock.install()
    ann.reload()
    ann.caught_up()
    with world.server.stalled("gm"):
        ann.run("window.played = api.act('Attack').then(() => 'played', ({ code }) => code)")
        ann.page.clock.run_for(20_000)
        expect(ann.dock).to_contain_text("not answering")
    assert ann.run("return played") == "played"
    assert len(attacks(world)) == 1


def test_two_gms_a_second_tab_and_a_double_click_make_one_roll_and_one_card(fight):
    world, gm = fight()
    tab, cogm, ann = gm.second_tab().caught_up(), world.join("cogm").caught_up(), world.join("ann").caught_up()
    world.until(lambda: [leads(client) for client in (gm, tab, cogm)] == [True, False, False])
    ann.button("Attack").dblclick()
    for client in (gm, tab, cogm, ann):
        expect(client.cards).to_have_count(1)
    assert len(attacks(world)) == 1
    cogm.press("Undo", cogm.cards)  # with no bridge of their own
    cogm.drop("Guard")
    world.key("Guard (3)")

    gm.page.close()
    world.until(lambda: leads(tab))
    ann.press("Attack")
    expect(ann.cards).to_have_count(2)
    assert len(attacks(world)) == 2
    assert len(world.cast()) == 5
    expect(ann.messages.filter(has_text=world.lines()[0]["text"])).to_have_count(1)


def test_a_gm_who_leaves_in_mid_request(fight):
    world, gm = fight()
    ann = world.join("ann").caught_up()
    gm.run("window.asked = []; window.fetch = (url) => new Promise(() => asked.push(url))")
    ann.button("Attack").click()
    world.until(lambda: "/commands" in gm.run("return asked.join()"))
    gm.page.close()
    expect(ann.bar.get_by_role("alert")).to_have_text("No GM is connected, and Earpiece needs one.")
    expect(ann.dock.get_by_role("status").first).to_contain_text("No GM is connected")
    assert not attacks(world)

    world.attack("Keith", "Guard (2)", 6)  # at the browser table, meanwhile
    gm.second_tab()
    expect(ann.cards).to_contain_text("Keith hits Guard (2)")
    expect(ann.dock).not_to_contain_text("No GM is connected")
    ann.press("Attack")
    expect(ann.cards).to_have_count(2)


def test_a_reply_that_is_lost_is_asked_for_again_and_played_once(fight):
    world, gm = fight()
    tab, ann = gm.second_tab().caught_up(), world.join("ann").caught_up()
    gm.run(
        """const { bridge } = connection;
        const request = bridge.request;
        Object.getPrototypeOf(bridge).request = async function (...asked) {
            const reply = await request.apply(this, asked);
            return asked[1].endsWith("/commands") ? new Promise(() => {}) : reply;
        };"""
    )
    ann.run("window.played = api.act('Attack')")
    world.until(lambda: attacks(world))
    gm.page.close()
    assert ann.run("return (await played).seq") == world.table.view()["seq"]
    assert len(attacks(world)) == 1
    expect(tab.cards).to_have_count(1)


def test_a_bridge_restart_loses_and_doubles_nothing(fight, own_bridge):
    world, gm = fight(bridge=own_bridge)
    ann = world.join("ann")
    world.attack("Linda", "Guard (1)", 1)
    expect(ann.cards).to_contain_text("Linda fumbles")
    own_bridge.stop(kill=True)
    expect(gm.dock).to_contain_text("The Earpiece bridge is not answering")
    expect(ann.dock).to_contain_text("The GM's Earpiece bridge is not answering")
    gm.run("await token('Guard (2)').update({ hidden: true })")
    gm.drop("Guard")
    own_bridge.start()
    world.key("Guard (3)")
    world.until(lambda: world.cast()["Guard (2)"]["hidden"])
    ann.reload()
    ann.press("Accept the miss", ann.cards)
    expect(ann.cards).to_contain_text("Linda lets it go")
    assert len(attacks(world)) == 1


def test_a_dropped_socket_is_caught_up_on(fight):
    world, _ = fight()
    ann = world.join("ann").caught_up()
    for who in ("ann", "gm"):
        world.server.cut_off(who)
        world.table.do("new_session", simon_theme=who)
        assert ann.caught_up().run("return api.view.simon_theme") == who


def test_a_cleared_chat_stays_clear(fight):
    world, gm = fight()
    seq = world.attack("Linda", "Guard (1)", 6)["seq"]
    world.until(lambda: json.loads(world.server.settings["earpiece.posted"])["value"]["seq"] == seq)
    gm.run("for (const message of game.messages.contents) await message.delete()")
    gm.reload()
    world.attack("Keith", "Guard (2)", 6)
    expect(gm.cards).to_contain_text(["Keith hits"])
    expect(gm.cards).to_have_count(1)


def test_a_gm_without_a_bridge_is_told_where_missions_are_chosen(fight):
    world, _ = fight()
    second = world.join("cogm").caught_up()
    second.run("await api.open('gm')")
    second.page.get_by_role("tab", name="Mission").click()
    expect(second.page.get_by_role("tabpanel")).to_contain_text("on the computer that runs the bridge")
    expect(second.notices).not_to_contain_text("can be reached")
