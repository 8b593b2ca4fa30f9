//! Measuring a game: counting step sequences, and running one kernel over and over.

use std::hint::black_box;
use std::ops::ControlFlow;

use crate::cpu::{Cpu, CpuTask, Path};
use crate::runner::Poll;
use crate::{Error, Game, Moves};

/// Positions between two polls: a few milliseconds of work.
const POLL_EVERY: u32 = 1 << 16;

/// The number of sequences of exactly `depth` steps from a state, in its true world.
pub fn perft<G: Game>(game: &G, state: &G::State, depth: usize, poll: Poll) -> Result<u64, Error> {
    let mut walk = Walk { game, poll, visits: 0, stopped: false };
    let count = walk.count(state, depth);
    if walk.stopped { Err(Error::Stopped) } else { Ok(count) }
}

struct Walk<'a, G> {
    game: &'a G,
    poll: Poll<'a>,
    visits: u32,
    stopped: bool,
}

impl<G: Game> Walk<'_, G> {
    fn count(&mut self, state: &G::State, depth: usize) -> u64 {
        self.visits = self.visits.wrapping_add(1);
        self.stopped |=
            self.visits.is_multiple_of(POLL_EVERY) && (self.poll)(0) == ControlFlow::Break(());
        let moves = self.game.moves(state);
        match depth {
            _ if self.stopped => 0,
            0 => 1,
            1 => moves.count().into(),
            _ => {
                let mut total = 0;
                moves.each(|step| {
                    let mut next = *state;
                    self.game.play(&mut next, step);
                    total += self.count(&next, depth - 1);
                });
                total
            }
        }
    }
}

/// The kernels that every game has. [`Game::BENCH_KERNELS`] follow them.
pub const COMMON_BENCH_KERNELS: [&str; 2] = ["move generation", "scoring"];

/// Runs a kernel on each state, `repeats` times over, and returns the sum of its results.
pub fn run_bench_kernel<G: Game>(
    game: &G,
    kernel: usize,
    states: &[G::State],
    repeats: usize,
) -> i64 {
    Path::chosen().run(Repeat { game, kernel, states, repeats })
}

struct Repeat<'a, G: Game> {
    game: &'a G,
    kernel: usize,
    states: &'a [G::State],
    repeats: usize,
}

impl<G: Game> CpuTask for Repeat<'_, G> {
    type Output = i64;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> i64 {
        let (game, mut sum) = (self.game, 0);
        for _ in 0..self.repeats {
            for state in black_box(self.states) {
                sum += match self.kernel {
                    0 => i64::from(game.moves(state).count()),
                    1 => i64::from(game.points(state, 0).iter().sum::<i32>()),
                    own => {
                        i64::from(game.bench_kernel(own - COMMON_BENCH_KERNELS.len(), state, cpu))
                    }
                };
            }
        }
        sum
    }
}
