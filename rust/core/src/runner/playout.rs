//! The tuned loop: whole random games, with no allocation in them and no action id.

use super::{Columns, Job};
use crate::agent::{Learnable, random_move};
use crate::cpu::{Cpu, CpuTask};
use crate::random::Stream;
use crate::{Chooser, Game, MAX_PLAYERS, Moves, Seat};

pub struct RandomGames<'a, G: Game> {
    pub job: &'a Job<G>,
    pub game: &'a G,
    pub first_deal: u64,
    pub out: Columns<'a>,
}

impl<G: Learnable> CpuTask for RandomGames<'_, G> {
    /// The checksum.
    type Output = u64;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> u64 {
        let Self { job, game, first_deal, mut out } = self;
        let deal = |row: usize| job.deal(first_deal + row as u64);
        let (mut lanes, mut checksum) = (Vec::with_capacity(G::LANES), 0u64);
        for first in (0..out.games()).step_by(G::LANES) {
            lanes.clear();
            for deal in (first..out.games().min(first + G::LANES)).map(deal) {
                let streams = std::array::from_fn(|seat| job.dice(deal).agent(seat));
                lanes.push((job.start(game, deal), RandomPlayers { streams, steps: 0, cpu }));
            }
            game.play_out(&mut lanes);
            for (row, (state, players)) in (first..).zip(&lanes) {
                checksum =
                    checksum.wrapping_add(out.write(row, game, state, deal(row), players.steps));
            }
        }
        checksum
    }
}

struct RandomPlayers<C> {
    streams: [Stream; MAX_PLAYERS],
    steps: usize,
    cpu: C,
}

impl<C: Cpu> Chooser for RandomPlayers<C> {
    #[inline(always)]
    fn cpu(&self) -> impl Cpu {
        self.cpu
    }

    #[inline(always)]
    fn choose<M: Moves>(&mut self, seat: Seat, moves: &M) -> M::Move {
        self.steps += 1;
        random_move(moves, &mut self.streams[seat % MAX_PLAYERS], self.cpu)
    }
}
