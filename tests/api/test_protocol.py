"""The server, and bots in the arena."""

import io
import json
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import jsonschema
import pytest

import meeplesim as ms
from meeplesim._protocol.methods import Games
from meeplesim._protocol.server import reply_to
from tests.support.helpers import command
from tests.support.onlooker import entries

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "docs/protocol.json").read_text())
RESULTS = {method["name"]: method["result"]["schema"] for method in SCHEMA["methods"]}
CAVE = ms.load("cave-vs-cave")


class Client:
    def __init__(self):
        self.games, self.called = Games(), set()

    def reply(self, method, **params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return json.loads(reply_to(self.games, json.loads(json.dumps(request))))

    def __call__(self, method, **params):
        reply = self.reply(method, **params)
        assert "result" in reply, reply
        if method not in self.called or method != "status":
            jsonschema.Draft202012Validator(RESULTS[method]).validate(reply["result"])
        self.called.add(method)
        return reply["result"]


def served(data):
    sink = io.BytesIO()
    ms.serve(io.BytesIO(data), sink)
    return [json.loads(line) for line in sink.getvalue().splitlines()]


def test_the_published_schema_and_page_are_the_servers():
    assert json.loads(command("serve", "--schema").stdout) == SCHEMA
    page = (ROOT / "docs/protocol.md").read_text()
    for method in SCHEMA["methods"]:
        row = re.search(rf"^\| `{method['name']}` \|(.*?)\|", page, re.MULTILINE)[1]
        assert set(re.findall(r"`(\w+)`", row)) == {each["name"] for each in method["params"]}
    sent, replies = (re.findall(f"^{sign} (.*)", page, re.MULTILINE) for sign in "><")
    assert command("serve", input="\n".join(sent)).stdout.splitlines() == replies


@pytest.mark.parametrize("name", ms.games())
def test_every_method_answers_as_python_does(name):
    call, game = Client(), ms.load(name, changes={"rules.start_points.2p": [1, 2]})
    assert 2 in call("hello")["games"][name]
    assert call("rpc.discover") == SCHEMA
    state, id = game.new_state(1), call("new", game=name, seed=1, pack=game.pack.export())["id"]
    asks = {"id": id, "seat": 0}
    assert call("rules", id=id)["actions"][7] == game.action_name(7)
    assert call("observation", **asks) == state.observation(0).tolist()
    assert call("picture", format="svg", **asks) == state.svg(0)
    assert call("analyse", games=2, seed=1, **asks) == state.analyse(2, seed=1)
    assert call("hint", seed=1, **asks) == state.hint(seed=1)
    assert call("steps", id=id, seat=1) == []
    assert call("view", id=call("sample_world", **asks)["id"], seat=0) == state.view(0)
    while not state.is_terminal:
        asks["seat"] = state.current_player
        assert call("steps", **asks) == state.legal_steps()
        step = call("choose", seed=2, **asks)
        status = call("apply", step=step["name"], **asks)
        state.apply(ms.agent("greedy").choose(state, 2))
    assert status["scores"] == state.scores()
    copy = call("load", saved=call("save", id=id))["id"]
    assert call("close", id=id) is None
    assert not call("undo", id=copy)["over"]

    id = call("follow", game=name, seat=1, changes={"rules.start_points.2p": [1, 2]})["id"]
    for kind, *values in entries(
        state, 1, lambda: call("status", id=id).get("question", {}).get("what")
    ):
        if kind == "tell":
            call("tell", id=id, names=values[0])
        elif kind == "apply":
            call("apply", id=id, seat=values[0], step=values[1])
    assert "only the sight of seat 1" in call.reply("view", id=id, seat=0)["error"]["message"]
    call("correct", id=id, index=0, entry=call("log", id=id)[0])
    assert call("load", saved=call("save", id=id))["scores"] == state.scores()
    assert call.called == set(RESULTS)


def request(method, **params):
    return json.dumps({"jsonrpc": "2.0", "id": 5, "method": method, "params": params}).encode()


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        (b"{", -32700, "not valid JSON"),
        (b"\xff\xfe", -32700, "not valid JSON"),
        (b"[" * 100_000, -32700, "not valid JSON"),
        (b'{"id": NaN}', -32700, "no JSON number"),
        (b" " * (17 << 20), -32600, "at most 16 MiB"),
        (b"[]", -32600, "a batch has"),
        (b"7", -32600, "is an object"),
        (b'{"id": 1, "method": "hello"}', -32600, "jsonrpc"),
        (request("add"), -32601, "unknown method"),
        (request("view", id=1), -32602, "missing: seat"),
        (request("view", id=1, seat=True), -32602, "seat must be integer"),
        (request("view", id=1, seat=-1), -32602, "seat must be"),
        (request("view", id=9, seat=0), -32602, "no open game 9"),
        (request("new", game="\ud800"), -32602, "surrogate"),
        (request("new", game="cave-vs-cave", pack="["), 2, "stored pack"),
        (request("apply", id=1, seat=0, step=10**30), 1, "there is no action"),
        (request("choose", id=1, seat=0, agent="bot:true"), -32602, "unknown agent"),
        (request("new", game="carpe-diem", seed=2**53 + 1), -32602, "seed must be"),
        (request("choose", id=1, seat=0, agent="greedy:weights=a"), -32602, "--allow-files"),
        (request("new", game="cave-vs-cave", seed=1, position={}), -32602, "dealt already"),
        (request("load", saved={"kind": 3}), -32602, "not a meeplesim record"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_message_gets_an_error_and_the_games_go_on(line, code, message):
    lines = [request("new", game="cave-vs-cave", seed=1), line, request("view", id=1, seat=0)]
    _, failure, view = served(b"\r\n".join(lines))
    assert failure["error"]["code"] == code
    assert message in failure["error"]["message"]
    assert view["result"] == CAVE.new_state(1).view(0)


def test_batches_and_notifications():
    notice = b'{"jsonrpc":"2.0","method":"new","params":{"game":"carpe-diem"}}'
    (replies,) = served(notice + b"\n\n[" + notice + b"," + request("status", id=2) + b"]")
    assert [reply["result"]["id"] for reply in replies] == [2]


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_a_client_in_another_language_plays_whole_games():
    client = ["node", ROOT / "examples/client.mjs", sys.executable, "-m", "meeplesim", "serve"]
    done = subprocess.run(client, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert len(done.stdout.splitlines()) == 5


def test_the_example_bot_beats_random():
    agents = f"bot:{sys.executable} {ROOT / 'examples/bot.py'},random"
    done = command("arena", "carpe-diem", "--agents", agents, "--games", 4, "--seed", 1, "--json")
    report = json.loads(done.stdout)
    assert (report["forfeits"], report["rows"][0]["win_share"]["mean"]) == ([], 1)


BOT = """
import json, os, subprocess, sys, time
child = subprocess.Popen(["sleep", "60"], stdout=subprocess.DEVNULL)
with open(sys.argv[1], "a") as pids:
    print(os.getpid(), child.pid, file=pids)
def send(**message):
    print(json.dumps(dict(message, jsonrpc="2.0")), flush=True)
for line in sys.stdin:
    request = json.loads(line)
    params, step = request["params"], request["params"]["steps"][0]
    if params["seat"] == 1:
        {}
    send(id=request["id"], result=step)
"""


def alive(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("time.sleep(60)", "did not answer within"),
        ("os._exit(3)", "exit status 3"),
        ("step = 'pass'", "`pass` (2) is not legal"),
        ("print('thinking', flush=True)", "not valid JSON"),
        ("while True: send(id=0, method='rules', params={'id': params['id']})", "did not answer"),
    ],
)
def test_a_failing_bot_forfeits_that_game_and_leaves_no_process(fault, cause, tmp_path):
    bot = ms.bot([sys.executable, "-c", BOT.format(fault), tmp_path / "pids"], timeout=0.5)
    report = ms.arena(CAVE, [bot, "random"], 4, seed=1)
    assert [(each["deal"], each["seat"], each["agent"]) for each in report["forfeits"]] == [
        (0, 1, 0),
        (1, 1, 0),
    ]
    assert cause in report["forfeits"][0]["cause"]
    assert report["rows"][0]["win_share"]["mean"] <= 0.5
    json.dumps(report, allow_nan=False)
    # The system takes a moment to end a killed process that is not our own child.
    deadline = time.monotonic() + 10
    while any(map(alive, (tmp_path / "pids").read_text().split())):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_bot_that_asks_for_everything_gets_only_a_sampled_world(tmp_path):
    spy = (
        "send(id=0, method='save', params={'id': params['id']}); "
        f"open({str(tmp_path / 'saved')!r}, 'a').write(sys.stdin.readline())"
    )
    bot = ms.bot([sys.executable, "-c", BOT.format(spy), tmp_path / "pids"])
    assert ms.arena(CAVE, [bot, "random"], 2, seed=1)["forfeits"] == []
    saved = json.loads((tmp_path / "saved").read_text().splitlines()[0])["result"]
    hidden = saved["start"]["position"]["players"][0]["face_down"]
    assert saved["steps"] == []
    assert len(hidden) > 6
    assert not hidden.items() <= CAVE.new_state(1).to_dict()["players"][0]["face_down"].items()


def test_no_process_of_a_bot_meets_a_deal_twice(tmp_path):
    bot = ms.bot([sys.executable, "-c", BOT.format("pass"), tmp_path / "pids"])
    assert ms.arena(CAVE, [bot, "random", "greedy"], 12, seed=1)["deals"] == 2
    # It sits in four of the six line-ups.
    assert len((tmp_path / "pids").read_text().splitlines()) == 4


def test_a_server_may_be_allowed_to_read_weights(tmp_path):
    ms.train(CAVE, 20, seed=1).save(tmp_path / "own.weights")
    client = Client()
    client.games = Games(allow_files=True)
    client("new", game=CAVE.id, seed=1)
    step = client("choose", id=1, seat=0, agent=f"greedy:weights={tmp_path / 'own.weights'}")
    assert step["action"] in CAVE.new_state(1).legal_actions()


def test_a_bot_that_cannot_start_is_an_error():
    with pytest.raises(ms.InputError, match="cannot start the bot `no-such-bot`"):
        ms.arena(CAVE, [ms.bot("no-such-bot"), "random"], 2)
