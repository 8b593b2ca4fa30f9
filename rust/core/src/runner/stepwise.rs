//! One game, with any agents.

use super::{Decision, External, Job};
use crate::agent::{Agent, Learnable, Player, Proceed, Sight};
use crate::cpu::{Cpu, CpuTask};
use crate::random::{Deal, Stream};
use crate::study::Ban;
use crate::{Error, MAX_PLAYERS};

pub struct OneGame<'a, G: Learnable> {
    pub job: &'a Job<G>,
    pub game: &'a G,
    pub deal: Deal,
    pub guest: External<'a, G::State>,
    pub proceed: Proceed<'a>,
}

pub struct Finished<G: Learnable> {
    pub end: G::State,
    pub steps: Vec<G::Move>,
    /// The banned picks that were made, for lack of any other step.
    pub lifted: u64,
}

impl<G: Learnable> CpuTask for OneGame<'_, G> {
    type Output = Result<Finished<G>, Error>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Self::Output {
        let Self { job, game, deal, guest, proceed } = self;
        let (mut players, dice) = (Vec::with_capacity(job.agents.len()), job.dice(deal));
        for (seat, agent) in job.agents.iter().enumerate() {
            players.push(match agent {
                Agent::BuiltIn(spec, ensemble) => Some(Player::new(
                    game,
                    spec,
                    ensemble.as_deref(),
                    job.member(deal),
                    dice.agent(seat),
                )),
                Agent::External => None,
            });
        }
        let mut streams: [Stream; MAX_PLAYERS] = std::array::from_fn(|seat| dice.agent(seat));
        let (mut state, mut steps) = (job.start(game, deal), Vec::with_capacity(512));
        let mut lifted = 0;
        while let Some(sight) = Sight::of(game, &state) {
            let seat = sight.seat();
            let step = if let Some(player) = &mut players[seat] {
                player.choose(&sight, cpu, proceed)?
            } else {
                let action = guest(Decision::new(game, &state, seat, dice, &mut streams[seat]))?;
                let illegal = || Error::IllegalAction(format!("action {action} is not legal now"));
                game.find(&state, action).ok_or_else(illegal)?
            };
            if !job.bans.is_empty() {
                game.picks(&state, step, |pick| {
                    lifted += u64::from(job.bans.contains(&Ban { seat, component: pick }))
                });
            }
            steps.push(step);
            game.play(&mut state, step);
        }
        Ok(Finished { end: state, steps, lifted })
    }
}
