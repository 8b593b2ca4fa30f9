//! Reading where a game stands: the phase, and the turn or scoring under way.

use meeplesim_core::Moves;
use meeplesim_core::bits::ones;
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::position::Census;

use super::{TURN_STEPS, WAITING};
use crate::grid::Name;
use crate::rules::{BACKS, CarpeDiem, NO_TILE};
use crate::state::{Pending, State, Step};

pub fn read(
    rules: &CarpeDiem,
    position: &Field,
    tiles: &mut Census,
    state: &mut State,
) -> Result<(), Fault> {
    let constants = &rules.constants;
    let phases = constants.phases.len() as u8;
    state.phase = position.get("phase")?.int(1..=phases)? - 1;
    let turns_taken = position.get("turns_taken")?;
    state.turns_taken = turns_taken.int(0..=constants.turns)?;
    match (state.turns_taken < constants.turns, position.opt("turn"), position.opt("scoring")) {
        (true, turn, None) => {
            state.seat = (state.phase + state.turns_taken) % rules.players as u8;
            turn.map_or(Ok(()), |turn| read_turn(&turn, tiles, state))
        }
        (true, _, Some(scoring)) => scoring.fail("a scoring follows the phase's last turn"),
        (false, Some(turn), _) => turn.fail("all turns of this phase have been taken"),
        (false, None, _) if state.spaces.stocked != 0 => {
            position.get("spaces")?.fail("all spaces are empty after a phase's last turn")
        }
        (false, None, Some(scoring)) => read_scoring(rules, &scoring, state),
        (false, None, None) => {
            state.step = Step::Over;
            turns_taken.ensure(
                state.phase + 1 == phases,
                "after a phase's last turn `scoring` is under way",
            )
        }
    }
}

/// At least `fewest` different seats.
pub fn seats(rules: &CarpeDiem, field: &Field, fewest: usize) -> Result<Vec<u8>, Fault> {
    let seats = field.ints(fewest..=rules.players, 0..=rules.players as u8 - 1)?;
    let different = seats.iter().fold(0u8, |set, seat| set | 1 << seat).count_ones() as usize;
    field.ensure(different == seats.len(), "a seat is listed twice")?;
    Ok(seats)
}

fn read_turn(turn: &Field, tiles: &mut Census, state: &mut State) -> Result<(), Fault> {
    turn.only(&["step", "tile", "pending"])?;
    state.step = TURN_STEPS[turn.get("step")?.one_of(&TURN_STEPS.map(|(name, _)| name))?].1;
    state.held = turn.opt("tile").map_or(Ok(0), |tile| tiles.take(&tile))? as u8;
    turn.ensure(
        (state.held != NO_TILE) == (state.step == Step::Place),
        "a tile is in hand at the step `place`, and only then",
    )?;
    let side_row = state.side_row.iter().filter(|&&tile| tile != NO_TILE).count();
    let room = Pending::CAPACITY - 3 * side_row - if state.held == NO_TILE { 1 } else { 4 };
    for field in turn.get("pending")?.list(0..=room)?.iter().rev() {
        state.pending.push(WAITING[field.one_of(&WAITING.map(|(name, _)| name))?].1);
    }
    Ok(())
}

fn read_scoring(rules: &CarpeDiem, scoring: &Field, state: &mut State) -> Result<(), Fault> {
    let waiting =
        seats(rules, &scoring.only(&["waiting", "cards", "prepaid"])?.get("waiting")?, 1)?;
    state.scoring.waiting.fill(&waiting);
    state.seat = waiting[0];
    let places: Vec<usize> = ones(rules.grid.places).collect();
    let names: Vec<String> = places.iter().map(|&place| Name::of_card(place).to_string()).collect();
    let cards = scoring.get("cards")?.list(0..=2)?;
    for card in cards.iter().rev() {
        state.scoring.cards.push(places[card.one_of(&names)?] as u8);
    }
    state.step = if cards.is_empty() { Step::Score } else { Step::Pay };
    state.scoring.prepaid =
        scoring.get("prepaid")?.int(0..=if cards.is_empty() { 0 } else { 9999 })?;
    Ok(())
}

/// Checks that tiles and spots last until the end.
pub fn check_can_finish(rules: &CarpeDiem, position: &Field, state: &State) -> Result<(), Fault> {
    let constants = &rules.constants;
    let later = &constants.phases[usize::from(state.phase) + 1..];
    for (back, name) in BACKS.iter().enumerate() {
        let needed = later.iter().filter(|&&dealt| dealt == back).count()
            * constants.spaces
            * constants.tiles_per_space;
        let message = format_args!("the later phases deal {needed} {name} tiles");
        position.get("stacks")?.ensure(state.stacks[back].items().len() >= needed, message)?;
    }
    let (turns, scorers) = match state.step {
        Step::Over => return Ok(()),
        Step::Score | Step::Pay => {
            (0, state.scoring.waiting.items().len() - usize::from(state.step == Step::Pay))
        }
        step => (constants.turns - state.turns_taken - u8::from(step != Step::Take), rules.players),
    };
    let takes = |space: &[u8; 4]| {
        space
            .iter()
            .filter(|&&tile| tile != NO_TILE)
            .count()
            .saturating_sub(constants.cleared_at as usize)
    };
    let message =
        format_args!("the tiles here are too few for the phase's {turns} remaining turns");
    position
        .get("spaces")?
        .ensure(state.spaces.tiles.iter().map(takes).sum::<usize>() >= turns.into(), message)?;
    let spots = scorers + later.len() * rules.players;
    let message = format_args!("the remaining scorings need {spots} free spots");
    position
        .get("spots_taken")?
        .ensure(state.free_spots.count_ones() as usize / 2 >= spots, message)?;
    position.ensure(rules.legal_moves(state).count() > 0, "the turn under way cannot be finished")
}
