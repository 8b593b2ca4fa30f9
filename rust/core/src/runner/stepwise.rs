//! One game, with any agents.

use super::{Decision, Guest, Job};
use crate::agent::{Agent, Learnable, Player, Proceed, Sight};
use crate::cpu::{Cpu, Kernel};
use crate::random::{Deal, Stream};
use crate::{Action, Error, MAX_PLAYERS};

pub struct OneGame<'a, G: Learnable> {
    pub job: &'a Job<G>,
    pub game: &'a G,
    pub deal: Deal,
    pub guest: Guest<'a, G::State>,
    pub proceed: Proceed<'a>,
    pub actions: &'a mut Vec<Action>,
}

impl<G: Learnable> Kernel for OneGame<'_, G> {
    type Output = Result<G::State, Error>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Self::Output {
        let Self { job, game, deal, guest, proceed, actions } = self;
        let mut players = Vec::new();
        for (seat, agent) in job.agents.iter().enumerate() {
            players.push(match agent {
                Agent::BuiltIn(spec, panel) => {
                    Some(Player::new(game, spec, panel.as_deref(), deal.agent(seat)))
                }
                Agent::Guest => None,
            });
        }
        let mut streams: [Stream; MAX_PLAYERS] = std::array::from_fn(|seat| deal.agent(seat));
        let mut state = job.start(game, deal);
        while let Some(sight) = Sight::of(game, &state) {
            let seat = sight.seat();
            let step = if let Some(player) = &mut players[seat] {
                player.choose(&sight, cpu, proceed)?
            } else {
                let action = guest(Decision::new(game, &state, seat, deal, &mut streams[seat]))?;
                let illegal = || Error::IllegalAction(format!("action {action} is not legal now"));
                game.find(&state, action).ok_or_else(illegal)?
            };
            actions.push(game.action(step));
            game.play(&mut state, step);
        }
        Ok(state)
    }
}
