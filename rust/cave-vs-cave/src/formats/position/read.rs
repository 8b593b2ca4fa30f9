//! Reading a position or a view, and refusing one that play could not go on from.
//!
//! A [`Census`] counts the rooms and tiles as they are read, so that each is there exactly once.

use meeplesim_core::Seat;
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::game::position::Census;
use meeplesim_core::language::MAX_EARNED;

use super::hidden::{read_face_down_rooms, read_pile};
use super::later_rounds::{has_come, read_arrivals, read_start_player, read_what_tiles_carry};
use super::{by_cell, named_among};
use crate::CaveVsCave;
use crate::model::components::{ENTRANCE_ID, LAST_STAGE, MAX_ROOMS, MAX_TILES, START_STAGE};
use crate::model::grid::{Edges, SIDES};
use crate::model::tables::SET_UP;
use crate::rules::cave::Cave;
use crate::rules::state::{Due, State};
use crate::width::WIDE;

/// For a view, it fills the face-down places with the components that are left, in any order.
pub fn read(game: &CaveVsCave, position: &Field, is_view: bool) -> Result<State, Fault> {
    let mut state = game.empty_table();
    read_round(game, position, &mut state)?;
    read_tiles(game, position, is_view, &mut state)?;

    let mut census = room_census(game);
    for room in position.get("display")?.list(0..=MAX_ROOMS)? {
        state.turn_up(census.take(&room)? as u8);
    }
    for room in position.get("boxed")?.list(0..=MAX_ROOMS)? {
        census.take(&room)?;
    }
    let players = position.get("players")?;
    for (seat, player) in players.list(game.players..=game.players)?.iter().enumerate() {
        state.caves[seat] = bare_cave(game, &state, seat);
        read_cave(game, player, is_view, &mut census, &mut state.caves[seat])?;
    }
    players.ensure(
        state.caves.iter().any(|cave| cave.cavern.is_none()),
        "there is only one additional cavern",
    )?;
    read_wall_supply(game, position, &mut state)?;
    if let Some(turn) = position.opt("turn") {
        super::turn::read(game, &turn, &mut census, &mut state)?;
    }
    read_arrivals(game, position, is_view, &mut census, &mut state)?;
    read_pile(game, &position.get("pile")?, SET_UP, is_view, &mut census, &mut state)?;
    census.finish(position)?;

    for seat in 0..game.players {
        let is_picking_face = state.due == Due::Cavern && state.seat() == seat;
        players.ensure(
            game.has_earned_cavern(&state, seat) == is_picking_face,
            "the first full cave gets the additional cavern at once, and no other does",
        )?;
    }
    Ok(state)
}

fn room_census(game: &CaveVsCave) -> Census<'_> {
    let in_play = game.rooms_in_play();
    let copies =
        |number: usize| if in_play.contains(number) { game.rooms[number].copies.into() } else { 0 };
    Census::new(game.rooms.iter().enumerate().map(|(number, room)| (&*room.id, copies(number))))
}

/// Reads the round and its finished turns, from which the player to move follows.
fn read_round(game: &CaveVsCave, position: &Field, state: &mut State) -> Result<(), Fault> {
    let number = position.get("round")?.int(1..=game.rounds.len())?;
    let round = game.rounds[number - 1];
    let players = game.players as u8;
    let all_turns = round.turns * players;
    // Any other round gives way to the next as soon as its last turn is finished.
    let is_last_round = number == game.rounds.len();
    let most_turns = if is_last_round { all_turns } else { all_turns - 1 };
    state.round = number as u8 - 1;
    state.turns = round.turns;
    state.turns_taken = position.get("turns_taken")?.int(0..=most_turns)?;
    let start_player = read_start_player(game, position, state)?.unwrap_or(round.start_player);
    if WIDE {
        state.wide.start_player = start_player;
    }
    state.seat = (start_player + state.turns_taken) % players;
    if state.turns_taken == all_turns {
        state.due = Due::Over;
    }
    Ok(())
}

fn read_tiles(
    game: &CaveVsCave,
    position: &Field,
    is_view: bool,
    state: &mut State,
) -> Result<(), Fault> {
    let tiles = position.get("tiles")?;
    tiles.only(&["face_up", "taken", "face_down", "piled", "added"])?;
    let mut census = Census::new(game.tiles.iter().map(|tile| (&*tile.id, tile.in_play.into())));
    for tile in tiles.get("face_up")?.list(0..=MAX_TILES)? {
        state.face_up.insert(census.take(&tile)?);
    }
    let turns_begun = usize::from(state.turns_taken) + usize::from(position.opt("turn").is_some());
    for field in tiles.get("taken")?.list(0..=turns_begun)? {
        let tile = named_among(&field, 0..game.tiles.len(), |tile| &game.tiles[tile].id)?;
        field.ensure(
            state.face_up.without(state.taken).contains(tile),
            "a taken tile is among `face_up`, and is taken once",
        )?;
        state.taken.insert(tile);
    }
    read_tile_stack(game, &tiles.get("face_down")?, is_view, &mut census, state)?;
    read_what_tiles_carry(game, &tiles, state)?;
    census.finish(&tiles)
}

/// Builds the stack from the bottom, where the latest stage lies.
fn read_tile_stack(
    game: &CaveVsCave,
    list: &Field,
    is_view: bool,
    census: &mut Census,
    state: &mut State,
) -> Result<(), Fault> {
    let mut stage_below = LAST_STAGE;
    for field in list.list(0..=MAX_TILES)?.iter().rev() {
        let tile = if is_view && field.is_null() {
            take_latest_tile(game, field, census)?
        } else {
            census.take(field)?
        };
        let stage = game.tiles[tile].stage;
        field.ensure(stage <= stage_below, "face-down tiles lie in the order of their stages")?;
        stage_below = stage;
        state.tile_stack.push(tile as u8);
    }
    Ok(())
}

/// Takes a tile of the latest stage that has one left, for a place that a view hides.
fn take_latest_tile(game: &CaveVsCave, field: &Field, census: &mut Census) -> Result<usize, Fault> {
    for stage in (START_STAGE..=LAST_STAGE).rev() {
        if let Some(tile) = census.take_any(|tile| game.tiles[tile].stage == stage) {
            return Ok(tile);
        }
    }
    field.fail("no tile is left to lie here")
}

/// A seat's cave with the cells that have arrived, all of them empty.
fn bare_cave(game: &CaveVsCave, state: &State, seat: Seat) -> Cave {
    let mut cave = Cave::bare(game);
    cave.abilities |= game.start_abilities[seat];
    for (_, wave) in game.arrivals().filter(|&(wave, _)| has_come(game, state, wave)) {
        cave.add_cells(wave);
    }
    cave
}

/// Reads a player into their bare cave.
fn read_cave(
    game: &CaveVsCave,
    player: &Field,
    is_view: bool,
    census: &mut Census,
    cave: &mut Cave,
) -> Result<(), Fault> {
    let mut keys = vec!["goods", "face_down", "rooms", "walls", "cavern"];
    keys.extend(game.point_sources.has_earned.then_some("earned"));
    keys.extend((!game.once_keys.is_empty()).then_some("spent"));
    player.only(&keys)?;
    if let Some(spent) = player.opt("spent") {
        for key in spent.list(0..=game.once_keys.len())? {
            cave.wide.spent.insert(key.one_of(&game.once_keys)?);
        }
    }
    if let Some(earned) = player.opt("earned") {
        cave.wide.earned = earned.int(-MAX_EARNED..=MAX_EARNED)?;
    }
    let table = player.get("face_down")?;
    let face_down = read_face_down_rooms(game, &table, cave.empty, is_view, census, cave)?;
    cave.cover(face_down);
    if let Some(cavern) = player.opt("cavern") {
        let face = cavern.int(0..=SIDES)?;
        cavern
            .ensure(game.cavern_faces.contains(face), "the additional cavern has no such face")?;
        cave.add_cavern(game, face as u8);
    }
    read_furnished_rooms(game, &player.get("rooms")?, census, cave)?;
    let was_full = !game.waves[SET_UP].cells.meets(cave.face_down | cave.empty);
    player
        .ensure(was_full || cave.cavern.is_none(), "only a full cave has the additional cavern")?;
    read_walls(game, &player.get("walls")?, cave)?;
    // The rooms can have raised the caps.
    let ids: Vec<&String> = game.goods.iter().map(|good| &good.id).collect();
    for (good, amount) in player.get("goods")?.keyed(&ids)? {
        cave.goods = cave.goods.with(good, amount.int(0..=cave.caps(game).get(good))?);
    }
    cave.refresh(game);
    Ok(())
}

fn read_furnished_rooms(
    game: &CaveVsCave,
    table: &Field,
    census: &mut Census,
    cave: &mut Cave,
) -> Result<(), Fault> {
    for (cell, room) in by_cell(game, table, cave.cells(game))? {
        room.ensure(!cave.face_down.contains(cell), "this cell is under a face-down room")?;
        if game.board.entrance.contains(cell) {
            room.one_of(&[ENTRANCE_ID])?;
        } else {
            cave.add_room(game, census.take(&room)?, cell);
        }
    }
    table.ensure(cave.orange_lead > 0, "a cave has more orange rooms than blue ones")
}

fn read_walls(game: &CaveVsCave, list: &Field, cave: &mut Cave) -> Result<(), Fault> {
    let edges = cave.free_edges;
    for wall in list.list(0..=Edges::CAPACITY)? {
        let edge = named_among(&wall, edges.iter(), |edge| game.board.grid.edge_name(edge))?;
        wall.ensure(!cave.built.contains(edge), "this wall is listed twice")?;
        cave.add_wall(game, edge);
    }
    Ok(())
}

/// The supply follows from the built walls. If the position states it, the two must agree.
fn read_wall_supply(game: &CaveVsCave, position: &Field, state: &mut State) -> Result<(), Fault> {
    let built: u8 = state.caves.iter().map(|cave| cave.built.len() as u8).sum();
    let walls = game.walls;
    position.get("players")?.ensure(
        built <= walls,
        format_args!("{built} walls are built, and the game has {walls}"),
    )?;
    state.wall_supply = walls - built;
    if let Some(stated) = position.opt("wall_supply") {
        stated.ensure(
            stated.int(0..=walls)? == state.wall_supply,
            format_args!("{built} of {walls} walls are built; correct this key or leave it out"),
        )?;
    }
    Ok(())
}
