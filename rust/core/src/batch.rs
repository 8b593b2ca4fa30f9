//! Many games, stepped together. A row's game is the one that a run plays on that deal.

use crate::agent::{Agent, Learnable, Player, Proceed, Sight};
use crate::cpu::{Cpu, CpuTask, Path};
use crate::random::Stream;
use crate::runner::{Control, Job, Poll, share, win_share};
use crate::{Error, Game, MAX_PLAYERS, Moves, Seat};

/// The fewest rows that are worth a thread, if no agent thinks.
const ROWS_FOR_A_THREAD: usize = 1024;
/// If one does.
const THINKING_ROWS: usize = 8;

pub struct Row<G: Game> {
    moves: G::Moves,
    /// The step that has been checked, and not yet played.
    due: Option<G::Move>,
    pub deal: u64,
    streams: [Stream; MAX_PLAYERS],
    pub state: G::State,
}

impl<G: Game> Clone for Row<G> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

/// What a step gives, by row. Scores and shares are zero until a game is over.
pub struct Outcomes<'a> {
    pub done: &'a mut [bool],
    pub scores: &'a mut [i32],
    pub win_shares: &'a mut [f64],
}

pub struct Setting<G: Game> {
    /// Its guests are the caller's seats.
    pub job: Job<G>,
    /// If there are any, row `i` always begins in the `i`-th of them, counting round and round.
    pub starts: Vec<G::State>,
    pub first_deal: u64,
    pub size: usize,
    pub auto_reset: bool,
    pub threads: usize,
}

pub struct Batch<G: Game> {
    pub setting: Setting<G>,
    pub rows: Vec<Row<G>>,
}

impl<G: Learnable> Setting<G> {
    fn thinks(&self) -> bool {
        self.job.agents.iter().any(|agent| !(agent.is_random() || matches!(agent, Agent::External)))
    }

    fn begin(&self, game: &G, deal: u64) -> Row<G> {
        let (row, dealt) =
            (deal.wrapping_sub(self.first_deal) % self.size as u64, self.job.deal(deal));
        let state = match self.starts.len() {
            0 => game.deal(dealt),
            starts => self.starts[row as usize % starts],
        };
        let streams = std::array::from_fn(|seat| dealt.agent(seat));
        Row { moves: game.moves(&state), due: None, deal, streams, state }
    }

    /// Lets the built-in agents play, until it is the caller's move or the game is over.
    #[inline(always)]
    fn advance(
        &self,
        game: &G,
        row: &mut Row<G>,
        cpu: impl Cpu,
        proceed: Proceed,
    ) -> Result<(), Error> {
        while let Some(seat) = game.current_player(&row.state)
            && let Agent::BuiltIn(spec, ensemble) = &self.job.agents[seat]
        {
            let mut player =
                Player::new(game, spec, ensemble.as_deref(), row.deal, row.streams[seat]);
            while let Some(sight) = Sight::of(game, &row.state).filter(|sight| sight.seat() == seat)
            {
                let step = player.choose(&sight, cpu, proceed)?;
                game.play(&mut row.state, step);
            }
            row.streams[seat] = player.into_stream();
        }
        row.moves = game.moves(&row.state);
        Ok(())
    }

    /// Splits rows and their outputs among threads. `work` gets the number of the first row.
    fn in_parts<T: Send>(
        &self,
        thinking: bool,
        poll: Poll,
        mut split: impl FnMut(usize) -> T + Send,
        work: impl Fn(usize, T, &Control) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let threads =
            self.threads.min(self.size / if thinking { THINKING_ROWS } else { ROWS_FOR_A_THREAD });
        if threads <= 1 && !thinking {
            return work(0, split(self.size), &Control::default());
        }
        let each = if thinking { THINKING_ROWS } else { self.size.div_ceil(threads) };
        let parts =
            (0..self.size).step_by(each).map(|first| (first, split(each.min(self.size - first))));
        share(parts, threads, poll, |(first, part), control| work(first, part, control), |()| ())
    }
}

/// A row fills most of an ordinary page, so each one would cost a walk through the page tables.
#[allow(unsafe_code, unused_variables)]
fn ask_for_huge_pages<T>(rows: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    {
        const HUGE: usize = 2 << 20;
        let (start, bytes) = (rows.as_mut_ptr().cast::<u8>(), rows.capacity() * size_of::<T>());
        let skipped = start.align_offset(HUGE);
        if let Some(len @ HUGE..) = bytes.checked_sub(skipped).map(|len| len / HUGE * HUGE) {
            // SAFETY: the range lies within the allocation, and the advice changes no contents.
            unsafe { libc::madvise(start.add(skipped).cast(), len, libc::MADV_HUGEPAGE) };
        }
    }
}

fn front<'a, T>(column: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    column.split_off_mut(..len).unwrap_or_default()
}

struct Stepping<'a, G: Game> {
    game: &'a G,
    setting: &'a Setting<G>,
    rows: &'a mut [Row<G>],
    /// Without it, the rows are only brought to the caller's move.
    out: Option<Outcomes<'a>>,
    control: &'a Control,
}

impl<G: Learnable> CpuTask for Stepping<'_, G> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Self::Output {
        let Self { game, setting, rows, mut out, control } = self;
        let (players, proceed) = (game.players(), &mut || control.proceed());
        if let Some(out) = &mut out {
            out.scores.fill(0);
            out.win_shares.fill(0.0);
        }
        for (number, row) in rows.iter_mut().enumerate() {
            if let Some(step) = row.due.take() {
                game.play(&mut row.state, step);
            }
            let mut report = out.as_mut();
            loop {
                setting.advance(game, row, cpu, proceed)?;
                let Some(out) = report.take() else { break };
                out.done[number] = game.current_player(&row.state).is_none();
                if !out.done[number] {
                    break;
                }
                let scores = game.scores(&row.state);
                let winners = game.winners(&row.state, &scores);
                for (seat, score) in scores.into_iter().enumerate() {
                    out.scores[number * players + seat] = score;
                    out.win_shares[number * players + seat] = win_share(winners, seat);
                }
                if setting.auto_reset {
                    *row = setting.begin(game, row.deal.wrapping_add(setting.size as u64));
                }
            }
        }
        Ok(())
    }
}

struct Reading<'a, G: Game, T, F>(&'a [Row<G>], &'a mut [T], F);

impl<G: Game, T, F: Fn(&Row<G>, &mut [T])> CpuTask for Reading<'_, G, T, F> {
    type Output = ();

    #[inline(always)]
    fn run(self, cpu: impl Cpu) {
        let Self(rows, out, read) = self;
        let width = out.len() / rows.len();
        // Output this wide is drawn from the whole state, and pushes the rows out of the cache.
        let wide = width * size_of::<T>() > size_of::<G::State>();
        for (place, (row, out)) in rows.iter().zip(out.chunks_exact_mut(width)).enumerate() {
            if let Some(next) = rows.get(place + 1).filter(|_| wide) {
                cpu.prefetch(&next.state);
            }
            read(row, out);
        }
    }
}

impl<G: Learnable> Batch<G> {
    pub fn new(game: &G, setting: Setting<G>, poll: Poll) -> Result<Self, Error> {
        let mut rows = Vec::new();
        rows.try_reserve_exact(setting.size)
            .map_err(|_| Error::Input("there is no memory for a batch this large".to_owned()))?;
        ask_for_huge_pages(&mut rows);
        rows.extend(
            (0..setting.size as u64)
                .map(|row| setting.begin(game, setting.first_deal.wrapping_add(row))),
        );
        let mut batch = Self { setting, rows };
        batch.play(game, None, poll)?;
        Ok(batch)
    }

    /// Each of these rows goes on to its next deal.
    pub fn reset(&mut self, game: &G, which: &[bool], poll: Poll) -> Result<(), Error> {
        self.all_or_nothing(|batch| {
            for (row, _) in batch.rows.iter_mut().zip(which).filter(|(_, reset)| **reset) {
                *row = batch.setting.begin(game, row.deal.wrapping_add(batch.setting.size as u64));
            }
            batch.play(game, None, poll)
        })
    }

    /// Plays an action in each row whose game goes on. If one is illegal, none is played, and
    /// `refuse` words the error for that row.
    pub fn step(
        &mut self,
        game: &G,
        actions: &[i64],
        out: Outcomes,
        poll: Poll,
        refuse: impl Fn(usize, &G::State) -> Error,
    ) -> Result<(), Error> {
        self.all_or_nothing(|batch| {
            let illegal = batch.rows.iter_mut().zip(actions).position(|(row, &action)| {
                let mut due = None;
                row.moves.each(|step| {
                    due = if i64::from(game.action(step)) == action { Some(step) } else { due }
                });
                row.due = due;
                due.is_none() && game.current_player(&row.state).is_some()
            });
            if let Some(row) = illegal {
                batch.rows.iter_mut().for_each(|row| row.due = None);
                return Err(refuse(row, &batch.rows[row].state));
            }
            batch.play(game, Some(out), poll)
        })
    }

    /// Only thinking takes long enough to be interrupted, and beside it a copy costs little.
    fn all_or_nothing(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let before = self.setting.thinks().then(|| self.rows.clone());
        work(self)
            .inspect_err(|_| self.rows = before.unwrap_or_else(|| std::mem::take(&mut self.rows)))
    }

    fn play(&mut self, game: &G, mut out: Option<Outcomes>, poll: Poll) -> Result<(), Error> {
        let (setting, mut rows, players) = (&self.setting, &mut self.rows[..], game.players());
        let split = move |len: usize| {
            let out = out.as_mut().map(|out| Outcomes {
                done: front(&mut out.done, len),
                scores: front(&mut out.scores, len * players),
                win_shares: front(&mut out.win_shares, len * players),
            });
            (front(&mut rows, len), out)
        };
        let never = &mut |_| std::ops::ControlFlow::Continue(());
        let poll = if setting.thinks() { poll } else { never };
        setting.in_parts(setting.thinks(), poll, split, |_, (rows, out), control| {
            Path::chosen().run(Stepping { game, setting, rows, out, control })
        })
    }

    /// Fills an equal part of `out` for each row.
    pub fn read<T: Send>(
        &self,
        mut out: &mut [T],
        read: impl Fn(&Row<G>, &mut [T]) + Copy + Sync,
    ) -> Result<(), Error> {
        let width = out.len() / self.rows.len();
        let (split, never) =
            (move |len| front(&mut out, len * width), &mut |_| std::ops::ControlFlow::Continue(()));
        self.setting.in_parts(false, never, split, |first, out: &mut [T], _| {
            Path::chosen().run(Reading(&self.rows[first..][..out.len() / width], out, read));
            Ok(())
        })
    }

    pub fn masks(&self, game: &G, out: &mut [i8]) -> Result<(), Error> {
        self.read(
            out,
            #[inline(always)]
            |row, mask| {
                mask.fill(0);
                row.moves.each(|step| mask[usize::from(game.action(step))] = 1);
            },
        )
    }

    /// For one seat, or else for the player to move; in a finished game, the first of the caller's.
    pub fn observations(&self, game: &G, seat: Option<Seat>, out: &mut [f32]) -> Result<(), Error> {
        let own = self.setting.job.agents.iter().position(|agent| matches!(agent, Agent::External));
        self.read(
            out,
            #[inline(always)]
            |row, out| {
                let viewer = seat.or(game.current_player(&row.state)).or(own).unwrap_or(0);
                game.observe(&row.state, viewer, &mut crate::Numbers(out));
            },
        )
    }
}
