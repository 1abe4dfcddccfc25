"""A remote player, over HTTPS, through Caddy on this computer. `.ci/proxy` runs it."""

import socket
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.screen import Screen
from tests.harness import Bridge, clean_environment, launch_browser, until
from tests.listening.scenes import stage_remotely
from tests.listening.servers import RECORDING, Transcriber
from tests.seats.guests import share
from tests.seats.party import NAMED_LOOPBACK, Phone, invitation_at

pytestmark = pytest.mark.proxy

# The second site is the mistake: it leads to the GM's own port, and calls itself localhost.
CADDYFILE = """{{
    admin off
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    servers {{
        protocols h1 h2
    }}
}}
https://spies.test:{port} {{
    tls internal
    reverse_proxy 127.0.0.1:{shared} {{
        header_up Host {host}
    }}
}}
https://mistake.test:{port} {{
    tls internal
    reverse_proxy 127.0.0.1:{own} {{
        header_up Host localhost
    }}
}}
"""
AS_THE_GM = """async ([path, token]) => (await fetch(path, { headers: { Authorization: `Bearer ${token}` } })).status"""


@pytest.fixture(scope="module")
def browser(playwright):
    microphone = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    flags = [*NAMED_LOOPBACK, *microphone, f"--use-file-for-fake-audio-capture={RECORDING}"]
    with launch_browser(playwright, *flags) as chromium:
        yield chromium


@pytest.fixture(params=["{hostport}", "localhost"], ids=["keeping the host", "looking local"])
def tunnelled(request, tmp_path):
    """A bridge, and the public URL of a Caddy in front of its shared listener."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with Bridge(tmp_path / "data") as bridge, (log := tmp_path / "caddy.log").open("w") as written:
        settings = CADDYFILE.format(port=port, shared=share(bridge), own=bridge.port, host=request.param)
        bridge.ask("DELETE", "/api/sharing")
        (tmp_path / "Caddyfile").write_text(settings)
        home = clean_environment(XDG_DATA_HOME=str(tmp_path), XDG_CONFIG_HOME=str(tmp_path))
        with subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=home, stdout=written, stderr=written) as caddy:
            try:
                until(lambda: log.read_text().count("certificate obtained successfully") == 2, why=log.read_text)
                yield bridge, f"https://spies.test:{port}"
            finally:
                caddy.kill()


def test_a_remote_player_joins_talks_and_hears(tunnelled, browser, page):
    bridge, url = tunnelled
    table, errors = stage_remotely(bridge, "fight"), []
    table.do("override", target="a", set={"owner": "Ana"})
    with Transcriber() as transcriber:
        bridge.ask("PATCH", "/api/listening", transcriber.choice)
        gm = Screen(page, table)
        page.get_by_role("button", name="Invite players").click()
        gm.dialog.get_by_label("Public address").fill(url)
        gm.dialog.get_by_role("button", name="Share through it").click()
        link = invitation_at(gm, url)

        ana = Phone(browser, table, errors, ignore_https_errors=True)
        ana.knock(link, "Ana")
        gm.dialog.get_by_role("button", name="Let in").click()
        expect(ana.headline).to_have_text("Your turn")
        talk = ana.page.get_by_role("button", name="Hold to talk")
        talk.hover()
        ana.page.mouse.down()
        expect(ana.page.locator(".ep-heard")).to_contain_text("Listening.")
        ana.page.wait_for_timeout(2800)  # the length of the recording
        ana.page.mouse.up()
        expect(ana.page.locator(".ep-heard")).to_contain_text("Linda: Attack, Tall Guard", timeout=60_000)

    bridge.stop(kill=True)
    expect(ana.page.locator("earpiece-notices")).to_contain_text("out of reach")
    bridge.start()
    expect(ana.page.locator("earpiece-notices")).to_be_empty()
    table.ask("POST", "/read-aloud", {"text": "The lights go out."})
    ana.page.wait_for_function("() => spoken.join().includes('The lights go out')")

    assert ana.page.evaluate(AS_THE_GM, [table.path, bridge.token]) == 401
    assert ana.page.goto(url.replace("spies", "mistake")).status == 403
    assert ana.page.evaluate(AS_THE_GM, [table.path, bridge.token]) == 403
    ana.context.close()
    assert not errors
