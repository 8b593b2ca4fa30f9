"""What each question says about a made-up table. No game is played here."""

from collections import Counter

import polars as pl
import pytest

from meeplesim.studies._catalogue import CatalogueEntry, ComponentKind, Lever
from meeplesim.studies._commands import Commands
from meeplesim.studies._measured import Measure, Target, Usage
from meeplesim.studies._present.cells import CHANGE, SHARE, format_interval
from meeplesim.studies._present.compare import Comparison, Difference, Side, present_comparison
from meeplesim.studies._present.leads import Leads, present_leads
from meeplesim.studies._present.levels import present_levels
from meeplesim.studies._present.luck import Luck, present_luck
from meeplesim.studies._present.points import Points, present_points
from meeplesim.studies._present.seats import Advice, Seats, present_seats
from meeplesim.studies._present.skill import Skill, present_skill
from meeplesim.studies._present.strength import Strength, present_strength
from meeplesim.studies._present.tune import Challenger, TriedSettings, present_tuning
from meeplesim.studies._present.usage import present_usage

# Every made-up interval reaches this far to each side.
ERROR = 0.01
COMMANDS = Commands(("my.toml",))
ROOMS = ComponentKind(noun="room", verb="build", participle="built")


def rooms(names, edited=()):
    """Made-up entries by their keys."""

    def entry(name):
        key = f"rooms.{name.lower()}"
        return CatalogueEntry(
            key=key,
            name=name,
            kind=ROOMS,
            text="Gain 1 gold.",
            is_edited=name in edited,
            peer_group="room",
            is_picked_once=True,
            weaker=Lever("let it be worth fewer VP", f"{key}.points", 5, 2),
            stronger=Lever("let it be worth more VP", f"{key}.points", 5, 7),
        )

    return {each.key: each for each in map(entry, names)}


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


def about_seats(win_shares, verdicts, games_to_decide=None, start_points=None, finer=None):
    seats = table(
        "win_share",
        seat=range(len(win_shares)),
        win_share=win_shares,
        verdict=verdicts,
        games_to_decide=games_to_decide,
    )
    return present_seats(Seats(seats, 0.02, COMMANDS, start_points, finer)).sentences


def advice(words, changes, first_seat_wins, verdict):
    shares = table("win_share", win_share=[first_seat_wins, 1 - first_seat_wins])
    return Advice(words, changes, shares, [verdict, verdict])


def one_point_more(first_seat_wins, verdict):
    changes = {"rules.start_points.2p": [0, 1]}
    return advice("the 2nd seat starts with 1 VP more", changes, first_seat_wins, verdict)


def test_fair_seats_name_the_tolerance():
    assert about_seats([0.5, 0.5], "fair") == [
        "The seats are fair to within 2 percentage points: the 1st seat wins 50.0% (49.0% to "
        "51.0%) of games."
    ]


def test_only_the_unfair_seats_are_named_and_the_worst_first():
    assert about_seats([0.28, 0.32, 0.4], ["unfair", "undecided", "unfair"]) == [
        "The seats are unfair: the 3rd seat wins 40.0% (39.0% to 41.0%) and the 1st seat wins "
        "28.0% (27.0% to 29.0%) of games, where 33.3% would be fair."
    ]


def test_a_solo_player_has_a_goal_and_no_seats():
    assert about_seats([0.9], None) == [
        "A solo player meets the goal in 90.0% (89.0% to 91.0%) of games."
    ]


@pytest.mark.parametrize(
    ("win_shares", "games_to_decide", "remedy"),
    [
        # One seat that is heading for unfair is enough to decide.
        ([0.313, 0.313, 0.374], [None, None, 5000], "With `games=5000` it would"),
        # For the seats to be fair, the slowest must be decided too.
        ([0.32, 0.33, 0.35], [3000, 2000, 9000], "With `games=9000` it would"),
        ([0.32, 0.33, 0.35], [3000, 2000, None], "more games would hardly decide it."),
    ],
)
def test_undecided_seats_say_what_would_decide(win_shares, games_to_decide, remedy):
    (sentence,) = about_seats(win_shares, "undecided", games_to_decide)
    assert sentence.startswith("The seats are uneven, but perhaps by less than 2 percentage points")
    assert remedy in sentence


@pytest.mark.parametrize(
    ("first_seat_wins", "verdict", "outcome", "is_urged"),
    [
        (0.5, "fair", "which is fair.", True),
        (0.515, "undecided", "which may be fair.", True),
        (0.525, "undecided", "which may still be unfair.", True),
        (0.59, "unfair", "which is still unfair. That is not clearly more even than now.", False),
    ],
)
def test_start_points_are_urged_only_if_they_help(first_seat_wins, verdict, outcome, is_urged):
    start_points = one_point_more(first_seat_wins, verdict)
    _, sentence = about_seats([0.6, 0.4], "unfair", start_points=start_points)
    assert sentence.startswith("If the 2nd seat starts with 1 VP more, the seats win")
    assert outcome in sentence
    command = '`meeplesim study my.toml --set "rules.start_points.2p=[0,1]"`'
    assert sentence.endswith(command) == is_urged


def test_a_point_that_overshoots_gives_way_to_a_finer_lever():
    finer = advice("ties go to the later seat", {"rules.tie_break": "last_seat"}, 0.505, "fair")
    assert about_seats([0.54, 0.46], "unfair", None, one_point_more(0.47, "undecided"), finer)[
        1:
    ] == [
        "No whole number of starting VP is clearly fair. If the 2nd seat starts with 1 VP more, "
        "the seats win 47.0% and 53.0%, which overshoots.",
        "If ties go to the later seat, the seats win 50.5% and 49.5%, which is fair. This tries "
        "it: `meeplesim study my.toml --set rules.tie_break=last_seat`",
    ]


# Strength


def about_strength(
    losses, verdicts, *, retrained=None, skipped_retraining=False, dead=None, edited=""
):
    entries = rooms("ABCDEFGH"[: len(losses)], edited)
    rows = table(
        "win_share_lost",
        "retrained",
        component=list(entries),
        name=[entry.name for entry in entries.values()],
        kind="rooms",
        edited=[entry.is_edited for entry in entries.values()],
        in_game=1.0,
        above=[loss - 0.03 for loss in losses],
        may_be_far_too_strong=False,
        median_points=1.0,
        like="room",
        copies=1,
        method="denied",
        win_share_lost=losses,
        wins_with=0.5,
        points_lost=2.0,
        median=0.03,
        verdict=verdicts,
        games_to_decide=800,
        retrained=retrained,
    )
    stands_out = pl.col("verdict").is_in(["strong", "weak"])
    strength = Strength(
        table=rows.with_columns(p_value=pl.when(stands_out).then(0.001).otherwise(1.0)),
        figures=None,
        entries=entries,
        tolerance=0.02,
        players=2,
        commands=COMMANDS,
        skipped_retraining=skipped_retraining,
        dead=dead or {},
        rich={},
    )
    return present_strength(strength)


def test_strong_and_weak_components_are_named_with_what_to_try():
    verdicts = ["strong", "in line", "undecided", "weak"]
    answer = about_strength([0.38, 0.03, 0.01, -0.1], verdicts, retrained=0.15)
    assert answer.sentences == [
        "A is the strongest room. It reads: “Gain 1 gold.” A player who may not build it wins 12% "
        "of games (11% to 13%) instead of 50%, and scores 2.0 VP less. Without a typical room "
        "instead, they win 47%. After some practice at doing without A, they win 35%.",
        "To weaken A, let it be worth fewer VP. This looks for the value: "
        "`meeplesim tune my.toml --vary rooms.a.points=2..4 --target rooms.a`",
        "Clearly weaker than is typical: D (a player wins 60% without it).",
        "To strengthen D, let it be worth more VP. This looks for the value: "
        '`meeplesim tune my.toml --vary "rooms.d.points=6,7" --target rooms.d`',
        "These games were not enough to judge 1 of the 4 components, which may still be too "
        "strong or too weak. With `games=800`, about 1 of those would be decided.",
    ]
    assert answer.layout.charts[0].flagged == [True, False, False, True]


def test_noise_is_neither_named_nor_drawn_as_a_ranking():
    answer = about_strength([0.01, 0.05, 0.03], "undecided")
    assert answer.sentences[0] == "No room is clearly too strong, but 3 of 3 could not be judged."
    (chart,) = answer.layout.charts
    assert chart.labels == ["A", "B", "C"]
    assert all(chart.pale)


def test_a_loss_that_may_be_habit_is_called_so():
    sentences = about_strength(
        [0.2, 0.03], ["strong", "in line"], skipped_retraining=True
    ).sentences
    assert sentences[-1].startswith("We did not check whether the agents could learn to do without")


def test_balanced_components_are_called_so():
    assert about_strength([0.03, 0.03], "in line").sentences == [
        "No room is too strong or too weak."
    ]


def test_an_edited_component_is_told_even_if_it_is_in_line():
    _, sentence = about_strength([0.03, 0.02], "in line", edited="B").sentences
    assert sentence.startswith("The edited B is in line. A player who may not build it wins 48%")


def test_a_dead_component_is_named_even_if_it_is_in_line():
    dead = {"rooms.b": "built in 4% of games"}
    named, remedy = about_strength([0.03, 0.02], "in line", dead=dead).sentences
    assert named == "Dead room: B (built in 4% of games). B reads: “Gain 1 gold.”"
    assert remedy.startswith("To strengthen B, let it be worth more VP.")


def test_of_many_weak_components_the_weakest_are_named():
    sentences = about_strength([-0.1, -0.15, -0.2, -0.25, -0.3, -0.35], "weak").sentences
    named = "F (a player wins 85% without it), E (80%), D (75%), C (70%) and 2 others."
    assert f"Clearly weaker than is typical: {named}" in sentences


# The other questions of a study


def test_usage_leads_with_the_share_of_games_and_charts_both_ends_of_a_long_ranking():
    names = [f"R{number}" for number in range(30)]
    rows = table(
        "taken",
        "in_games",
        name=names,
        kind="rooms",
        edited=[name == "R14" for name in names],
        taken=0.486,
        in_games=[0.96] * 22 + [0.02] * 8,
        is_dead=[False] * 22 + [True] * 8,
    )
    answer = present_usage(Usage(rows, rooms(names), "round"))
    assert answer.sentences[0] == (
        "Rooms: R0 is built in 96% of games, and R29 in 2%. The others lie between. Hardly ever "
        "built: R25, R26, R27, R28, R29 and 3 others."
    )
    (chart,) = answer.layout.charts
    assert chart.title == "Rooms: top and bottom 12 of 30, and yours"
    assert chart.labels == [*names[:12], "★ R14", *names[-12:]]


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
    assert present_points(Points(rows, figures, scores)).sentences == [
        "The mean score is 50.0 (50.0 to 50.0) VP, and nine in ten lie from 40 to 60. Most VP "
        "come from rooms (40.0) and gold (10.0).",
        "Winners stand out most in gold: +6.0 (+6.0 to +6.0) VP.",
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
    assert present_leads(Leads(rows, figures, players, "round")).sentences == [
        f"After round 2 of 4, {outcome} 60.0% (59.0% to 61.0%) of games. That reaches 80% {when}. "
        "The lead changes 1.50 (1.49 to 1.51) times a game."
    ]


def test_luck_names_both_shares():
    rows = table("explained", outcome=["winning", "score"], explained=[0.1, 0.3])
    (sentence,) = present_luck(Luck(rows, repeats=8)).sentences
    assert sentence.startswith("The shuffle decides 10.0% (9.0% to 11.0%) of who wins, and 30.0%")
    assert "all 8 games with each shuffle" in sentence


def test_skill_pays_only_where_the_whole_interval_is_above_even():
    rows = table("win_share", agent=["b", "c"], against=["a", "b"], win_share=[0.34, 0.6])
    assert present_skill(Skill(rows, players=3)).sentences == [
        "In 1 of 2 matches, the better agent clearly beats the one below it. At the top, c wins "
        "60.0% (59.0% to 61.0%) of games against b, where an equal player would win 33.3%."
    ]


@pytest.mark.parametrize(
    ("verdict", "opening"),
    [
        ("rises", "As the players get better, how often the goal is met rises: 50% for casual and"),
        ("steady", "At every level of skill, about the same holds for how often the goal is met."),
        ("undecided", "There were too few games to tell whether skill changes how often the goal"),
    ],
)
def test_levels_name_the_trend_or_say_that_the_games_were_too_few(verdict, opening):
    rows = table(
        "value",
        "trend",
        headline="goal met",
        group="Seats and leads",
        unit="share",
        agent=["casual", "greedy"],
        value=[0.5, 0.9],
        trend=0.4,
        verdict=verdict,
    )
    (sentence,) = present_levels(rows).sentences
    assert sentence.startswith(opening)
    (unsure,) = present_levels(rows.with_columns(low=pl.Series([0.49, 0.8]))).sentences
    assert ("casual and very roughly 90% for greedy" in unsure) == (verdict == "rises")


# Comparing and tuning


def test_a_comparison_lists_every_edit_and_says_that_the_advantage_changed_sides():
    rows = table(
        "difference",
        metric=["win share of the 1st seat", "win share of the 2nd seat", "picks of rooms.a"],
        group=["seats", "seats", "picks"],
        unit=["share", "share", "number"],
        a=[0.55, 0.45, 0.04],
        b=[0.47, 0.53, 0.32],
        difference=[-0.08, 0.08, 0.28],
        moved=True,
    )
    entries = rooms("ABCDEFGHIJK")
    edits = [Difference(key=f"{key}.points", a=1, b=2) for key in entries]
    comparison = Comparison(
        table=rows,
        figures=table("value", "a", "b", component=["rooms.a"], a=0.01, b=0.06, value=0.05),
        players=2,
        a=Side("First edition", entries),
        b=Side("Second edition", entries),
        differences=edits,
        edits=[{"change": "changed", "words": f"Changed room, {key}. VP: 2."} for key in entries],
        warnings=[],
    )
    answer = present_comparison(comparison)
    edited, seats, room, _certainty = answer.sentences
    assert edited.startswith("From “First edition” to “Second edition”: 11 edits")
    assert len(answer.layout.leading_tables[0].rows) == len(edits)
    assert "The advantage has changed sides, from the 1st seat to the 2nd." in seats
    assert room == (
        "The room A is now built in 32% of games, up from 4%. A player without it wins 44% of "
        "the games that have it, where it was 49%, so it is stronger now."
    )


def about_tuning(
    second_change=5.0, second_gain=1.0, is_confirmed=True, is_at_an_end=False, refused=0, aim=55
):
    figures = table(
        "value",
        measure=["original", "winner", "change", "change", "gain"],
        agent=["greedy", "greedy", "greedy", "search:200", "search:200"],
        target=[1] * 5,
        value=[50.0, 55.0, 5.0, second_change, second_gain],
    )
    trials = TriedSettings(
        table=table("value", walls=[9, 7], value=[55, 50]),
        targets=[Target(Measure.SCORE, aim)],
        keys=["walls"],
        original=(7,),
        refused=refused,
        challenger=Challenger({"walls": 9}, figures, is_confirmed, is_at_an_end),
        original_is_on_target=False,
        original_is_decided=True,
        entries={},
    )
    return present_tuning(trials)


@pytest.mark.parametrize(
    ("second_change", "opinion"), [(4.0, "agrees"), (0.0, "is undecided"), (-4.0, "DISAGREES")]
)
def test_a_tuned_value_comes_with_a_second_opinion(second_change, opinion):
    best, second = about_tuning(second_change).sentences
    assert best == (
        "The target is a mean score of 55 VP. The best of 2 settings is walls = 9. On fresh deals "
        "the mean score goes from 50.00 (49.99 to 50.01) to 55.00 (54.99 to 55.01)."
    )
    assert second.startswith(f"search:200 {opinion}:")


def test_a_second_agent_that_moves_alike_may_still_leave_the_target():
    said = [about_tuning(second_gain=gain).sentences[1] for gain in (-5.0, 5.0)]
    assert ["away from the target" in sentence for sentence in said] == [True, False]


def test_an_unconfirmed_setting_is_no_gain():
    (sentence,) = about_tuning(is_confirmed=False).sentences
    assert "No gain: walls = 9 looked best of 2 settings" in sentence


def test_tuning_says_what_it_could_not_try():
    assert "wider range" not in about_tuning(is_at_an_end=True).sentences[-1]
    answer = about_tuning(is_at_an_end=True, refused=3, aim=60)
    assert answer.sentences[-1].endswith("a wider range may do better.")
    assert answer.notes == ["The pack refuses 3 settings, left out here."]
    assert answer.layout.charts[0].labels == ["7 (original)", "9 (best)"]
