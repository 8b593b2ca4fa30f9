//! The plain facts of a loaded game, and the names of its steps.

use std::collections::HashMap;
use std::fmt::{Arguments, Display};
use std::ops::RangeInclusive;

use crate::doc::{normalize, suggestion};
use crate::game::observation::{ANY_DEAL, Names};
use crate::game::study::Studied;
use crate::{Action, Bounds, Error, Game, ObservationWriter};

/// What stays the same in every game with one pack and one number of players.
pub struct Info {
    pub id: &'static str,
    pub rules_revision: u32,
    pub players: usize,
    /// Every number of players that the game can be loaded for.
    pub player_counts: RangeInclusive<usize>,
    pub point_sources: Vec<&'static str>,
    /// See [`Studied::yields`].
    pub yields: Vec<String>,
    pub max_steps: usize,
    pub observation_size: usize,
    /// The name of each step, by action id.
    pub action_names: Vec<String>,
    action_ids: HashMap<String, Action>,
}

impl Info {
    pub(super) fn of<G: Studied>(rules: &G) -> Self {
        let mut entries = EntryCount(0);
        rules.observe(&rules.deal(ANY_DEAL), 0, &mut entries);
        let action_names = rules.action_names().to_vec();
        Self {
            id: G::SCHEMA.game,
            rules_revision: rules.rules_revision(),
            players: rules.players(),
            player_counts: G::PLAYERS,
            point_sources: rules.point_sources().to_vec(),
            yields: rules.yields(),
            max_steps: rules.max_steps(),
            observation_size: entries.0,
            action_ids: action_names.iter().cloned().zip(0..).collect(),
            action_names,
        }
    }

    /// Checks that a number is the id of some step, whether or not that step is legal now.
    pub fn action(&self, id: i64) -> Result<Action, Error> {
        match Action::try_from(id) {
            Ok(action) if usize::from(action) < self.action_names.len() => Ok(action),
            _ => Err(self.no_such_id(id)),
        }
    }

    /// The error for a number that is the id of no step.
    pub fn no_such_id(&self, id: impl Display) -> Error {
        let last = self.action_names.len() - 1;
        Error::IllegalAction(format!("there is no action {id}; ids run from 0 to {last}"))
    }

    /// The id of the step with this name. The error suggests the nearest name.
    pub fn action_named(&self, name: &str) -> Result<Action, Error> {
        let exact = self.action_ids.get(name).copied();
        exact.or_else(|| self.action_spelled_like(name)).ok_or_else(|| {
            let hint = suggestion(name, &self.action_names);
            Error::IllegalAction(format!("there is no action `{name}`; {hint}"))
        })
    }

    /// Finds a step whatever its capitals, spaces and hyphens, unless that leaves two.
    fn action_spelled_like(&self, name: &str) -> Option<Action> {
        let name = normalize(name);
        let mut alike = self.action_ids.iter().filter(|(known, _)| normalize(known) == name);
        let (_, &action) = alike.next()?;
        alike.next().is_none().then_some(action)
    }
}

/// The name of each entry of an observation.
pub(super) fn observation_names<G: Game>(rules: &G) -> Vec<String> {
    let mut names = Names(Vec::new());
    rules.observe(&rules.deal(ANY_DEAL), 0, &mut names);
    names.0
}

/// The bounds of each entry of an observation.
pub(super) fn observation_bounds<G: Game>(rules: &G) -> Vec<Bounds> {
    let mut bounds = EntryBounds(Vec::new());
    rules.observe(&rules.deal(ANY_DEAL), 0, &mut bounds);
    bounds.0
}

struct EntryCount(usize);

impl ObservationWriter for EntryCount {
    fn put(&mut self, _name: Arguments<'_>, _value: i32, _bounds: Bounds) {
        self.0 += 1;
    }
}

struct EntryBounds(Vec<Bounds>);

impl ObservationWriter for EntryBounds {
    fn put(&mut self, _name: Arguments<'_>, _value: i32, bounds: Bounds) {
        self.0.push(bounds);
    }
}
