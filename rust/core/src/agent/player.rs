//! A built-in agent at work: it passes each decision to the method that its spec names.

use super::net::Net;
use super::{CERTAIN, Ensemble, Greedy, Kind, Learnable, Members, Playable, Proceed, Sight, Spec};
use super::{draw_value, mcts, random_move, search};
use crate::cpu::Cpu;
use crate::random::Stream;
use crate::{Error, Moves, version_1};

/// A built-in agent in one seat of one game.
///
/// It may plan a few steps ahead, so it must be asked for every step of its seat, and each step
/// that it chooses must be played.
pub struct Player<'a, G: Playable> {
    game: &'a G,
    spec: &'a Spec,
    mind: Mind<'a, G>,
    stream: Stream,
}

/// The networks of an agent: the judge that uses the one member which it goes by, and the members
/// that `search` may ask for their opinions.
#[expect(clippy::large_enum_variant, reason = "a batch seats a player for each turn")]
enum Mind<'a, G: Playable> {
    Unlearned,
    Newest(Greedy<'a, G>, &'a [Net]),
    Version1(version_1::Greedy<'a, G>, &'a [version_1::Net]),
}

impl<'a, G: Playable> Player<'a, G> {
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
        let own = |members: usize| (member % members as u64) as usize;
        let mind = match ensemble.map(|ensemble| &ensemble.members) {
            None => Mind::Unlearned,
            Some(Members::Newest(all)) => {
                let members = spec.members_among(all);
                Mind::Newest(Greedy::new(game, &members[own(members.len())]), members)
            }
            Some(Members::Version1(all)) => {
                let members = spec.members_among(all);
                Mind::Version1(version_1::Greedy::new(game, &members[own(members.len())]), members)
            }
        };
        Self { game, spec, mind, stream }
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

    /// The same. The newest `search` also fills `gaps`, if it is given any.
    #[inline(always)]
    pub fn choose_with_gaps(
        &mut self,
        sight: &Sight<G>,
        gaps: Option<&mut search::Gaps<G::Move>>,
        cpu: impl Cpu,
        proceed: Proceed,
    ) -> Result<G::Move, Error> {
        let moves = sight.moves();
        if self.spec.kind == Kind::Random || moves.count() == 1 || self.explores() {
            match &mut self.mind {
                Mind::Unlearned => {}
                Mind::Newest(greedy, _) if moves.count() == 1 => greedy.skip_forced_step(),
                Mind::Newest(greedy, _) => greedy.drop_plan(),
                Mind::Version1(greedy, _) => greedy.skip(moves.count()),
            }
            return Ok(random_move(&moves, &mut self.stream, cpu));
        }
        let stream = &mut self.stream;
        match (self.spec.kind, &mut self.mind) {
            (Kind::Mcts(playouts), _) => {
                mcts::choose(self.game, sight, playouts, stream, cpu, proceed)
            }
            (Kind::Search(budget), Mind::Newest(greedy, members)) => {
                let task = search::Task { sight, members, budget };
                search::choose(greedy, &task, gaps, stream, cpu, proceed)
            }
            (Kind::Search(budget), Mind::Version1(greedy, members)) => {
                version_1::search::choose(greedy, members, sight, budget, stream, cpu, proceed)
            }
            (Kind::Beginner, Mind::Newest(greedy, _)) => {
                Ok(misjudge(greedy, sight, G::TUNING.beginner_error, stream, cpu))
            }
            (Kind::Casual, Mind::Newest(greedy, _)) => {
                Ok(misjudge(greedy, sight, G::TUNING.casual_error, stream, cpu))
            }
            (_, Mind::Newest(greedy, _)) => Ok(greedy.best(sight, cpu)),
            (_, Mind::Version1(greedy, _)) => Ok(greedy.best(sight, cpu)),
            (_, Mind::Unlearned) => unreachable!("a learned agent is seated with its ensemble"),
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
