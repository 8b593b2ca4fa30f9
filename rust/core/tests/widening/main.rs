//! Stored weights play the same in a release whose networks have more of everything, and weights
//! of such a release are refused by this one.

mod wider;

use std::collections::HashSet;

use meeplesim_carpe_diem::CarpeDiem;
use meeplesim_cave_vs_cave::CaveVsCave;
use meeplesim_core::Action;
use meeplesim_core::agent::net::{LANES, Net};
use meeplesim_core::agent::{Ensemble, Greedy, Learnable, Sight};
use meeplesim_core::chance::random::Deal;
use meeplesim_core::checks::conformance::load;
use meeplesim_core::cpu::Portable;
use meeplesim_core::runner::Control;
use meeplesim_core::train::{Leg, Start, Training};
use serde_json::{Value as Json, json};
use sha2::{Digest, Sha256};
use wider::{ADDED_UNITS, Wider};

/// What a user trained with a release.
fn stored<G: Learnable>(release: &str) -> Vec<u8> {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/promises/stored");
    std::fs::read(format!("{stored}/{release}/{}/agent.weights", G::SCHEMA.game)).unwrap()
}

/// Each step of a game of `greedy`, with what its mover expected before it.
fn rated_steps<G: Learnable>(game: &G, net: &Net) -> Vec<(Action, i64)> {
    let mut state = game.deal(Deal { seed: 1, index: 0 });
    let mut greedy = Greedy::new(game, net);
    let mut steps = Vec::new();
    while let Some(sight) = Sight::of(game, &state) {
        let expected = greedy.expected(&sight.concealed(), sight.seat(), Portable);
        let step = greedy.best(&sight, Portable);
        steps.push((game.action(step), expected));
        game.play(&mut state, step);
    }
    steps
}

/// It covers files of formats 1, 2 and 3, on the built-in pack and on an edited one.
fn check_that_weights_play_the_same<G: Learnable>(edit: Json) {
    let built_in: G = load(2, Json::Null);
    let shipped = G::WEIGHTS.last().unwrap().to_vec();
    let mut rewritten = Ensemble::from_bytes(&built_in, &shipped).unwrap();
    rewritten.members.truncate(1);
    let rewritten = rewritten.to_bytes(&built_in, Json::Null);
    for changes in [Json::Null, edit] {
        let game: G = load(2, changes.clone());
        let wider: Wider<G> = load(2, changes);
        for file in [&stored::<G>("0.1.0"), &stored::<G>("0.2.0"), &shipped, &rewritten] {
            let before = Ensemble::from_bytes(&game, file).unwrap();
            let after = Ensemble::from_bytes(&wider, file).unwrap();
            assert_eq!(after.hash, before.hash);
            assert_eq!(
                rated_steps(&wider, &after.members[0]),
                rated_steps(&game, &before.members[0])
            );
        }
    }
}

#[test]
fn cave_vs_cave_weights_play_the_same_in_a_wider_network() {
    // The networks judge these by their traits.
    check_that_weights_play_the_same::<CaveVsCave>(json!({
        "rooms.shelf.points": 9,
        "rooms.mint": {
            "cost": {"stone": 2}, "points": 4, "walls": "R--O", "start": true,
            "effect": {"pay": {"wood": 1}, "gain": {"gold": 2}},
        },
        "tiles.undergrowth.parts": [{"gather": {"gain": {"wood": 3, "food": 1}}}, {"use": {"use": 2}}],
    }));
}

#[test]
fn carpe_diem_weights_play_the_same_in_a_wider_network() {
    check_that_weights_play_the_same::<CarpeDiem>(json!({"rules.penalty": 6}));
}

/// How many of the added units differ in their weights from the inputs.
fn distinct_added_units<G: Learnable>(net: &Net) -> usize {
    let weights_to = |unit: usize| -> Vec<i16> {
        let rows = net.banks[0].rows.chunks_exact(G::UNITS / LANES);
        rows.map(|row| row[unit / LANES].0[unit % LANES]).collect()
    };
    (G::UNITS - ADDED_UNITS..G::UNITS).map(weights_to).collect::<HashSet<_>>().len()
}

#[test]
fn added_units_learn_apart_from_each_other_and_are_stored() {
    type Game = Wider<CaveVsCave>;
    let game: Game = load(1, Json::Null);
    let mut ensemble = Ensemble::shipped(&game).unwrap();
    assert_eq!(distinct_added_units::<Game>(&ensemble.members[0]), 1);

    let training = Training {
        setups: std::slice::from_ref(&game),
        // The rate of learning follows from this. The leg stops far earlier.
        games: 10_000,
        seed: 1,
        members: 0..1,
        start: Start::From(&ensemble.members),
        stretch: 1.0,
        tries: &[],
        edits: None,
        lean: None,
        leg: Leg { from: None, until: Some(1) },
        threads: 1,
        control: &Control::default(),
    };
    let trained = training.run().unwrap().nets.remove(0);
    // Twins begin alike, so only learning can set them all apart.
    assert_eq!(distinct_added_units::<Game>(&trained), ADDED_UNITS);

    ensemble.members = vec![trained];
    let file = ensemble.to_bytes(&game, Json::Null);
    assert!(Ensemble::from_bytes(&game, &file).unwrap().members == ensemble.members);
}

/// A file with another header, and the checksum to match.
fn with_layout_changed(file: &[u8], change: impl Fn(&mut Json)) -> Vec<u8> {
    let end = file.iter().position(|&byte| byte == b'\n').unwrap();
    let mut header: Json = serde_json::from_slice(&file[..end]).unwrap();
    change(&mut header["layout"]);
    let networks = &file[end..file.len() - Sha256::output_size()];
    let bytes = [header.to_string().as_bytes(), networks].concat();
    [&bytes[..], &Sha256::digest(&bytes)].concat()
}

#[test]
fn weights_that_name_what_this_release_lacks_are_refused() {
    let game: CaveVsCave = load(2, Json::Null);
    let ensemble = Ensemble::from_bytes(&game, &stored::<CaveVsCave>("0.2.0")).unwrap();
    let file = ensemble.to_bytes(&game, Json::Null);
    assert!(Ensemble::from_bytes(&game, &with_layout_changed(&file, |_| ())).is_ok());

    let changes = [
        ("units", json!(4096)),
        ("banks", json!(99)),
        ("heads", json!(99)),
        ("inputs.ale", json!(4)),
        ("inputs.wood", json!(64)),
        ("traits.juggles", json!([190, 1])),
        ("traits.points", json!([0, 64])),
        ("families.ghosts", json!({"inputs": [], "components": []})),
        ("families.tiles.inputs", json!(["wood"])),
    ];
    for (key, value) in changes {
        let changed = with_layout_changed(&file, |layout| {
            *key.split('.').fold(layout, |json, part| &mut json[part]) = value.clone();
        });
        let message = Ensemble::from_bytes(&game, &changed).err().unwrap().to_string();
        assert!(message.contains(&format!("layout.{key}")), "{message}");
        assert!(message.contains("need a later release"), "{message}");
    }
}
