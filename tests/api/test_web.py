"""`meeplesim play --web`: whole games by clicks and by keys, and what its server refuses."""

import http.client
import json
import random
import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

import meeplesim as ms
from meeplesim._sim.show import position_svg
from meeplesim._tools.web.server import hosts_for
from tests.support.browser import opened
from tests.support.fixtures import write_sample_edit
from tests.support.processes import OWN_TERMINAL, press_ctrl_c

CONTROLS = "#steps button:not(:text-is('Back')), .target"


@contextmanager
def served(folder, *arguments):
    """Give the printed address. Ctrl-C must end the command, without a word on stderr."""
    command = [sys.executable, "-m", "meeplesim", "play", "--web", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=folder, text=True, **pipes, **OWN_TERMINAL) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            press_ctrl_c(process)
            _, errors = process.communicate(timeout=20)
    assert (process.returncode, errors) == (0, "")


def settle(page):
    page.wait_for_selector("body[aria-busy=false]")


def check_replies(responses, state, seat):
    """The last picture is that of a world which differs from the game in all that is hidden."""
    replies = {method: response.json()["result"] for method, response in responses.items()}
    world = state.sample_world(seat, seed=len(state.history))
    pictures = [position_svg(world, seat, narrow=it, columns=not it) for it in (False, True)]
    expected = {
        "status": [{"id": 1, "current_player": seat, "over": False, "steps": len(state.history)}],
        "picture": pictures,
        "turns": [state.turns(seat)],
    }
    for method, allowed in expected.items():
        assert replies[method] in allowed
    without_words = [{key: it[key] for key in it if key != "words"} for it in replies["steps"]]
    assert without_words == world.legal_steps()
    assert replies.keys() <= {*expected, "steps", "apply"}


@pytest.mark.parametrize(
    ("game_id", "width"),
    [pytest.param("cave-vs-cave", 360, marks=pytest.mark.slow), ("carpe-diem", 1250)],
)
def test_a_game_is_played_to_its_end_by_clicks(game_id, width, tmp_path):
    arguments = [write_sample_edit(game_id, tmp_path), "--seed", 1, "--agents", "greedy,you"]
    rng = random.Random(1)
    responses = {}

    def note_response(response):
        # Reading the body here would wait for the browser, and let the test run on meanwhile.
        if response.url.endswith("/rpc"):
            responses[response.request.post_data_json["method"]] = response

    with served(tmp_path, *arguments) as address, opened(address, width) as page:
        settle(page)
        page.on("response", note_response)
        while page.locator(CONTROLS).count():
            # Every legal step can be reached, and none twice.
            offered = page.eval_on_selector_all(CONTROLS, "all => all.flatMap(it => it.choices)")
            assert len(offered) == page.evaluate("steps.length")
            rng.choice(page.locator(CONTROLS).all()).click()
            if page.locator(".chosen").count():
                page.locator("#steps button").first.click()
            settle(page)
            saved = ms.replay(tmp_path / "game.json")
            if not saved.is_terminal:
                check_replies(responses, saved, seat=1)
        assert saved.is_terminal
        scores = ", ".join(map(str, saved.scores()))
        assert page.text_content("#prompt") == f"You lose. Final scores by seat: {scores}."


@pytest.mark.parametrize("game_id", ms.games())
@pytest.mark.slow
def test_every_action_works_from_the_keyboard(game_id, tmp_path):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
            settle(page)

    def history():
        return ms.replay(tmp_path / "mine.json").history

    with (
        served(tmp_path, game_id, "--out", "mine.json", "--seed", 1) as address,
        opened(address, 1250) as page,
    ):
        settle(page)
        page.evaluate("void (window.confirm = () => true)")
        press("u")
        assert "no choice to undo" in page.text_content("#message")
        while not page.locator(".target:focus").count():
            press("Tab")
        press("Enter")
        after_one_step = history()
        for _ in range(6):
            press("h", "Enter")
        assert len(history()) > len(after_one_step) + 5
        press(*"uuuuuu")
        assert history() == after_one_step

    with served(tmp_path, "--resume", "mine.json") as address, opened(address, 360) as page:
        settle(page)
        press("u")
        assert history() == []


class Client:
    def __init__(self, address):
        self.parts = urlsplit(address)
        self.token = self.parts.query.removeprefix("token=")

    def send(self, verb, path, body=None, **headers):
        connection = http.client.HTTPConnection(self.parts.hostname, self.parts.port, timeout=20)
        connection.request(verb, path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()

    def post(self, message, **headers):
        body = message if isinstance(message, str) else json.dumps(message)
        return self.send(
            "POST", "/rpc", body, **{"Authorization": f"Bearer {self.token}", **headers}
        )

    def call(self, method, **params):
        return json.loads(self.post(request(method, **params))[1])


def request(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": {"id": 1, **params}}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with served(tmp_path_factory.mktemp("web"), "carpe-diem", "--seed", 1) as address:
        yield Client(address)


def test_only_our_own_page_on_this_machine_is_answered(client):
    assert client.parts.hostname == "127.0.0.1"
    status = request("status")
    assert client.post(status, Origin=f"http://{client.parts.netloc}")[0] == 200
    assert client.send("GET", f"/?token={client.token}")[0] == 200
    refused = [
        client.send("GET", "/"),
        client.send("GET", "/?token=%C3%A9"),
        client.send("POST", "/rpc", json.dumps(status)),
        client.post(status, Authorization="Bearer wrong"),
        client.post(status, Origin="http://elsewhere.example"),
        client.post(status, Origin="null"),
        client.post(status, Host=f"elsewhere.example:{client.parts.port}"),
        client.send("GET", f"/?token={client.token}", Host="elsewhere.example"),
    ]
    assert {code for code, _ in refused} == {403}
    assert not any(client.token in body for _, body in refused)


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("save", {}),
        ("new", {"game": "carpe-diem"}),
        ("sample_world", {"seat": 0}),
        ("view", {"seat": 1}),
        ("picture", {"seat": 1}),
        ("turns", {"seat": 1}),
        ("turns", {}),
        ("turns", {"seat": False}),
        ("hint", {"seat": 0, "agent": "search:1e7"}),
        ("apply", {"seat": 0, "step": "store"}),
        ("status", {"id": 2}),
        ("undo", {"steps": 5}),
    ],
)
def test_a_player_can_ask_for_nothing_beyond_their_own_seat(client, method, params):
    assert client.call(method, **params).keys() == {"jsonrpc", "id", "error"}
    assert client.call("turns", seat=0)["result"] == []


def test_a_malformed_request_changes_nothing(client):
    assert client.post("{")[0] == client.post(" " * 5000)[0] == 400
    assert "error" in json.loads(client.post([request("save")])[1])
    assert client.call("status")["result"]["current_player"] == 0


def test_a_taken_port_is_a_short_message(client):
    with pytest.raises(ms.InputError, match="cannot listen on port"):
        ms.play(ms.load("carpe-diem").new_state(1), web=True, port=client.parts.port)


def test_a_page_that_shows_an_earlier_position_plays_no_step(client):
    [step, *_] = client.call("steps", seat=0)["result"]
    refusal = client.call("apply", seat=0, step=step["name"], steps=3)["error"]
    assert "has had 0 steps" in refusal["message"]


def test_a_port_works_again_at_once(tmp_path):
    with served(tmp_path, "cave-vs-cave") as address:
        assert Client(address).call("status")["result"]["steps"] == 0
    with served(tmp_path, "cave-vs-cave", "--port", urlsplit(address).port) as again:
        assert Client(again).call("status")["result"]["steps"] == 0


def test_a_browser_leaves_out_port_80():
    assert {"127.0.0.1", "localhost"} < set(hosts_for(80))
    assert hosts_for(81) == ["127.0.0.1:81", "localhost:81"]


def test_the_page_asks_before_it_takes_back_a_dig(tmp_path):
    with served(tmp_path, "cave-vs-cave", "--seed", 1) as address:
        for step in ("take excavation", "do excavation dig", "dig a2"):
            Client(address).call("apply", seat=0, step=step)
        with opened(address, 1250) as page:
            for answer, steps in (("false", 3), ("true", 2)):
                settle(page)
                page.evaluate(f"void (window.confirm = () => {answer})")
                page.click("#undo")
                settle(page)
                assert len(ms.replay(tmp_path / "game.json").history) == steps
