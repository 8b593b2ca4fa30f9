//! Reading the cave board from its rows of signs, and the additional cavern.

use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::pack::Pack;

use super::effects::read_goods;
use crate::model::goods::{Gain, Goods};
use crate::model::grid::{COLUMNS, Cells, ROWS, SIDES, Walls};
use crate::model::tables::{Board, Faces};
use crate::rules::digging::reachable_cells;

/// The cells that the rows mark with each sign.
#[derive(Default)]
struct Signs {
    /// `?` is a face-down room.
    plain: Cells,
    /// `+` is a face-down room with the bonus under it.
    bonus: Cells,
    /// `.` is an empty cell.
    empty: Cells,
    /// `E` is the entrance.
    entrance: Cells,
}

pub fn read(pack: &Pack, caps: Goods) -> Result<Board, Fault> {
    let cave = pack.entry("cave", &["rows", "bonus"])?;
    let rows = cave.get("rows")?;
    let Signs { plain, bonus, empty, entrance } = read_signs(&rows)?;
    let face_down = plain | bonus;
    let cells = face_down | empty | entrance;
    let natural_walls = Walls::around(cells);
    rows.ensure(entrance.len() == 1, "a cave has exactly one entrance, E")?;
    rows.ensure(cells != entrance, "a cave needs a cell besides its entrance")?;
    rows.ensure(
        reachable_cells(entrance, natural_walls, Cells::EMPTY) == cells,
        "every cell must be connected to the entrance",
    )?;
    Ok(Board {
        cells,
        entrance,
        face_down,
        bonus_cells: bonus,
        bonus: Gain::capped(read_goods(&cave.get("bonus")?)?, caps),
        natural_walls,
        inner_edges: cells.inner_edges(),
    })
}

fn read_signs(rows: &Field) -> Result<Signs, Fault> {
    let mut found = Signs::default();
    for (row, field) in rows.list(1..=ROWS)?.iter().enumerate() {
        // `#` is no cell, so a row may be padded with it beyond the grid.
        let signs = field.text()?.trim_end().trim_end_matches('#');
        field.ensure(
            signs.chars().count() <= COLUMNS,
            format_args!("a cave has at most {COLUMNS} columns"),
        )?;
        for (column, sign) in signs.chars().enumerate() {
            let cell = row * COLUMNS + column;
            match sign {
                '?' => found.plain.insert(cell),
                '+' => found.bonus.insert(cell),
                '.' => found.empty.insert(cell),
                'E' | 'e' => found.entrance.insert(cell),
                '#' => {}
                _ => return field.expected("only the signs ? + . E and #"),
            }
        }
    }
    Ok(found)
}

/// The faces that the additional cavern offers, which are none if it is disabled.
pub fn read_cavern_faces(pack: &Pack) -> Result<Faces, Fault> {
    let cavern = pack.entry("cavern", &["faces", "enabled"])?;
    // A face has from none to all of its sides walled.
    let faces = cavern.get("faces")?.ints(1..=SIDES + 1, 0..=SIDES)?;
    let enabled = cavern.get("enabled")?.bool()?;
    Ok(Faces::from_iter(faces).when(enabled))
}
