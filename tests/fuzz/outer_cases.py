"""The cases for what Python parses: workbooks, playtest logs, a page's requests and the cache."""

import io
import json
import os
import socket
import zipfile
from contextlib import ExitStack, redirect_stdout
from datetime import date
from functools import cache
from unittest import mock

import openpyxl

import meeplesim as ms
from meeplesim._base import cache as user_cache
from meeplesim._sim import adapting
from meeplesim._sim.agents import agent
from meeplesim._tools.local_game import LocalGame
from meeplesim._tools.saving import SavedGame
from meeplesim._tools.web import server
from meeplesim._tools.web.web_game import ALLOWED, WebGame
from meeplesim.studies._playtest_log import read_log
from tests.fuzz import mutate
from tests.fuzz.invariants import check_state, no_refusal
from tests.support import rpc
from tests.support.helpers import SETUPS

ODD_CELLS = [None, "", " ", True, "=1+1", "#N/A", "x" * 300, "[", "{a=", date(2020, 1, 2), 1e300]

load = cache(ms.load)


def spoil_cells(data, rng):
    """The workbook with a few cells, rows or columns changed."""
    book = openpyxl.load_workbook(io.BytesIO(data))
    for _ in range(rng.choice([1, 1, 2, 4])):
        sheet = rng.choice(book.worksheets)
        filled = [cell for row in sheet.iter_rows() for cell in row if cell.value is not None]
        cell, other = rng.choices(filled or [sheet["A1"]], k=2)
        match rng.choice(["odd", "number", "number", "copy", "text", "row", "column", "merge"]):
            case "odd":
                cell.value = rng.choice(ODD_CELLS)
            case "number":
                cell.value = rng.choice(mutate.NUMBERS)
            case "copy":
                cell.value = other.value
            case "text":
                text = mutate.bytes_of(str(cell.value).encode(), rng).decode(errors="ignore")
                cell.value = "".join(filter(str.isprintable, text))
            case "row":
                rng.choice([sheet.delete_rows, sheet.insert_rows])(cell.row)
            case "column":
                rng.choice([sheet.delete_cols, sheet.insert_cols])(cell.column)
            case "merge":
                sheet.merge_cells(None, cell.row, cell.column, cell.row + 1, cell.column)
                break
    spoilt = io.BytesIO()
    book.save(spoilt)
    return spoilt.getvalue()


def spoil_a_part(data, rng):
    """The workbook as a sound archive, one of whose files is spoilt."""
    spoilt = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(spoilt, "w") as new:
        victim = rng.choice(old.namelist())
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, mutate.bytes_of(part, rng) if name == victim else part)
    return spoilt.getvalue()


def spoil_workbook(data, rng):
    return rng.choice([spoil_cells, spoil_cells, spoil_a_part, mutate.bytes_of])(data, rng)


def workbook(rng, folder):
    game = load(*rng.choice(SETUPS))
    sound = folder / f"{game.id}.xlsx"
    if not sound.exists():
        game.pack.save(sound)
    path = folder / "spoilt.xlsx"
    path.write_bytes(spoil_workbook(sound.read_bytes(), rng))
    check_state(ms.load(game.id, game.players, pack=path).new_state(1), rng)


def playtests(rng, folder):
    players = rng.randint(1, 4)
    rows = [["Game", "Seat", "Score", "Notes"]]
    for game in range(1, 5):
        rows += [[game, seat + 1, rng.randrange(99), "fun"] for seat in range(players)]
    if rng.random() < 0.7:
        path = folder / "log.csv"
        delimiter = rng.choice(",;\t")
        text = "\r\n".join(delimiter.join(map(str, row)) for row in rows)
        path.write_bytes(mutate.bytes_of(text.encode(rng.choice(["utf-8-sig", "utf-16"])), rng))
    else:
        path = folder / "log.xlsx"
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
        path.write_bytes(spoil_workbook(path.read_bytes(), rng))
    scores = read_log(
        path, ms.load("cave-vs-cave" if players < 3 else "carpe-diem", players)
    ).scores
    assert scores.shape[1] == players
    assert abs(scores).max() <= 10**6


def web(rng, folder):
    """Send ten requests, most of them spoilt. The game must stay sound, and be saved."""
    game = load(*rng.choice(SETUPS))
    state = game.new_state(rng.randrange(99))
    local_game = LocalGame(state, [None] + [ms.agent("random")] * (game.players - 1), seed=1)
    with ExitStack() as held, no_refusal(), redirect_stdout(io.StringIO()):
        saved = SavedGame(state, folder / "game.json", force=True)
        served = held.enter_context(server.Server(WebGame(local_game, saved), port=0))
        for _ in range(10):
            reply = exchange(served, http_request(served, state, rng))
            assert b"a bug in meeplesim" not in reply
        if saved.is_written:
            assert ms.replay(saved.path).history == state.history
    check_state(state, rng)


def http_request(served, state, rng):
    method = rng.choice([name for name in ALLOWED if name != "hint"])
    values = {"id": 1, "seat": 0, "words": True, "format": "svg", "narrow": False}
    values["columns"] = True
    values["anyway"] = rng.random() < 0.5
    values["step"] = rng.choice(state.legal_actions() or [0])
    values["steps"] = len(state.history)
    request = rpc.request(method, **{name: values[name] for name in sorted(ALLOWED[method])})
    body = mutate.json_of(request, rng) if rng.random() < 0.6 else json.dumps(request).encode()
    lines = [
        "POST /rpc HTTP/1.1" if rng.random() < 0.9 else f"GET /?token={served.token} HTTP/1.1",
        f"Host: {served.hosts[0]}",
        f"Authorization: Bearer {served.token}",
        f"Content-Length: {len(body)}",
    ]
    head = "\r\n".join([*lines, "", ""]).encode()
    return (mutate.bytes_of(head, rng) if rng.random() < 0.3 else head) + body


def exchange(served, request):
    """The server's handler runs on this thread, so that whatever it raises is seen."""
    ours, theirs = socket.socketpair()
    with ours, theirs:
        theirs.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 20)
        ours.sendall(request)
        ours.shutdown(socket.SHUT_WR)
        served.finish_request(theirs, ("", 0))
        theirs.shutdown(socket.SHUT_WR)
        return ours.recv(1 << 20)


@cache
def adapted(setup):
    game = load(*setup)
    edited = ms.load(*setup, changes={f"rules.start_points.{game.players}p[0]": 30})
    return edited, ms.train(edited, 2, seed=1).weights


def cache_entry(rng, folder):
    """Whatever stands in the place of an entry, the cache gives the right weights."""
    game, sound = adapted(rng.choice(SETUPS))
    is_sound = adapting.soundness_for(game, agent("greedy"))
    entry = folder / "cache" / user_cache.ENTRY_PATTERN.replace("*", "key")
    entry.parent.mkdir(exist_ok=True)
    entry.unlink(missing_ok=True)
    special_files = ["pipe", "loop"] if os.name == "posix" else []
    match rng.choice(["spoilt"] * 6 + ["cut", "foreign", *special_files]):
        case "spoilt":
            entry.write_bytes(mutate.bytes_of(sound, rng))
        case "cut":
            entry.write_bytes(sound[: rng.choice([0, 1, 40, rng.randrange(len(sound))])])
        case "foreign":
            entry.write_bytes(adapted(rng.choice(SETUPS))[1])
        case "pipe":
            os.mkfifo(entry)
        case "loop":
            entry.symlink_to(entry)
    variables = {user_cache.FOLDER_VARIABLE: str(entry.parent)}
    with mock.patch.dict(os.environ, variables), mock.patch("logging.getLogger"), no_refusal():
        assert user_cache.cached("key", lambda: sound, is_sound) == sound
