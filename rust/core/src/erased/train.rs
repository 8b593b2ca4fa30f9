//! Training an ensemble on a loaded game.
//!
//! Members that start from weights train together. Those that start from nothing train apart, so
//! that each finds its own way to play.

use std::ops::Range;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::game::TypedGame;
use super::{AgentArg, Playable};
use crate::Error;
use crate::agent::{Ensemble, Lean, MAX_MEMBERS};
use crate::cpu::CpuPath;
use crate::doc::{Fault, Field, Node};
use crate::game::study::Ban;
use crate::runner::{Control, Poll, run_on_threads};
use crate::train::{
    Curve, Duel, DuelDeal, Fading, Leg, MatchResult, Start, Stretch, Trained, Training,
};

/// What to train.
pub struct TrainSpec<'a> {
    /// The numbers of players that the games go through.
    pub player_counts: Vec<usize>,
    /// How many games each member plays.
    pub games: u64,
    pub seed: u64,
    /// How many members to train. The default is all that `start` has, or else one.
    pub members: Option<usize>,
    /// Trains only this group of them, just as it would be trained among the others.
    /// A group is all members that train together.
    pub only: Option<usize>,
    /// The agent whose weights the members start from. Without one, they learn from nothing.
    pub start: Option<AgentArg<'a>>,
    /// The numbers of the components that all seats are denied.
    pub bans: Vec<usize>,
    /// The numbers of the components that are to be tried on purpose.
    pub tries: Vec<usize>,
    /// What the file is to note of the pack's values, which its names do not change.
    pub values_hash: &'a str,
    /// A strategy to learn, as [`Lean::read`] takes it, with a `first_bonus`.
    pub lean: Option<Json>,
    /// The part to do now, when `only` one group is trained.
    pub leg: Leg<'a>,
    pub threads: usize,
}

/// A match in which one side is made to use a component, and the other plays freely.
pub struct TrialSpec<'a> {
    /// Both sides play by its members, each of which has equally many deals.
    pub agent: AgentArg<'a>,
    pub component: usize,
    pub deals_a_member: u64,
    pub seed: u64,
    pub threads: usize,
}

/// What training gives.
pub struct TrainOutput {
    /// The contents of a weights file.
    pub weights: Vec<u8>,
    /// Each member's learning curve: the games played so far, and the recent mean score.
    pub curves: Vec<Curve>,
    /// Where to go on from, if the leg has stopped early. The weights are then unfinished.
    pub checkpoint: Option<Vec<u8>>,
}

impl<G: Playable> TypedGame<G> {
    pub fn train_ensemble(&self, spec: &TrainSpec, poll: Poll) -> Result<TrainOutput, Error> {
        let setups = self.training_setups(spec)?;
        let start = spec.start.as_ref().map(|agent| self.start_of(agent)).transpose()?;
        let mut starts = &[][..];
        if let (Some(agent), Some(ensemble)) = (&spec.start, &start) {
            ensemble.check_trainable()?;
            starts = ensemble.members_of(agent.spec);
        }
        let stretch = self.stretch()?;
        let lean = spec.lean.as_ref().map(|lean| self.read_lean(lean)).transpose();
        let lean = lean.map_err(|fault| Error::Input(fault.to_string()))?;
        let groups = groups_of(spec, starts.len())?;
        let threads_a_group = (spec.threads / groups.len()).max(1);
        let train = |group: usize, control: &Control| {
            let training = Training {
                setups: &setups,
                games: spec.games,
                seed: spec.seed,
                members: groups[group].clone(),
                start: if starts.is_empty() { Start::Nothing } else { Start::From(starts) },
                stretch,
                tries: &spec.tries,
                edits: None,
                lean: lean.as_ref(),
                leg: spec.leg,
                threads: threads_a_group,
                control,
            };
            training.run_with_matches()
        };
        // It polls with thousandths.
        let all_games = spec.games * groups.iter().map(Range::len).sum::<usize>() as u64;
        let poll = &mut |finished: usize| poll((finished as u64 * 1000 / all_games) as usize);
        let (mut trained, matches): (Vec<Trained>, Vec<_>) =
            in_order(0..groups.len(), spec.threads, poll, train)?.into_iter().unzip();
        let checkpoint = trained[0].checkpoint.take();
        let about = json!({
            "pack": self.pack.to_json()["name"],
            "values_hash": spec.values_hash,
            "seed": spec.seed,
            "games": spec.games,
            "onward_from": start.as_ref().map(|ensemble| &ensemble.hash),
            "matches": matches.iter().flatten().map(describe_match).collect::<Json>(),
        });
        let by_member = trained.into_iter().flat_map(|it| it.nets.into_iter().zip(it.curves));
        let (members, curves) = by_member.unzip();
        let ensemble = Ensemble {
            members,
            pack_hash: self.pack.hash(),
            players: spec.player_counts.clone(),
            hash: String::new(),
        };
        Ok(TrainOutput { weights: ensemble.to_bytes(&self.rules, about), curves, checkpoint })
    }

    fn read_lean(&self, json: &Json) -> Result<Fading, Fault> {
        let node = Node::from_json(json, "lean")?;
        let field = Field::root(&node);
        let first_bonus = Lean::read_bonus(&field.get("first_bonus")?)?;
        Ok(Fading { first_bonus, last: Lean::read(&self.rules, &field)? })
    }

    fn stretch(&self) -> Result<f32, Error> {
        // The shipped weights learn on the built-in pack, and must not depend on their forerunners.
        if self.pack.is_built_in() {
            return Ok(1.0);
        }
        let shipped = &self.shipped_ensemble()?.members[0];
        Ok(CpuPath::chosen().run(Stretch { game: &self.rules, shipped }))
    }

    /// Plays a trial, and gives its deals in order.
    pub fn run_trial(&self, spec: &TrialSpec, poll: Poll) -> Result<Vec<DuelDeal>, Error> {
        let ensemble = self.start_of(&spec.agent)?;
        let nets = ensemble.members_of(spec.agent.spec);
        let play = |member: usize, control: &Control| {
            let first = member as u64 * spec.deals_a_member;
            let duel = Duel {
                game: &self.rules,
                challenger: &nets[member],
                holder: &nets[member],
                forced: Some(spec.component),
                seed: spec.seed,
                deals: first..first + spec.deals_a_member,
                control,
            };
            duel.play(spec.threads / nets.len())
        };
        Ok(in_order(0..nets.len(), spec.threads, poll, play)?.concat())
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
            Error::Input(
                "only a learned agent, such as greedy, has weights to train on from".to_owned(),
            )
        })
    }
}

/// The members of each group that is to be trained, when `at_start` are there to start from.
fn groups_of(spec: &TrainSpec, at_start: usize) -> Result<Vec<Range<usize>>, Error> {
    let members = count_members(spec.members, at_start)?;
    let size = if at_start > 0 { members } else { 1 };
    let groups: Vec<_> = (0..members).step_by(size).map(|first| first..first + size).collect();
    match spec.only {
        None => Ok(groups),
        Some(group) if group < groups.len() => Ok(vec![groups[group].clone()]),
        Some(group) => Err(Error::Input(format!("there is no group {group} to train"))),
    }
}

/// Does some work for each number, and gives the results in their order.
fn in_order<T: Send>(
    numbers: Range<usize>,
    threads: usize,
    poll: Poll,
    work: impl Fn(usize, &Control) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let numbered = |number: usize, control: &Control| Ok((number, work(number, control)?));
    let mut results = Vec::new();
    let threads = threads.min(numbers.len());
    run_on_threads(numbers, threads, poll, numbered, |result| results.push(result))?;
    results.sort_by_key(|&(number, _)| number);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

fn describe_match(result: &MatchResult) -> Json {
    json!({
        "games": result.games,
        "lead": result.lead,
        "win_share": result.win_share,
        "improved": result.lead > 0.0,
        "kept": result.is_kept(),
    })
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
