//! Filling the caller's arrays from the rows of a batch.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::masks::Writing;
use super::{Batch, Row};
use crate::agent::{Agent, Learnable};
use crate::cpu::{Cpu, CpuPath, CpuTask};
use crate::game::tensors::{Room, Tensored, Tensors};
use crate::runner::split_front;
use crate::{Dtype, Error, Game, Numbers, Seat};

impl<G: Learnable> Batch<G> {
    /// Lets `fill` have runs of rows, each with the room that `split` cuts off for so many.
    ///
    /// If some `rows` are given, only those are read. It fails if `fill` does, or if no thread can
    /// be started.
    fn in_runs<Out: Send>(
        &self,
        rows: Option<&[usize]>,
        mut split: impl FnMut(usize) -> Out + Send,
        fill: impl Fn(Range<usize>, Out) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        if let Some(numbers) = rows {
            return numbers.iter().try_for_each(|&number| fill(number..number + 1, split(1)));
        }
        let mut next = 0;
        let split = move |count: usize| {
            next += count;
            (next - count..next, split(count))
        };
        self.setting.share_quick_work(split, |(numbers, out), _| fill(numbers, out))
    }

    /// The same for a slice, whose length must be a multiple of the number of rows.
    fn in_slices<T: Send>(
        &self,
        rows: Option<&[usize]>,
        mut out: &mut [T],
        fill: impl Fn(Range<usize>, &mut [T]) + Sync,
    ) -> Result<(), Error> {
        let width = out.len() / rows.map_or(self.rows.len(), <[_]>::len).max(1);
        let split = move |count: usize| split_front(&mut out, count * width);
        self.in_runs(rows, split, |numbers, out| {
            fill(numbers, out);
            Ok(())
        })
    }

    /// Lets `read` fill an equal piece of `out` from each row, or from each of some `rows`.
    /// It fails only if no thread can be started.
    pub fn read<T: Send>(
        &self,
        rows: Option<&[usize]>,
        out: &mut [T],
        read: impl Fn(&Row<G>, &mut [T]) + Copy + Sync,
    ) -> Result<(), Error> {
        self.in_slices(rows, out, |numbers, out| {
            CpuPath::chosen().run(Reading { rows: &self.rows[numbers], out, read });
        })
    }

    /// Writes a number for each row and action id: 1 if the step is legal, and otherwise 0.
    /// It fails as [`Batch::read`] does.
    pub fn masks(&self, rows: Option<&[usize]>, out: &mut [i8]) -> Result<(), Error> {
        self.in_slices(rows, out, |numbers, out| {
            CpuPath::chosen().run(Writing::new(&self.masks, numbers, out));
        })
    }

    /// The same with a bit for each action id, the lowest bit of each byte first.
    pub fn packed_masks(&self, rows: Option<&[usize]>, out: &mut [u8]) -> Result<(), Error> {
        self.in_slices(rows, out, |numbers, out| {
            CpuPath::chosen().run(Writing::new(&self.masks, numbers, out));
        })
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
        let split = move |count: usize| tensors.split_front(&mut out, count);
        self.in_runs(rows, split, |numbers, out| {
            let rows = self.rows[numbers].iter();
            tensors
                .write(&mut rows.map(|row| (game, &row.state, self.viewer(game, seat, row))), out)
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
