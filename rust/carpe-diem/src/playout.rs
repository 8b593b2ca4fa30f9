//! The order of steps, spelt out for the tuned loop. It holds no rule.
//!
//! All games have the same turns and scorings, so several go in step. One game is a long chain of
//! results that wait for each other; the same step of different games overlaps in the CPU.

use meeplesim_core::Chooser;

use crate::moves::Move;
use crate::rules::CarpeDiem;
use crate::state::{State, Step};

pub const LANES: usize = 16;

#[inline(always)]
fn pick(rules: &CarpeDiem, state: &State, due: Step, chooser: &mut impl Chooser) -> Move {
    let moves = rules.moves_in(state, due, chooser.cpu());
    chooser.choose(state.seat(), &moves)
}

#[inline(always)]
fn step(rules: &CarpeDiem, state: &mut State, due: Step, chooser: &mut impl Chooser) {
    let step = pick(rules, state, due, chooser);
    rules.play_unchecked(state, step);
}

/// The steps that only some games have: fountain cards, craftsmen's tiles and long payments.
#[inline(never)]
fn catch_up(rules: &CarpeDiem, state: &mut State, chooser: &mut impl Chooser) {
    while !matches!(state.step, Step::Take | Step::Score | Step::Over) {
        step(rules, state, state.step, chooser);
    }
}

#[inline(never)]
fn restricted(rules: &CarpeDiem, state: &mut State, chooser: &mut impl Chooser) {
    while state.step != Step::Over {
        rules.play_unchecked(state, chooser.choose(state.seat(), &rules.legal_moves(state)));
    }
}

#[inline(always)]
pub fn play_out(rules: &CarpeDiem, lanes: &mut [(State, impl Chooser)]) {
    if rules.bans.is_some() {
        return lanes.iter_mut().for_each(|(state, chooser)| restricted(rules, state, chooser));
    }
    let mut placements = [(0, 0); LANES];
    lanes.iter_mut().for_each(|(state, chooser)| catch_up(rules, state, chooser));
    loop {
        match lanes.first().map_or(Step::Over, |(state, _)| state.step) {
            Step::Take => {
                for (state, chooser) in lanes.iter_mut() {
                    step(rules, state, Step::Take, chooser);
                }
                for (lane, (state, chooser)) in lanes.iter_mut().enumerate() {
                    if let Move::Place { rotation, cell } = pick(rules, state, Step::Place, chooser)
                    {
                        placements[lane % LANES] = (rotation, cell);
                    }
                }
                for (lane, (state, chooser)) in lanes.iter_mut().enumerate() {
                    let (rotation, cell) = placements[lane % LANES];
                    rules.play_unchecked(state, Move::Place { rotation, cell });
                    if matches!(state.step, Step::Return | Step::TakeSide) {
                        if state.step == Step::Return {
                            step(rules, state, Step::Return, chooser);
                        }
                        if state.step == Step::TakeSide {
                            catch_up(rules, state, chooser);
                        }
                    }
                }
            }
            Step::Score => {
                for (state, chooser) in lanes.iter_mut() {
                    step(rules, state, Step::Score, chooser);
                }
                for last in [false, true] {
                    for (state, chooser) in lanes.iter_mut() {
                        step(rules, state, Step::Pay, chooser);
                        if last && state.step == Step::Pay {
                            catch_up(rules, state, chooser);
                        }
                    }
                }
            }
            _ => return,
        }
    }
}
