//! The order of steps, spelt out for the fast loop. It holds no rule.
//!
//! Two things make this quicker than asking each game what is due. Each call names its decision, so
//! it compiles to the code for that decision alone. And all games have the same turns and scorings,
//! so several advance together, one in each *lane*. One game is a long chain of results that wait
//! for each other, whereas the same step of different games overlaps in the CPU.

use meeplesim_core::cpu::Cpu;
use meeplesim_core::hot::bits::ones;
use meeplesim_core::hot::index::below;
use meeplesim_core::{Chooser, Error, Game};

use crate::CarpeDiem;
use crate::model::steps::{Move, Placement};
use crate::rules::limits::FullGoods;
use crate::rules::state::{Due, State};

/// How many games advance together.
pub const LANES: usize = 16;

/// Plays up to [`LANES`] games to their ends. They must all stand in the same turn or scoring.
///
/// A good stays at its limit until its owner spends it. So a look before each take, before each
/// payment and at the end misses none.
#[inline(always)]
pub fn play_out(game: &CarpeDiem, lanes: &mut [(State, impl Chooser)]) -> Result<(), Error> {
    if game.bans.is_some() || game.is_extended {
        return play_out_step_by_step(game, lanes);
    }
    let mut full = FullGoods::NONE;
    for (state, chooser) in lanes.iter_mut() {
        full = catch_up(game, state, chooser, full);
    }
    let mut placements = [Placement::STORE; LANES];
    loop {
        match lanes.first().map_or(Due::Over, |(state, _)| state.due) {
            Due::Take => play_turn(game, lanes, &mut placements, &mut full),
            Due::Score => play_scoring_turn(game, lanes, &mut full),
            _ => break,
        }
    }
    let players_at_the_end = lanes.iter().flat_map(|(end, _)| &end.players[..game.players]);
    game.check_goods(players_at_the_end.fold(full, FullGoods::with))
}

/// Plays one turn in every lane. `placements` is room to work in.
#[inline(always)]
fn play_turn(
    game: &CarpeDiem,
    lanes: &mut [(State, impl Chooser)],
    placements: &mut [Placement; LANES],
    full: &mut FullGoods,
) {
    *full = look_at_movers(lanes, *full);
    for (state, chooser) in lanes.iter_mut() {
        play_step(game, state, Due::Take, chooser);
    }
    // Choosing a placement takes no branch, and playing one takes many. In a loop of their own, the
    // choices are not held up by those branches.
    let mut storing = 0u32;
    for (lane, (state, chooser)) in lanes.iter_mut().enumerate() {
        if let Move::Place(placement) = choose(game, state, Due::Place, chooser) {
            placements[below(LANES, lane)] = placement;
            storing |= u32::from(placement.is_store()) << lane;
        }
    }
    // Each lane goes to the loop of its own step, so that no branch has to tell the two apart.
    let all_lanes = (1 << lanes.len()) - 1;
    for lane in ones(storing) {
        game.play_plain(&mut lanes[lane].0, Move::Place(Placement::STORE));
    }
    for lane in ones(all_lanes & !storing) {
        let (state, chooser) = &mut lanes[lane];
        game.play_plain(state, Move::Place(placements[below(LANES, lane)]));
        // Most turns are over by here, and pass this one test.
        if matches!(state.due, Due::Return | Due::TakeSide) {
            if state.due == Due::Return {
                play_step(game, state, Due::Return, chooser);
            }
            if state.due == Due::TakeSide {
                *full = catch_up(game, state, chooser, *full);
            }
        }
    }
}

/// Plays one player's scoring in every lane: the spot, and then its two cards.
#[inline(always)]
fn play_scoring_turn(game: &CarpeDiem, lanes: &mut [(State, impl Chooser)], full: &mut FullGoods) {
    for (state, chooser) in lanes.iter_mut() {
        play_step(game, state, Due::Score, chooser);
    }
    for is_second_payment in [false, true] {
        *full = look_at_movers(lanes, *full);
        for (state, chooser) in lanes.iter_mut() {
            play_step(game, state, Due::Pay, chooser);
            // A lane that has prepaid needs more than two steps.
            if is_second_payment && state.due == Due::Pay {
                *full = catch_up(game, state, chooser, *full);
            }
        }
    }
}

/// Finishes one lane's turn or scoring, with the steps that only some games have: those for
/// fountain cards, craftsmen's tiles and long payments.
#[inline(never)]
fn catch_up(
    game: &CarpeDiem,
    state: &mut State,
    chooser: &mut impl Chooser,
    mut full: FullGoods,
) -> FullGoods {
    chooser.cpu().enabled(
        #[inline(always)]
        || {
            while !matches!(state.due, Due::Take | Due::Score | Due::Over) {
                full = full.with(state.player());
                play_step(game, state, state.due, chooser);
            }
            full
        },
    )
}

/// The fast loop knows neither bans nor extended packs.
#[inline(never)]
fn play_out_step_by_step(
    game: &CarpeDiem,
    lanes: &mut [(State, impl Chooser)],
) -> Result<(), Error> {
    let mut limits = Ok(());
    for (state, chooser) in lanes {
        while state.due != Due::Over {
            let step = chooser.choose(state.seat(), &game.moves(state));
            game.play_unchecked(state, step);
            limits = limits.and_then(|()| game.check_limits(state));
        }
    }
    limits
}

#[inline(always)]
fn choose(game: &CarpeDiem, state: &State, due: Due, chooser: &mut impl Chooser) -> Move {
    let moves = game.moves_by_the_rules(state, due, chooser.cpu());
    chooser.choose(state.seat(), &moves)
}

#[inline(always)]
fn play_step(game: &CarpeDiem, state: &mut State, due: Due, chooser: &mut impl Chooser) {
    let step = choose(game, state, due, chooser);
    game.play_plain(state, step);
}

/// Inlined, this would take registers from the steps, and cost twice as much.
#[inline(never)]
fn look_at_movers(lanes: &[(State, impl Chooser)], full: FullGoods) -> FullGoods {
    lanes.iter().map(|(state, _)| state.player()).fold(full, FullGoods::with)
}
