//! Reading a pack: checking it against the limits, and compiling it to tables.

mod boards;
mod cards;
mod constants;
mod tiles;

use meeplesim_core::MAX_PLAYERS;
use meeplesim_core::bits::{members, ones};
use meeplesim_core::deck::Deck;
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::pack::{Component, POINTS, Pack, Schema, Section};

use crate::actions;
use crate::entries::Entries;
use crate::kinds::{FEATURES, GOODS, KINDS, Kind, Reward, VILLA};
use crate::moves::free_spaces;
use crate::rules::{CarpeDiem, Constants, Decks, Entry, MAX_SPACES, PLACES};

const COPIES: &str = "count = 1\nenabled = true";

pub const SCHEMA: Schema = Schema {
    game: "carpe-diem",
    built_in: include_str!("../../pack.toml"),
    sections: &[
        Section { name: "rules", components: false, defaults: "" },
        Section { name: "villas", components: false, defaults: "" },
        Section { name: "grid", components: false, defaults: "" },
        Section { name: "features", components: true, defaults: "" },
        Section { name: "light_tiles", components: true, defaults: COPIES },
        Section { name: "dark_tiles", components: true, defaults: COPIES },
        Section { name: "cards", components: true, defaults: COPIES },
        Section { name: "fountain_cards", components: true, defaults: COPIES },
        Section { name: "frames", components: true, defaults: COPIES },
        Section { name: "boards", components: true, defaults: COPIES },
    ],
};

/// The most of any amount in a reward or a set.
const MOST: u8 = 99;

pub fn compile(pack: &Pack, players: usize) -> Result<CarpeDiem, Fault> {
    let constants = constants::read(pack, players)?;
    let (rewards, goal_points) = features(pack)?;
    let mut decks = Decks::default();
    let tiles = tiles::read(pack, &constants, &mut decks.tiles)?;
    let (faces, looks) = tiles::tables(&tiles);
    let cards = cards::scoring_cards(pack, &mut decks.cards)?;
    let fountain_cards = cards::fountain_cards(pack, &mut decks.fountain_cards)?;
    let (boards, size) = boards::boards(pack, players, &mut decks.boards)?;
    let later_twins = |card: usize| match fountain_cards.get(card) {
        Some(own) => {
            members::<_, u64>(&fountain_cards, |other| other.facts == own.facts) & !1 << card
        }
        None => 0,
    };
    let frames = boards::frames(pack, players, size, &goal_points, &mut decks.frames)?;
    Ok(CarpeDiem {
        players,
        villa_points: pack.entry("villas", &["points"])?.get("points")?.ints(1..=100, POINTS)?,
        rewards,
        tiles,
        shown: Box::new(
            [std::array::from_fn(|tile| {
                let face = &faces[tile * 4];
                let side = |side: usize| {
                    (1 | u32::from(face.links[side] == 1 << side) << 16) << face.kinds[side]
                };
                (0..4).map(side).fold(1 << face.building, |set, kinds| set | kinds) & !1
            }); MAX_PLAYERS],
        ),
        bans: None,
        entries: Entries::new(&faces[..], &cards, &frames, pack.order()),
        faces,
        looks,
        cards,
        later_twins: std::array::from_fn(later_twins),
        frames,
        boards,
        inside: crate::grid::rectangle(size.0, size.1),
        grid: cards::grid(pack, players, constants.phases.len(), &decks.cards)?,
        decks,
        free_slots: free_slots(&constants),
        action_names: actions::names(&fountain_cards),
        fountain_cards,
        constants,
    })
}

/// The components of a section that come in copies.
fn counted<'a>(
    pack: &'a Pack,
    section: &str,
    keys: &[&str],
    most: usize,
) -> Result<Vec<Component<'a>>, Fault> {
    pack.components(section, &[keys, &["count", "original_count", "enabled"]].concat(), most)
}

/// Adds a component's copies to a deck of at most `most`.
fn entry<T>(
    component: &Component,
    facts: T,
    item: usize,
    deck: &mut Deck,
    most: usize,
) -> Result<Entry<T>, Fault> {
    let field = &component.field;
    let (count, enabled) = (field.get("count")?.int(0..=most)?, field.get("enabled")?.bool()?);
    let copies = if enabled { count } else { 0 };
    deck.add_edited(item as u8, field.int_or("original_count", 0..=most, count)?, copies);
    let section = component.section;
    field.ensure(
        deck.shuffled_len() <= most,
        format_args!("a pack has at most {most} {section}, counting copies"),
    )?;
    Ok(Entry { id: component.id.to_owned(), copies, facts })
}

fn feature(field: &Field) -> Result<Kind, Fault> {
    Ok(VILLA + field.one_of(FEATURES)?)
}

fn reward(field: &Field, with_points: bool) -> Result<Reward, Fault> {
    let keys = [&GOODS[..], &["steps"], if with_points { &["points"] } else { &[] }].concat();
    let mut reward = Reward::default();
    for (key, amount) in field.keyed(&keys)? {
        match keys[key] {
            "points" => reward.points = amount.int(POINTS)?,
            "steps" => reward.steps = amount.int(0..=MOST)?,
            _ => reward.goods[key] = amount.int(0..=MOST)?,
        }
    }
    Ok(reward)
}

type ByKind<T> = [T; KINDS.len()];

/// Each feature's reward, and its points as a goal.
fn features(pack: &Pack) -> Result<(ByKind<Reward>, ByKind<i32>), Fault> {
    let section = pack.section("features")?;
    section.only(FEATURES)?;
    pack.components("features", &["reward", "goal_points"], FEATURES.len())?;
    let (mut rewards, mut goal_points) = (ByKind::default(), ByKind::default());
    for kind in VILLA..KINDS.len() {
        let field = section.get(KINDS[kind])?;
        rewards[kind] = reward(&field.get("reward")?, false)?;
        goal_points[kind] = field.get("goal_points")?.int(POINTS)?;
    }
    Ok((rewards, goal_points))
}

fn free_slots(constants: &Constants) -> Box<[[u32; 256]; MAX_SPACES]> {
    let mut table = Box::new([[0; 256]; MAX_SPACES]);
    for (from, row) in table.iter_mut().enumerate().take(constants.spaces) {
        for (stocked, slots) in (0..=255).zip(row) {
            let spaces = free_spaces(constants.spaces, from, stocked, constants.may_turn_back);
            *slots = ones(spaces).fold(0, |slots, space| slots | 15 << (space * PLACES));
        }
    }
    table
}
