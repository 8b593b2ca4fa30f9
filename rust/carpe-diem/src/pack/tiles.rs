//! Tiles.

use meeplesim_core::bits::{members, ones};
use meeplesim_core::deck::{DROPPED, Deck};
use meeplesim_core::doc::{Fault, Field, Value};
use meeplesim_core::pack::Pack;

use super::{counted, entry};
use crate::kinds::{BUILDINGS, KINDS, SIDE_KINDS, VILLA};
use crate::rules::{BACKS, Constants, DARK, Entry, Face, MAX_TILES, Tile};

const SECTIONS: [&str; 2] = ["light_tiles", "dark_tiles"];
const MAX_CHIMNEYS: u8 = 6;

/// All tiles in pack order, after one that stands for no tile.
pub fn read(
    pack: &Pack,
    constants: &Constants,
    decks: &mut [Deck; 2],
) -> Result<Vec<Entry<Tile>>, Fault> {
    let section = |back: usize| {
        counted(pack, SECTIONS[back], &["sides", "chimneys", "building"], MAX_TILES[back])
    };
    let components = [section(0)?, section(1)?];
    let mut tiles = vec![Entry::<Tile>::default()];
    for (section, place) in pack.order() {
        let Some(back) = SECTIONS.iter().position(|&name| name == section) else { continue };
        let component = &components[back][place];
        let field = &component.field;
        field.ensure(tiles.len() < DROPPED.into(), "a pack has at most 253 ids of tiles")?;
        field.ensure(
            tiles.iter().all(|tile| tile.id != component.id),
            "a light and a dark tile cannot share an id",
        )?;
        let tile = Tile { back, face: face(field)? };
        tiles.push(entry(component, tile, tiles.len(), &mut decks[back], MAX_TILES[back])?);
    }
    for (back, deck) in decks.iter().enumerate() {
        let phases = constants.phases.iter().filter(|&&dealt| dealt == back).count();
        let needed = phases * constants.spaces * constants.tiles_per_space
            + if back == DARK { constants.side_row } else { 0 };
        let (name, found) = (BACKS[back], deck.in_play());
        let message = format_args!("a game deals {needed} {name} tiles, and the pack has {found}");
        pack.section(SECTIONS[back])?.ensure(found >= needed, message)?;
    }
    Ok(tiles)
}

fn face(tile: &Field) -> Result<Face, Fault> {
    let mut face = Face::default();
    if let Some(building) = tile.opt("building") {
        tile.ensure(tile.opt("sides").is_none(), "a tile has `building` or `sides`, not both")?;
        face.building = (BUILDINGS.start + building.one_of(&KINDS[BUILDINGS])?) as u8;
    } else {
        read_sides(&tile.get("sides")?, &mut face)?;
    }
    if let Some(chimneys) = tile.opt("chimneys") {
        read_chimneys(&chimneys, &mut face)?;
    }
    let half_turn = face.turned().turned();
    face.rotations = if face.turned() == face {
        1
    } else if half_turn == face {
        2
    } else {
        4
    };
    Ok(face)
}

fn read_sides(sides: &Field, face: &mut Face) -> Result<(), Fault> {
    let words: Vec<&str> = sides
        .text()?
        .split(|c: char| c.is_whitespace() || c == ',')
        .filter(|w| !w.is_empty())
        .collect();
    if words.len() != 4 {
        return sides.expected("four sides, clockwise, such as \"villa . pond .\"");
    }
    let mut features = Vec::new();
    for word in words {
        let name = word.trim_end_matches(|c: char| c.is_ascii_digit());
        if KINDS[BUILDINGS].contains(&name.to_lowercase().as_str()) {
            return sides
                .fail(format!("a {name} has grass all round; write building = \"{name}\""));
        }
        let kind = if name == "." { 0 } else { sides.name_in(name, &KINDS[..SIDE_KINDS])? };
        features.push((kind as u8, &word[name.len()..]));
    }
    for (side, own) in features.iter().enumerate().filter(|(_, (kind, _))| *kind != 0) {
        face.kinds[side] = own.0;
        face.links[side] = members::<_, u32>(&features, |other| other == own) as u8;
        face.feature_sides |= 1 << side;
    }
    Ok(())
}

fn read_chimneys(chimneys: &Field, face: &mut Face) -> Result<(), Fault> {
    let villas: Vec<usize> =
        face.features().filter(|&side| usize::from(face.kinds[side]) == VILLA).collect();
    let counts = match (chimneys.value(), villas.len()) {
        (Value::Int(0), _) => Vec::new(),
        (_, 0) => return chimneys.fail("only a villa has chimneys"),
        (Value::List(_), count) | (_, count @ 2..) => {
            chimneys.ints(count..=count, 0..=MAX_CHIMNEYS)?
        }
        _ => vec![chimneys.int(0..=MAX_CHIMNEYS)?],
    };
    for (&villa, &count) in villas.iter().zip(&counts) {
        ones(face.links[villa]).for_each(|side| face.chimneys[side] = count);
    }
    face.all_chimneys = counts.iter().sum();
    chimneys.ensure(
        face.all_chimneys <= MAX_CHIMNEYS,
        format_args!("a tile has at most {MAX_CHIMNEYS} chimneys"),
    )
}

/// Each tile in each rotation, and the first tile that looks like it.
pub fn tables(tiles: &[Entry<Tile>]) -> (Box<[Face; 1024]>, [u8; 256]) {
    let (mut faces, mut looks) = (Box::new([Face::default(); 1024]), [0; 256]);
    for (number, tile) in tiles.iter().enumerate().skip(1) {
        let mut face = tile.facts.face;
        for place in &mut faces[number * 4..][..4] {
            (*place, face) = (face, face.turned());
        }
        looks[number] =
            faces.iter().position(|other| *other == face).map_or(0, |first| (first / 4) as u8);
    }
    (faces, looks)
}
