//! The cave's picture, and the additional cavern.

use meeplesim_core::doc::Fault;
use meeplesim_core::pack::Pack;

use super::read_goods;
use crate::goods::{Gain, Goods};
use crate::grid::{COLUMNS, Cells, ROWS, Walls, inner_edges};
use crate::rules::Board;

pub fn read(pack: &Pack, caps: Goods) -> Result<Board, Fault> {
    let cave = pack.entry("cave", &["rows", "bonus"])?;
    let rows = cave.get("rows")?;
    let [mut empty, mut plain, mut bonus_cells, mut entrance]: [Cells; 4] = [0; 4];
    for (row, field) in rows.list(1..=ROWS)?.iter().enumerate() {
        let signs = field.text()?.trim_end().trim_end_matches('#');
        field.ensure(
            signs.chars().count() <= COLUMNS,
            format_args!("a cave has at most {COLUMNS} columns"),
        )?;
        for (column, sign) in signs.chars().enumerate() {
            let cell = 1 << (row * COLUMNS + column);
            match sign {
                '?' => plain |= cell,
                '+' => bonus_cells |= cell,
                '.' => empty |= cell,
                'E' | 'e' => entrance |= cell,
                '#' => {}
                _ => return field.expected("only the signs ? + . E and #"),
            }
        }
    }
    let covered = plain | bonus_cells;
    let cells = covered | empty | entrance;
    let natural = Walls::around(cells);
    rows.ensure(entrance.count_ones() == 1, "a cave has exactly one entrance, E")?;
    rows.ensure(cells != entrance, "a cave needs a cell besides its entrance")?;
    rows.ensure(
        natural.reach(entrance, 0) == cells,
        "every cell must be connected to the entrance",
    )?;
    let bonus = Gain { goods: read_goods(&cave.get("bonus")?)?, ceiling: caps };
    Ok(Board { cells, entrance, covered, bonus_cells, bonus, natural, edges: inner_edges(cells) })
}

pub fn faces(pack: &Pack) -> Result<u8, Fault> {
    let cavern = pack.entry("cavern", &["faces", "enabled"])?;
    let faces =
        cavern.get("faces")?.ints(1..=5, 0..=4u8)?.iter().fold(0, |set, walls| set | 1 << walls);
    Ok(if cavern.get("enabled")?.bool()? { faces } else { 0 })
}
