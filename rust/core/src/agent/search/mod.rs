//! Search on a budget of evaluations, by the method that suits the game.
//!
//! Both methods begin with `greedy`'s opinion of every legal move, and only add evidence to it.
//! So with the smallest budget they differ from `greedy` only in pruning less.

mod probes;
mod tree;

use super::net::Net;
use super::{Greedy, Learnable, MoveList, Proceed, Purpose, Sight};
use crate::chance::random::Stream;
use crate::cpu::Cpu;
use crate::{Error, Moves};

/// How `search` spends its budget.
#[derive(Clone, Copy)]
pub enum Method {
    /// It plays the best moves out in many worlds, which suits a game where much is yet to turn up.
    Probes,
    /// It grows a tree of the contested choices, which suits a fight over things that lie open.
    Tree,
}

/// Moves that a search has weighed, each with the points by which it was behind the best.
/// Of several entries for one move, the last rests on the most evidence.
pub type Gaps<M> = Vec<(M, f64)>;

/// One decision, and the means for it.
pub struct Task<'a, G: Learnable> {
    pub sight: &'a Sight<'a, G>,
    pub members: &'a [Net],
    pub budget: u32,
}

/// Chooses among at least two legal moves.
pub fn choose<G: Learnable>(
    greedy: &mut Greedy<G>,
    task: &Task<G>,
    gaps: Option<&mut Gaps<G::Move>>,
    stream: &mut Stream,
    cpu: impl Cpu,
    proceed: Proceed,
) -> Result<G::Move, Error> {
    greedy.purpose = Purpose::Thorough;
    let mut moves = MoveList::new();
    task.sight.moves().each(|step| moves.push(step));
    match const { G::TUNING.search } {
        Method::Probes => probes::choose(greedy, task, &moves, gaps, stream, cpu, proceed),
        Method::Tree => tree::choose(greedy, task, &moves, gaps, stream, cpu, proceed),
    }
}
