//! Learning networks by self-play: TD(λ) on the settled positions after each step.
//!
//! Members learn in *rounds*. In a round each plays a few games against itself, and then each learns
//! from the games of all. Playing a game costs many times what learning from it does, so members
//! that train together learn far quicker, and what one of them discovers, the others see too.

mod checkpoint;
mod duel;
mod excursion;
mod floats;
mod forcing;
mod learner;
mod onward;
mod schedule;
mod self_play;
mod student;
mod trace;

use std::ops::Range;

use crate::Error;
use crate::agent::Learnable;
use crate::agent::net::Net;
use crate::chance::random::{Deal, absorb};
use crate::runner::{Control, for_each_at_once};
use checkpoint::{Stored, Tape, misfit};
pub use duel::{Duel, DuelDeal};
pub use excursion::{Edit, Edits};
pub use onward::{MatchResult, Stretch};
pub use schedule::{Fading, Start};
use self_play::{Exploring, Playout, SelfPlay};
use student::Student;

/// The games that each member plays in a round.
const ROUND: u64 = 8;
/// The games of all members that are played with one pack in a row, when packs are varied.
const STINT: u64 = 64;
/// One stint in so many is an excursion, until this share of the games is played.
const STINTS_AN_EXCURSION: u64 = 4;
const LAST_EXCURSION: f64 = 0.92;
/// After so many games of all members, a new component needs no more playing through, which is slow.
const FAMILIAR_AFTER: u64 = 2000;

/// The training of some members together. They learn the same on any number of threads.
pub struct Training<'a, G> {
    /// The rules for each number of players. The games go through them in turn.
    pub setups: &'a [G],
    /// How many games each member plays.
    pub games: u64,
    pub seed: u64,
    /// The members' numbers, which set their random streams apart.
    pub members: Range<usize>,
    pub start: Start<'a>,
    /// The [`Net::stretch`] that they learn with.
    pub stretch: f32,
    /// The numbers of the components that are to be tried on purpose.
    pub tries: &'a [usize],
    /// The source of random edits of the pack, if some games are to be played with those.
    pub edits: Option<Edits<'a>>,
    /// The strategy that all seats follow, if any.
    pub lean: Option<&'a Fading>,
    pub leg: Leg<'a>,
    pub threads: usize,
    pub control: &'a Control,
}

/// The part of a training to do now. The default is all of it. Legs do not change what is learned.
#[derive(Clone, Copy, Default)]
pub struct Leg<'a> {
    /// The checkpoint at which an earlier leg has stopped.
    pub from: Option<&'a [u8]>,
    /// It stops at the first chance after each member has played so many games in all.
    pub until: Option<u64>,
}

/// For each span of games: the games played by its end, and the mean score in it.
pub type Curve = Vec<(u64, f64)>;

/// Each list has an item for each member.
pub struct Trained {
    pub nets: Vec<Net>,
    pub curves: Vec<Curve>,
    /// Where to go on from, if the leg has stopped before the end.
    pub checkpoint: Option<Vec<u8>>,
}

impl<G: Learnable> Training<'_, G> {
    /// It fails if its control stops it, or if the checkpoint is not one of this training.
    pub fn run(&self) -> Result<Trained, Error> {
        let mut students: Vec<_> = self.members.clone().map(|it| Student::new(self, it)).collect();
        let mut played = 0;
        if let Some(checkpoint) = self.leg.from {
            self.exchange(&mut students, &mut played, Tape::Reading(checkpoint))?;
        }
        let stint = (STINT / students.len() as u64).next_multiple_of(ROUND).max(ROUND);
        let mut checkpoint = None;
        for mut first in (played..self.games).step_by(stint as usize) {
            if self.leg.until.is_some_and(|until| first >= until) {
                let tape = Tape::Writing(Vec::new());
                checkpoint = Some(self.exchange(&mut students, &mut first, tape)?);
                break;
            }
            let deals = first..self.games.min(first + stint);
            let lean = self.lean.map(|lean| lean.at(self.share_of(first)));
            for student in &mut students {
                student.net.lean.clone_from(&lean);
                if first * self.members.len() as u64 >= FAMILIAR_AFTER {
                    student.grow_familiar::<G>();
                }
            }
            match self.draw_edit(first / stint, first) {
                None => self.play_at_home(&mut students, deals)?,
                Some(edit) => self.play_edited(&mut students, &edit, deals)?,
            }
        }
        let lean = self.lean.map(|lean| &lean.last);
        let (nets, curves) = students.into_iter().map(|it| it.finish::<G>(lean)).unzip();
        Ok(Trained { nets, curves, checkpoint })
    }

    /// The seed is hashed, so that no run of `simulate` or `arena` meets a member's deals.
    fn seed_of(&self, member: usize) -> u64 {
        absorb(absorb(self.seed, u64::from_le_bytes(*b"training")), member as u64)
    }

    fn share_of(&self, games: u64) -> f64 {
        games as f64 / self.games as f64
    }

    /// Writes or reads a checkpoint, which begins with the number of games played.
    fn exchange(
        &self,
        students: &mut [Student],
        played: &mut u64,
        mut tape: Tape,
    ) -> Result<Vec<u8>, Error> {
        played.exchange(&mut tape)?;
        if *played >= self.games {
            return Err(misfit());
        }
        for student in students {
            student.exchange::<G>(&mut tape)?;
        }
        tape.finish()
    }

    /// The edit for the stint with this number and first game, if that stint is an excursion.
    fn draw_edit(&self, stint: u64, first: u64) -> Option<Edit> {
        let is_due = stint % STINTS_AN_EXCURSION == 1 && self.share_of(first) <= LAST_EXCURSION;
        let edits = self.edits.filter(|_| is_due)?;
        let stream = &mut Deal { seed: self.seed_of(self.members.start), index: first }.world();
        let home = &self.setups[stream.below(self.setups.len() as u32) as usize];
        edits(home.players(), stream)
    }

    fn play_at_home(&self, students: &mut [Student], deals: Range<u64>) -> Result<(), Error> {
        let setups: Vec<_> = self.setups.iter().map(|rules| rules as &dyn SelfPlay).collect();
        self.play(students, &setups, self.tries, deals)
    }

    fn play_edited(
        &self,
        students: &mut [Student],
        edit: &Edit,
        deals: Range<u64>,
    ) -> Result<(), Error> {
        let recipes = edit.recipes_from(&self.setups[0]);
        for_each_at_once(students, self.threads, |_, student| student.set_out::<G>(&recipes));
        self.play(students, &[&*edit.rules], &edit.changed, deals)?;
        for_each_at_once(students, self.threads, |_, student| student.come_home::<G>(&recipes));
        Ok(())
    }

    /// Lets each member play these deals of its own, a round at a time.
    fn play(
        &self,
        students: &mut [Student],
        setups: &[&dyn SelfPlay],
        tries: &[usize],
        deals: Range<u64>,
    ) -> Result<(), Error> {
        let members = students.len();
        let along = self.share_of(deals.start);
        let rate = self.start.rate(along, self.games * members as u64);
        let exploring = Exploring { chance: self.start.chance_of_random_step(along), tries };
        for first in deals.clone().step_by(ROUND as usize) {
            self.control.proceed()?;
            let each = ROUND.min(deals.end - first) as usize;
            let mut playouts = vec![Playout::default(); members * each];
            for_each_at_once(&mut playouts, self.threads, |number, playout| {
                let student = &students[number / each];
                let deal = Deal { seed: student.seed, index: first + (number % each) as u64 };
                let rules = setups[deal.index as usize % setups.len()];
                *playout = rules.self_play(&student.net, deal, &exploring);
            });
            for_each_at_once(students, self.threads, |place, student| {
                student.note_scores(&playouts[place * each..][..each], first, self.games);
                // Each member's own games come last, so no two learn in the same order.
                let (earlier, later) = playouts.split_at((place + 1) * each);
                student.learn::<G>(later.iter().chain(earlier), rate);
            });
            self.control.finish(playouts.len());
        }
        Ok(())
    }
}
