"""What each question says about a made-up table. No game is played here."""

from collections import Counter

import polars as pl
import pytest

from meeplesim.studies import _measured as measured
from meeplesim.studies._present.cells import CHANGE, SHARE, format_interval
from meeplesim.studies._present.compare import present_comparison
from meeplesim.studies._present.leads import present_leads
from meeplesim.studies._present.levels import present_levels
from meeplesim.studies._present.luck import present_luck
from meeplesim.studies._present.points import present_points
from meeplesim.studies._present.seats import present_seats
from meeplesim.studies._present.skill import present_skill
from meeplesim.studies._present.strength import present_strength
from meeplesim.studies._present.tune import present_trials
from meeplesim.studies._present.usage import present_usage

# Every made-up interval reaches this far to each side.
ERROR = 0.01


def table(main, *sides, **columns):
    """A table of these columns, with an interval around its main value and each of the others."""
    made = pl.DataFrame(columns)
    for name in (main, *sides):
        prefix = "" if name == main else f"{name}_"
        value = pl.col(name).cast(pl.Float64)
        ends = {f"{prefix}low": value - ERROR, f"{prefix}high": value + ERROR}
        made = made.with_columns(value, **ends)
    return made


def test_a_value_is_written_with_its_interval_and_never_as_minus_zero():
    assert format_interval(0.401, 0.396, 0.406, SHARE) == "40.1% (39.6% to 40.6%)"
    assert format_interval(-0.001, -1, 1, CHANGE) == "+0.00 (-1.00 to +1.00)"
    assert format_interval(0.5, None, None, SHARE) == "50.0%"


# Seats


def about_seats(win_shares, verdicts, games_to_decide=None, confirmed=None, advice=None):
    seats = table(
        "win_share",
        "confirmed",
        seat=range(len(win_shares)),
        win_share=win_shares,
        verdict=verdicts,
        games_to_decide=games_to_decide,
        start_points=0,
        confirmed=confirmed,
    )
    return present_seats(measured.Seats(seats, tolerance=0.02, advice=advice)).sentences


def test_fair_seats_name_the_tolerance():
    assert about_seats([0.5, 0.5], "fair") == [
        "The seats are fair to within 2 points of win share: the 1st seat wins 50.0% (49.0% to "
        "51.0%) and the 2nd seat wins 50.0% (49.0% to 51.0%)."
    ]


def test_only_the_unfair_seats_are_named_and_the_worst_first():
    assert about_seats([0.28, 0.32, 0.4], ["unfair", "undecided", "unfair"]) == [
        "The seats are unfair: the 3rd seat wins 40.0% (39.0% to 41.0%) and the 1st seat wins "
        "28.0% (27.0% to 29.0%), where 33.3% would be fair."
    ]


def test_a_solo_player_has_a_goal_and_no_seats():
    assert about_seats([0.9], None) == [
        "A solo player meets the goal in 90.0% (89.0% to 91.0%) of games."
    ]


@pytest.mark.parametrize(
    ("win_shares", "games_to_decide", "remedy"),
    [
        # One seat that is heading for unfair is enough to decide.
        ([0.313, 0.313, 0.374], [None, None, 5000], "About 5,000 games would decide it."),
        # For the seats to be fair, the slowest must be decided too.
        ([0.32, 0.33, 0.35], [3000, 2000, 9000], "About 9,000 games would decide it."),
        ([0.32, 0.33, 0.35], [3000, 2000, None], "to say how many games would decide it."),
    ],
)
def test_undecided_seats_say_what_would_decide(win_shares, games_to_decide, remedy):
    (sentence,) = about_seats(win_shares, "undecided", games_to_decide)
    assert sentence.startswith("It is undecided whether the seats are fair")
    assert sentence.endswith(remedy)


@pytest.mark.parametrize(
    ("confirmed", "verdict", "opening", "ending"),
    [
        ([0.5, 0.5], "fair", "Try", "50.0% and 50.0%, which is fair."),
        ([0.52, 0.48], "undecided", "Try", "and whether that is fair is undecided."),
        ([0.41, 0.59], "unfair", "The evenest would be", "that is hardly more even than now."),
    ],
)
def test_start_points_are_urged_only_if_they_help(confirmed, verdict, opening, ending):
    advice = measured.Advice("rules.start_points.2p", [0, 3], [verdict, verdict])
    _, sentence = about_seats([0.6, 0.4], "unfair", confirmed=confirmed, advice=advice)
    assert sentence.startswith(f"{opening} the start points [0, 3] in place of [0, 0]")
    assert sentence.endswith(ending)


# Strength


def about_strength(losses, verdicts, retrained=None, skipped_retraining=False):
    names = list("abcdefgh"[: len(losses)])
    rows = table(
        "win_share_lost",
        "retrained",
        component=[f"rooms.{name}" for name in names],
        name=names,
        kind="rooms",
        method="denied",
        win_share_lost=losses,
        points_lost=2.0,
        median=0.03,
        verdict=verdicts,
        retrained=retrained,
    )
    return present_strength(measured.Strength(rows, 0.02, skipped_retraining))


def test_strong_and_weak_components_are_named_and_flagged():
    verdicts = ["strong", "in line", "undecided", "weak"]
    answer = about_strength([0.2, 0.03, 0.01, -0.1], verdicts, retrained=0.15)
    greatest, strong, weak, undecided = answer.sentences
    assert greatest == (
        "A seat loses most without a (rooms.a): 2.0 in score, and 20.0% (19.0% to 21.0%) of win "
        "share, where the median of its kind is 3.0%. Once it has learned to do without, it loses "
        "15.0% (14.0% to 16.0%)."
    )
    assert strong.startswith("Clearly stronger than the rest of their kind: a (rooms).")
    assert weak.startswith("Clearly weaker than the rest of their kind: d (rooms).")
    assert undecided == "For 1 of 4 components the verdict is undecided."
    assert answer.layout.charts[0].flagged == [True, False, False, True]


def test_a_first_place_that_may_be_chance_is_not_oversold():
    sentences = about_strength([0.05, 0.03], "undecided", skipped_retraining=True).sentences
    assert sentences[0].startswith("No component stands out yet.")
    assert sentences[0].endswith("chance may have put it first.")
    assert sentences[-1].startswith("No ban was confirmed by retraining")


def test_balanced_components_are_called_so():
    sentences = about_strength([0.03, 0.03], "in line").sentences
    assert sentences[1:] == ["Every component is in line with its kind."]


def test_of_many_weak_components_the_weakest_are_named():
    sentences = about_strength([-0.1, -0.2, -0.3, -0.4, -0.5, -0.6], "weak").sentences
    assert "f (rooms), e (rooms), d (rooms), c (rooms) and 2 others." in sentences[1]


# The other questions of a study


def test_usage_names_the_rarest_and_charts_both_ends_of_a_long_ranking():
    names = [f"room {number}" for number in range(30)]
    rows = table("taken", name=names, kind="rooms", taken=[0.9] * 22 + [0.02] * 8)
    answer = present_usage(measured.Usage(rows, kinds=["rooms"]))
    most_and_least, rare, _caveat = answer.sentences
    assert most_and_least == (
        "Rooms: room 0 is taken most, by 90.0% (89.0% to 91.0%) of those offered it, and room 29 "
        "least, by 2.0% (1.0% to 3.0%)."
    )
    assert rare.endswith("take room 25, room 26, room 27, room 28, room 29 and 3 others.")
    (chart,) = answer.layout.charts
    assert chart.title == "Rooms: top and bottom 12 of 30"
    assert chart.labels == names[:12] + names[-12:]


def test_points_name_the_richest_point_sources_and_the_winners_lead():
    rows = table(
        "points",
        "winners",
        "rest",
        "lead",
        source=["gold", "rooms", "start"],
        points=[10, 40, 0],
        winners=[13, 41, 0],
        rest=[7, 39, 0],
        lead=[6, 2, 0],
    )
    figures = table("value", metric=["mean score"], value=[50])
    scores = Counter({10: 1, 40: 10, 50: 78, 60: 10, 90: 1})
    assert present_points(measured.Points(rows, figures, scores)).sentences == [
        "The mean score is 50.0 (50.0 to 50.0), and nine in ten lie from 40 to 60. Most points "
        "come from rooms (40.0) and gold (10.0).",
        "Winners stand out most in gold: +6.0 (+6.0 to +6.0) points.",
    ]


@pytest.mark.parametrize(
    ("players", "third_round", "outcome", "when"),
    [
        (2, 0.85, "the leader goes on to win", "after round 3"),
        (1, 0.75, "the forecast of the goal is right in", "only at the end"),
    ],
)
def test_leads_say_when_a_game_is_decided(players, third_round, outcome, when):
    rows = table("leader_wins", round=[1, 2, 3, 4], leader_wins=[0.55, 0.6, third_round, 1.0])
    figures = table("value", metric=["lead changes a game"], value=[1.5])
    assert present_leads(measured.Leads(rows, figures, players)).sentences == [
        f"After round 2 of 4, {outcome} 60.0% (59.0% to 61.0%) of games. That reaches 80% {when}. "
        "The lead changes 1.50 (1.49 to 1.51) times a game."
    ]


def test_luck_names_both_shares_and_who_played():
    rows = table("explained", outcome=["winning", "score"], explained=[0.1, 0.3])
    (sentence,) = present_luck(measured.Luck(rows, agent="greedy", repeats=8)).sentences
    assert "explains 10.0% (9.0% to 11.0%) of the variation in winning, and 30.0%" in sentence
    assert "when greedy plays each deal 8 times" in sentence


def test_skill_pays_only_where_the_whole_interval_is_above_even():
    rows = table("win_share", agent=["b", "c"], against=["a", "b"], win_share=[0.34, 0.6])
    assert present_skill(measured.Skill(rows, players=3)).sentences == [
        "Skill clearly pays on 1 of 2 rungs of the ladder. At the top, c wins 60.0% (59.0% to "
        "61.0%) against b, where equal players win 33.3%."
    ]


@pytest.mark.parametrize(
    ("disagrees", "opening"),
    [(True, "Skill levels disagree on “goal met”:"), (False, "No headline clearly differs")],
)
def test_levels_name_the_headlines_that_depend_on_who_plays(disagrees, opening):
    rows = table(
        "value",
        headline="goal met",
        group="Seats and leads",
        agent=["greedy", "search:200"],
        value=[0.5, 0.9],
        disagrees=[False, disagrees],
    )
    (sentence,) = present_levels(measured.Levels(rows)).sentences
    assert sentence.startswith(opening)


# Comparing and tuning


def test_a_comparison_tells_what_moved_from_what_only_seems_to():
    rows = table(
        "difference",
        metric=["win share of the 1st seat", "win share of the 2nd seat", "mean score"],
        group=["seats", "seats", "scores"],
        unit=["share", "share", "number"],
        a=[0.55, 0.45, 50.0],
        b=[0.53, 0.47, 52.0],
        difference=[-0.02, 0.02, 2.0],
        moved=[False, False, True],
        pairing_gain=3.0,
    )
    edits = [measured.Difference(key="rules.walls", a=7, b=None)]
    assert present_comparison(measured.Comparison(rows, 2, edits, warnings=[])).sentences == [
        "B changes rules.walls from 7 to null.",
        "The least fair seat is 5.0 points of win share from even in A, and 3.0 in B. Chance can "
        "explain the change.",
        "B moves mean score by 2.00 (1.99 to 2.01).",
        "1 of 3 metrics moved by more than chance explains.",
        "For 2 more the interval leaves out 0, but among so many metrics that is not enough; more "
        "games would tell.",
        "For the mean score, sharing deals was worth 3.0 times the games.",
    ]


def about_tuning(second_change=5.0, is_confirmed=True, is_at_an_end=False, refused=0):
    figures = table(
        "value",
        measure=["original", "winner", "change", "change"],
        agent=["greedy", "greedy", "greedy", "search:200"],
        value=[50.0, 55.0, 5.0, second_change],
    )
    trials = measured.Trials(
        table=table("value", walls=[9, 7], value=[55, 50]),
        target=measured.Target(measured.Measure.SCORE, 55),
        keys=["walls"],
        original=(7,),
        refused=refused,
        challenger=measured.Challenger({"walls": 9}, figures, is_confirmed, is_at_an_end),
    )
    return present_trials(trials)


@pytest.mark.parametrize(
    ("second_change", "opinion"), [(4.0, "agrees"), (0.0, "is undecided"), (-4.0, "DISAGREES")]
)
def test_a_tuned_value_comes_with_a_second_opinion(second_change, opinion):
    best, second = about_tuning(second_change).sentences
    assert best == (
        "The target is a mean score of 55. The best of 2 settings is walls = 9. On fresh deals "
        "mean score goes from 50.00 (49.99 to 50.01) to 55.00 (54.99 to 55.01)."
    )
    assert second.startswith(f"search:200 {opinion}:")


def test_an_unconfirmed_setting_is_no_gain():
    (sentence,) = about_tuning(is_confirmed=False).sentences
    assert "No gain: walls = 9 looked best of 2 settings" in sentence


def test_tuning_says_what_it_could_not_try():
    answer = about_tuning(is_at_an_end=True, refused=3)
    assert answer.sentences[-1].endswith("a wider range may do better.")
    assert answer.notes == ["The pack refuses 3 settings, left out here."]
    assert answer.layout.charts[0].labels == ["7 (original)", "9 (best)"]
