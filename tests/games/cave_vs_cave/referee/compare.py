"""One turn, referee against engine: do they allow the same ends?

The tiles on offer are compared first, and then the ends that follow from one of them. Only
positions are judged. Step names serve as directions to a sampled end, and where they lead nowhere
the end is searched for.
"""

import json
from typing import NamedTuple

from tests.support.referee import flatten

from .position import read, write
from .rules import PASS

# A search for one end without directions gives up after this many positions.
SEARCH_LIMIT = 200_000


class DisagreementError(AssertionError):
    def __init__(self, what, position):
        super().__init__(f"{what}\nfrom {json.dumps(write(position))}")

    def __reduce__(self):
        # The error must be pickled to leave a worker process.
        return AssertionError, self.args


class Compared(NamedTuple):
    """What the comparison of one turn went through."""

    # True if all ends were compared, and False if some were sampled.
    whole: bool
    ends: int
    # The referee's moves that led to those ends, each as (turn, steps, turn afterwards).
    moves: list
    # The ends in which the game is over.
    finals: list
    # The engine's state at one of the ends, from which the game goes on.
    next_state: object


class Comparison:
    def __init__(self, game, rules):
        self.game = game
        self.rules = rules
        self.names = [game.action_name(action) for action in range(game.num_actions)]
        self.ids = {name: action for action, name in enumerate(self.names)}

    def check_position(self, state, position):
        """Everything that can be asked between turns."""
        rules = self.rules
        pairs = {
            "player to move": (state.current_player, position.current_player),
            "game over": (state.is_terminal, position.current_player is None),
            "opening steps": (
                sorted(self.names[action] for action in state.legal_actions()),
                [opening(tile) for tile in rules.tiles_on_offer(position)],
            ),
            "points": ({k: list(v) for k, v in state.points().items()}, rules.points(position)),
            "scores": (list(state.scores()), rules.scores(position)),
        }
        if state.is_terminal:
            pairs["win shares"] = (list(state.win_shares()), rules.win_shares(position))
        for what, (engine, referee) in pairs.items():
            if engine != referee:
                raise DisagreementError(f"{what}: engine {engine}, referee {referee}", position)

    def check_turn(self, state, position, tile, rng, most_ends, samples):
        """Compare all ends of a turn on this tile, or samples if there are over `most_ends`."""
        taken = state.clone()
        taken.apply(opening(tile))
        states = [taken] if tile is PASS else self.engine_ends(taken, most_ends)
        if states is None:
            return self.check_samples(taken, position, tile, rng, samples)

        engine = {read(end.to_dict()): end for end in states}
        referee, moves = self.referee_ends(position, tile)
        if engine.keys() != referee:
            lines = [f"{opening(tile)}: {len(engine)} engine ends, {len(referee)} referee ends"]
            for side, extra in (
                ("engine", engine.keys() - referee),
                ("referee", referee - engine.keys()),
            ):
                examples = sorted((changes(position, end) for end in extra), key=len)
                lines += [f"only the {side}: {example}" for example in examples[:3]]
            raise DisagreementError("\n".join(lines), position)
        finals = [end for end in engine if end.current_player is None]
        for end in finals:
            self.check_position(engine[end], end)
        return Compared(
            whole=True, ends=len(engine), moves=moves, finals=finals, next_state=rng.choice(states)
        )

    def check_samples(self, taken, position, tile, rng, samples):
        """Sample turns from each side, and have the other side reach the same ends."""
        moves = []
        ends = {}
        for _ in range(samples):
            steps, state = self.engine_sample(taken, rng)
            end = read(state.to_dict())
            if not self.referee_reaches(position, tile, steps, end):
                raise DisagreementError(f"only the engine: {[opening(tile), *steps]}", position)
            ends[end] = state

            path, end = self.referee_sample(position, tile, rng)
            steps = [step for _, steps, _ in path for step in steps]
            state = self.engine_reaches(taken, steps, end)
            if state is None:
                raise DisagreementError(f"only the referee: {[opening(tile), *steps]}", position)
            ends[end] = state
            moves += path
        finals = [end for end in ends if end.current_player is None]
        for end in finals:
            self.check_position(ends[end], end)
        return Compared(whole=False, ends=len(ends), moves=moves, finals=finals, next_state=state)

    # The engine's side

    def engine_ends(self, taken, most):
        """A state for each end, or None if there are more than `most`."""
        end_turn = self.ids["end turn"]
        seen = set()
        stack = [taken]
        ends = []
        while stack:
            state = stack.pop()
            actions = state.legal_actions()
            assert actions, f"a dead end: {state.to_dict()}"
            for action in actions:
                after = state.clone()
                after.apply(action)
                key = after.key()
                if key in seen:
                    continue
                seen.add(key)
                if action == end_turn:
                    ends.append(after)
                else:
                    stack.append(after)
            if len(ends) > most:
                return None
        return ends

    def engine_sample(self, taken, rng):
        state = taken.clone()
        steps = []
        while "end turn" not in steps:
            names = [self.names[action] for action in state.legal_actions()]
            steps.append(rng.choices(names, [eagerness(name) for name in names])[0])
            state.apply(steps[-1])
        return steps, state

    def engine_reaches(self, taken, steps, end):
        """The engine's state at this end, or None if it has no way there."""
        state = taken.clone()
        for step in [*steps, "end turn"]:
            # A dig or a use that is cut short needs closing, unless the next step belongs to it.
            while self.ids.get(step) not in (legal := state.legal_actions()):
                if self.ids.get("stop") not in legal:
                    break
                state.apply("stop")
            if self.ids.get(step) not in legal:
                break
            state.apply(step)
        else:
            if read(state.to_dict()) == end:
                return state
        others = self.engine_ends(taken, SEARCH_LIMIT) or []
        return next((other for other in others if read(other.to_dict()) == end), None)

    # The referee's side

    def referee_ends(self, position, tile):
        """Every end of a turn on this tile, and every move on the way."""
        play, first = self.rules.begin(position, tile)
        seen = {first}
        stack = [first]
        moves = []
        while stack and len(seen) < SEARCH_LIMIT:
            turn = stack.pop()
            for steps, after in self.rules.moves(play, turn):
                moves.append((turn, steps, after))
                if after not in seen:
                    seen.add(after)
                    stack.append(after)
        results = {(turn.goods, turn.table) for turn in seen}
        return {self.rules.end(position, play, *result) for result in results}, moves

    def referee_sample(self, position, tile, rng):
        play, turn = self.rules.begin(position, tile)
        path = []
        while True:
            # First the part or room, then its details, or the many walls would crowd out the rest.
            options = {"end turn": []}
            for steps, after in self.rules.moves(play, turn):
                options.setdefault(steps[0], []).append((steps, after))
            names = sorted(options)
            name = rng.choices(names, [eagerness(name) for name in names])[0]
            if name == "end turn":
                return path, self.rules.end(position, play, turn.goods, turn.table)
            steps, after = rng.choice(sorted(options[name], key=lambda move: move[0]))
            path.append((turn, steps, after))
            turn = after

    def referee_reaches(self, position, tile, steps, end):
        play, first = self.rules.begin(position, tile)

        def follow(turn, rest):
            if not rest:
                return self.rules.end(position, play, turn.goods, turn.table) == end
            return any(
                rest[: len(move)] == move and follow(after, rest[len(move) :])
                for move, after in self.rules.moves(play, turn)
            )

        directions = tuple(step for step in steps if step not in ("stop", "end turn"))
        if follow(first, directions):
            return True
        ends, _ = self.referee_ends(position, tile)
        return end in ends


def opening(tile):
    return "pass" if tile is PASS else f"take {tile}"


def eagerness(step):
    """Sampled turns should do most of what they can, and not just convert and leave."""
    return 1 if step.startswith(("convert", "stop", "end turn")) else 5


def changes(before, after):
    """What a turn changed, in words short enough for an error message."""
    old = flatten(write(before))
    new = flatten(write(after))
    keys = sorted(old.keys() | new.keys())
    return ", ".join(f"{key}={new.get(key)}" for key in keys if old.get(key) != new.get(key))
