use std::collections::HashMap;
use std::fmt::Arguments;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, OnceLock};

use serde_json::Value as Json;

use super::batch::BoundBatch;
use super::job::BoundJob;
use super::state::Played;
use super::{
    AgentArg, AnyBatch, AnyGame, AnyJob, AnyState, BatchSpec, Changes, JobSpec, TrainOutput,
    TrainSpec,
};
use crate::agent::{Ensemble, Learnable};
use crate::doc::{normalize, suggestion};
use crate::measure::{COMMON_BENCH_KERNELS, run_bench_kernel};
use crate::pack::{Base, Pack};
use crate::random::Deal;
use crate::runner::Poll;
use crate::study::Component;
use crate::{Action, Error, ObservationWriter, Stock, position};

/// The plain facts of a loaded game.
pub struct Info {
    pub id: &'static str,
    pub rules_revision: u32,
    pub players: usize,
    pub player_counts: RangeInclusive<usize>,
    pub sources: &'static [&'static str],
    pub max_steps: usize,
    pub observation_size: usize,
    pub action_names: Vec<String>,
    actions: HashMap<String, Action>,
}

impl Info {
    pub fn action(&self, id: i64) -> Result<Action, Error> {
        let known =
            Action::try_from(id).ok().filter(|&id| usize::from(id) < self.action_names.len());
        known.ok_or_else(|| self.no_such_id(id))
    }

    pub fn no_such_id(&self, id: impl std::fmt::Display) -> Error {
        let last = self.action_names.len() - 1;
        Error::IllegalAction(format!("there is no action {id}; ids run from 0 to {last}"))
    }

    pub fn action_named(&self, name: &str) -> Result<Action, Error> {
        let loosely = || {
            let name = normalize(name);
            let mut alike = self.actions.iter().filter(|(known, _)| normalize(known) == name);
            alike.next().filter(|_| alike.next().is_none()).map(|(_, id)| id)
        };
        self.actions.get(name).or_else(loosely).copied().ok_or_else(|| {
            let hint = suggestion(name, &self.action_names);
            Error::IllegalAction(format!("there is no action `{name}`; {hint}"))
        })
    }
}

pub struct Loaded<G> {
    pub rules: G,
    pub info: Info,
    pub pack: Pack,
    pub shipped: OnceLock<Result<Arc<Ensemble>, Error>>,
    /// The weights files read last, the latest first.
    pub recent: Mutex<Vec<(Vec<u8>, Arc<Ensemble>)>>,
}

pub fn load<G: Learnable>(
    players: Option<i64>,
    base: Base,
    changes: Changes,
) -> Result<Box<dyn AnyGame>, Error> {
    let (id, counts) = (G::SCHEMA.game, G::PLAYERS);
    let asked = players.unwrap_or(G::DEFAULT_PLAYERS as i64);
    let players = usize::try_from(asked).ok().filter(|n| counts.contains(n)).ok_or_else(|| {
        Error::Input(format!(
            "{id} is for {} to {} players, not {asked}",
            counts.start(),
            counts.end()
        ))
    })?;
    let compiled = Pack::load(G::SCHEMA, base, changes).and_then(|pack| {
        Ok((G::compile(&pack, players).map_err(|fault| pack.blame(fault))?, pack))
    });
    let (rules, pack) = compiled.map_err(|fault| Error::Pack(fault.to_string()))?;
    let action_names = rules.action_names().to_vec();
    let mut size = Count(0);
    rules.observe(&rules.deal(ANY_DEAL), 0, &mut size);
    let info = Info {
        id,
        rules_revision: G::RULES_REVISION,
        players,
        player_counts: counts,
        sources: G::POINT_SOURCES,
        max_steps: rules.max_steps(),
        observation_size: size.0,
        actions: action_names.iter().cloned().zip(0..).collect(),
        action_names,
    };
    Ok(Box::new(Arc::new(Loaded {
        rules,
        info,
        pack,
        shipped: OnceLock::new(),
        recent: Mutex::default(),
    })))
}

/// The layout of an observation is the same in every state.
const ANY_DEAL: Deal = Deal { seed: 0, index: 0 };

struct Count(usize);

impl ObservationWriter for Count {
    fn put(&mut self, _: Arguments<'_>, _: i32) {
        self.0 += 1;
    }
}

impl ObservationWriter for Vec<String> {
    fn put(&mut self, name: Arguments<'_>, _: i32) {
        self.push(name.to_string());
    }
}

impl<G: Learnable> AnyGame for Arc<Loaded<G>> {
    fn info(&self) -> &Info {
        &self.info
    }

    fn pack(&self) -> &Pack {
        &self.pack
    }

    fn pack_facts(&self) -> Json {
        self.rules.pack_facts(&self.pack)
    }

    fn warnings(&self) -> Vec<String> {
        self.rules.warnings()
    }

    fn inventory(&self) -> Vec<Stock> {
        self.rules.inventory()
    }

    fn components(&self) -> Vec<Component> {
        self.rules.components()
    }

    fn observation_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        self.rules.observe(&self.rules.deal(ANY_DEAL), 0, &mut names);
        names
    }

    fn deal(&self, deal: Deal) -> Box<dyn AnyState> {
        Box::new(Played::dealt(self, deal))
    }

    fn read_position(&self, position: &Json) -> Result<Box<dyn AnyState>, Error> {
        Ok(Box::new(Played::at(self, position::read(&self.rules, position)?)))
    }

    fn sample_world(&self, view: &Json, seed: u64) -> Result<Box<dyn AnyState>, Error> {
        let (state, viewer) = position::read_view(&self.rules, view)?;
        Ok(Played::at(self, state).sample_world(viewer, seed))
    }

    fn weights_of(&self, agent: &AgentArg) -> Result<Option<(String, bool, usize)>, Error> {
        let here = |ensemble: &Ensemble| {
            ensemble.pack_hash == self.pack.hash() && ensemble.players.contains(&self.info.players)
        };
        let members = |ensemble: &Ensemble| agent.spec.member.map_or(ensemble.members.len(), |_| 1);
        Ok(self
            .ensemble(agent)?
            .map(|ensemble| (ensemble.hash.clone(), here(&ensemble), members(&ensemble))))
    }

    fn train(&self, lessons: &TrainSpec, poll: Poll) -> Result<TrainOutput, Error> {
        self.teach(lessons, poll)
    }

    fn kernel(
        &self,
        name: &str,
        positions: &[Json],
    ) -> Result<Box<dyn Fn(usize) -> i64 + Send + Sync>, Error> {
        let names = [&COMMON_BENCH_KERNELS, G::BENCH_KERNELS].concat();
        let unknown =
            || Error::Input(format!("unknown kernel `{name}`; {}", suggestion(name, &names)));
        let kernel = names.iter().position(|&known| known == name).ok_or_else(unknown)?;
        let states = positions.iter().map(|position| position::read(&self.rules, position));
        let (game, states) = (self.clone(), states.collect::<Result<Vec<_>, _>>()?);
        Ok(Box::new(move |repeats| run_bench_kernel(&game.rules, kernel, &states, repeats)))
    }

    fn batch(&self, order: &BatchSpec, poll: Poll) -> Result<Box<dyn AnyBatch>, Error> {
        Ok(Box::new(BoundBatch::new(self, order, poll)?))
    }

    fn job(&self, order: &JobSpec) -> Result<Box<dyn AnyJob>, Error> {
        Ok(Box::new(BoundJob::new(self, order, None, None)?))
    }
}
