//! Binding agents to a loaded game: finding, reading and checking their weights.

use std::fmt::Display;
use std::sync::{Arc, Mutex, OnceLock};

use super::Playable;
use super::game::TypedGame;
use crate::agent::{Agent, Ensemble, Spec};
use crate::{Error, MAX_PLAYERS};

/// A built-in agent, as its caller names it.
pub struct AgentArg<'a> {
    pub spec: &'a Spec,
    /// The contents of its weights file. Without one, a learned agent plays the shipped weights.
    pub weights: Option<&'a [u8]>,
}

/// What a report says of an agent's weights.
pub struct WeightsInfo {
    /// Sixteen hex digits that name the file.
    pub hash: String,
    /// Whether they last learned on this very pack and number of players.
    pub trained_here: bool,
    /// How many members the agent plays by.
    pub members: usize,
    /// Whether a training can start from them.
    pub is_trainable: bool,
}

/// The ensembles that a loaded game has read, since reading one takes milliseconds.
#[derive(Default)]
pub struct Ensembles {
    shipped: OnceLock<Result<Arc<Ensemble>, Error>>,
    /// One file for each seat at most, the latest first.
    recent: Mutex<Vec<ReadFile>>,
}

struct ReadFile {
    bytes: Vec<u8>,
    ensemble: Arc<Ensemble>,
}

impl<G: Playable> TypedGame<G> {
    pub fn shipped_ensemble(&self) -> Result<Arc<Ensemble>, Error> {
        let read = || Ensemble::shipped(&self.rules).map(Arc::new);
        self.ensembles.shipped.get_or_init(read).clone()
    }

    /// Reads a weights file, unless it is a recent one: comparing is far quicker than reading.
    fn read_ensemble(&self, bytes: &[u8]) -> Result<Arc<Ensemble>, Error> {
        // This never waits for the lock, on which a forked child would hang.
        let Ok(mut recent) = self.ensembles.recent.try_lock() else {
            return Ensemble::from_bytes(&self.rules, bytes).map(Arc::new);
        };
        if let Some(known) = recent.iter().find(|known| known.bytes == bytes) {
            return Ok(known.ensemble.clone());
        }
        let ensemble = Arc::new(Ensemble::from_bytes(&self.rules, bytes)?);
        recent.truncate(MAX_PLAYERS - 1);
        recent.insert(0, ReadFile { bytes: bytes.to_vec(), ensemble: ensemble.clone() });
        Ok(ensemble)
    }

    /// The ensemble that an agent plays by, or `None` for an agent that has not learned.
    ///
    /// It fails if the weights are damaged, are for another game, or lack the agent's member.
    pub fn ensemble_of(&self, agent: &AgentArg) -> Result<Option<Arc<Ensemble>>, Error> {
        let spec = agent.spec;
        if !spec.is_learned() {
            return Ok(None);
        }
        let blame = |cause: &dyn Display| Error::Input(format!("agent `{spec}`: {cause}"));
        if spec.adapt {
            return Err(blame(&"it has not been adapted yet"));
        }
        let ensemble = match agent.weights {
            Some(bytes) => self.read_ensemble(bytes),
            None => self.shipped_ensemble(),
        };
        let ensemble = ensemble.map_err(|error| blame(&error))?;
        let members = ensemble.members.len();
        if spec.member.is_some_and(|member| member >= members) {
            return Err(blame(&format!("its members are 0 to {}", members - 1)));
        }
        Ok(Some(ensemble))
    }

    /// An agent's own networks, or the shipped ones if it has none.
    pub fn judging_ensemble(&self, agent: &AgentArg) -> Result<Arc<Ensemble>, Error> {
        match self.ensemble_of(agent)? {
            Some(own) => Ok(own),
            None => self.shipped_ensemble(),
        }
    }

    pub fn describe_weights(&self, agent: &AgentArg) -> Result<Option<WeightsInfo>, Error> {
        let Some(ensemble) = self.ensemble_of(agent)? else {
            return Ok(None);
        };
        let same_pack = ensemble.pack_hash == self.pack.hash();
        Ok(Some(WeightsInfo {
            hash: ensemble.hash.clone(),
            trained_here: same_pack && ensemble.players.contains(&self.info.players),
            members: ensemble.members_of(agent.spec).len(),
            is_trainable: ensemble.check_trainable().is_ok(),
        }))
    }

    /// Binds an agent to each seat. `None` stands for an external seat.
    pub fn bind_agents(&self, agents: &[Option<AgentArg>]) -> Result<Vec<Agent>, Error> {
        let players = self.info.players;
        if agents.len() != players {
            return Err(Error::Input(format!(
                "give one agent, or one for each of the {players} seats, not {}",
                agents.len()
            )));
        }
        let bind = |agent: &Option<AgentArg>| match agent {
            Some(agent) => Ok(Agent::BuiltIn(agent.spec.clone(), self.ensemble_of(agent)?)),
            None => Ok(Agent::External),
        };
        agents.iter().map(bind).collect()
    }
}
