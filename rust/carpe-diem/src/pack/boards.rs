//! District boards, and the frame parts around them.

use meeplesim_core::deck::Deck;
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::pack::{POINTS, Pack};

use super::{counted, entry, feature};
use crate::grid::{LARGEST, cell_at, frame_line, sides_on};
use crate::rules::{Board, Entry, Goal, MAX_BOARDS, MAX_FRAMES, MAX_GOALS};

/// Rows and columns.
type Size = (usize, usize);

pub fn boards(
    pack: &Pack,
    players: usize,
    deck: &mut Deck,
) -> Result<(Vec<Entry<Board>>, Size), Fault> {
    let (mut boards, mut common) = (Vec::new(), None);
    for component in counted(pack, "boards", &["rows"], MAX_BOARDS)? {
        let rows = component.field.get("rows")?;
        let (board, size) = board(&rows)?;
        let board = entry(&component, board, boards.len(), deck, MAX_BOARDS)?;
        if board.copies > 0 {
            let (height, width) = *common.get_or_insert(size);
            rows.ensure(
                size == (height, width),
                format_args!("the other boards have {height} rows of {width} cells"),
            )?;
        }
        boards.push(board);
    }
    enough(pack, "boards", deck, players, players)?;
    Ok((boards, common.unwrap_or((LARGEST, LARGEST))))
}

fn enough(
    pack: &Pack,
    section: &str,
    deck: &Deck,
    needed: usize,
    players: usize,
) -> Result<(), Fault> {
    let found = deck.in_play();
    pack.section(section)?.ensure(
        found >= needed,
        format_args!("{players} players need {needed}, and the pack has {found}"),
    )
}

fn board(rows: &Field) -> Result<(Board, Size), Fault> {
    let (mut board, mut width) = (Board { shovel: 0, banderoles: 0 }, None);
    let lines = rows.list(2..=LARGEST)?;
    for (row, field) in lines.iter().enumerate() {
        let signs: Vec<char> = field.text()?.chars().filter(|sign| !sign.is_whitespace()).collect();
        if !(2..=LARGEST).contains(&signs.len()) || signs.len() != *width.get_or_insert(signs.len())
        {
            return field
                .expected(format_args!("2 to {LARGEST} cells, as many as in the first row"));
        }
        for (column, sign) in signs.into_iter().enumerate() {
            match sign {
                'S' | 's' => board.shovel |= 1 << cell_at(row, column),
                '*' => board.banderoles |= 1 << cell_at(row, column),
                '.' => {}
                _ => return field.expected("only the signs S (the shovel), * (a banderole) and ."),
            }
        }
    }
    rows.ensure(board.shovel.count_ones() == 1, "a board has exactly one shovel, S")?;
    Ok((board, (lines.len(), width.unwrap_or(0))))
}

pub fn frames(
    pack: &Pack,
    players: usize,
    size: Size,
    goal_points: &[i32],
    deck: &mut Deck,
) -> Result<Vec<Entry<Vec<Goal>>>, Fault> {
    let mut frames = Vec::new();
    for component in counted(pack, "frames", &["goals"], MAX_FRAMES)? {
        let goals = component.field.get("goals")?.list(0..=MAX_GOALS)?;
        let goals =
            goals.iter().map(|field| goal(field, size, goal_points)).collect::<Result<_, _>>()?;
        frames.push(entry(&component, goals, frames.len(), deck, MAX_FRAMES)?);
    }
    enough(pack, "frames", deck, 4 * players, players)?;
    Ok(frames)
}

fn goal(field: &Field, size: Size, goal_points: &[i32]) -> Result<Goal, Fault> {
    let kind = feature(&field.only(&["feature", "after", "through", "points"])?.get("feature")?)?;
    let (number, through) = match (field.opt("after"), field.opt("through")) {
        (Some(after), None) => (after.int(1..=LARGEST - 1)?, false),
        (None, Some(through)) => (through.int(1..=LARGEST)?, true),
        _ => return field.fail("a goal has either `after` or `through`"),
    };
    let line = std::array::from_fn(|side| frame_line(side, number, through, size));
    let crossing = line.map(|line| sides_on(line, size));
    Ok(Goal {
        kind,
        points: field.int_or("points", POINTS, goal_points[kind])?,
        line,
        crossing,
        beside: crossing.map(|[a, b, c, d]| a | b | c | d),
        number,
        through,
    })
}
