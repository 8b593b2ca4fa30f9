//! Exact endings. In the game's last turn nobody can answer, so every way to finish it is tried.
//!
//! The search is in the concealed position. So it finds the best that is certain, and looks again
//! if a step turns something up.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;

use super::{Learnable, play};
use crate::cpu::Cpu;
use crate::{MAX_PLAYERS, Moves, Seat};

/// A search gives up at a line of more steps than this, which keeps its stack small.
const LONGEST_TURN: u32 = 100;
const USUAL_STATES: usize = 200;

/// How well a game has ended for one seat. The first field that differs decides between two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Outcome {
    /// Its score, less the best of the opponents'.
    lead: i32,
    /// The opponents whom it would beat in a tie, less those who would beat it. This counts even
    /// where the scores differ, since hidden points may yet make a tie.
    tie_breaks: i32,
    score: i32,
}

/// The search of one seat's last turn.
pub struct Ending<'a, G: Learnable> {
    game: &'a G,
    /// The most steps that it tries for one decision.
    budget: u32,
    steps_left: u32,
    /// Whether it tries even the moves that [`Learnable::last_moves`] leaves out.
    tries_all: bool,
    /// By the hash of a state and of the moves that were tried there: the best step there, and how that ends.
    solved: foldhash::HashMap<u64, (G::Move, Outcome)>,
}

impl<'a, G: Learnable> Ending<'a, G> {
    /// The budget of `search`, and of an analysis.
    pub const THOROUGH: u32 = 300_000;

    pub fn new(game: &'a G, budget: u32) -> Self {
        Self { game, budget, steps_left: 0, tries_all: false, solved: Default::default() }
    }

    /// One that leaves no legal move out, against which a game's shortcuts are checked.
    pub fn exhaustive(game: &'a G, budget: u32) -> Self {
        Self { tries_all: true, ..Self::new(game, budget) }
    }

    /// The first of the best steps in a concealed position of the last turn, and how it ends.
    /// It gives `None` if the budget is too small.
    ///
    /// What an earlier call has solved would be within the budget now too. So remembering that
    /// changes no answer.
    #[inline(never)]
    pub fn solve(&mut self, state: &G::State, cpu: impl Cpu) -> Option<(G::Move, Outcome)> {
        let seat = self.game.current_player(state)?;
        if let Some(&known) = self.solved.get(&self.hash_of(state, &self.moves(state, None))) {
            return Some(known);
        }
        self.solved.clear();
        self.solved.reserve(USUAL_STATES);
        self.steps_left = self.budget;
        self.best(state, None, seat, LONGEST_TURN, cpu)
    }

    /// Plays the last turn to its end in the best way, and returns whether the budget allowed that.
    pub fn finish(&mut self, state: &mut G::State, cpu: impl Cpu) -> bool {
        while let Some((step, _)) = self.solve(state, cpu) {
            play(self.game, state, step, cpu);
        }
        self.game.current_player(state).is_none()
    }

    #[inline(always)]
    fn moves(&self, state: &G::State, previous: Option<G::Move>) -> G::Moves {
        if self.tries_all { self.game.moves(state) } else { self.game.last_moves(state, previous) }
    }

    #[inline(always)]
    fn hash_of(&self, state: &G::State, moves: &G::Moves) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        state.hash(&mut hasher);
        moves.each(|step| hasher.write_u16(self.game.action(step)));
        hasher.finish()
    }

    #[inline(never)]
    fn best(
        &mut self,
        state: &G::State,
        previous: Option<G::Move>,
        seat: Seat,
        depth_left: u32,
        cpu: impl Cpu,
    ) -> Option<(G::Move, Outcome)> {
        cpu.enabled(
            #[inline(always)]
            || {
                let game = self.game;
                let moves = self.moves(state, previous);
                // Hashing costs more than a step does.
                let hash = (moves.count() > 1).then(|| self.hash_of(state, &moves));
                if let Some(&known) = hash.and_then(|hash| self.solved.get(&hash)) {
                    return Some(known);
                }

                let mut best: Option<(G::Move, Outcome)> = None;
                for place in 0..moves.count() {
                    self.steps_left = self.steps_left.checked_sub(1)?;
                    let (step, mut next) = (moves.nth(place, cpu), *state);
                    play(game, &mut next, step, cpu);
                    let outcome = match game.current_player(&next) {
                        None => outcome_of(game, &next, seat, best.map(|(_, best)| best.lead)),
                        Some(_) => {
                            self.best(&next, Some(step), seat, depth_left.checked_sub(1)?, cpu)?.1
                        }
                    };
                    if best.is_none_or(|(_, best)| outcome > best) {
                        best = Some((step, outcome));
                    }
                }
                self.solved.extend(hash.zip(best));
                best
            },
        )
    }
}

/// An outcome that is behind the `lead_to_beat` loses anyway, so its ties are not broken.
#[inline(always)]
fn outcome_of<G: Learnable>(
    game: &G,
    end: &G::State,
    seat: Seat,
    lead_to_beat: Option<i32>,
) -> Outcome {
    let players = game.players();
    let mut scores = [0; MAX_PLAYERS];
    for (seat, score) in scores[..players].iter_mut().enumerate() {
        *score = game.points(end, seat).iter().sum();
    }
    let opponents = || (0..players).filter(|&other| other != seat);
    let best_other = opponents().map(|other| scores[other]).max().unwrap_or(0);
    let lead = scores[seat] - best_other;

    let tie_with = |other: Seat| {
        let mut tied = [0; MAX_PLAYERS];
        (tied[seat], tied[other]) = (1, 1);
        let winners = i32::from(game.winners(end, &tied[..players]));
        (winners >> seat & 1) - (winners >> other & 1)
    };
    // In a real tie, only those who share it matter.
    let may_tie = |&other: &Seat| lead != 0 || scores[other] == best_other;
    let rivals = opponents().filter(may_tie).filter(|_| Some(lead) >= lead_to_beat);
    Outcome { lead, tie_breaks: rivals.map(tie_with).sum(), score: scores[seat] }
}
