//! Search on a budget of evaluations, by the method that suits the game.
//!
//! Both methods begin with `greedy`'s opinion of the promising moves, and only add evidence to it.
//! So with the smallest budget they differ from `greedy` only in pruning less.

mod probes;
mod tree;

use super::net::Net;
use super::{Greedy, Learnable, MoveList, Proceed, Purpose, Sight};
use crate::Error;
use crate::cpu::Cpu;
use crate::random::Stream;

/// How `search` spends its budget.
#[derive(Clone, Copy)]
pub enum Method {
    /// It plays the best moves out in many worlds, which suits a game where much is yet to turn up.
    Probes,
    /// It grows a tree of the contested choices, which suits a fight over things that lie open.
    Tree,
}

/// One decision, and the means for it.
struct Decision<'a, G: Learnable> {
    sight: &'a Sight<'a, G>,
    /// The moves to choose from. There are at least two.
    moves: &'a [G::Move],
    members: &'a [Net],
    budget: u32,
}

pub fn choose<G: Learnable>(
    greedy: &mut Greedy<G>,
    members: &[Net],
    sight: &Sight<G>,
    budget: u32,
    stream: &mut Stream,
    cpu: impl Cpu,
    proceed: Proceed,
) -> Result<G::Move, Error> {
    greedy.purpose = Purpose::Thorough;
    let mut moves = MoveList::new();
    greedy.list_promising(&sight.concealed(), cpu, &mut moves);
    if let [only] = moves[..] {
        return Ok(only);
    }
    let decision = Decision { sight, moves: &moves, members, budget };
    match const { G::TUNING.search } {
        Method::Probes => probes::choose(greedy, &decision, stream, cpu, proceed),
        Method::Tree => tree::choose(greedy, &decision, stream, cpu, proceed),
    }
}
