//! Many games that are stepped together, for reinforcement learning.
//!
//! Each game is a *row*. The caller plays the external seats, one step in every row at a time, and
//! the built-in agents of the other seats reply within the same call. A row's game is the same as
//! the one that a run would play on that deal.

mod asking;
mod copying;
mod huge_pages;
mod masks;
mod reading;
mod setting;
mod stepping;

use crate::agent::Learnable;
use crate::chance::random::Stream;
use crate::runner::Poll;
use crate::{Action, Error, Game, MAX_PLAYERS};
use masks::LegalSteps;

pub use asking::AgentQuery;
pub use copying::Bookmark;
pub use setting::Setting;
pub use stepping::Outcomes;

/// Games in progress. Between two calls, each is at an external seat's move, or over.
pub struct Batch<G: Game> {
    /// What the batch was made with.
    pub setting: Setting<G>,
    /// The games. There are [`Setting::size`] of them.
    pub rows: Vec<Row<G>>,
    masks: LegalSteps,
}

/// One game of a batch.
pub struct Row<G: Game> {
    /// The index of this game's deal.
    pub deal: u64,
    /// The index of the row's next deal. It stays with the row when another game is copied there.
    next_deal: u64,
    /// The stream of each seat's built-in agent.
    streams: [Stream; MAX_PLAYERS],
    /// The true state, with all that is hidden.
    pub state: G::State,
}

// Deriving this would demand `G: Clone`, although a row holds no `G`.
impl<G: Game> Clone for Row<G> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<G: Learnable> Batch<G> {
    /// Begins every row's game, and lets the built-in agents play up to the caller's first move.
    /// It fails if the rows do not fit in memory, or if `poll` stops it.
    pub fn new(game: &G, setting: Setting<G>, poll: Poll) -> Result<Self, Error> {
        let mut rows = Vec::new();
        rows.try_reserve_exact(setting.size)
            .map_err(|_| Error::Input("there is no memory for a batch this large".to_owned()))?;
        huge_pages::ask_for(&mut rows);
        let deals = (0..setting.size as u64).map(|row| setting.first_deal.wrapping_add(row));
        rows.extend(deals.map(|deal| setting.new_row(game, deal)));

        let mut batch = Self { masks: LegalSteps::empty(game, setting.size), setting, rows };
        batch.catch_up(game, poll)?;
        Ok(batch)
    }

    /// Begins the next deal in each row for which `which` is true.
    /// If `poll` stops it, it fails and no row has changed.
    pub fn reset(&mut self, game: &G, which: &[bool], poll: Poll) -> Result<(), Error> {
        self.all_or_nothing(|batch| {
            for (row, &wanted) in batch.rows.iter_mut().zip(which) {
                if wanted {
                    batch.setting.begin_next_deal(game, row);
                }
            }
            batch.catch_up(game, poll)
        })
    }

    /// Plays one action in each row whose game goes on, and then the built-in agents' replies.
    /// If `rows` are given, there is an action for each of those, and the others stay as they are.
    ///
    /// It fails if an action is illegal, or if `poll` stops it, and then no row has changed.
    /// `refuse` makes the error for the first illegal action, and gets its row's number and state.
    pub fn step(
        &mut self,
        game: &G,
        actions: &[i64],
        rows: Option<&[usize]>,
        out: Outcomes,
        poll: Poll,
        refuse: impl Fn(usize, i64, &G::State) -> Error,
    ) -> Result<(), Error> {
        let mut chosen: Vec<Option<Action>> = vec![None; self.rows.len()];
        for (place, &action) in actions.iter().enumerate() {
            let number = rows.map_or(place, |rows| rows[place]);
            chosen[number] = self.masks.legal(number, action);
            let state = &self.rows[number].state;
            // A finished game ignores its action.
            if chosen[number].is_none() && game.current_player(state).is_some() {
                return Err(refuse(number, action, state));
            }
        }
        self.all_or_nothing(|batch| batch.play(game, &chosen, Some(out), poll))
    }

    /// Lets the built-in agents play up to the caller's next move, in every row.
    fn catch_up(&mut self, game: &G, poll: Poll) -> Result<(), Error> {
        self.play(game, &vec![None; self.rows.len()], None, poll)
    }

    /// Runs `work`, and puts the rows back as they were if it is stopped halfway.
    ///
    /// That takes a copy of all rows. Only a batch whose agents think can be stopped, so only such
    /// a batch makes the copy, which costs little beside the thinking.
    fn all_or_nothing(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let can_be_stopped = self.setting.has_thinking_agent();
        let backup = can_be_stopped.then(|| (self.rows.clone(), self.masks.clone()));
        let result = work(self);
        if result.is_err()
            && let Some(backup) = backup
        {
            (self.rows, self.masks) = backup;
        }
        result
    }
}
