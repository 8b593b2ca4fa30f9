//! Loads a pack, reads a state, lists and plays moves, and runs a job.
//!
//! `cargo run --release --example library [PACK.toml]`

use std::error::Error;
use std::path::PathBuf;

use meeplesim_cave_vs_cave_wide::CaveVsCave;
use meeplesim_core::Game;
use meeplesim_core::agent::Agent;
use meeplesim_core::chance::random::Deal;
use meeplesim_core::pack::Base;
use meeplesim_core::runner::Job;

const PLAYERS: usize = 2;
const SEED: u64 = 1;
const GAMES: u64 = 20;

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args_os().nth(1).map(PathBuf::from);
    run(file.as_deref().map_or(Base::BuiltIn, Base::File))
}

fn run(pack: Base) -> Result<(), Box<dyn Error>> {
    // A game holds the rules. A state is one game in progress, and is `Copy`.
    let game = CaveVsCave::load(pack, PLAYERS)?;
    let mut state = game.deal(Deal { seed: SEED, index: 0 });

    let view = game.write_position(&state, Some(0));
    println!("The first seat sees these rooms on display: {}", view["display"]);
    for step in game.moves(&state) {
        println!("It may {}", game.action_names()[usize::from(game.action(step))]);
    }

    while let Some(step) = game.moves(&state).into_iter().last() {
        game.play(&mut state, step);
    }
    println!("With the last step of each list, the scores are {:?}", game.scores(&state));

    let job = Job::new(vec![Agent::named(&game, "greedy")?, Agent::RANDOM], SEED);
    let results = job.results(&game, 0..GAMES)?;
    let wins: f64 = results.win_shares.iter().step_by(PLAYERS).sum();
    println!("greedy wins {wins} of {GAMES} games against random");
    Ok(())
}

#[test]
fn it_plays_the_built_in_pack_and_names_a_missing_file() {
    run(Base::BuiltIn).unwrap();
    let error = run(Base::File("missing.toml".as_ref())).unwrap_err();
    assert!(error.to_string().contains("missing.toml"));
}
