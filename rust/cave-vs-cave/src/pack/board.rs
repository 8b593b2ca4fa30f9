//! Reading the cave board from its rows of signs, and the additional cavern.

use meeplesim_core::Game;
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::pack::{Pack, for_all_or_by_players};

use super::terms::Terms;
use crate::CaveVsCave;
use crate::model::goods::Gain;
use crate::model::grid::{
    CAVERN, Cells, Edges, Grid, MAX_COLUMNS, SIDE_NAMES, SIDES, USUAL_COLUMNS, USUAL_ROWS, Walls,
};
use crate::model::tables::{Board, Faces};
use crate::rules::digging::reachable_cells;
use crate::width::{keys, needs_wide};

/// The cells that the rows mark with each sign.
#[derive(Default)]
struct Signs {
    columns: usize,
    /// `?` is a face-down room.
    plain: Cells,
    /// `+` is a face-down room with the bonus under it.
    bonus: Cells,
    /// `.` is an empty cell.
    empty: Cells,
    /// `E` is the entrance.
    entrance: Cells,
}

pub fn read(pack: &Pack, terms: &Terms) -> Result<Board, Fault> {
    let cave = pack.entry("cave", &keys(&["rows", "bonus"], &["bonuses", "walls", "openings"]))?;
    let rows = cave.get("rows")?;
    let signs = for_all_or_by_players(&rows, CaveVsCave::PLAYERS, terms.players, read_signs)?;
    let face_down = signs.plain | signs.bonus;
    let bonus = Gain::capped(terms.read_goods(&cave.get("bonus")?)?, terms.highest_caps);
    let mut board = Board {
        grid: Grid::new(signs.columns),
        cells: face_down | signs.empty | signs.entrance,
        entrance: signs.entrance,
        face_down,
        bonus_cells: signs.bonus,
        bonuses: [bonus; _],
        inner_walls: Edges::EMPTY,
        inner_openings: Edges::EMPTY,
        natural_walls: Walls::default(),
        open_to_outside: Walls::default(),
    };
    read_bonuses(&cave, terms, &mut board)?;
    read_inner_walls(&cave, &mut board)?;
    read_openings(&cave, &mut board)?;
    board.natural_walls = board.natural_walls_of(board.cells);
    rows.ensure(board.is_connected(board.cells), "every cell must be connected to the entrance")?;
    Ok(board)
}

impl Board {
    /// The natural walls of a cave that has only these of the board's cells.
    pub(super) fn natural_walls_of(&self, cells: Cells) -> Walls {
        self.grid.walls_around(cells, self.grid.edges_within(cells).without(self.inner_walls))
    }

    /// The edges on which such a cave can have a wall built.
    pub(super) fn buildable_edges_of(&self, cells: Cells) -> Edges {
        self.grid.edges_within(cells).without(self.inner_walls | self.inner_openings)
    }

    pub(super) fn is_connected(&self, cells: Cells) -> bool {
        reachable_cells(self, self.natural_walls_of(cells), Cells::EMPTY) == cells
    }

    /// The cell that a field names, among these.
    pub(crate) fn cell_named(
        &self,
        name: &str,
        field: &Field,
        among: Cells,
    ) -> Result<usize, Fault> {
        let cells: Vec<usize> = among.iter().collect();
        let names: Vec<_> =
            cells.iter().map(|&cell| self.grid.cell_name(cell).to_string()).collect();
        Ok(cells[field.name_in(name, &names)?])
    }

    /// Each edge between two cells, with its name either way round.
    fn inner_edge_names(&self) -> Vec<(String, usize)> {
        let both_ways = |edge| {
            let name = self.grid.edge_name(edge);
            let reversed = name.rsplit('-').collect::<Vec<_>>().join("-");
            [(name, edge), (reversed, edge)]
        };
        self.grid.edges_within(self.cells).iter().flat_map(both_ways).collect()
    }
}

fn read_signs(rows: &Field) -> Result<Signs, Fault> {
    let mut lines = Vec::new();
    for field in rows.list(1..=CAVERN)? {
        // `#` is no cell, so a row may be padded with it beyond the grid.
        lines.push((field.text()?.trim_end().trim_end_matches('#'), field));
    }
    let width = lines.iter().map(|(signs, _)| signs.chars().count()).max().unwrap_or(0);
    let height = lines.len();
    let mut found = Signs { columns: USUAL_COLUMNS, ..Signs::default() };
    if width > USUAL_COLUMNS || height > USUAL_ROWS {
        needs_wide(rows)?;
        rows.ensure(
            width * height <= CAVERN && width <= MAX_COLUMNS,
            format_args!(
                "a cave lies in a rectangle of at most {CAVERN} cells and {MAX_COLUMNS} columns, and this one needs {width} by {height}"
            ),
        )?;
        found.columns = width;
    }
    for (row, (signs, field)) in lines.iter().enumerate() {
        for (column, sign) in signs.chars().enumerate() {
            let cell = row * found.columns + column;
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
    rows.ensure(found.entrance.len() == 1, "a cave has exactly one entrance, E")?;
    let others = found.plain | found.bonus | found.empty;
    rows.ensure(!others.is_empty(), "a cave needs a cell besides its entrance")?;
    Ok(found)
}

fn read_bonuses(cave: &Field, terms: &Terms, board: &mut Board) -> Result<(), Fault> {
    let Some(table) = cave.opt("bonuses") else { return Ok(()) };
    for (name, goods) in table.table()? {
        let cell = board.cell_named(name, &goods, board.cells)?;
        goods.ensure(board.face_down.contains(cell), "a bonus lies under a face-down room")?;
        board.bonus_cells.insert(cell);
        board.bonuses[cell] = Gain::capped(terms.read_goods(&goods)?, terms.highest_caps);
    }
    Ok(())
}

fn listed<'a>(cave: &Field<'a>, key: &str) -> Result<Vec<Field<'a>>, Fault> {
    cave.opt(key).map_or(Ok(Vec::new()), |list| list.one_or_list(0..=SIDES * CAVERN))
}

fn read_inner_walls(cave: &Field, board: &mut Board) -> Result<(), Fault> {
    for field in listed(cave, "walls")? {
        let (names, edges): (Vec<_>, Vec<_>) = board.inner_edge_names().into_iter().unzip();
        board.inner_walls.insert(edges[field.one_of(&names)?]);
    }
    Ok(())
}

fn read_openings(cave: &Field, board: &mut Board) -> Result<(), Fault> {
    for field in listed(cave, "openings")? {
        let (mut names, edges): (Vec<_>, Vec<_>) = board.inner_edge_names().into_iter().unzip();
        let Walls(outer) =
            board.grid.walls_around(board.cells, board.grid.edges_within(board.cells));
        let outer_sides: Vec<(usize, usize)> =
            (0..SIDES).flat_map(|side| outer[side].iter().map(move |cell| (cell, side))).collect();
        for &(cell, side) in &outer_sides {
            names.push(format!("{}-{}", board.grid.cell_name(cell), SIDE_NAMES[side]));
        }
        let place = field.one_of(&names)?;
        if let Some(&edge) = edges.get(place) {
            field.ensure(!board.inner_walls.contains(edge), "cave.walls has a wall here")?;
            board.inner_openings.insert(edge);
        } else {
            let (cell, side) = outer_sides[place - edges.len()];
            board.open_to_outside.0[side].insert(cell);
        }
    }
    Ok(())
}

/// The faces that the additional cavern offers, which are none if it is disabled.
pub fn read_cavern_faces(pack: &Pack) -> Result<Faces, Fault> {
    let cavern = pack.entry("cavern", &["faces", "enabled"])?;
    // A face has from none to all of its sides walled.
    let faces = cavern.get("faces")?.ints(1..=SIDES + 1, 0..=SIDES)?;
    let enabled = cavern.get("enabled")?.bool()?;
    Ok(Faces::from_iter(faces).when(enabled))
}
