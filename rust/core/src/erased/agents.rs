//! Agents bound to a loaded game, and their training.

use std::sync::Arc;

use serde_json::json;

use super::game::Loaded;
use super::{AgentArg, JobSpec};
use crate::agent::{Agent, Ensemble, Learnable, MAX_MEMBERS};
use crate::cpu::Path;
use crate::runner::{Control, Poll, share};
use crate::study::Role;
use crate::train::Training;
use crate::{Error, MAX_PLAYERS, Seat};

/// What to train.
pub struct TrainSpec<'a> {
    pub players: Vec<usize>,
    /// For each member.
    pub games: u64,
    pub seed: u64,
    /// Unless given: all of `from`, or one.
    pub members: Option<usize>,
    pub from: Option<AgentArg<'a>>,
    /// Components that all seats are denied.
    pub bans: Vec<usize>,
    pub threads: usize,
}

pub struct TrainOutput {
    /// A whole weights file.
    pub weights: Vec<u8>,
    /// By member.
    pub curves: Vec<Vec<(u64, f64)>>,
}

impl<G: Learnable> Loaded<G> {
    pub fn shipped(&self) -> Result<Arc<Ensemble>, Error> {
        self.shipped.get_or_init(|| Ensemble::shipped::<G>(self.info.players).map(Arc::new)).clone()
    }

    /// Comparing a file is far quicker than reading it again.
    fn read_ensemble(&self, bytes: &[u8]) -> Result<Arc<Ensemble>, Error> {
        // Never waiting for the lock keeps a forked child from hanging on it.
        let Ok(mut recent) = self.recent.try_lock() else {
            return Ensemble::from_bytes::<G>(bytes).map(Arc::new);
        };
        if let Some((_, ensemble)) = recent.iter().find(|(known, _)| known == bytes) {
            return Ok(ensemble.clone());
        }
        let ensemble = Arc::new(Ensemble::from_bytes::<G>(bytes)?);
        recent.truncate(MAX_PLAYERS - 1);
        recent.insert(0, (bytes.to_vec(), ensemble.clone()));
        Ok(ensemble)
    }

    /// The rules anew, with some seats denied some components.
    pub fn restricted(&self, players: usize, bans: &[(Seat, usize)]) -> Result<G, Error> {
        let mut rules =
            G::compile(&self.pack, players).map_err(|fault| Error::Pack(fault.to_string()))?;
        let components = rules.components();
        for &(seat, component) in bans {
            match components.get(component).and_then(|component| component.role) {
                Some(Role::Chosen | Role::LaidOut) if seat < players => rules.ban(seat, component),
                _ => return Err(Error::Input("only what a seat chooses can be banned".to_owned())),
            }
        }
        Ok(rules)
    }

    /// `None` for an agent that has no learned value.
    pub fn ensemble(
        &self,
        AgentArg { spec, weights }: &AgentArg,
    ) -> Result<Option<Arc<Ensemble>>, Error> {
        let blame =
            |message: &dyn std::fmt::Display| Error::Input(format!("agent `{spec}`: {message}"));
        let ensemble = match weights {
            _ if !spec.is_learned() => return Ok(None),
            Some(bytes) => self.read_ensemble(bytes),
            None => self.shipped(),
        };
        let ensemble = ensemble.map_err(|error| blame(&error))?;
        match (spec.member, ensemble.members.len()) {
            (Some(member), count) if member >= count => {
                Err(blame(&format!("its members are 0 to {}", count - 1)))
            }
            _ => Ok(Some(ensemble)),
        }
    }

    pub fn agents(&self, order: &JobSpec) -> Result<Vec<Agent>, Error> {
        let (given, players) = (order.agents.len(), self.info.players);
        if given != players {
            return Err(Error::Input(format!(
                "give one agent, or one for each of the {players} seats, not {given}"
            )));
        }
        let bind = |asked: &AgentArg| Ok(Agent::BuiltIn(asked.spec.clone(), self.ensemble(asked)?));
        order.agents.iter().map(|asked| asked.as_ref().map_or(Ok(Agent::External), bind)).collect()
    }

    pub fn teach(&self, lessons: &TrainSpec, poll: Poll) -> Result<TrainOutput, Error> {
        let TrainSpec { ref players, games, seed, threads, .. } = *lessons;
        if players.is_empty() || !players.iter().all(|count| G::PLAYERS.contains(count)) {
            return Err(Error::Input(format!("{} is not for {players:?} players", self.info.id)));
        }
        let setups = players.iter().map(|&count| {
            let denied = |seat| lessons.bans.iter().map(move |&component| (seat, component));
            self.restricted(count, &(0..count).flat_map(denied).collect::<Vec<_>>())
        });
        let setups = setups.collect::<Result<Vec<_>, _>>()?;
        let ensemble = lessons.from.as_ref().map(|from| self.ensemble(from)).transpose()?;
        let from = match (&ensemble, lessons.from.as_ref().and_then(|from| from.spec.member)) {
            (None, _) => &[][..],
            (Some(None), _) => {
                return Err(Error::Input(
                    "only greedy or search has weights to train on from".to_owned(),
                ));
            }
            (Some(Some(ensemble)), member) => {
                member.map_or(&ensemble.members[..], |member| &ensemble.members[member..=member])
            }
        };
        let members = lessons.members.unwrap_or(from.len().max(1));
        let most = if from.is_empty() { MAX_MEMBERS } else { from.len() };
        if !(1..=most).contains(&members) {
            return Err(Error::Input(format!("members must be from 1 to {most}, not {members}")));
        }
        let work = |member: usize, control: &Control| {
            let training = Training {
                setups: &setups,
                games,
                seed,
                member: member as u64,
                from: from.get(member),
                control,
            };
            Ok((member, Path::chosen().run(training)?))
        };
        let mut trained = Vec::new();
        let poll = &mut |finished: usize| {
            poll((finished as u64 * 1000 / (games * members as u64)) as usize)
        };
        share(0..members, threads.min(members), poll, work, |result| trained.push(result))?;
        trained.sort_by_key(|&(member, _)| member);
        let (members, curves) =
            trained.into_iter().map(|(_, trained)| (trained.net, trained.curve)).unzip();
        let onward_from = ensemble.flatten().map(|ensemble| ensemble.hash.clone());
        let about = json!({"pack": self.pack.to_json()["name"], "seed": seed, "games": games, "onward_from": onward_from});
        let ensemble = Ensemble {
            members,
            pack_hash: self.pack.hash(),
            players: players.clone(),
            hash: String::new(),
        };
        Ok(TrainOutput { weights: ensemble.to_bytes::<G>(about), curves })
    }
}
