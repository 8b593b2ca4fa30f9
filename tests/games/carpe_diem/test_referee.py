"""Carpe Diem against its referee."""

import pytest

from tests.support.counts import scaled

from .referee.compare import DisagreementError
from .referee.coverage import INVENTED_CASES
from .referee.deal import broken_set_up_rules
from .referee.faults import FAULTS
from .referee.generated import generate, play_generated, run_generated
from .referee.rules import Rules
from .referee.run import PLAYERS, load, play, required_labels, run, schedule
from .referee.variants import BUILT_IN
from .referee.vocabulary import WORDS
from .referee.word_faults import WORD_FAULTS

SEED = 1
# The quick counts are about the fewest games that meet every ruling and show every fault.
BUILT_IN_GAMES = scaled(quick=24, full=50)
EDITED_GAMES = scaled(quick=3, full=6)
# A match's luck comes from its place in the schedule, so the quick ones are cut from a full one.
MATCHES = [
    match
    for match in schedule(built_in=50, edited=EDITED_GAMES, seed=SEED)
    if match.variant not in BUILT_IN or match.number < BUILT_IN_GAMES
]
GENERATED_PACKS = scaled(quick=60, full=150)
# So few games cannot be sure to reach these. The long run must reach them as well.
RARE = {
    "ruling 5: a merchant converts the wares of the same tile",
    "ruling 5: a merchant waits for a craftsman",
    "ruling 5: a merchant comes between two craftsmen",
    "rule: a chain of three craftsmen",
    "pack: two merchants at once",
}


@pytest.fixture(scope="module")
def counts():
    """What happened in the compared games. A disagreement fails every test that uses this."""
    return run(MATCHES)


def test_engine_and_referee_agree(counts):
    assert counts["games"] == len(MATCHES)
    assert counts["steps"] > 100 * counts["games"]


def test_compared_games_cover_the_components_and_rulings(counts):
    never_seen = {label for group, label in required_labels() if not counts[group, label]}
    assert never_seen <= RARE


def test_the_pack_file_brings_its_components_into_play(counts):
    assert [label for label in INVENTED_CASES if not counts["invented", label]] == []


def play_all(matches, referee):
    for match in matches:
        play(match, referee)


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.__name__)
def test_planted_fault_is_caught(counts, fault):
    # `counts` shows that the clean referee gets through these same games.
    matches = [match for match in MATCHES if match.variant == fault.variant]
    assert len(matches) == counts[fault.variant]
    with pytest.raises(DisagreementError):
        play_all(matches, fault)


@pytest.fixture(scope="module")
def packs():
    return [generate(SEED, number) for number in range(GENERATED_PACKS)]


@pytest.fixture(scope="module")
def words(packs):
    """What took effect on the generated packs. A disagreement fails every test that uses this."""
    return run_generated(packs)


def test_engine_and_referee_agree_on_generated_packs(words):
    assert words["packs"] == GENERATED_PACKS
    assert words["steps"] > 50 * words["packs"]


def test_most_generated_packs_are_valid(packs):
    assert sum(pack.refusals for pack in packs) < len(packs) / 4


def test_every_word_takes_effect_in_a_generated_pack(words):
    assert [word for word in WORDS if not words[word]] == []


def play_all_generated(packs, referee):
    for pack in packs:
        play_generated(pack, referee)


@pytest.mark.usefixtures("words")  # The clean referee gets through these same games.
@pytest.mark.parametrize("fault", WORD_FAULTS, ids=lambda fault: fault.__name__)
@pytest.mark.slow
def test_planted_fault_in_a_word_is_caught(packs, fault):
    with pytest.raises(DisagreementError):
        play_all_generated(packs, fault)


@pytest.mark.parametrize("players", PLAYERS)
def test_set_up_is_valid_and_can_put_anything_anywhere(players):
    comparison = load("built-in", players)
    pack = comparison.pack
    deals = [comparison.game.new_state(SEED, deal).to_dict() for deal in range(400)]
    assert [rule for deal in deals for rule in broken_set_up_rules(Rules, pack, deal)] == []
    assert len(pack.spots) == {2: 9, 3: 13, 4: 17}[players]

    # Each seat can get each of 7 spaces and 4 boards, and each of 4 sides each of 16 frame parts.
    seats = [(seat, player) for deal in deals for seat, player in enumerate(deal["players"])]
    assert len({(seat, player["space"]) for seat, player in seats}) == players * 7
    assert len({(seat, player["board"]) for seat, player in seats}) == players * 4
    assert len({frame for _, player in seats for frame in player["frames"].items()}) == 4 * 16

    # Each card can be laid out, and each cell of the grid can get a card from each of 4 decks.
    cards = [place for deal in deals for place in deal["grid"].items()]
    assert {card for _, card in cards} == pack.cards.keys()
    assert len({(cell, pack.cards[card]["deck"]) for cell, card in cards}) == len(pack.grid) * 4
    assert {deal["fountain_deck"][0]["card"] for deal in deals} == pack.fountain_cards.keys()
