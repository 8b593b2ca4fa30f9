"""Cave vs Cave against its referee."""

from math import comb, factorial

import pytest

from tests.support.counts import scaled

from .referee.compare import DisagreementError
from .referee.deal import dealt
from .referee.faults import GENERAL_FAULTS, LANGUAGE_FAULTS, LEVER_FAULTS, PILE_FAULTS
from .referee.generated import compare_packs
from .referee.iron_age import compare_games
from .referee.lever_coverage import LEVER_CASES
from .referee.notation import read
from .referee.pile_coverage import PILE_CASES
from .referee.run import LEVERS, SOLO, load, required_labels, run
from .referee.variants import VARIANTS
from .referee.word_coverage import WORDS

# The quick count is about the fewest turns that meet every ruling and show every fault.
TURNS = scaled(quick=1100, full=4000)
SOLO_TURNS = scaled(quick=200, full=1000)
LEVER_TURNS = scaled(quick=150, full=600)
PACKS = scaled(quick=108, full=400)
IRON_AGE_GAMES = scaled(quick=2, full=12)
SEED = 1


@pytest.fixture(scope="module")
def counts():
    """What happened in the compared turns. A disagreement fails every test that uses this."""
    return run(TURNS, SEED)


def test_engine_and_referee_agree(counts):
    assert counts["whole"] + counts["sampled"] == TURNS
    assert counts["whole"] > counts["sampled"] > 0


def test_compared_turns_cover_every_component_and_ruling(counts):
    assert [label for label in required_labels() if not counts[label]] == []


@pytest.mark.parametrize("fault", GENERAL_FAULTS, ids=str)
@pytest.mark.slow
def test_planted_fault_is_caught(counts, fault):
    # `counts` shows that the clean referee gets through these same turns.
    with fault.planted(), pytest.raises(DisagreementError):
        run(counts["turns"], SEED)


@pytest.fixture(scope="module")
def solo_counts():
    """The same as `counts`, for solo turns that mostly dig."""
    return run(SOLO_TURNS, SEED, mix=SOLO)


def test_compared_solo_turns_cover_the_pile(solo_counts):
    assert [label for label in PILE_CASES if not solo_counts[label]] == []


@pytest.mark.parametrize("fault", PILE_FAULTS, ids=str)
@pytest.mark.slow
def test_planted_pile_fault_is_caught(solo_counts, fault):
    with fault.planted(), pytest.raises(DisagreementError):
        run(solo_counts["turns"], SEED, SOLO)


@pytest.fixture(scope="module")
def lever_counts():
    """The same as `counts`, for set-ups and last turns under the levers for fair seats."""
    return run(LEVER_TURNS, SEED, mix=LEVERS)


def test_compared_turns_cover_the_levers(lever_counts):
    assert [label for label in LEVER_CASES if not lever_counts[label]] == []


@pytest.mark.parametrize("fault", LEVER_FAULTS, ids=str)
def test_planted_lever_fault_is_caught(lever_counts, fault):
    with fault.planted(), pytest.raises(DisagreementError):
        run(lever_counts["turns"], SEED, LEVERS)


@pytest.mark.parametrize("players", [1, 2])
def test_games_of_the_iron_age_agree(players):
    played = compare_games(players, IRON_AGE_GAMES, SEED)
    assert played["take weekly_market"] > 0


@pytest.fixture(scope="module")
def pack_counts():
    """The same as `counts`, for a game of each of many generated packs."""
    return compare_packs(PACKS, SEED)


def test_most_generated_packs_are_valid(pack_counts):
    assert pack_counts["refused packs"] < PACKS / 2


def test_every_word_takes_effect_in_a_generated_pack(pack_counts):
    assert [word for word in WORDS if not pack_counts[word]] == []


@pytest.mark.parametrize("fault", LANGUAGE_FAULTS, ids=str)
@pytest.mark.slow
def test_planted_language_fault_is_caught(pack_counts, fault):
    with fault.planted(), pytest.raises(DisagreementError):
        compare_packs(pack_counts["packs"], SEED, with_words=False)


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("variant", VARIANTS)
def test_set_up_follows_the_rules(variant, players):
    game, pack = load(variant, players)
    for deal in range(30):
        # This raises if a rule is broken.
        assert dealt(game, pack, SEED, deal).legal_steps


@pytest.mark.parametrize("players", [1, 2])
def test_set_up_can_put_any_room_anywhere(players):
    game, pack = load("printed", players)
    positions = [read(pack, game.new_state(SEED, deal).to_dict()) for deal in range(1000)]

    burials = set()
    for position in positions:
        for seat, cave in enumerate(position.caves):
            burials.update((seat, cell, room) for cell, room in cave.face_down)
    covered_cells = 9
    hidden_rooms = 18
    assert len(burials) == players * covered_cells * hidden_rooms

    # A solo game shows any three of the six start rooms.
    displays = comb(6, 3) if pack.solo else 1
    assert len({position.display for position in positions}) == displays

    # Stage 2 has three tiles. Stage 3 has four, of which the solo game leaves one out.
    orders = factorial(3) * factorial(3 if pack.solo else 4)
    assert len({position.face_down for position in positions}) == orders
