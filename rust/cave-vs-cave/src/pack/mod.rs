//! Reading a pack: checking it against the limits, and compiling it to the model's tables.
//!
//! `docs/cave-vs-cave.md` explains every key and lists the limits.

mod abilities;
mod advice;
pub mod audit;
mod board;
mod components;
mod effects;
mod lookup;
mod rooms;
mod terms;
mod waves;

use std::collections::HashSet;

use meeplesim_core::Game;
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::pack::{
    POINTS, Pack, Schema, Section, TieBreak, for_players, read_extra_goods,
};

use crate::CaveVsCave;
use crate::agent::Hints;
use crate::formats::action_ids::ActionIds;
use crate::formats::bounds::EntryBounds;
use crate::formats::{actions, flags};
use crate::model::abilities::{Abilities, Holder};
use crate::model::components::{Rooms, Tiles};
use crate::model::goods::{FOOD, GoodSet, Goods};
use crate::model::grid::Cells;
use crate::model::tables::{MAX_ROUNDS, MAX_TURNS, Round, SEATS, Solo, TileDecks, TurnUp};
use crate::rules::cave::Cave;
use crate::rules::scoring::PointSources;
use crate::width::{WIDE, keys};
use components::Sources;
use rooms::MAX_PACK_ROOMS;
use terms::Terms;

pub const SCHEMA: Schema = Schema {
    game: "cave-vs-cave",
    built_in: include_str!("../../pack.toml"),
    sections: &[
        Section { name: "rules", components: false, defaults: "" },
        Section { name: "cave", components: false, defaults: "" },
        Section { name: "cavern", components: false, defaults: "enabled = true" },
        Section { name: "cave_entrance", components: false, defaults: "" },
        Section {
            name: "tiles",
            components: true,
            defaults: "condition = 'none'\nsolo = true\nenabled = true",
        },
        Section {
            name: "rooms",
            components: true,
            defaults: "color = 'orange'\nstart = false\nenabled = true",
        },
        Section { name: "goods", components: true, defaults: "" },
    ],
    named_tables: &["choices", "parts", "abilities"],
    advice: advice::ADVICE,
};

const RULES_KEYS: &[&str] = &[
    "turns",
    "start_players",
    "start_points",
    "start_goods",
    "extra_goods",
    "tie_break",
    "caps",
    "convert_to_food",
    "walls",
    "solo",
];
const WIDE_RULES_KEYS: &[&str] = &["abilities", "arrivals", "round_parts"];
const MAX_WALLS: u8 = 99;

/// Compiles a pack for one number of players. It fails with the first fault that it finds.
pub fn compile(pack: &Pack, players: usize) -> Result<CaveVsCave, Fault> {
    let rules = pack.entry("rules", &keys(RULES_KEYS, WIDE_RULES_KEYS))?;
    let rooms = rooms::room_entries(pack)?;
    let terms = Terms::read(pack, &rules, &rooms, players)?;
    let start_goods = read_start_goods(&rules, &terms)?;
    let convertible = read_convertible(&rules.get("convert_to_food")?, &terms)?;
    let board = board::read(pack, &terms)?;
    let mut waves = waves::read(&rules, &board, players)?;
    let sources =
        Sources { rules: &rules, rooms: &rooms, terms: &terms, waves: &waves, convertible };
    let components = components::read(pack, &sources)?;
    let face_down_cells = |cells: Cells| (cells & board.face_down).len() as usize * players;
    waves::fill_decks(&rules, &mut waves, &components.rooms, face_down_cells)?;

    let steps = actions::all_steps(&components, &board.grid);
    let has_ability = |seat: usize| {
        Abilities::matching(
            &components.abilities,
            |ability| matches!(ability.holder, Holder::Seats(seats) if seats[seat]),
        )
    };
    let mut game = CaveVsCave {
        players,
        rounds: read_rounds(&rules, players)?,
        start_points: read_start_points(&rules.get("start_points")?, players)?,
        start_goods,
        start_abilities: std::array::from_fn(has_ability),
        tie_break: TieBreak::read(&rules)?,
        start_caps: terms.start_caps,
        highest_caps: terms.highest_caps,
        walls: rules.get("walls")?.int(0..=MAX_WALLS)?,
        solo: read_solo(&rules.get("solo")?)?,
        board,
        cavern_faces: board::read_cavern_faces(pack)?,
        lookup: lookup::build(&components, players, convertible, terms.highest_caps),
        waves,
        tile_decks: TileDecks::new(&components.tiles),
        action_ids: ActionIds::new(&steps, &components.parts, &components.choices),
        once_keys: terms.once_keys.into_inner(),
        goods: terms.goods,
        tags: terms.tags,
        rooms: components.rooms,
        tiles: components.tiles,
        parts: components.parts,
        choices: components.choices,
        abilities: components.abilities,
        round_parts: components.round_parts,
        pack_order: components.pack_order,
        allowed_rooms: [!Rooms::EMPTY; SEATS],
        allowed_tiles: [!Tiles::EMPTY; SEATS],
        // These are worked out from the rest, below.
        start_can_be_claimed: false,
        rooms_can_be_borrowed: false,
        starting_cave: Cave::default(),
        steps,
        action_names: Vec::new(),
        point_sources: PointSources::default(),
        hints: Hints::default(),
        flags: flags::Layout::default(),
        entry_bounds: EntryBounds::default(),
    };
    let claims_start = game.effects().filter_map(|it| it.extras()).any(|it| it.start_player);
    let borrows = game.effects().any(|effect| effect.borrows());
    (game.start_can_be_claimed, game.rooms_can_be_borrowed) = (claims_start, borrows);
    game.action_names = game.steps.iter().map(|&step| actions::name(&game, step)).collect();
    // Earlier releases stored narrow packs without this check, and those must still open.
    if WIDE {
        ensure_distinct(&game.action_names, &rules)?;
    }
    game.starting_cave = game.find_starting_cave();
    game.point_sources = PointSources::of(&game);
    game.hints = Hints::of(&game);
    game.flags = flags::Layout::of(&game);
    game.entry_bounds = EntryBounds::of(&game);
    Ok(game)
}

/// A step is typed and stored by its name, so no two may share one.
fn ensure_distinct(action_names: &[String], blamed: &Field) -> Result<(), Fault> {
    let mut seen = HashSet::new();
    match action_names.iter().find(|&name| !seen.insert(name)) {
        Some(name) => blamed.fail(format!("two steps would be called `{name}`; rename one")),
        None => Ok(()),
    }
}

fn read_solo(solo: &Field) -> Result<Solo, Fault> {
    solo.only(&["start_rooms", "goal", "turn_up"])?;
    Ok(Solo {
        start_rooms: solo.get("start_rooms")?.int(0..=MAX_PACK_ROOMS)?,
        goal: solo.get("goal")?.int(POINTS)?,
        turn_up: read_turn_up(solo)?,
    })
}

fn read_turn_up(solo: &Field) -> Result<TurnUp, Fault> {
    match solo.opt("turn_up") {
        Some(field) => Ok(TurnUp::ALL[field.one_of(&TurnUp::NAMES)?]),
        None => Ok(TurnUp::WholeTurn),
    }
}

/// What each seat starts with: the goods of all seats, and its own extra ones.
fn read_start_goods(rules: &Field, terms: &Terms) -> Result<[Goods; SEATS], Fault> {
    let read_beside = |held: Goods, field: &Field| {
        let goods = terms.read_goods(field)?;
        let fits = terms.start_caps.saturating_sub(held).covers(goods);
        field.ensure(fits, "a player cannot start with more than rules.caps allows")?;
        Ok(goods)
    };
    let usual = read_beside(Goods::NONE, &rules.get("start_goods")?)?;
    let extra = read_extra_goods(rules, CaveVsCave::PLAYERS, terms.players, |field| {
        read_beside(usual, field)
    })?;
    Ok(std::array::from_fn(|seat| usual + extra[seat]))
}

fn read_rounds(rules: &Field, players: usize) -> Result<Vec<Round>, Fault> {
    let start_players = rules.get("start_players")?;
    start_players.ensure(
        start_players.text().is_err(),
        "this is a list of seats; for a rule, give a `round_end` ability `requires` and `start_player = true`",
    )?;
    let start_players = start_players.ints(1..=MAX_ROUNDS, 0..=SEATS as u8 - 1)?;
    let turns = for_players(&rules.get("turns")?, CaveVsCave::PLAYERS, players, |turns, _| {
        turns.ints(1..=MAX_ROUNDS, 1..=MAX_TURNS)
    })?;
    // The list of start players repeats, and a solo player starts every round.
    let start_player = |round: usize| start_players[round % start_players.len()] % players as u8;
    let round = |round: usize| Round {
        turns: turns[round],
        start_player: start_player(round),
        turns_before: turns[..round].iter().sum(),
        turns_after: turns[round + 1..].iter().sum(),
    };
    Ok((0..turns.len()).map(round).collect())
}

fn read_start_points(field: &Field, players: usize) -> Result<[i32; SEATS], Fault> {
    let by_seat = for_players(field, CaveVsCave::PLAYERS, players, |points, seats| {
        points.ints(seats..=seats, POINTS)
    })?;
    Ok(std::array::from_fn(|seat| by_seat.get(seat).copied().unwrap_or(0)))
}

/// The goods that can be converted to food.
fn read_convertible(field: &Field, terms: &Terms) -> Result<GoodSet, Fault> {
    let mut convertible = GoodSet::EMPTY;
    for item in field.list(0..=terms.goods.len() - 1)? {
        let good = item.one_of(&terms.good_ids())?;
        item.ensure(good != FOOD, "food cannot be converted to food")?;
        convertible.insert(good);
    }
    Ok(convertible)
}
