//! Reading a pack: checking it against the limits, and compiling it to tables.
//!
//! `docs/carpe-diem.md` describes every key and limit. A reader fails with a [`Fault`] that names
//! the first key which is wrong.

mod abilities;
mod advice;
pub mod audit;
mod boards;
mod constants;
mod copies;
mod features;
mod fountain_cards;
mod grid;
mod names;
mod rewards;
mod scoring_cards;
mod tiles;

use meeplesim_core::doc::Fault;
use meeplesim_core::pack::{Pack, Schema, Section};

use crate::CarpeDiem;
use crate::agent::Worths;
use crate::formats::actions;
use crate::formats::bounds::EntryBounds;
use crate::formats::entries::Entries;
use crate::formats::extras::Extras;
use crate::model::goods::VP;
use crate::model::tables::Decks;
use crate::rules::{fountains, movement};
use names::Names;

pub const SCHEMA: Schema = Schema {
    game: "carpe-diem",
    built_in: include_str!("../../pack.toml"),
    sections: &[
        Section { name: "rules", components: false, defaults: "" },
        Section { name: "villas", components: false, defaults: "" },
        Section { name: "grid", components: false, defaults: "" },
        Section { name: "features", components: true, defaults: "" },
        Section { name: "light_tiles", components: true, defaults: copies::DEFAULTS },
        Section { name: "dark_tiles", components: true, defaults: copies::DEFAULTS },
        Section { name: "cards", components: true, defaults: copies::DEFAULTS },
        Section { name: "fountain_cards", components: true, defaults: copies::DEFAULTS },
        Section { name: "frames", components: true, defaults: copies::DEFAULTS },
        Section { name: "boards", components: true, defaults: copies::DEFAULTS },
    ],
    named_tables: &["abilities"],
    advice: advice::ADVICE,
};

/// The most of any amount in a reward, a set or a constant.
const MAX_AMOUNT: u8 = 99;

/// The game for this pack and number of players.
pub fn compile(pack: &Pack, players: usize) -> Result<CarpeDiem, Fault> {
    let mut decks = Decks::default();
    let names = &Names::read(pack, features::KEYS)?;
    let constants = constants::read(pack, names, players)?;
    let features = features::read(pack, names)?;
    let tiles = tiles::read(pack, names, &constants, &mut decks.tiles)?;
    let cards = scoring_cards::read(pack, names, &constants.penalty_rule, &mut decks.cards)?;
    let fountain_cards = fountain_cards::read(pack, names, &mut decks.fountain_cards)?;
    let (boards, board_size) = boards::read_boards(pack, names, players, &mut decks.boards)?;
    let frame_parts = boards::read_frame_parts(
        pack,
        players,
        board_size,
        names,
        &features,
        &mut decks.frame_parts,
    )?;
    let villa_points = features::read_villa_points(pack)?;
    let grid = grid::read(pack, players, constants.phases.len(), &decks.cards)?;
    let abilities = abilities::read(pack, names, constants.phases.len(), &boards)?;

    let faces = tiles::faces(&tiles);
    let fixed_reward = |kind: usize| features.get(kind).map(|feature| feature.reward.fixed);
    let steps = actions::all_steps(fountain_cards.len());
    let mut game = CarpeDiem {
        is_extended: false,
        has_earned: false,
        looks: tiles::looks(&tiles, &faces),
        later_twins: fountains::later_twins(&fountain_cards),
        reach: movement::reach_table(&constants),
        action_names: steps.iter().map(|&step| actions::name(step, &fountain_cards)).collect(),
        steps,
        entries: Entries::new(pack, &faces, &cards, &frame_parts),
        worths: Worths::default(),
        entry_bounds: EntryBounds::default(),
        bans: None,
        rewards: std::array::from_fn(|kind| fixed_reward(kind).unwrap_or_default()),
        features,
        abilities,
        players,
        constants,
        villa_points,
        tiles,
        cards,
        fountain_cards,
        frame_parts,
        boards,
        board_size,
        grid,
        decks,
        faces,
    };
    game.has_earned = has_earned(&game);
    game.is_extended = is_extended(&game);
    game.entries.extras = Extras::of(&game);
    Ok(CarpeDiem { worths: Worths::of(&game), entry_bounds: EntryBounds::of(&game), ..game })
}

fn has_earned(game: &CarpeDiem) -> bool {
    game.earned_rewards().any(|reward| reward.has(VP))
        || game.features.iter().any(|feature| !feature.end_points.is_zero())
}

/// New buildings, blocked cells and goods to start with leave a pack plain.
fn is_extended(game: &CarpeDiem) -> bool {
    game.has_earned
        || !game.abilities.is_empty()
        || game.constants.penalty_rule.as_fixed().is_none()
        || game.features.iter().any(|feature| !feature.reward.varying.is_empty())
        || game.kinds().any(|kind| game.features[kind].acts_as != kind)
        || game.tiles.iter().any(|tile| tile.data.terms.is_some())
        || game.cards.iter().any(|card| !card.data.is_plain)
        || game.fountain_cards.iter().any(|card| card.data.rule.is_some())
        || game.boards.iter().any(|board| !board.data.bonuses.is_empty())
}
