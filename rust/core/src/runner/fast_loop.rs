//! The fast loop. It plays whole random games, allocates nothing for them, and never works out an
//! action id.

use super::{Columns, Job};
use crate::agent::{Learnable, random_move};
use crate::chance::random::{Deal, Stream};
use crate::cpu::{Cpu, CpuTask};
use crate::hot::index;
use crate::{Chooser, Error, Game, MAX_PLAYERS, Moves, Seat};

/// The task of playing one random game for each row of `out`, from `first_deal` on.
pub struct RandomGames<'a, G: Game> {
    pub job: &'a Job<G>,
    pub game: &'a G,
    pub first_deal: u64,
    pub out: Columns<'a>,
}

impl<G: Learnable> CpuTask for RandomGames<'_, G> {
    /// The checksum of the games.
    type Output = Result<u64, Error>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Self::Output {
        let Self { job, game, first_deal, mut out } = self;
        let deal_of = |row: usize| job.deal(first_deal + row as u64);
        let players_of = |deal: Deal| {
            let streams = std::array::from_fn(|seat| job.deal_for_agents(deal).agent_stream(seat));
            RandomPlayers { streams, steps: 0, cpu }
        };
        // Any state will do for the lanes to begin with, since each game is dealt in its place.
        let any = (game.deal(deal_of(0)), players_of(deal_of(0)));
        let mut lanes = vec![any; G::LANES.min(out.games())];
        let mut checksum = 0u64;
        for first_row in (0..out.games()).step_by(G::LANES) {
            lanes.truncate(out.games() - first_row);
            for (row, (state, players)) in (first_row..).zip(&mut lanes) {
                job.start_into(game, deal_of(row), state);
                *players = players_of(deal_of(row));
            }
            game.play_out(&mut lanes)?;
            for (row, (end, players)) in (first_row..).zip(&lanes) {
                let hash = out.write(row, game, end, deal_of(row), players.steps);
                checksum = checksum.wrapping_add(hash);
            }
        }
        Ok(checksum)
    }
}

/// The random agents of all seats of one game.
#[derive(Clone)]
struct RandomPlayers<C> {
    streams: [Stream; MAX_PLAYERS],
    /// The number of steps that they have chosen so far.
    steps: usize,
    cpu: C,
}

impl<C: Cpu> Chooser for RandomPlayers<C> {
    type Cpu = C;

    #[inline(always)]
    fn cpu(&self) -> C {
        self.cpu
    }

    #[inline(always)]
    fn choose<M: Moves>(&mut self, seat: Seat, moves: &M) -> M::Move {
        self.steps += 1;
        let stream = &mut self.streams[index::below(MAX_PLAYERS, seat)];
        random_move(moves, stream, self.cpu)
    }
}
