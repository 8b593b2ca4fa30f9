"""What would mislead a designer who makes an expansion, each with its right answer."""

import re

import numpy as np
import openpyxl
import polars as pl
import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim._stats.spread import spread_of
from meeplesim.studies._measure.band import verdicts_in
from meeplesim.studies._measure.judging import with_verdicts
from meeplesim.studies._measured import Band
from tests.support.helpers import ROOT, first_legal
from tests.support.processes import command

CAVE = ms.load("cave-vs-cave")
# Even random players score it, and it is in one game of nine.
GIFT = {"deck": "d", "requires": {"round": 1}, "reward": {"points": 60}}
WITH_GIFT = ms.load("carpe-diem", changes={"name": "v1", "cards.gift": GIFT})
CHEAP = {"cost": {"wood": 1}, "points": 0, "walls": "OOOO"}
MINT = {
    **CHEAP,
    "abilities": {"pay": {"when": {"at": "furnished"}, "effect": {"gain": {"points": 60}}}},
}
AT_HAND = MINT | {"start": True}
WITH_MINT = ms.load("cave-vs-cave", changes={"rooms.mint": AT_HAND})


def loss_in_its_games(game, key, games=40_000):
    """By another route: ban it for the 1st seat, and keep the deals that have it."""
    free = game.simulate(games, seed=9, events=True)
    dealt = free.events.filter(kind="dealt", component=key)["game"].to_numpy()
    denied = game.simulate(games, seed=9, bans={0: key})
    return (free.win_shares - denied.win_shares)[dealt, 0].mean(), len(dealt) / games


@pytest.fixture(scope="module")
def gift_study():
    return studies.study(WITH_GIFT, 2500, "random", seed=1, quick=True, components="cards.*")


def test_a_card_is_judged_in_the_games_that_have_it(gift_study):
    truth, share = loss_in_its_games(WITH_GIFT, "cards.gift", 10_000)
    row = gift_study["changes"].table.row(0, named=True)
    assert row["in_game"] == pytest.approx(share, abs=0.02)
    assert row["in_game"] < 0.2
    assert row["low"] - 0.02 < truth < row["high"] + 0.02
    assert row["verdict"] == "too strong"
    assert gift_study.sentences[0].startswith("Your scoring card Gift is too strong")
    assert next(iter(gift_study)) == "changes"


def test_a_card_is_measured_among_others_just_as_alone():
    """Among other bans a card is missed a fifth less, so an edit would seem strong beside them."""
    printed = ms.load("carpe-diem")
    cards = [key for key in printed.components if key.startswith("cards.")][:24]
    options = {"agents": "random", "seed": 1}
    together = studies.strength(printed, 400, components=cards, **options).table
    alone = studies.strength(printed, 200, components=cards[0], **options).table
    [own, among_others] = [
        table.filter(component=cards[0], method="denied")["points_lost"].item()
        for table in (alone, together)
    ]
    assert own == pytest.approx(among_others)
    assert own != 0


def test_five_chosen_rooms_that_are_all_too_strong_do_not_hide_each_other():
    rooms = [
        f"rooms.{id}" for id in ("shelf", "warehouse", "grindstone", "food_corner", "retting_room")
    ]
    game = ms.load("cave-vs-cave", changes={f"{room}.points": 30 for room in rooms})
    table = studies.strength(game, 2000, "random", seed=1, components=rooms).table
    assert set(table["component"]) == set(rooms)
    # Random players miss no printed room, and the median of these five would be about 0.04.
    assert table["median"].abs().max() < 0.005
    assert table["above_low"].min() > 0


def test_an_advised_study_keeps_the_tolerance_and_does_not_adapt_either():
    game = ms.load("cave-vs-cave", changes={"rules.start_points.2p": [0, 10]})
    found = studies.seats(game, 2000, "random", seed=1, tolerance=0.05, adapt=False)
    assert re.search(r"`meeplesim study .*--no-adapt .*--tolerance .?5%", " ".join(found.sentences))


def test_a_chart_of_the_largest_changes_has_those():
    def times(factor):
        return lambda results: factor * results.scores[:, 1]

    metrics = {f"times {factor}": times(factor) for factor in range(1, 15)}
    game = ms.load("cave-vs-cave")
    variant = ms.load(game.id, changes={"rules.start_points.2p": [0, 10]})
    found = studies.compare(game, variant, 16, "random", seed=1, metrics=metrics)
    [chart] = [it for it in found._answer.layout.charts if it.title.startswith("Your own")]
    assert set(chart.labels) == {f"times {factor}" for factor in range(3, 15)}


def test_added_rooms_dilute_no_room():
    spare = {f"rooms.spare_{number}": CHEAP | {"cost": {"gold": 19}} for number in range(14)}
    game = ms.load("cave-vs-cave", changes={"rooms.mint": MINT, **spare})
    truth, share = loss_in_its_games(game, "rooms.mint", 10_000)
    row = studies.strength(game, 800, "random", seed=1, components="rooms.*").table.row(
        0, named=True
    )
    assert row["component"] == "rooms.mint"
    assert share < 0.6
    assert row["low"] - 0.01 < truth < row["high"] + 0.01


def test_study_and_rebalance_give_the_same_strength(gift_study):
    # With VP alone it would stop at once, since even a gift of 1 VP is too strong.
    options = {"components": "cards.gift", "vary": ["points", "effects"], "rounds": 1}
    found = studies.rebalance(WITH_GIFT, 400, "random", seed=2, **options)
    theirs = found.table.row(0, named=True)
    ours = gift_study["changes"].table.row(0, named=True)
    assert theirs["before_low"] < ours["above_high"]
    assert ours["above_low"] < theirs["before_high"]
    # One round cannot mend it, and the answer must not claim so.
    assert "0 inside the band, 1 outside and 0 undecided. Now we find 0 inside" in " ".join(
        found.sentences
    )


def test_a_verdict_of_rebalancing_goes_by_the_whole_interval():
    intervals = [(0.04, 0.14), (0.01, 0.14), (-0.02, 0.02), (-0.04, 0.02), (-0.09, -0.04)]
    table = pl.DataFrame(intervals, ["low", "high"], orient="row")
    table = table.with_columns(p_value=0.001, use_low=0.5, use_high=0.6)
    expected = ["too strong", "undecided", "in the band", "undecided", "too weak"]
    assert verdicts_in(table, Band(0.03, 0.25)).to_list() == expected


def test_an_undecided_edit_that_reaches_far_may_be_far_too_strong():
    # The last two are equally unsure, but chance would make one of so many printed ones look so.
    losses = np.array([0.0] * 20 + [0.07, 0.07])
    reaches = np.array([0.005] * 20 + [0.06, 0.06])
    rows = pl.DataFrame(
        {"win_share_lost": losses, "low": losses - reaches, "high": losses + reaches}
    )
    rows = rows.with_columns(
        component=pl.int_range(22).cast(pl.String),
        edited=pl.int_range(22) == 21,
        like=pl.lit("room"),
        method=pl.lit("denied"),
        copies=1,
        median=0.0,
        sampling_error=reaches,
        agent_error=0.0,
        _standard_error=reaches / 2.365,
        _freedom=7,
        _games=100,
    )
    judged = with_verdicts(rows, 0.02, by_points=False)
    assert judged["verdict"].to_list()[-3:] == ["in line", "undecided", "undecided"]
    assert judged["may_be_far_too_strong"].to_list() == [False] * 21 + [True]


def test_a_study_opens_with_five_sentences_and_one_command(gift_study, tmp_path):
    *sentences, advice = gift_study.sentences
    assert 1 <= len(sentences) <= 5
    assert not any(re.search(r"\. [A-Z]|`", sentence) for sentence in sentences)
    assert "`meeplesim tune " in advice
    assert "--target cards.gift" in advice

    gift_study.save(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    unfolded = re.sub(r"<[^>]+>", " ", page[page.index("<body>") : page.index("<details")])
    assert len(unfolded.split()) < 400
    assert "-tables/changes-game-1.html" in page[: page.index("<details")]
    assert "★ Gift" in page
    assert page.count("not enough to judge") <= 1
    assert not re.search(r"After round|\b0\.0 VP (more|less)|explore=", page)
    # An advised tuning names its own games. The study itself must not ask for more.
    assert "--games" not in re.sub(r"meeplesim tune .*", "", re.sub(r"<[^>]+>", "", page))


def test_an_edit_is_not_blamed_alone_if_a_printed_component_is_as_strong():
    # To random players the printed Spinning Wheel is strong too, and this edit changes little.
    game = ms.load("cave-vs-cave", changes={"rooms.grindstone.walls": "RO--"})
    options = {"quick": True, "components": "rooms.*", "tolerance": 0.005}
    first = studies.study(game, 6000, "random", seed=1, **options).sentences[0]
    assert first.startswith("Your room Grindstone is too strong")
    assert first.endswith("although the game's own Spinning Wheel may be no weaker.")
    alone = studies.study(WITH_MINT, 1000, "random", seed=1, **options).sentences[0]
    assert alone.startswith("Your room Mint is too strong")
    assert "although" not in alone


def test_a_chart_that_shows_only_chance_is_left_out(tmp_path):
    found = studies.strength(CAVE, 16, "random", seed=1, components="rooms.*")
    found.save(tmp_path / "noise.html")
    assert "<svg" not in (tmp_path / "noise.html").read_text(encoding="utf-8")


def test_rebalancing_says_at_once_that_points_will_not_do():
    stages = []
    found = studies.rebalance(
        WITH_MINT, 800, "random", seed=1, progress=lambda stage, _: stages.append(stage)
    )
    assert found.sentences[0].startswith("Mint is still too strong with the fewest VP")
    assert "--vary points,costs,effects" in found.sentences[1].replace('"', "")
    assert found.changes == {}
    assert not any(stage.startswith(("Before", "Round")) for stage in stages)


def test_rebalancing_goes_on_to_amounts_if_it_may():
    found = studies.rebalance(
        WITH_MINT,
        300,
        "random",
        seed=1,
        components="rooms.mint",
        vary=["points", "effects"],
        least_use=0,
    )
    assert found.changes["rooms.mint.abilities.pay.effect.gain.points"] < 10
    assert found.table["verdict"].item() in ("in the band", "undecided")
    assert found.game.pack.name == "Caverna: Cave vs Cave, rebalanced"


def test_a_whole_expansion_is_told_in_words_with_a_line_for_each_component():
    path = ROOT / "examples" / "iron-age.toml"
    era_2 = ms.load("cave-vs-cave", pack=path)
    lines = [edit["words"] for edit in CAVE.pack.diff(era_2.pack)]
    assert sum(line.startswith("New room, ") for line in lines) == 21
    assert "New action tile, Interior Design. Dig once. Build a wall. Stage 5." in lines
    assert not any(re.search(r"[a-z]\.[a-z]|_", line) for line in lines)

    compared = studies.compare(CAVE, era_2, 64, "random", seed=1)
    assert max(map(len, compared.sentences)) < 300
    assert len(compared.sentences) < 15
    study = studies.study(era_2, 64, "random", seed=1, quick=True)
    assert sorted(
        [
            *study["changes"].table["words"],
            *(it for it in study["changes"].sentences if it in lines),
        ]
    ) == sorted(lines)
    for printed in (command("pack", "check", path), command("pack", "diff", "cave-vs-cave", path)):
        assert set(lines) <= set(printed.stdout.splitlines())
    assert set(" ".join(lines[:30]).split()) <= set(str(compared).split())


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"rooms.shelf.points": 5}, ("rooms.shelf", "changed")),
        ({"rooms.shelf.enabled": False}, ("rooms.shelf", "removed")),
        ({"rooms.shelf.name": "Rack"}, ("rooms.shelf", "renamed")),
        ({"rooms.mint": MINT}, ("rooms.mint", "added")),
        ({"rules.walls": 9}, ("rules.walls", "changed")),
    ],
)
def test_a_diff_has_one_row_for_one_edit(changes, expected):
    edits = CAVE.pack.diff(ms.load("cave-vs-cave", changes=changes).pack)
    assert [(edit["key"], edit["change"]) for edit in edits] == [expected]


def test_a_new_action_tile_gets_no_warning_and_no_note():
    tile = {"stage": 2, "parts": [{"wood": {"gain": {"wood": 3}}}]}
    game = ms.load("cave-vs-cave", changes={"tiles.forest": tile})
    compared = studies.compare(CAVE, game, 16, "random", seed=1)
    assert not re.search("changes nothing|Renamed", f"{compared} {game.simulate(1).notes}")


def test_a_board_gets_no_advice_that_says_nothing():
    rows = ["*.....", "......", "..S...", "......", "......", "......"]
    game = ms.load("carpe-diem", changes={"boards.hillside.rows": rows})
    found = studies.strength(game, 300, seed=1, components="boards.*", adapt=False)
    assert found.table.filter(component="boards.hillside")["verdict"].item() == "weak"
    assert "Hillside" in found.sentences[0]
    assert not any("To strengthen" in sentence for sentence in found.sentences)


def test_luck_explores_for_an_agent_of_ones_own():
    found = studies.luck(CAVE, 160, first_legal, seed=1, explore=0.2)
    assert found.table["explained"].max() < 0.9
    assert found.about["agents"] == ["first_legal"] * 2


def test_luck_leaves_no_blank_where_every_game_ends_alike():
    found = studies.luck(ms.load("cave-vs-cave", 1), 64, "random", seed=1)
    assert found.table["explained"][0] is None
    assert not re.search(r" - |who wins", " ".join(found.sentences))


def test_skill_names_only_those_who_played():
    found = studies.skill(CAVE, 16, first_legal, seed=1, ladder=["random", "casual"])
    assert found.about["agents"] == ["random", "casual"]
    assert "Agents: random, casual." in " ".join(str(found).split())


TUNE = ("--vary", "rules.start_points.2p[1]=0,9", "--agents", "random", "--games", 400, "--seed", 1)


def test_a_pack_comes_back_in_its_own_form_and_under_a_new_name(tmp_path):
    text = 'extends = "cave-vs-cave"\nname = "v1"\nrules.start_points.2p = [0, 9]\n'
    (tmp_path / "v1.toml").write_text(text)
    command("pack", "export", "v1.toml", "--out", "v1.xlsx", cwd=tmp_path)
    book = openpyxl.load_workbook(tmp_path / "v1.xlsx")
    book.create_sheet("ideas")["A1"] = "a sauna"
    book.save(tmp_path / "v1.xlsx")
    for name in ("v1.toml", "v1.xlsx"):
        assert command("tune", name, *TUNE, cwd=tmp_path).returncode == 0
    assert len((tmp_path / "tuned.toml").read_text().splitlines()) < 6
    assert openpyxl.load_workbook(tmp_path / "tuned.xlsx")["ideas"]["A1"].value == "a sauna"
    for name in ("tuned.toml", "tuned.xlsx"):
        pack = ms.load("cave-vs-cave", pack=tmp_path / name).pack
        assert (pack.name, pack["rules.start_points.2p"]) == ("v1, tuned", [0, 0])


def drafts_of(*all_changes):
    named = [{"name": f"v{number}", **it} for number, it in enumerate(all_changes, start=1)]
    return [ms.load("cave-vs-cave", changes=changes) for changes in named]


def test_drafts_are_ranked_by_their_seats_and_their_components():
    versions = drafts_of({"rooms.mint": AT_HAND}, {"rules.start_points.2p": [0, 5]}, {})
    found = studies.drafts(versions, 4000, "random", seed=1)
    assert found.about["best"] == "v3"
    assert found.sentences[0] == "“v3” is the best balanced."
    measures = ["seats", "spread", "broken", "weak", "dead", "luck", "skill"]
    assert found.table.filter(draft="v3")["measure"].to_list() == measures
    assert found.table.filter(measure="strength")["draft", "component"].rows() == [
        ("v1", "rooms.mint")
    ]
    assert found.table.filter(draft="v1", measure="broken")["names"].item().startswith("Mint")

    traded = studies.drafts(versions[:2], 4000, "random", seed=1)
    assert traded.sentences[0] == "Of “v1” and “v2”, none is better balanced in every way."


def test_drafts_show_each_edited_component_side_by_side():
    mints = [{"rooms.mint": AT_HAND}, {"rooms.mint": CHEAP | {"start": True}}]
    # Unfair seats keep the draft without a Mint from beating both others.
    without = {"rules.start_points.2p": [0, 5]}
    found = studies.drafts(drafts_of(without, *mints), 4000, "random", seed=1)
    strong, mended = found.table.filter(component="rooms.mint").rows(named=True)
    assert strong["low"] > mended["high"]
    assert "better balanced edits than “v2”" in " ".join(found.sentences)
    assert re.search("Mint: above a typical one.*?<td.*?>-</td>", found._repr_html_())
    two = studies.drafts(drafts_of(*mints), 4000, "random", seed=1)
    assert max(map(len, str(two).splitlines()[:-1])) <= 100


def test_equal_drafts_cannot_be_told_apart_and_go_by_their_files(tmp_path):
    names = ["a.toml", "b.toml", "c.toml"]
    for name in names:
        (tmp_path / name).write_text('extends = "cave-vs-cave"')
    flags = ["--agents", "random", "--games", 50, "--out", "drafts.html"]
    printed = command("compare", *names, *flags, cwd=tmp_path).stdout
    assert "These games cannot tell which of “a.toml”, “b.toml” and “c.toml”" in printed
    assert "Side by side" in (tmp_path / "drafts.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("truth", [0, 0.02, 0.05])
def test_the_spread_of_strength_is_not_raised_by_noise(truth):
    rng = np.random.default_rng(1)
    values = truth * rng.choice([-1, 1], 40)
    errors = rng.uniform(0.005, 0.03, 40)
    found = [spread_of(rng.normal(values, errors), errors) for _ in range(400)]
    assert np.mean([it.square for it in found]) == pytest.approx(truth**2, abs=4e-5)
    assert np.mean([it.interval["low"] <= truth <= it.interval["high"] for it in found]) > 0.93
