//! Running a job: cutting its range of deals into chunks, and giving each to the right loop.

use std::ops::Range;

use super::fast_loop::RandomGames;
use super::general_loop::Playing;
use super::{
    Columns, Control, Job, OwnedColumns, Poll, Recording, all_cores, never_stop, no_external_agent,
    run_on_threads,
};
use crate::agent::{Agent, Greedy, Learnable, Proceed};
use crate::chance::random::Deal;
use crate::cpu::CpuPath;
use crate::replay::events::{Event, Recorder};
use crate::{Action, Error};

/// The number of random games that a thread takes at a time, which is a few milliseconds of work.
/// Other agents are slow enough to be given one game at a time.
const RANDOM_GAMES_PER_CHUNK: usize = 512;

/// What a run gives besides its columns.
#[derive(Debug, Default, PartialEq)]
pub struct Extras {
    /// The wrapping sum of a hash of each game's result, so the checksums of ranges add up.
    pub checksum: u64,
    /// How often a seat picked a component of [`Job::bans`], because it had no other step.
    pub lifted_bans: u64,
    /// Each game's actions, if the job has [`Job::keep_actions`].
    pub actions: Vec<Vec<Action>>,
    /// Each game's events, if the job has a [`Job::recording`].
    pub events: Vec<Vec<Event>>,
}

impl Extras {
    /// Adds the extras of the games that follow.
    fn append(&mut self, later: Self) {
        self.checksum = self.checksum.wrapping_add(later.checksum);
        self.lifted_bans += later.lifted_bans;
        self.actions.extend(later.actions);
        self.events.extend(later.events);
    }
}

/// Consecutive deals for one thread to play, as the room for their results.
struct Chunk<'a> {
    first_deal: u64,
    out: Columns<'a>,
}

/// What is left to merge once a chunk is played.
struct PlayedChunk {
    first_deal: u64,
    extras: Extras,
}

impl<G: Learnable> Job<G> {
    /// Plays one game for each row of `out`, from `first_deal` on, with up to `threads` threads.
    ///
    /// `out` must fit the game: see [`Columns::fits`]. It fails if `poll` stops it, if an external
    /// seat has to move, if a game meets a limit of the engine, or if no thread can be started.
    /// `out` is then only partly filled.
    pub fn run(
        &self,
        game: &G,
        first_deal: u64,
        mut out: Columns,
        threads: usize,
        cpu_path: CpuPath,
        poll: Poll,
    ) -> Result<Extras, Error> {
        let games = out.games();
        let all_random = self.agents.iter().all(Agent::is_random);
        let needs_steps = self.needs_steps();
        let is_fast = all_random && !needs_steps && self.laid_out.is_empty();
        if is_fast && games <= RANDOM_GAMES_PER_CHUNK {
            // So little work needs neither a thread nor a poll.
            return self.play_in_fast_loop(game, Chunk { first_deal, out }, cpu_path);
        }

        let chunk_size = if all_random { RANDOM_GAMES_PER_CHUNK } else { 1 };
        let threads = threads.min(games.div_ceil(chunk_size));
        let chunks = (0..games).step_by(chunk_size).map(move |row| Chunk {
            first_deal: first_deal + row as u64,
            out: out.split_front(chunk_size),
        });
        let play_chunk = |chunk: Chunk, control: &Control| {
            let first_deal = chunk.first_deal;
            let games = chunk.out.games();
            let extras = if is_fast {
                self.play_in_fast_loop(game, chunk, cpu_path)?
            } else {
                self.play_in_general_loop(game, chunk, cpu_path, &mut || control.proceed())?
            };
            control.finish(games);
            Ok(PlayedChunk { first_deal, extras })
        };

        // Chunks finish in any order. Sums can be merged at once, but lists must wait to be sorted.
        let mut total = Extras::default();
        let mut waiting = Vec::new();
        run_on_threads(chunks, threads, poll, play_chunk, |played| {
            if needs_steps {
                waiting.push(played);
            } else {
                total.append(played.extras);
            }
        })?;
        waiting.sort_by_key(|played| played.first_deal);
        for played in waiting {
            total.append(played.extras);
        }
        Ok(total)
    }

    /// [`Job::run`] on all cores, into new columns.
    pub fn results(&self, game: &G, deals: Range<u64>) -> Result<OwnedColumns, Error> {
        let mut results = OwnedColumns::new(game, deals.clone().count());
        let out = results.columns();
        self.run(game, deals.start, out, all_cores(), CpuPath::chosen(), &mut never_stop)?;
        Ok(results)
    }

    /// Plays the game of one deal, and returns its actions.
    /// It fails if `proceed` does, or if an external seat has to move.
    pub fn actions(&self, game: &G, deal: Deal, proceed: Proceed) -> Result<Vec<Action>, Error> {
        self.play(game, deal, CpuPath::chosen(), proceed, actions_of)
    }

    /// Plays the game of one deal under its bans, and shows its end to `look`.
    fn play<T>(
        &self,
        game: &G,
        deal: Deal,
        cpu_path: CpuPath,
        proceed: Proceed,
        look: impl FnOnce(&Playing<G>) -> T,
    ) -> Result<T, Error> {
        let drawn = self.drawn_rules(deal)?;
        let mut playing = Playing::new(self, drawn.as_deref().unwrap_or(game), deal);
        playing.advance(cpu_path, proceed)?;
        let seen = playing.is_over().then(|| look(&playing));
        drop(playing);
        self.put_back(drawn);
        seen.ok_or_else(no_external_agent)
    }

    /// Whether the job asks for anything that follows from a game's steps, and not from its end.
    fn needs_steps(&self) -> bool {
        let has_bans = !self.bans.is_empty() || self.drawn_bans.is_some();
        self.keep_actions || self.recording.is_some() || has_bans
    }

    fn play_in_fast_loop(
        &self,
        game: &G,
        Chunk { first_deal, out }: Chunk,
        cpu_path: CpuPath,
    ) -> Result<Extras, Error> {
        // This calls `RandomGames::run` in `fast_loop.rs`, as it was compiled for this CPU.
        let checksum = cpu_path.run(RandomGames { job: self, game, first_deal, out })?;
        Ok(Extras { checksum, ..Extras::default() })
    }

    fn play_in_general_loop(
        &self,
        game: &G,
        Chunk { first_deal, mut out }: Chunk,
        cpu_path: CpuPath,
        proceed: Proceed,
    ) -> Result<Extras, Error> {
        let mut extras = Extras::default();
        for row in 0..out.games() {
            proceed()?;
            let deal = self.deal_with_laid_out(game, first_deal + row as u64)?;
            self.play(game, deal, cpu_path, proceed, |finished| {
                self.keep(finished, cpu_path, row, &mut out, &mut extras)
            })??;
        }
        Ok(extras)
    }

    /// Writes a finished game into its row, and adds to `extras` what follows from its steps.
    pub(super) fn keep(
        &self,
        finished: &Playing<G>,
        cpu_path: CpuPath,
        row: usize,
        out: &mut Columns,
        extras: &mut Extras,
    ) -> Result<(), Error> {
        finished.limits.clone()?;
        let Playing { game, deal, ref steps, .. } = *finished;
        let hash = out.write(row, game, &finished.state, deal, steps.len());
        extras.checksum = extras.checksum.wrapping_add(hash);
        extras.lifted_bans += finished.lifted_bans;
        if self.keep_actions {
            extras.actions.push(actions_of(finished));
        }
        if let Some(Recording { kinds, ensemble }) = &self.recording {
            let member = self.member(deal) % ensemble.members.len() as u64;
            let judge = Greedy::thorough(game, &ensemble.members[member as usize]);
            let start = self.start(game, deal);
            extras.events.push(cpu_path.run(Recorder { game, judge, start, steps, kinds: *kinds }));
        }
        Ok(())
    }
}

fn actions_of<G: Learnable>(playing: &Playing<G>) -> Vec<Action> {
    playing.steps.iter().map(|&step| playing.game.action(step)).collect()
}
