//! The core's checks, on the built-in pack and on edited ones.

use meeplesim_carpe_diem::CarpeDiem;
use meeplesim_core::Game;
use meeplesim_core::agent::random_move;
use meeplesim_core::chance::random::Deal;
use meeplesim_core::checks::conformance::{check_game, check_loops_agree, load, scaled};
use meeplesim_core::cpu::Portable;
use proptest::prelude::*;
use serde_json::{Value, json};

/// Changes that let random players complete features, and so reach the rarer rules.
fn packs() -> Vec<Value> {
    let tile = |sides: &str, count: u8| json!({"sides": sides, "count": count});
    vec![
        json!({}),
        json!({
            "light_tiles": {
                "twins": tile("craftsman craftsman2 merchant .", 50),
                "end": tile("craftsman . . .", 30),
                "villas": {"sides": "villa villa2 . .", "chimneys": [1, 2], "count": 30},
                "bend": tile("villa villa . .", 20),
                "fountain": {"building": "fountain", "count": 30},
            },
            "dark_tiles": {"cross": tile("craftsman merchant craftsman2 .", 30), "cap": tile("merchant . . .", 20)},
            "fountain_cards": {"only": {"feature": "villa", "points": 1, "count": 3}},
            "rules.movement": "2019",
            "rules.track": 2,
        }),
        json!({
            "features.market.reward": {"coins": 99, "bread": 99, "herbs": 99},
            "features.bakery.reward": {"coins": 99, "steps": 99},
            "rules.bread_per_set": 1,
            "boards": {"small": {"rows": ["*S*", "..."], "count": 4}},
            "rules.rounds": 3,
            "rules.spaces": 4,
            "light_tiles.pond_end.enabled": false,
        }),
        // All this leaves a pack plain.
        json!({
            "features.temple": {"building": true, "reward": {"coins": 2}},
            "light_tiles.temple": {"building": "temple", "count": 30},
            "fountain_cards.temple": {"feature": "temple", "points": 3, "count": 20},
            "frames.temple": {"goals": [{"feature": "temple", "through": 3}], "count": 30},
            "boards.river": {"rows": ["*.#..", ".S#*.", "....."], "goods": {"steps": 3, "fish": 9}},
            "rules.extra_goods.2p": [{"steps": 3}, {"steps": 99}],
        }),
        extended_pack(),
        extreme_pack(),
    ]
}

/// A little of everything that an extended pack can say.
fn extended_pack() -> Value {
    let card = |mut terms: Value| {
        terms["deck"] = "a".into();
        terms["count"] = 12.into();
        terms["reward"] =
            json!({"points": {"per": "round"}, "steps": 1, "fish": {"per": "stored"}});
        terms
    };
    json!({
        "features.temple": {"building": true, "acts_as": "fountain", "end_points": {"per": "neighbours"}},
        "features.guild": {"building": true, "acts_as": "craftsman", "reward": {"points": -2}},
        "features.forum": {"building": true, "reward": {"herbs": {"per": "tiles", "times": 3}}},
        "features.merchant.reward": {"points": {"per": "coins", "every": 3}},
        "features.pond.reward.points": {"per": "size"},
        "light_tiles.temple": {"building": "temple", "count": 15},
        "light_tiles.guild": {"building": "guild", "count": 15, "cost": {"coins": 1}},
        "light_tiles.forum": {"building": "forum", "count": 15, "requires": {"score": "fewest"}},
        "light_tiles.rich_pond": {"sides": "pond . . .", "count": 15, "reward": {"steps": 2}},
        "cards.coins": card(json!({"pay": {"coins": 1, "bread": 1}, "penalty": 8})),
        "cards.any": card(json!({"pay": {"wares": 1}})),
        "cards.different": card(json!({"pay_different": 3, "at_most": 2})),
        "cards.same": card(json!({"pay_same": 2, "own": {"tiles": 1}})),
        "cards.most": card(json!({"requires": {"chimneys": "most"}})),
        "cards.temples": card(json!({"own": {"temple": 1, "buildings": 1}})),
        "fountain_cards.rich": {"per": "coins", "of": "opponent", "points": 1, "count": 9},
        "fountain_cards.flat": {"points": 3, "requires": {"track_rank": "fewest"}, "count": 9},
        "rules.penalty": [1, {"per": "round"}],
        "cards.large": card(json!({"own": {"landscapes_min_size_2": 1}, "penalty": {"per": "tiles"}})),
        "boards.board_1.abilities.gift":
            {"when": {"at": "phase_start"}, "once": true, "reward": {"points": 2}},
        "boards.board_1.bonuses.c2": {"bread": 30},
        "boards.board_2.abilities.toll":
            {"when": {"after": "place", "by": "opponent"}, "steal": {"coins": 1}},
        "rules.abilities": {
            "income": {"when": {"at": "phase_start"}, "reward": {"coins": 9, "bread": 20, "fish": 9}},
            "rot": {"when": {"at": "phase_end"}, "lose": {"fish": {"per": "fish", "every": 2}}},
            "last": {"when": {"at": "scoring_start"}, "requires": {"steps": "fewest"}, "reward": {"steps": 2}},
            "slide": {"when": {"reach": [2, 3, 7], "by": "anyone"}, "seats": [1], "reward": {"steps": 2}},
            "race": {"when": {"reach": [1, 2], "by": "anyone"}, "once": {"players": 2}, "reward": {"steps": 1}},
            "lines": {"when": {"complete": ["row", "column"]}, "steal": {"wares": {"per": "size"}}},
            "ruins": {"when": {"at": "game_end"}, "reward": {"points": {"per": "open_sides", "times": -1}}},
        },
    })
}

/// The largest numbers, and abilities that set each other off. A test build checks for overflow.
fn extreme_pack() -> Value {
    let huge = |times: i32| json!([{"per": "score", "times": times}, {"per": "round", "times": times}, times]);
    let all = json!({"points": huge(999), "coins": huge(99), "bread": huge(99), "fish": huge(99), "steps": 1});
    let spaces: Vec<u8> = (1..=99).collect();
    json!({
        "rules.track": 99,
        "rules.bread_per_set": 1,
        "features.villa.end_points": huge(-999),
        "features.market.reward": all,
        "cards.rich": {"deck": "a", "count": 100, "pay": {"wares": 1}, "reward": all},
        "cards.vain": {"deck": "c", "count": 100, "own": {"score": 1}, "reward": {"points": huge(-999)}},
        "fountain_cards.huge": {"points": huge(999), "count": 39},
        "rules.abilities": {
            "race": {"when": {"reach": spaces, "by": "anyone"}, "reward": all},
            "toll": {"when": {"after": "take", "by": "anyone"}, "steal": {"coins": 99}, "reward": all},
        },
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: scaled(12, 40),
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Reading a position back checks that tiles and cards are conserved, and that all sides match.
    #[test]
    fn every_state_is_a_valid_position(seed: u64, players in 2..=4usize, pack in prop::sample::select(packs())) {
        check_game(&load::<CarpeDiem>(players, pack), Deal { seed, index: 0 });
    }
}

#[test]
fn all_loops_play_the_same_games() {
    // Even the quick count is more than the 512 games that one thread takes at a time.
    let games = scaled(530, 1200);
    for mut pack in packs() {
        // Some of them meet the engine's limits, where a run would stop.
        pack["rules.limits_are_rules"] = true.into();
        // An extended pack has no loop of its own.
        let games = if pack.get("rules.abilities").is_some() { games / 50 } else { games };
        for players in 2..=4 {
            check_loops_agree(&load::<CarpeDiem>(players, pack.clone()), games);
        }
    }
}

#[test]
fn every_state_with_an_extended_pack_is_a_valid_position() {
    for pack in [extended_pack(), extreme_pack()] {
        for index in 0..scaled(3, 60) {
            let players = 2 + index as usize % 3;
            check_game(&load::<CarpeDiem>(players, pack.clone()), Deal { seed: 1, index });
        }
    }
}

/// An ability that gives nothing sends a plain pack through the extended rules.
#[test]
fn the_extended_rules_play_a_plain_pack_as_the_plain_rules_do() {
    for pack in packs().into_iter().filter(|pack| pack.get("rules.abilities").is_none()) {
        let mut idle = pack.clone();
        idle["rules.abilities.idle"] = json!({"when": {"after": "place"}, "reward": {}});
        let [plain, extended] = [pack, idle].map(|changes| load::<CarpeDiem>(3, changes));
        for index in 0..scaled(100, 2000) {
            let deal = Deal { seed: 1, index };
            let mut stream = deal.agent_stream(0);
            let (mut state, mut twin) = (plain.deal(deal), extended.deal(deal));
            while plain.current_player(&state).is_some() {
                assert_eq!(plain.legal_actions(&state), extended.legal_actions(&twin));
                let step = random_move(&plain.moves(&state), &mut stream, Portable);
                plain.play(&mut state, step);
                extended.play(&mut twin, step);
                assert_eq!(state, twin);
            }
            assert_eq!(plain.scores(&state), extended.scores(&twin));
        }
    }
}
