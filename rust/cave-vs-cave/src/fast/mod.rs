//! The order of steps, spelt out for the tuned loop. It holds no rule.
//!
//! Each call of [`step`] with a constant is compiled for that one decision, and the processor can
//! predict which call follows which. The conformance tests compare it with plain stepping.

use meeplesim_core::Chooser;

use crate::model::tables::CaveVsCave;
use crate::rules::state::{Due, State};

/// Plays each game to its end.
#[inline(always)]
pub fn play_out(game: &CaveVsCave, lanes: &mut [(State, impl Chooser)]) {
    for (state, chooser) in lanes {
        loop {
            // One `match` would be a jump table, which hides from the compiler what is due next.
            if state.due == Due::Take {
                step(game, state, Due::Take, chooser);
            }
            while state.due == Due::Parts {
                step(game, state, Due::Parts, chooser);
            }
            match state.due {
                Due::Take => {}
                Due::Rooms => step(game, state, Due::Rooms, chooser),
                Due::Dig => step(game, state, Due::Dig, chooser),
                Due::Build => step(game, state, Due::Build, chooser),
                Due::Furnish => {
                    step(game, state, Due::Furnish, chooser);
                    step(game, state, Due::Place, chooser);
                }
                Due::Over => break,
                rare => step(game, state, rare, chooser),
            }
        }
    }
}

/// Chooses and plays one step. `due` must be the state's.
#[inline(always)]
fn step(game: &CaveVsCave, state: &mut State, due: Due, chooser: &mut impl Chooser) {
    let chosen = chooser.choose(state.seat(), &game.moves_when(state, due));
    game.play_step(state, chosen.step());
}
