"""What each legal step is worth, and hints. Both use only what the player to move knows."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from meeplesim import _estimates
from meeplesim._agents import AgentLike, agent
from meeplesim._checks import seed_or_new, whole
from meeplesim._core import InputError
from meeplesim._runner import Job

if TYPE_CHECKING:
    from meeplesim._state import State


def _mover(state: State) -> int:
    if state.current_player is None:
        raise InputError("there is nothing to choose: the game is over")
    return state.current_player


def analyse(
    state: State, games: int, spec: AgentLike, seed: int | None, threads: int | None
) -> list[dict[str, Any]]:
    seat, player, games = _mover(state), agent(spec), whole(games, "games", 0, 10**7)
    outlooks = state._outlooks(player._built_in or ("greedy", None))
    rows: list[dict[str, Any]] = [
        step | {"score": score, "lead": lead if state.game.players > 1 else None}
        for step, (score, lead) in zip(state.legal_steps(), outlooks, strict=True)
    ]
    rows.sort(key=lambda row: -(row["score"] if row["lead"] is None else row["lead"]))
    view, seed = state.view(seat), seed_or_new(seed)
    for row in rows:
        row["win_chance"] = None
        if games:
            job = Job(state.game, (player,) * state.game.players, seed, view, row["action"])
            shares = job.run(games, 0, threads, None).win_shares
            row["win_chance"] = _estimates.share_of(float(shares[:, seat].sum()), games)
    return sorted(rows, key=lambda row: -row["win_chance"]["mean"]) if games else rows


def hint(state: State, spec: AgentLike, seed: int | None) -> list[str]:
    seat, player, seed = _mover(state), agent(spec), seed_or_new(seed)
    world, names = state.sample_world(seat, 0), []
    turn, turned_up = world._turns_played(), False
    while world.current_player == seat and world._turns_played() == turn and not turned_up:
        action = player.choose(world, seed)
        turned_up = bool(world._questions(action, seat))
        names.append(state.game.action_name(action))
        world.apply(action)
    return names
