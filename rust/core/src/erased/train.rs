//! Training an ensemble on a loaded game, each member on a thread of its own.

use std::sync::Arc;

use serde_json::json;

use super::AgentArg;
use super::game::Loaded;
use crate::Error;
use crate::agent::{Ensemble, Learnable, MAX_MEMBERS};
use crate::cpu::Path;
use crate::runner::{Control, Poll, share};
use crate::study::Ban;
use crate::train::Training;

/// What to train.
pub struct TrainSpec<'a> {
    /// The numbers of players that the games go through.
    pub player_counts: Vec<usize>,
    /// How many games each member plays.
    pub games: u64,
    pub seed: u64,
    /// How many members to train. The default is all that `start` has, or else one.
    pub members: Option<usize>,
    /// The agent whose weights the members start from. Without one, they learn from nothing.
    pub start: Option<AgentArg<'a>>,
    /// The numbers of the components that all seats are denied.
    pub bans: Vec<usize>,
    pub threads: usize,
}

/// What training gives.
pub struct TrainOutput {
    /// The contents of a weights file.
    pub weights: Vec<u8>,
    /// Each member's learning curve: the games played so far, and the recent mean score.
    pub curves: Vec<Vec<(u64, f64)>>,
}

impl<G: Learnable> Loaded<G> {
    pub fn train_ensemble(&self, spec: &TrainSpec, poll: Poll) -> Result<TrainOutput, Error> {
        let setups = self.training_setups(spec)?;
        let start = spec.start.as_ref().map(|agent| self.start_of(agent)).transpose()?;
        let start_members = match (&spec.start, &start) {
            (Some(agent), Some(ensemble)) => agent.spec.members_among(&ensemble.members),
            _ => &[],
        };
        let members = count_members(spec.members, start_members.len())?;

        let train_member = |member: usize, control: &Control| {
            let training = Training {
                setups: &setups,
                games: spec.games,
                seed: spec.seed,
                member: member as u64,
                from: start_members.get(member),
                control,
            };
            Ok((member, Path::chosen().run(training)?))
        };
        let all_games = spec.games * members as u64;
        let poll = &mut |finished: usize| poll((finished as u64 * 1000 / all_games) as usize);
        let threads = spec.threads.min(members);
        let mut trained = Vec::new();
        share(0..members, threads, poll, train_member, |result| trained.push(result))?;
        trained.sort_by_key(|&(member, _)| member);

        let (members, curves) =
            trained.into_iter().map(|(_, trained)| (trained.net, trained.curve)).unzip();
        let ensemble = Ensemble {
            members,
            pack_hash: self.pack.hash(),
            players: spec.player_counts.clone(),
            hash: String::new(),
        };
        let about = json!({
            "pack": self.pack.to_json()["name"],
            "seed": spec.seed,
            "games": spec.games,
            "onward_from": start.map(|ensemble| ensemble.hash.clone()),
        });
        Ok(TrainOutput { weights: ensemble.to_bytes::<G>(about), curves })
    }

    /// The rules for each number of players, with every seat under the bans.
    fn training_setups(&self, spec: &TrainSpec) -> Result<Vec<G>, Error> {
        let counts = &spec.player_counts;
        if counts.is_empty() || !counts.iter().all(|count| G::PLAYERS.contains(count)) {
            return Err(Error::Input(format!("{} is not for {counts:?} players", self.info.id)));
        }
        let setup = |&players: &usize| {
            let bans_of = |seat| spec.bans.iter().map(move |&component| Ban { seat, component });
            let bans: Vec<_> = (0..players).flat_map(bans_of).collect();
            self.rules_with_bans(players, &bans)
        };
        counts.iter().map(setup).collect()
    }

    fn start_of(&self, agent: &AgentArg) -> Result<Arc<Ensemble>, Error> {
        self.ensemble_of(agent)?.ok_or_else(|| {
            Error::Input("only greedy or search has weights to train on from".to_owned())
        })
    }
}

/// How many members to train, when `at_start` are there to start from.
fn count_members(asked: Option<usize>, at_start: usize) -> Result<usize, Error> {
    let members = asked.unwrap_or(at_start.max(1));
    let most = if at_start == 0 { MAX_MEMBERS } else { at_start };
    if !(1..=most).contains(&members) {
        return Err(Error::Input(format!("members must be from 1 to {most}, not {members}")));
    }
    Ok(members)
}
