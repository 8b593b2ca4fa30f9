//! What stays the same throughout a batch: which game a row plays, and how threads share the rows.

use super::Row;
use crate::agent::{Agent, Learnable};
use crate::runner::{Control, Job, Poll, never_stop, run_on_threads};
use crate::{Error, Game};

/// The fewest rows that are worth starting a thread for, if no agent thinks.
const QUICK_ROWS_PER_THREAD: usize = 1024;
/// The number of rows that a thread takes at a time, if an agent thinks.
pub(super) const THINKING_ROWS_PER_PART: usize = 8;

/// Everything that decides a batch's games, apart from the caller's steps.
pub struct Setting<G: Game> {
    /// The seed and the agents. The caller plays the external seats.
    pub job: Job<G>,
    /// The states that games begin in. Row `i` always begins in number `i % starts.len()`.
    /// If there are none, each game is dealt anew.
    pub starts: Vec<G::State>,
    /// The deal of row 0. Row `i` plays deal `first_deal + i`, and then every `size`-th one.
    pub first_deal: u64,
    /// The number of rows, which must be at least 1.
    pub size: usize,
    /// Whether a row begins its next deal in the same step that ends its game.
    pub auto_reset: bool,
    /// The most threads to use.
    pub threads: usize,
}

impl<G: Learnable> Setting<G> {
    pub(super) fn has_thinking_agent(&self) -> bool {
        self.job.agents.iter().any(Agent::thinks)
    }

    /// A row at the start of the deal with this index, before any agent has moved.
    pub(super) fn new_row(&self, game: &G, index: u64) -> Row<G> {
        let deal = self.job.deal(index);
        let state = if self.starts.is_empty() {
            game.deal(deal)
        } else {
            let row = index.wrapping_sub(self.first_deal) % self.size as u64;
            self.starts[row as usize % self.starts.len()]
        };
        Row {
            deal: index,
            next_deal: index.wrapping_add(self.size as u64),
            streams: std::array::from_fn(|seat| deal.agent_stream(seat)),
            state,
        }
    }

    /// Replaces a row's game with its next one.
    #[inline(always)]
    pub(super) fn begin_next_deal(&self, game: &G, row: &mut Row<G>) {
        *row = self.new_row(game, row.next_deal);
    }

    /// Does quick work on all rows, in one equal part for each thread that is worth starting.
    /// Nothing can stop it.
    ///
    /// `split` cuts off what belongs to the next so many rows, and `work` handles such a part.
    pub(super) fn share_quick_work<Part: Send>(
        &self,
        mut split: impl FnMut(usize) -> Part + Send,
        work: impl Fn(Part, &Control) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let threads = self.threads.min(self.size / QUICK_ROWS_PER_THREAD);
        if threads <= 1 {
            return work(split(self.size), &Control::default());
        }
        let parts = self.part_sizes(self.size.div_ceil(threads)).map(split);
        run_on_threads(parts, threads, &mut never_stop, work, |()| ())
    }

    /// Does slow work on all rows, in small parts, with the arguments of [`Self::share_quick_work`].
    /// The work always goes to other threads, so that this one is free to poll.
    pub(super) fn share_thinking<Part: Send>(
        &self,
        poll: Poll,
        split: impl FnMut(usize) -> Part + Send,
        work: impl Fn(Part, &Control) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let threads = self.threads.min(self.size / THINKING_ROWS_PER_PART);
        let parts = self.part_sizes(THINKING_ROWS_PER_PART).map(split);
        run_on_threads(parts, threads, poll, work, |()| ())
    }

    /// The number of rows in each part, if all parts but the last have `most`.
    fn part_sizes(&self, most: usize) -> impl Iterator<Item = usize> + use<G> {
        let size = self.size;
        (0..size).step_by(most).map(move |first| most.min(size - first))
    }
}
