//! A built-in agent at work: it passes each decision to the method that its spec names.

use super::net::Net;
use super::{Algorithm, CERTAIN, Ending, Ensemble, Greedy, Learnable, Proceed, Sight, Spec};
use super::{draw_value, mcts, random_move, search};
use crate::chance::random::Stream;
use crate::cpu::Cpu;
use crate::{Error, Moves};

/// A built-in agent in one seat of one game.
///
/// It may plan a few steps ahead, so it must be asked for every step of its seat, and each step
/// that it chooses must be played.
pub struct Player<'a, G: Learnable> {
    game: &'a G,
    spec: &'a Spec,
    /// The member that it goes by, if it is a learned agent.
    greedy: Option<Greedy<'a, G>>,
    /// The members that `search` may ask for their opinions.
    members: &'a [Net],
    /// It has none if it errs or leans on purpose.
    ending: Option<Ending<'a, G>>,
    stream: Stream,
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
        let members = ensemble.map_or(&[][..], |ensemble| ensemble.members_of(spec));
        let own = member.checked_rem(members.len() as u64);
        let greedy = own.map(|own| Greedy::new(game, &members[own as usize]));
        let ending = match spec.algorithm {
            _ if members.iter().any(|net| net.lean.is_some()) => None,
            Algorithm::Greedy => Some(Ending::new(game, game.steps_for_a_quick_ending())),
            Algorithm::Search(_) => Some(Ending::new(game, Ending::<G>::THOROUGH)),
            _ => None,
        };
        Self { game, spec, greedy, members, ending, stream }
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
        self.choose_with_gaps(sight, None, cpu, proceed)
    }

    /// The same. `search` also fills `gaps`, if it is given any.
    #[inline(always)]
    pub fn choose_with_gaps(
        &mut self,
        sight: &Sight<G>,
        gaps: Option<&mut search::Gaps<G::Move>>,
        cpu: impl Cpu,
        proceed: Proceed,
    ) -> Result<G::Move, Error> {
        let moves = sight.moves();
        if self.spec.algorithm == Algorithm::Random || moves.count() == 1 || self.explores() {
            match &mut self.greedy {
                Some(greedy) if moves.count() == 1 => greedy.skip_forced_step(),
                Some(greedy) => greedy.drop_plan(),
                None => {}
            }
            return Ok(random_move(&moves, &mut self.stream, cpu));
        }
        if sight.is_last_turn()
            && let (Some(ending), Some(greedy)) = (&mut self.ending, &mut self.greedy)
            && let Some((step, _)) = ending.solve(&sight.concealed(), cpu)
        {
            greedy.drop_plan();
            return Ok(step);
        }
        let stream = &mut self.stream;
        match (self.spec.algorithm, &mut self.greedy) {
            (Algorithm::Mcts(playouts), _) => {
                mcts::choose(self.game, sight, playouts, stream, cpu, proceed)
            }
            (Algorithm::Search(budget), Some(greedy)) => {
                let task = search::Task { sight, members: self.members, budget };
                search::choose(greedy, &task, gaps, stream, cpu, proceed)
            }
            (Algorithm::Beginner, Some(greedy)) => {
                Ok(misjudge(greedy, sight, G::TUNING.beginner_error, stream, cpu))
            }
            (Algorithm::Casual, Some(greedy)) => {
                Ok(misjudge(greedy, sight, G::TUNING.casual_error, stream, cpu))
            }
            (_, Some(greedy)) => Ok(greedy.best(sight, cpu)),
            (_, None) => unreachable!("a learned agent is seated with its ensemble"),
        }
    }

    /// Draws whether this step is to be a random one. An agent that never explores draws nothing.
    #[inline(always)]
    fn explores(&mut self) -> bool {
        self.spec.explore != 0 && self.stream.below(CERTAIN) < self.spec.explore
    }
}

/// Chooses as `greedy` does, but misjudges each step by an error with this standard deviation.
///
/// So it often takes a step that is a little worse than the best, and never one that is far worse.
fn misjudge<G: Learnable>(
    greedy: &mut Greedy<G>,
    sight: &Sight<G>,
    deviation: f32,
    stream: &mut Stream,
    cpu: impl Cpu,
) -> G::Move {
    // The sum of three even draws is nearly normal, and deviates by half the width of one.
    const DRAWS: i64 = 3;

    let width = greedy.scale.points(2.0 * deviation);
    let error = &mut || (0..DRAWS).map(|_| draw_value(stream, width)).sum();
    greedy.best_with_errors(sight, cpu, error, DRAWS * width)
}
