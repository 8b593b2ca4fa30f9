//! A built-in agent at work: it passes each decision to the method that its spec names.

use super::net::Net;
use super::{CERTAIN, Ensemble, Greedy, Kind, Learnable, Proceed, Sight, Spec};
use super::{mcts, random_move, search};
use crate::cpu::Cpu;
use crate::random::Stream;
use crate::{Error, Moves};

/// A built-in agent in one seat of one game.
///
/// It may plan a few steps ahead, so it must be asked for every step of its seat, and each step
/// that it chooses must be played.
pub struct Player<'a, G: Learnable> {
    game: &'a G,
    spec: &'a Spec,
    learned: Option<Learned<'a, G>>,
    stream: Stream,
}

/// The networks of a learned agent.
struct Learned<'a, G: Learnable> {
    /// The members that `search` may ask for their opinions.
    members: &'a [Net],
    /// The judge that uses the one member which this player goes by.
    greedy: Greedy<'a, G>,
}

impl<'a, G: Learnable> Player<'a, G> {
    /// Seats an agent. A learned one must be given its ensemble.
    ///
    /// It goes by the member that the spec names, and panics if the ensemble has no such member.
    /// If the spec names none, it goes by number `member`, modulo the number of members.
    pub fn new(
        game: &'a G,
        spec: &'a Spec,
        ensemble: Option<&'a Ensemble>,
        member: u64,
        stream: Stream,
    ) -> Self {
        let learned = ensemble.map(|ensemble| {
            let members = match spec.member {
                Some(named) => &ensemble.members[named..=named],
                None => &ensemble.members[..],
            };
            let own = &members[(member % members.len() as u64) as usize];
            Learned { members, greedy: Greedy::new(game, own) }
        });
        Self { game, spec, learned, stream }
    }

    /// Gives the stream back, so that a later player of this seat can go on where this one stopped.
    pub fn into_stream(self) -> Stream {
        self.stream
    }

    /// Chooses a legal step. It fails only if `proceed` does.
    #[inline(always)]
    pub fn choose(
        &mut self,
        sight: &Sight<G>,
        cpu: impl Cpu,
        proceed: Proceed,
    ) -> Result<G::Move, Error> {
        let moves = sight.moves();
        let thinks = self.spec.kind != Kind::Random && moves.count() > 1 && !self.explores();
        let stream = &mut self.stream;
        match (self.spec.kind, &mut self.learned) {
            (Kind::Greedy, Some(learned)) if thinks => Ok(learned.greedy.best(sight, cpu)),
            (Kind::Search(budget), Some(Learned { members, greedy })) if thinks => {
                search::choose(greedy, members, sight, budget, stream, cpu, proceed)
            }
            (Kind::Mcts(playouts), _) if thinks => {
                mcts::choose(self.game, sight, playouts, stream, cpu, proceed)
            }
            (_, learned) => {
                if let Some(learned) = learned {
                    learned.greedy.skip(moves.count());
                }
                Ok(random_move(&moves, stream, cpu))
            }
        }
    }

    /// Draws whether this step is to be a random one. An agent that never explores draws nothing.
    #[inline(always)]
    fn explores(&mut self) -> bool {
        self.spec.explore != 0 && self.stream.below(CERTAIN) < self.spec.explore
    }
}
