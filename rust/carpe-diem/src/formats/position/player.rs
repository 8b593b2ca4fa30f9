//! Reading one player. Their fountain cards are read together with the deck, in `read.rs`.

use meeplesim_core::cpu::Portable;
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::game::position::Census;
use meeplesim_core::language::MAX_EARNED;

use super::census;
use crate::CarpeDiem;
use crate::model::abilities::{Abilities, Ability};
use crate::model::goods::{GOODS, MOST_HELD};
use crate::model::grid::{Cell, FRAME_SIDE_NAMES, Rotation, SIDE_NAMES, Side};
use crate::model::tiles::{TileNumber, TurnedTile};
use crate::rules::placing::District;
use crate::rules::state::Player;

const KEYS: &[&str] = &[
    "board",
    "frames",
    "space",
    "district",
    "stored",
    "goods",
    "track",
    "card_points",
    "fountain_cards",
];

/// The most card points that a position can give a player, or take from them.
const MAX_CARD_POINTS: i32 = 1_000_000_000;

/// The components that the position has not yet accounted for.
pub struct Unplaced<'a> {
    pub tiles: Census<'a>,
    boards: Census<'a>,
    frame_parts: Census<'a>,
}

impl<'a> Unplaced<'a> {
    pub fn all(game: &'a CarpeDiem) -> Self {
        Self {
            tiles: census(&game.tiles),
            boards: census(&game.boards),
            frame_parts: census(&game.frame_parts),
        }
    }
}

pub fn read(
    game: &CarpeDiem,
    field: &Field,
    unplaced: &mut Unplaced,
    player: &mut Player,
) -> Result<(), Fault> {
    let can_spend = game.spendable_abilities().next().is_some();
    let mut keys = KEYS.to_vec();
    keys.extend(game.has_earned.then_some("earned"));
    keys.extend(can_spend.then_some("spent"));
    field.only(&keys)?;
    if game.has_earned {
        player.earned = field.get("earned")?.int(-MAX_EARNED..=MAX_EARNED)?;
    }
    if can_spend {
        player.spent = read_spent(game, &field.get("spent")?)?;
    }
    player.board = unplaced.boards.take(&field.get("board")?)? as u8;
    let frame = field.get("frames")?;
    frame.only(&FRAME_SIDE_NAMES)?;
    for side in Side::ALL {
        let part = frame.get(FRAME_SIDE_NAMES[side])?;
        player.frame_parts[side] = unplaced.frame_parts.take(&part)? as u8;
    }
    player.space = field.get("space")?.int(1..=game.constants.spaces as u8)? - 1;
    player.stored = field.get("stored")?.int(0..=u8::MAX)?;
    player.track = field.get("track")?.int(0..=game.constants.track_end)?;
    player.card_points = field.get("card_points")?.int(-MAX_CARD_POINTS..=MAX_CARD_POINTS)?;
    for (good, amount) in field.get("goods")?.keyed(&GOODS)? {
        player.goods[good] = amount.int(0..=MOST_HELD)?;
    }
    player.district.lay_out_board(game, player.board);
    read_district(game, &field.get("district")?, &mut unplaced.tiles, &mut player.district)
}

fn read_spent(game: &CarpeDiem, list: &Field) -> Result<Abilities, Fault> {
    let abilities: Vec<&Ability> = game.spendable_abilities().collect();
    let keys: Vec<&str> = abilities.iter().map(|ability| ability.key.as_str()).collect();
    let mut spent = Abilities::EMPTY;
    for field in list.list(0..=keys.len())? {
        let number = abilities[field.one_of(&keys)?].number;
        field.ensure(!spent.contains(number), "this ability is listed twice")?;
        spent |= Abilities::only(number);
    }
    Ok(spent)
}

/// Places the tiles by the rules, outwards from the shovel. That checks that they fit, and counts
/// the completed features.
fn read_district(
    game: &CarpeDiem,
    field: &Field,
    tiles: &mut Census,
    district: &mut District,
) -> Result<(), Fault> {
    let cells: Vec<Cell> = district.cells.members().collect();
    let names: Vec<String> = cells.iter().map(Cell::to_string).collect();
    let by_cell = field.keyed(&names)?.into_iter().map(|(index, entry)| (cells[index], entry));
    let mut waiting: Vec<(Cell, Field)> = by_cell.collect();
    while let Some((_, first)) = waiting.first() {
        let Some(next) = waiting.iter().position(|(cell, _)| cell.is_in(district.frontier)) else {
            return first.fail("this tile is not connected to one on the shovel");
        };
        let (cell, entry) = waiting.remove(next);
        let tile = read_turned_tile(game, &entry, tiles)?;
        let placements = district.matching_placements(game, tile.tile(), Portable);
        let fits = cell.is_in(placements[tile.rotation().quarter_turns()]);
        entry.ensure(fits, "this tile does not match a neighbour or the frame")?;
        // A position states a player's goods itself, so its features are only counted.
        district.put_and_count(game, cell, tile);
    }
    Ok(())
}

fn read_turned_tile(
    game: &CarpeDiem,
    entry: &Field,
    tiles: &mut Census,
) -> Result<TurnedTile, Fault> {
    entry.only(&["tile", "facing"])?;
    let tile = tiles.take(&entry.get("tile")?)? as TileNumber;
    let quarter_turns = entry.get("facing")?.one_of(&SIDE_NAMES)?;
    // The remainder is the first rotation that looks the same, which stands for it (ruling 11).
    let distinct = usize::from(game.face(TurnedTile::unturned(tile)).distinct_rotations);
    Ok(TurnedTile::new(tile, Rotation::new(quarter_turns % distinct)))
}
