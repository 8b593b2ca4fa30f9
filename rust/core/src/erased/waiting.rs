//! The games of a job that wait for external seats.

use std::sync::Arc;

use super::game::TypedGame;
use super::state::TypedState;
use super::{AnyState, Info, Playable};
use crate::cpu::{Cpu, CpuPath, CpuTask};
use crate::game::tensors::{Room, Shapes};
use crate::runner::{Decision, Lane};
use crate::{Error, Moves, Numbers, Seat};

/// Some lanes of any game, each known by its place. Each shows only what its mover knows.
pub trait AnyWaiting {
    fn info(&self) -> &Info;
    fn tensor_shapes(&self) -> &Shapes;
    /// The lanes in which one of these seats has to move.
    fn lanes_of(&self, seats: &[Seat]) -> Vec<usize>;

    /// See [`Lane::decision`]. The lane's bans bind that world.
    fn decision(&mut self, lane: usize) -> Decision<Box<dyn AnyState>>;
    /// Sets a 1 for each legal step, in masks that are all zero.
    fn masks(&self, lanes: &[usize], out: &mut [i8]);
    fn observations(&self, lanes: &[usize], out: &mut [f32]);
    fn tensors(&self, lanes: &[usize], out: Room) -> Result<(), Error>;

    /// It fails if the action is not legal, and then names the agent, the seat and the deal.
    fn answer(&mut self, lane: usize, agent: &str, action: i64) -> Result<(), Error>;
}

/// The [`AnyWaiting`] of one game.
pub struct TypedWaiting<'call, 'lane, 'job, G: Playable> {
    pub game: &'call Arc<TypedGame<G>>,
    /// The rules with the bans that all the job's games have.
    pub banning: Option<&'call Arc<G>>,
    pub lanes: &'call mut [&'lane mut Lane<'job, G>],
}

impl<G: Playable> TypedWaiting<'_, '_, '_, G> {
    fn state_in(&self, lane: usize, state: G::State) -> TypedState<G> {
        TypedState::at(self.game, state).under(self.lanes[lane].drawn_rules.or(self.banning))
    }
}

impl<G: Playable> AnyWaiting for TypedWaiting<'_, '_, '_, G> {
    fn info(&self) -> &Info {
        &self.game.info
    }

    fn tensor_shapes(&self) -> &Shapes {
        &self.game.tensors(false).shapes
    }

    fn lanes_of(&self, seats: &[Seat]) -> Vec<usize> {
        (0..self.lanes.len()).filter(|&lane| seats.contains(&self.lanes[lane].seat())).collect()
    }

    fn decision(&mut self, lane: usize) -> Decision<Box<dyn AnyState>> {
        let Decision { world, key } = self.lanes[lane].decision();
        Decision { world: Box::new(self.state_in(lane, world)), key }
    }

    fn masks(&self, lanes: &[usize], out: &mut [i8]) {
        for (&lane, mask) in lanes.iter().zip(out.chunks_exact_mut(self.info().action_names.len()))
        {
            let (rules, state) = (self.lanes[lane].rules(), self.lanes[lane].state());
            rules.moves(state).each(|step| mask[usize::from(rules.action(step))] = 1);
        }
    }

    fn observations(&self, lanes: &[usize], out: &mut [f32]) {
        for (&lane, out) in lanes.iter().zip(out.chunks_exact_mut(self.info().observation_size)) {
            CpuPath::chosen().run(Observing { lane: self.lanes[lane], out });
        }
    }

    fn tensors(&self, lanes: &[usize], out: Room) -> Result<(), Error> {
        let lanes = lanes.iter().map(|&lane| &self.lanes[lane]);
        let views = &mut lanes.map(|lane| (lane.rules(), lane.state(), lane.seat()));
        self.game.tensors(false).write(views, out)
    }

    fn answer(&mut self, lane: usize, agent: &str, action: i64) -> Result<(), Error> {
        let checked = self.game.info.action(action).and_then(|action| {
            if self.lanes[lane].answer(action) {
                return Ok(());
            }
            // A lane only finds that an action is illegal. A single state can say why.
            self.state_in(lane, *self.lanes[lane].state()).check(action)
        });
        checked.map_err(|cause| {
            let (seat, deal) = (self.lanes[lane].seat(), self.lanes[lane].deal());
            Error::IllegalAction(format!("agent {agent} in seat {seat} of deal {deal}: {cause}"))
        })
    }
}

struct Observing<'call, 'job, G: Playable> {
    lane: &'call Lane<'job, G>,
    out: &'call mut [f32],
}

impl<G: Playable> CpuTask for Observing<'_, '_, G> {
    type Output = ();

    #[inline(always)]
    fn run(self, _: impl Cpu) {
        let Self { lane, out } = self;
        lane.rules().observe(lane.state(), lane.seat(), &mut Numbers::new(out));
    }
}
