//! Reading one player, but for their fountain cards.

use meeplesim_core::bits::{has, ones};
use meeplesim_core::cpu::Portable;
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::position::Census;

use crate::district::{District, Feature};
use crate::grid::{FRAME_SIDES, Name, SIDES};
use crate::kinds::{GOODS, GRASS};
use crate::rules::CarpeDiem;
use crate::state::Player;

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

pub fn read(
    rules: &CarpeDiem,
    field: &Field,
    [tiles, boards, frames]: [&mut Census; 3],
    player: &mut Player,
) -> Result<(), Fault> {
    player.board = boards.take(&field.only(KEYS)?.get("board")?)? as u8;
    for (side, frame) in FRAME_SIDES.iter().zip(&mut player.frames) {
        *frame = frames.take(&field.get("frames")?.only(&FRAME_SIDES)?.get(side)?)? as u8;
    }
    player.space = field.get("space")?.int(1..=rules.constants.spaces as u8)? - 1;
    player.stored = field.get("stored")?.int(0..=255)?;
    player.track = field.get("track")?.int(0..=rules.constants.track)?;
    player.card_points = field.get("card_points")?.int(-1_000_000_000..=1_000_000_000)?;
    for (good, amount) in field.get("goods")?.keyed(&GOODS)? {
        player.goods[good] = amount.int(0..=255)?;
    }
    player.district.begin(rules, player.board);
    read_district(rules, &field.get("district")?, tiles, &mut player.district)
}

/// Places the tiles by the rules, outwards from the shovel, which checks them and counts features.
fn read_district(
    rules: &CarpeDiem,
    field: &Field,
    census: &mut Census,
    district: &mut District,
) -> Result<(), Fault> {
    let cells: Vec<usize> = ones(rules.inside).collect();
    let names: Vec<String> = cells.iter().map(|&cell| Name::of_cell(cell).to_string()).collect();
    let mut rest = field.keyed(&names)?;
    while let Some((_, first)) = rest.first() {
        let Some(next) = rest.iter().position(|(place, _)| has(district.frontier, cells[*place]))
        else {
            return first.fail("this tile is not connected to one on the shovel");
        };
        let (place, entry) = rest.remove(next);
        let tile = census.take(&entry.only(&["tile", "facing"])?.get("tile")?)? as u8;
        let rotations = usize::from(rules.face(u16::from(tile) * 4).rotations);
        let (cell, rotation) = (cells[place], entry.get("facing")?.one_of(&SIDES)? % rotations);
        let fits = has(district.placements(rules, tile, Portable)[rotation], cell);
        entry.ensure(fits, "this tile does not match a neighbour or the frame")?;
        let placed = u16::from(tile) * 4 + rotation as u16;
        district.put(rules, cell, placed);
        let face = rules.face(placed);
        if usize::from(face.building) != GRASS {
            district.count(rules, &Feature::building(face.building.into(), cell));
        }
        let mut joined = district.joined_sides(face, cell);
        while let Some(feature) = district.next_completed(rules, cell, &mut joined) {
            district.count(rules, &feature);
        }
    }
    Ok(())
}
