use meeplesim_core::bits::{has, ones};
use meeplesim_core::doc::{Fault, Field, normalize};
use meeplesim_core::position::Census;

use crate::cave::Cave;
use crate::goods::{self, Goods};
use crate::grid::{CAVERN, CellName, Cells, EdgeName};
use crate::rules::{CaveVsCave, ENTRANCE, MAX_ROOMS, MAX_TILES, ROCK};
use crate::state::{Phase, State};

/// Stands in a view's face-down slots until all that is visible has been read.
const UNKNOWN: u8 = ROCK - 1;

pub fn read(rules: &CaveVsCave, position: &Field, view: bool) -> Result<State, Fault> {
    let mut state = rules.empty_table();
    read_clock(rules, position, &mut state)?;
    let begun = usize::from(state.turns_taken) + usize::from(position.opt("turn").is_some());
    read_tiles(rules, &position.get("tiles")?, begun, view, &mut state)?;

    let rooms = rules.rooms.iter().enumerate();
    let mut census =
        Census::new(rooms.map(|(number, room)| {
            (room.id.as_str(), usize::from(number != ENTRANCE && room.enabled))
        }));
    for room in position.get("display")?.list(0..=MAX_ROOMS)? {
        state.display |= 1 << census.take(&room)?;
    }
    for room in position.get("boxed")?.list(0..=MAX_ROOMS)? {
        census.take(&room)?;
    }
    let players = position.get("players")?;
    for (seat, player) in players.list(rules.players..=rules.players)?.iter().enumerate() {
        state.caves[seat] = read_cave(rules, player, view, &mut census)?;
    }
    players.ensure(
        state.caves.iter().any(|cave| cave.cavern.is_none()),
        "there is only one additional cavern",
    )?;
    read_wall_supply(rules, position, &mut state)?;
    if let Some(turn) = position.opt("turn") {
        super::turn::read(rules, &turn, &mut census, &mut state)?;
    }
    read_pile(&position.get("pile")?, view, &mut census, &mut state)?;
    census.finish(position)?;

    for seat in 0..rules.players {
        let picking = state.phase == Phase::Cavern && state.seat() == seat;
        let message = "the first full cave gets the additional cavern at once, and no other does";
        players.ensure(rules.cavern_is_due(&state, seat) == picking, message)?;
    }
    Ok(state)
}

fn read_clock(rules: &CaveVsCave, position: &Field, state: &mut State) -> Result<(), Fault> {
    let number = position.get("round")?.int(1..=rules.rounds.len())?;
    let round = rules.rounds[number - 1];
    let all_turns = round.turns * rules.players as u8;
    let last = number == rules.rounds.len();
    (state.round, state.turns) = (number as u8 - 1, round.turns);
    state.turns_taken = position.get("turns_taken")?.int(0..=all_turns - u8::from(!last))?;
    state.seat = (round.start_player + state.turns_taken) % rules.players as u8;
    if state.turns_taken == all_turns {
        state.phase = Phase::Over;
    }
    Ok(())
}

fn read_tiles(
    rules: &CaveVsCave,
    tiles: &Field,
    turns_begun: usize,
    view: bool,
    state: &mut State,
) -> Result<(), Fault> {
    tiles.only(&["face_up", "taken", "face_down"])?;
    let names: Vec<String> = rules.tiles.iter().map(|tile| tile.id.clone()).collect();
    let mut census =
        Census::new(rules.tiles.iter().map(|tile| (tile.id.as_str(), tile.in_play.into())));
    for tile in tiles.get("face_up")?.list(0..=MAX_TILES)? {
        state.face_up |= 1 << census.take(&tile)?;
    }
    for field in tiles.get("taken")?.list(0..=turns_begun)? {
        let tile = field.one_of(&names)?;
        field.ensure(
            has(state.face_up & !state.taken, tile),
            "a taken tile is among `face_up`, and is taken once",
        )?;
        state.taken |= 1 << tile;
    }
    let mut below = u8::MAX;
    for field in tiles.get("face_down")?.list(0..=MAX_TILES)?.iter().rev() {
        let tile = if view && field.is_null() {
            let latest = (1..=9)
                .rev()
                .find_map(|stage| census.take_any(|tile| rules.tiles[tile].stage == stage));
            latest.map_or_else(|| field.fail("no tile is left to lie here"), Ok)?
        } else {
            census.take(field)?
        };
        field.ensure(
            rules.tiles[tile].stage <= below,
            "face-down tiles lie in the order of their stages",
        )?;
        below = rules.tiles[tile].stage;
        state.tile_stack.push(tile as u8);
    }
    census.finish(tiles)
}

fn read_cave(
    rules: &CaveVsCave,
    player: &Field,
    view: bool,
    census: &mut Census,
) -> Result<Cave, Fault> {
    player.only(&["goods", "face_down", "rooms", "walls", "cavern"])?;
    let mut cave = Cave::bare(rules);
    for (good, amount) in player.get("goods")?.keyed(&goods::NAMES)? {
        cave.goods = cave.goods + Goods::of(good, amount.int(0..=rules.caps.get(good))?);
    }
    if let Some(cavern) = player.opt("cavern") {
        let face = cavern.int(0..=4u8)?;
        cavern.ensure(has(rules.faces, face.into()), "the additional cavern has no such face")?;
        cave.add_cavern(face);
    }
    for (cell, room) in
        by_cell(&player.get("face_down")?, rules.board.cells & !rules.board.entrance)?
    {
        cave.contents[cell] = match room.text().map(normalize).as_deref() {
            Ok("rock") => ROCK,
            _ if view && room.is_null() => UNKNOWN,
            _ => census.take(&room)? as u8,
        };
        cave.covered |= 1 << cell;
    }
    let rooms = player.get("rooms")?;
    for (cell, room) in by_cell(&rooms, cave.empty | rules.board.entrance)? {
        room.ensure(!has(cave.covered, cell), "this cell is under a face-down room")?;
        if has(rules.board.entrance, cell) {
            room.one_of(&[&rules.rooms[ENTRANCE].id])?;
        } else {
            cave.add_room(rules, census.take(&room)?, cell);
        }
    }
    cave.empty &= !cave.covered;
    rooms.ensure(cave.orange_lead > 0, "a cave has more orange rooms than blue ones")?;
    let full = (cave.covered | cave.empty) & !(1 << CAVERN) == 0;
    player.ensure(full || cave.cavern.is_none(), "only a full cave has the additional cavern")?;
    let edges: Vec<usize> = ones(cave.free_edges).collect();
    let names: Vec<String> = edges.iter().map(|&edge| EdgeName(edge).to_string()).collect();
    for wall in player.get("walls")?.list(0..=64)? {
        let edge = edges[wall.one_of(&names)?];
        wall.ensure(!has(cave.built, edge), "this wall is listed twice")?;
        cave.toggle_wall(edge);
    }
    cave.update_diggable(rules);
    cave.update_placeable(rules);
    Ok(cave)
}

/// A table whose keys are some of these cells.
fn by_cell<'a>(table: &Field<'a>, cells: Cells) -> Result<Vec<(usize, Field<'a>)>, Fault> {
    let cells: Vec<usize> = ones(cells).collect();
    let names: Vec<String> = cells.iter().map(|&cell| CellName(cell).to_string()).collect();
    Ok(table.keyed(&names)?.into_iter().map(|(place, field)| (cells[place], field)).collect())
}

fn read_wall_supply(rules: &CaveVsCave, position: &Field, state: &mut State) -> Result<(), Fault> {
    let built: u8 = state.caves.iter().map(|cave| cave.built.count_ones() as u8).sum();
    let walls = rules.walls;
    position.get("players")?.ensure(
        built <= walls,
        format_args!("{built} walls are built, and the game has {walls}"),
    )?;
    state.wall_supply = walls - built;
    position.opt("wall_supply").map_or(Ok(()), |supply| {
        let message =
            format!("{built} of {walls} walls are built; correct this key or leave it out");
        supply.ensure(supply.int(0..=walls)? == state.wall_supply, message)
    })
}

/// Reads the pile, and gives a view's face-down cells the rooms that are left.
fn read_pile(
    pile: &Field,
    view: bool,
    census: &mut Census,
    state: &mut State,
) -> Result<(), Fault> {
    for field in pile.list(0..=MAX_ROOMS)?.iter().rev() {
        state.pile.push(census.take_hidden(field, view, |_| true)? as u8);
    }
    let mut rock = false;
    for room in state.caves.iter_mut().flat_map(|cave| &mut cave.contents) {
        if *room == UNKNOWN {
            *room = census.take_any(|_| true).map_or(ROCK, |room| room as u8);
        }
        rock |= *room == ROCK;
    }
    pile.ensure(
        !rock || state.pile.items().is_empty(),
        "cells are plain rock only if no room is left for the pile",
    )
}
