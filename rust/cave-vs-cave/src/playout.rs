//! The order of steps, spelt out for the tuned loop. It holds no rule.

use meeplesim_core::Chooser;

use crate::rules::CaveVsCave;
use crate::state::{Phase, State};

#[inline(always)]
fn step(rules: &CaveVsCave, state: &mut State, phase: Phase, chooser: &mut impl Chooser) {
    let step = chooser.choose(state.seat(), &rules.moves_in(state, phase));
    rules.play_unchecked(state, step);
}

#[inline(always)]
pub fn play_out(rules: &CaveVsCave, lanes: &mut [(State, impl Chooser)]) {
    for (state, chooser) in lanes {
        loop {
            // Not one `match`: its jump table would hide from the compiler which phase follows.
            if state.phase == Phase::Take {
                step(rules, state, Phase::Take, chooser);
            }
            while state.phase == Phase::Parts {
                step(rules, state, Phase::Parts, chooser);
            }
            match state.phase {
                Phase::Take => {}
                Phase::Rooms => step(rules, state, Phase::Rooms, chooser),
                Phase::Dig => step(rules, state, Phase::Dig, chooser),
                Phase::Build => step(rules, state, Phase::Build, chooser),
                Phase::Furnish => {
                    step(rules, state, Phase::Furnish, chooser);
                    step(rules, state, Phase::Place, chooser);
                }
                Phase::Over => break,
                rare => step(rules, state, rare, chooser),
            }
        }
    }
}
