//! The tuned loop: whole random games, with no allocation and no action id.

use super::{Columns, Job};
use crate::agent::random_move;
use crate::cpu::{Cpu, Kernel};
use crate::random::Stream;
use crate::{Game, MAX_PLAYERS};

pub struct RandomGames<'a, G: Game> {
    pub job: &'a Job<G>,
    pub game: &'a G,
    pub first_deal: u64,
    pub out: Columns<'a>,
}

impl<G: Game> Kernel for RandomGames<'_, G> {
    /// The checksum.
    type Output = u64;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> u64 {
        let Self { job, game, first_deal, mut out } = self;
        let mut checksum = 0u64;
        for row in 0..out.games() {
            let deal = job.deal(first_deal + row as u64);
            let mut state = job.start(game, deal);
            let mut streams: [Stream; MAX_PLAYERS] = std::array::from_fn(|seat| deal.agent(seat));
            let mut steps = 0;
            while let Some(seat) = game.current_player(&state) {
                let step = random_move(&game.moves(&state), &mut streams[seat % MAX_PLAYERS], cpu);
                game.play(&mut state, step);
                steps += 1;
            }
            checksum = checksum.wrapping_add(out.write(row, game, &state, deal, steps));
        }
        checksum
    }
}
