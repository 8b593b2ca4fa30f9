//! Putting other games into the rows of a batch: copies, sampled worlds and stored ones.
//!
//! The caller checks that each row exists, and that no row is written twice.

use super::{Batch, Row, Setting, masks};
use crate::agent::Learnable;
use crate::chance::random::{Deal, Stream};
use crate::cpu::Portable;
use crate::game::hidden::Worlds;
use crate::runner::{Job, Poll};
use crate::{Error, Game, MAX_PLAYERS};

/// All of a row but its state: its deal, its next deal, and where each seat's stream stands.
pub type Bookmark = (u64, u64, [u64; MAX_PLAYERS]);

impl<G: Game> Row<G> {
    /// Takes over another row's game.
    fn copy_from(&mut self, source: &Self) {
        *self = Self { next_deal: self.next_deal, ..*source };
    }

    pub fn bookmark(&self) -> Bookmark {
        (self.deal, self.next_deal, self.streams.map(Stream::to_bits))
    }
}

impl<G: Learnable> Batch<G> {
    /// An independent batch that goes on as this one would.
    pub fn duplicate(&self) -> Self {
        let Setting { job, starts, .. } = &self.setting;
        let job = Job::new(job.agents.clone(), job.seed);
        let setting = Setting { job, starts: starts.clone(), ..self.setting };
        Self { setting, rows: self.rows.clone(), masks: self.masks.clone() }
    }

    /// Copies the game of each source to its target, as if all were read before any is written.
    pub fn copy_rows(&mut self, sources: &[usize], targets: &[usize]) {
        let mut is_target = vec![false; self.rows.len()];
        targets.iter().for_each(|&target| is_target[target] = true);
        let pairs = || sources.iter().copied().zip(targets.iter().copied());
        let at_risk = pairs().filter(|&(source, _)| is_target[source]);
        let saved: Vec<_> = at_risk.map(|(source, to)| (self.rows[source].clone(), to)).collect();

        for (source, target) in pairs().filter(|&(source, _)| !is_target[source]) {
            if let Ok([source, target]) = self.rows.get_disjoint_mut([source, target]) {
                target.copy_from(source);
            }
        }
        for (source, target) in &saved {
            self.rows[*target].copy_from(source);
        }
        let masks: Vec<u64> = sources.iter().flat_map(|&it| self.masks.of(it)).copied().collect();
        for (&target, mask) in targets.iter().zip(masks.chunks_exact(self.masks.width)) {
            self.masks.of_mut(target).copy_from_slice(mask);
        }
    }

    /// Copies games from another batch of the same game. The built-in agents of this one then play
    /// up to the caller's next move. If `poll` stops that, it fails and no row has changed.
    pub fn copy_rows_from(
        &mut self,
        game: &G,
        other: &Self,
        sources: &[usize],
        targets: &[usize],
        poll: Poll,
    ) -> Result<(), Error> {
        self.all_or_nothing(|batch| {
            for (&source, &target) in sources.iter().zip(targets) {
                batch.rows[target].copy_from(&other.rows[source]);
                batch.masks.of_mut(target).copy_from_slice(other.masks.of(source));
            }
            if batch.setting.job.agents.iter().all(|agent| agent.is_external()) {
                return Ok(());
            }
            batch.catch_up(game, poll)
        })
    }

    /// Makes each of these rows a world that its mover cannot tell from it, so its mask stays too.
    /// A finished row stays as it is.
    pub fn sample_worlds(&mut self, game: &G, rows: &[usize], seed: u64) {
        for &number in rows {
            let row = &mut self.rows[number];
            let Some(mover) = game.current_player(&row.state) else { continue };
            let deal = Deal { seed, index: number as u64 };
            row.state = Worlds::new(game, &row.state, mover).sample(&mut deal.world());
            // The mover cannot know what the built-in agents will draw either.
            row.streams = std::array::from_fn(|seat| deal.agent_stream(seat));
        }
    }

    /// Puts each row back as it once was.
    pub fn restore(&mut self, game: &G, states: &[G::State], bookmarks: &[Bookmark]) {
        for ((row, &state), &bookmark) in self.rows.iter_mut().zip(states).zip(bookmarks) {
            let (deal, next_deal, streams) = bookmark;
            let streams = streams.map(Stream::from_bits);
            *row = Row { deal, next_deal, streams, state };
        }
        for (number, row) in self.rows.iter().enumerate() {
            masks::renew(game, &row.state, self.masks.of_mut(number), Portable);
        }
    }
}
