//! Filling the caller's arrays from the rows of a batch.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Batch, Row};
use crate::agent::{Agent, Learnable};
use crate::cpu::{Cpu, CpuPath, CpuTask};
use crate::game::tensors::{Room, Tensored, Tensors};
use crate::runner::split_front;
use crate::{Dtype, Error, Game, Moves, Numbers, Seat};

impl<G: Learnable> Batch<G> {
    /// Cuts `out` into an equal piece for each row, and lets `read` fill each piece from its row.
    ///
    /// If some `rows` are given, only those are read. The length of `out` must be a multiple of the
    /// number of rows. It fails only if no thread can be started.
    pub fn read<T: Send>(
        &self,
        rows: Option<&[usize]>,
        mut out: &mut [T],
        read: impl Fn(&Row<G>, &mut [T]) + Copy + Sync,
    ) -> Result<(), Error> {
        if let Some(numbers) = rows {
            let width = out.len() / numbers.len().max(1);
            for &number in numbers {
                let rows = &self.rows[number..=number];
                CpuPath::chosen().run(Reading { rows, out: split_front(&mut out, width), read });
            }
            return Ok(());
        }
        let width = out.len() / self.rows.len();
        let mut rows = &self.rows[..];
        let split = move |count: usize| {
            let front = rows.split_off(..count).unwrap_or_default();
            (front, split_front(&mut out, count * width))
        };
        self.setting.share_quick_work(split, |(rows, out), _| {
            CpuPath::chosen().run(Reading { rows, out, read });
            Ok(())
        })
    }

    /// Writes a number for each row and action id: 1 if the step is legal, and otherwise 0.
    /// It fails as [`Batch::read`] does.
    pub fn masks(&self, game: &G, rows: Option<&[usize]>, out: &mut [i8]) -> Result<(), Error> {
        self.read(
            rows,
            out,
            #[inline(always)]
            |row, mask| {
                mask.fill(0);
                row.moves.each(|step| mask[usize::from(game.action(step))] = 1);
            },
        )
    }

    /// The same with a bit for each action id, the lowest bit of each byte first.
    pub fn packed_masks(
        &self,
        game: &G,
        rows: Option<&[usize]>,
        out: &mut [u8],
    ) -> Result<(), Error> {
        self.read(
            rows,
            out,
            #[inline(always)]
            |row, mask| {
                mask.fill(0);
                row.moves.each(|step| {
                    let action = usize::from(game.action(step));
                    mask[action / 8] |= 1 << (action % 8);
                });
            },
        )
    }

    /// The viewer of a row is `seat` if that is given, and otherwise the player to move. A finished
    /// game has no such player, and is seen from the first external seat.
    #[inline(always)]
    fn viewer(&self, game: &G, seat: Option<Seat>, row: &Row<G>) -> Seat {
        let first_external = || self.setting.job.agents.iter().position(Agent::is_external);
        seat.or(game.current_player(&row.state)).or_else(first_external).unwrap_or(0)
    }

    /// Writes the tensors of each row. It fails as [`Batch::read`] or [`Tensors::write`] does.
    pub fn tensors(
        &self,
        game: &G,
        tensors: &Tensors<G>,
        seat: Option<Seat>,
        rows: Option<&[usize]>,
        mut out: Room,
    ) -> Result<(), Error>
    where
        G: Tensored,
    {
        let write = |row: &Row<G>, out: &mut Room| {
            let room = tensors.split_front(out, 1);
            tensors.write(game, &row.state, self.viewer(game, seat, row), room)
        };
        if let Some(numbers) = rows {
            return numbers.iter().try_for_each(|&number| write(&self.rows[number], &mut out));
        }
        let mut rows = &self.rows[..];
        let split = move |count: usize| {
            (rows.split_off(..count).unwrap_or_default(), tensors.split_front(&mut out, count))
        };
        self.setting.share_quick_work(split, |(rows, mut out), _| {
            rows.iter().try_for_each(|row| write(row, &mut out))
        })
    }

    /// Writes an observation for each row. It fails as [`Batch::read`] does, or if a value does not
    /// fit the type.
    pub fn observations<T: Dtype>(
        &self,
        game: &G,
        seat: Option<Seat>,
        rows: Option<&[usize]>,
        out: &mut [T],
    ) -> Result<(), Error> {
        let has_wrapped = &AtomicBool::new(false);
        self.read(
            rows,
            out,
            #[inline(always)]
            |row, out| {
                let viewer = self.viewer(game, seat, row);
                let mut numbers = Numbers::new(out);
                game.observe(&row.state, viewer, &mut numbers);
                if numbers.has_wrapped() {
                    has_wrapped.store(true, Relaxed);
                }
            },
        )?;
        if has_wrapped.load(Relaxed) {
            let name = T::NAME;
            return Err(Error::Input(format!("a value does not fit {name}; use float32")));
        }
        Ok(())
    }
}

/// One thread's part of [`Batch::read`].
struct Reading<'a, G: Game, T, F> {
    rows: &'a [Row<G>],
    out: &'a mut [T],
    read: F,
}

impl<G: Game, T, F: Fn(&Row<G>, &mut [T])> CpuTask for Reading<'_, G, T, F> {
    type Output = ();

    #[inline(always)]
    fn run(self, cpu: impl Cpu) {
        let Self { rows, out, read } = self;
        let width = out.len() / rows.len();
        // An output that is larger than the state needs all of the state, and writing it pushes the
        // coming rows out of the cache. Only then does it pay to fetch the next state early.
        let prefetching = width * size_of::<T>() > size_of::<G::State>();
        for (number, (row, out)) in rows.iter().zip(out.chunks_exact_mut(width)).enumerate() {
            if prefetching && let Some(next) = rows.get(number + 1) {
                cpu.prefetch(&next.state);
            }
            read(row, out);
        }
    }
}
