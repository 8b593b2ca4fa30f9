"""Tensors: they show all that a seat knows and the pack's numbers, and nothing that is hidden."""

import re

import numpy as np
import pytest

import meeplesim as ms
from meeplesim._tools.bench.batches import random_actions
from tests.support.counts import scaled
from tests.support.helpers import ROOT, midgame, walk
from tests.support.recipes import load_recipe, recipes

EXPANSIONS = [
    *((path.parent.name, path) for path in sorted(ROOT.glob("benches/expansions/*/*.toml"))),
    ("cave-vs-cave", ROOT / "examples/iron-age.toml"),
]
RECIPES = [(game_id, heading) for game_id in ms.games() for heading in recipes(game_id)]


def as_bytes(state, seat):
    return b"".join(values.tobytes() for values in state.tensors(seat).values())


def check_through_a_game(game, seed, every):
    """Positions that lie one step apart are the likeliest to be mixed up."""
    shown_by = {}
    for step, state in enumerate(walk(game, seed)):
        if step % every or state.is_terminal:
            continue
        seat = step // every % game.players
        assert as_bytes(state.sample_world(seat, step), seat) == as_bytes(state, seat)
        near = [state, *(state.clone() for _ in state.legal_actions())]
        for after, action in zip(near[1:], state.legal_actions(), strict=True):
            after.apply(action)
        for position in near:
            seat = position.current_player or 0
            shown = position.legal_actions(), position.observation(seat).tobytes()
            assert shown_by.setdefault(as_bytes(position, seat), shown) == shown
    assert len(shown_by) > 10


def test_tensors_hide_what_is_hidden_and_tell_positions_apart(both_packs):
    for game in both_packs:
        for seed in range(scaled(quick=1, full=30)):
            check_through_a_game(game, seed, every=1)


@pytest.mark.parametrize(("game_id", "path"), EXPANSIONS, ids=[it.stem for _, it in EXPANSIONS])
def test_they_do_so_with_whole_expansions(game_id, path):
    for seed in range(scaled(quick=1, full=20)):
        check_through_a_game(ms.load(game_id, pack=path), seed, every=scaled(quick=2, full=1))


@pytest.mark.slow
@pytest.mark.parametrize(("game_id", "heading"), RECIPES)
def test_they_do_so_with_each_recipe(game_id, heading, tmp_path):
    game = load_recipe(game_id, heading, 2, tmp_path, by_workbook=False)
    check_through_a_game(game, 1, every=1)
    check_that_packed_tensors_unpack(game, steps=250)


def check_that_packed_tensors_unpack(game, steps):
    names = game.tensor_names
    changing = [names["components"].index(name) for name in names["packed"][1:]]
    batch = game.batch(8, seed=1)
    rng = np.random.default_rng(1)
    for _ in range(steps):
        tensors = batch.tensors(packed=True)
        packed = tensors["components"]
        tensors["components"] = game.tensor_table[packed[..., 0]]
        tensors["components"][..., changing] = packed[..., 1:]
        np.testing.assert_equal(tensors, batch.tensors())
        batch.step(random_actions(batch.action_masks(), rng))
    assert packed.shape[2] < len(names["components"]) / 2


def test_packed_tensors_hold_the_same(both_packs):
    for game in both_packs:
        check_that_packed_tensors_unpack(game, steps=250)


@pytest.mark.parametrize(("game_id", "path"), EXPANSIONS, ids=[it.stem for _, it in EXPANSIONS])
def test_they_hold_the_same_with_whole_expansions(game_id, path):
    check_that_packed_tensors_unpack(ms.load(game_id, pack=path), steps=250)


def test_an_unfit_out_is_refused_with_its_cause(game):
    batch = game.batch(4, seed=1)
    plain = batch.tensors()
    with pytest.raises(ms.InputError, match=re.escape(f"of shape {plain['components'].shape}")):
        batch.tensors(plain, packed=True)
    planes, shared = plain["planes"], plain["components"].ravel().view(np.uint8)
    plain["planes"] = shared[: planes.size].reshape(planes.shape)
    with pytest.raises(ms.InputError, match="overlap"):
        batch.tensors(plain)


def entry_in(tensors, game, name):
    """An entry of the flat observation, from the tensors. It is None if it has another name."""
    names = game.tensor_names
    if name in names["numbers"]:
        return tensors["numbers"][names["numbers"].index(name)]
    on_a_cell = re.fullmatch(r"(p\d)\.(?:(\w+)\.)?([a-f])([1-6])(?:\.(\w+))?", name)
    if on_a_cell:
        player, before, column, row, after = on_a_cell.groups()
        plane = names["planes"].index(f"{player}.{before or after}")
        return tensors["planes"][plane, int(row) - 1, "abcdef".index(column)]
    for row, prefix in enumerate(game.tensor_rows):
        feature = name.removeprefix(f"{prefix}.").replace("display", "on_offer")
        if name.startswith(prefix) and feature in names["components"]:
            return tensors["components"][row, names["components"].index(feature)]
    return None


def test_most_entries_of_an_observation_stand_in_the_tensors_under_their_names(game):
    state = midgame(game, steps=61)
    for seat in range(game.players):
        tensors = state.tensors(seat)
        observed = zip(game.observation_names, state.observation(seat), strict=True)
        found = [(name, value, entry_in(tensors, game, name)) for name, value in observed]
        found = [it for it in found if it[2] is not None and not it[0].startswith("tiles.")]
        assert len(found) > len(game.observation_names) / 2
        assert [it for it in found if it[1] != it[2]] == []


def feature_of(state, row, feature):
    game = state.game
    column = game.tensor_names["components"].index(feature)
    return state.tensors(0)["components"][game.tensor_rows.index(row), column]


def test_each_number_of_a_component_changes_the_tensors():
    for game_id, sections in [("cave-vs-cave", "rooms|tiles"), ("carpe-diem", "features|fountain")]:
        game = ms.load(game_id)
        values = {row["key"]: row["value"] for row in game.pack.dotted_keys()}
        keys = [it for it in values if re.match(sections, it) and type(values[it]) is int]
        # The first two decide only what is dealt, and the others can only be 1.
        left_out = (".count", ".goal_points", ".furnish", ".build", ".raze")
        keys = [key for key in keys if not key.endswith(left_out)]
        assert len(keys) > 20
        before = game.new_state(1).tensors(0)["components"]
        for key in keys[:: scaled(quick=4, full=1)]:
            edited = ms.load(game_id, changes={key: values[key] + 1})
            assert not np.array_equal(edited.new_state(1).tensors(0)["components"], before), key


def test_an_amount_shows_what_it_is_worth_now_and_a_new_room_moves_no_row():
    built_in = ms.load("cave-vs-cave")
    effect = {"requires": {"round": 2}, "gain": {"gold": {"per": "round", "times": 2}}}
    room = {"cost": {"stone": 3}, "points": -2, "walls": "R--R", "effect": effect}
    game = ms.load("cave-vs-cave", changes={"rooms.mint": room})
    assert game.tensor_rows == (*built_in.tensor_rows, "rooms.mint")
    assert game.tensor_names["components"] == built_in.tensor_names["components"]
    rounds = game.observation_names.index("round")
    for state in list(walk(game, 1))[::20]:
        now = state.observation(0)[rounds]
        features = ("cost.stone", "points", "gain.gold", "blocked")
        assert [feature_of(state, "rooms.mint", it) for it in features] == [3, -2, 2 * now, now < 2]


def test_a_batch_gives_the_tensors_of_its_states_and_reuses_arrays_only_if_asked(both_packs):
    for game in both_packs:
        batch = game.batch(2100, seed=1, threads=2)
        first = batch.tensors()
        kept = {key: values.copy() for key, values in first.items()}
        out = {key: np.full_like(values, 77) for key, values in first.items()}
        for _ in range(9):
            batch.step(batch.action_masks().argmax(axis=1))
        assert batch.tensors(out=out)["planes"] is out["planes"]
        np.testing.assert_equal(first, kept)
        for row in (0, 2099):
            state = batch.state(row)
            expected = state.tensors(state.current_player)
            np.testing.assert_equal({key: out[key][row] for key in expected}, expected)
            of_seat = batch.tensors(player=0, rows=[row])
            np.testing.assert_equal({key: of_seat[key][0] for key in expected}, state.tensors(0))


def test_the_names_fit_the_shapes_and_the_built_in_packs_take_bytes(game):
    tensors, names = game.new_state(1).tensors(0), game.tensor_names
    assert len(tensors["planes"]) == len(set(names["planes"]))
    assert tensors["components"].shape == (
        len(set(game.tensor_rows)),
        len(set(names["components"])),
    )
    assert tensors["numbers"].shape == (len(set(names["numbers"])),)
    assert [values.dtype for values in tensors.values()] == [np.uint8, np.uint8, np.int16]


def test_an_action_has_the_cell_that_its_name_has(game):
    height = game.new_state(1).tensors(0)["planes"].shape[1]
    for action, cell in enumerate(game.action_cells.tolist()):
        name = game.action_name(action)
        named = re.match(r"(?:dig|place|wall|raze) (?:cavern|([a-f])(\d))", name)
        if named is None:
            assert cell == [-1, -1], name
        elif named[1] is None:
            assert cell == [height - 1, 0], name
        else:
            assert cell == [int(named[2]) - 1, "abcdef".index(named[1])], name


def test_packed_masks_have_the_lowest_bit_first(game):
    batch = game.batch(20, seed=1)
    out = batch.action_masks(packed=True)
    for _ in range(60):
        masks = batch.action_masks()
        assert batch.action_masks(out, packed=True) is out
        assert np.array_equal(out, np.packbits(masks, axis=1, bitorder="little"))
        batch.step(batch.choose("random", seed=1))


@pytest.mark.parametrize(
    "out", [{}, [], np.zeros(3), dict.fromkeys(["planes", "components", "numbers"], 1)]
)
def test_a_wrong_out_is_refused(out):
    with pytest.raises(ms.InputError, match="out must be"):
        ms.load("cave-vs-cave").batch(2).tensors(out)
