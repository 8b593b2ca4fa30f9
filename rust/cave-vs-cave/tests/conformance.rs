//! The core's checks and this game's invariants, on the built-in pack and on edited ones.

use meeplesim_cave_vs_cave::CaveVsCave;
use meeplesim_core::agent::Ensemble;
use meeplesim_core::chance::random::Deal;
use meeplesim_core::checks::conformance::{check_game, check_loops_agree, load, scaled};
use meeplesim_core::runner::Control;
use meeplesim_core::train::{Leg, Start, Training};
use proptest::prelude::*;
use serde_json::{Value, json};

/// Changes that make random players rich, and so reach the rules that poor ones never do.
fn packs() -> Vec<Value> {
    let rich = json!({"wood": 60, "stone": 60, "emmer": 9, "flax": 5, "food": 60, "gold": 60});
    let caps = json!({"wood": 99, "stone": 99, "emmer": 9, "flax": 9, "food": 60, "gold": 99});
    vec![
        json!({}),
        json!({"rules.start_goods": rich, "rules.caps": caps}),
        json!({"rules.start_goods": rich, "rules.caps": caps, "cave.rows": ["..", "E?"]}),
        json!({"cave.rows": ["?????", "?+#+?", "??.??", "E????", "?????", "?????"], "rules.walls": 30}),
        json!({"rooms.stall.enabled": false, "rooms.shelf.enabled": false, "rules.turns.2p": [9, 1, 9]}),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: scaled(30, 120),
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Reading a position back checks that rooms, tiles and walls are conserved, and goods within
    /// caps.
    #[test]
    fn every_state_is_a_valid_position(seed: u64, players in 1..=2usize, pack in prop::sample::select(packs())) {
        check_game(&load::<CaveVsCave>(players, pack), Deal { seed, index: 0 });
    }
}

#[test]
fn all_loops_play_the_same_games() {
    // Even the quick count is more than the 512 games that one thread takes at a time.
    let games = scaled(530, 1200);
    for pack in packs() {
        for players in 1..=2 {
            check_loops_agree(&load::<CaveVsCave>(players, pack.clone()), games);
        }
    }
}

#[test]
fn a_member_that_clearly_loses_to_its_start_is_replaced_by_it() {
    let game: CaveVsCave = load(1, Value::Null);
    let shipped = Ensemble::shipped(&game).unwrap().members;
    let training = Training {
        setups: std::slice::from_ref(&game),
        games: 1,
        seed: 1,
        members: 0..1,
        start: Start::From(&shipped),
        // It then counts what is to come as next to nothing.
        stretch: 0.02,
        tries: &[],
        edits: None,
        lean: None,
        leg: Leg::default(),
        threads: 1,
        control: &Control::default(),
    };
    let (trained, matches) = training.run_with_matches().unwrap();
    assert!(!matches[0].is_kept());
    assert!(trained.nets[0] == shipped[0]);
}
