//! Trains the shipped weights, bit for bit: `make weights`.
//!
//! Its arguments name the recipes to train, and the default is all. It keeps a checkpoint of each
//! in `target/weights`, so it goes on where it was stopped. Delete those after any change.

mod expansions;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use meeplesim_carpe_diem::CarpeDiem;
use meeplesim_cave_vs_cave::CaveVsCave;
use meeplesim_core::agent::net::Net;
use meeplesim_core::agent::{Ensemble, Learnable};
use meeplesim_core::pack::{Base, Pack};
use meeplesim_core::runner::{Control, all_cores};
use meeplesim_core::train::{Leg, Start, Training};
use serde_json::json;

use expansions::Expansions;

const MEMBERS: usize = 8;
const SEED: u64 = 1;
/// A checkpoint is kept so many times in a training.
const LEGS: u64 = 50;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

struct Recipe {
    /// That of the file, in its game's folder of weights.
    name: &'static str,
    player_counts: &'static [usize],
    /// How many games each member plays.
    games: u64,
    expansions: Expansions,
    train: fn(&Self) -> Outcome,
}

const RECIPES: [Recipe; 3] = [
    Recipe {
        name: "1p",
        player_counts: &[1],
        games: 500_000,
        expansions: expansions::of_cave_vs_cave,
        train: train::<CaveVsCave>,
    },
    Recipe {
        name: "2p",
        player_counts: &[2],
        games: 400_000,
        expansions: expansions::of_cave_vs_cave,
        train: train::<CaveVsCave>,
    },
    Recipe {
        name: "all",
        player_counts: &[2, 3, 4],
        games: 160_000,
        expansions: expansions::of_carpe_diem,
        train: train::<CarpeDiem>,
    },
];

fn main() -> Outcome {
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    if names.is_empty() {
        names.extend(RECIPES.iter().map(|recipe| recipe.name.to_owned()));
    }
    for name in names {
        let recipe = RECIPES.iter().find(|recipe| recipe.name == name);
        let recipe = recipe.ok_or(format!("there is no recipe `{name}`"))?;
        (recipe.train)(recipe)?;
    }
    Ok(())
}

fn train<G: Learnable>(recipe: &Recipe) -> Outcome {
    let pack = Pack::load(G::SCHEMA, Base::BuiltIn, &[])?;
    let compile = |&players: &usize| G::compile(&pack, players);
    let setups = recipe.player_counts.iter().map(compile).collect::<Result<Vec<_>, _>>()?;
    let ensemble = Ensemble {
        members: learn_in_legs(recipe, &pack, &setups)?,
        pack_hash: pack.hash(),
        players: recipe.player_counts.to_vec(),
        hash: String::new(),
    };
    let about = json!({"pack": pack.to_json()["name"], "seed": SEED, "games": recipe.games});
    let path = in_workspace(&format!("rust/{}/weights/{}.weights", G::SCHEMA.game, recipe.name));
    fs::write(&path, ensemble.to_bytes(&setups[0], about))?;
    println!("Wrote {}", path.display());
    Ok(())
}

fn learn_in_legs<G: Learnable>(recipe: &Recipe, pack: &Pack, setups: &[G]) -> Outcome<Vec<Net>> {
    let folder = in_workspace("target/weights");
    let path = folder.join(format!("{}.checkpoint", recipe.name));
    fs::create_dir_all(&folder)?;
    let mut checkpoint = path.exists().then(|| fs::read(&path)).transpose()?;
    for leg in 1..=LEGS {
        let training = Training {
            setups,
            games: recipe.games,
            seed: SEED,
            members: 0..MEMBERS,
            start: Start::Nothing,
            stretch: 1.0,
            tries: &[],
            edits: Some(&|players, stream| (recipe.expansions)(pack, players, stream).ok()),
            lean: None,
            leg: Leg { from: checkpoint.as_deref(), until: Some(recipe.games * leg / LEGS) },
            threads: all_cores(),
            control: &Control::default(),
        };
        let trained = training.run()?;
        println!("{}: leg {leg} of {LEGS}, curve {:.1?}", recipe.name, trained.curves[0].last());
        let Some(reached) = trained.checkpoint else {
            fs::remove_file(&path)?;
            return Ok(trained.nets);
        };
        // Renaming leaves a whole checkpoint behind, whenever the program is stopped.
        let unfinished = path.with_extension("part");
        fs::write(&unfinished, &reached)?;
        fs::rename(&unfinished, &path)?;
        checkpoint = Some(reached);
    }
    unreachable!("the last leg ends the training")
}

fn in_workspace(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}
