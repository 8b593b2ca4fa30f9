//! Ids and names of steps: first those that every pack has, then each component's in pack order.

use meeplesim_core::Action;
use meeplesim_core::bits::{ones, wide_ones};

use crate::goods::{self, FOOD};
use crate::grid::{CAVERN, CellName, EdgeName, NAMED_EDGES};
use crate::moves::{CLOSE, CONVERT, Move, PASS, VERBS, Verb};
use crate::rules::{CaveVsCave, Component, ENTRANCE, Effect, Task};

pub struct Actions {
    pub names: Vec<String>,
    ids: Box<[[Action; 128]; VERBS]>,
}

impl Default for Actions {
    fn default() -> Self {
        Self { names: Vec::new(), ids: Box::new([[Action::MAX; 128]; VERBS]) }
    }
}

impl Actions {
    pub fn new(rules: &CaveVsCave) -> Self {
        let mut actions = Self::default();
        actions.add_fixed();
        for &component in &rules.order {
            let (parts, choices) = match component {
                Component::Tile(tile) => {
                    actions.add(Verb::Take, tile, format!("take {}", rules.tiles[tile].id));
                    (rules.tiles[tile].parts, 0)
                }
                Component::Room(room) => {
                    if room != ENTRANCE {
                        actions.add(
                            Verb::Furnish,
                            room,
                            format!("furnish {}", rules.rooms[room].id),
                        );
                    }
                    (rules.rooms[room].part, rules.rooms[room].choices)
                }
            };
            ones(parts)
                .for_each(|part| actions.add(Verb::Do, part, rules.parts[part].step.clone()));
            wide_ones(choices).for_each(|choice| {
                actions.add(Verb::Use, choice, rules.choices[choice].step.clone())
            });
        }
        actions
    }

    fn add_fixed(&mut self) {
        self.add(Verb::Do, CLOSE.into(), "end turn".to_owned());
        self.add(Verb::Use, CLOSE.into(), "stop".to_owned());
        self.ids[Verb::Dig as usize][usize::from(CLOSE)] =
            self.ids[Verb::Use as usize][usize::from(CLOSE)];
        self.add(Verb::Take, PASS.into(), "pass".to_owned());
        for (good, name) in goods::NAMES.iter().enumerate().filter(|&(good, _)| good != FOOD) {
            let object = usize::from(CONVERT) + good;
            self.add(Verb::Do, object, format!("convert {name}"));
            self.ids[Verb::Use as usize][object] = self.ids[Verb::Do as usize][object];
        }
        (0..CAVERN)
            .for_each(|cell| self.add(Verb::Dig, cell + 1, format!("dig {}", CellName(cell))));
        (0..=CAVERN)
            .for_each(|cell| self.add(Verb::Place, cell, format!("place {}", CellName(cell))));
        for (verb, word) in [(Verb::Build, "wall"), (Verb::Raze, "raze")] {
            for edge in ones(NAMED_EDGES) {
                self.add(verb, edge, format!("{word} {}", EdgeName(edge)));
            }
        }
        (0..=4).for_each(|face| self.add(Verb::Cavern, face, format!("cavern {face}")));
        for set in 1..64u8 {
            let names: Vec<&str> = ones(set).map(|good| goods::NAMES[good]).collect();
            self.add(Verb::Pay, set.into(), format!("pay {}", names.join(" ")));
        }
    }

    fn add(&mut self, verb: Verb, object: usize, name: String) {
        self.ids[verb as usize][object] = self.names.len() as Action;
        self.names.push(name);
    }

    #[inline(always)]
    pub fn id(&self, step: Move) -> Action {
        self.ids[step.verb as usize][usize::from(step.object) % 128]
    }
}

/// An upper bound: every turn takes the longest tile, and fills up on food after each effect.
pub fn max_steps(rules: &CaveVsCave) -> usize {
    let conversions = usize::from(rules.caps.get(FOOD));
    let own_steps = |effect: &Effect| {
        let task = match effect.task {
            Task::None => 0,
            Task::Dig { times, .. } => usize::from(times),
            Task::Build | Task::Raze | Task::Use { .. } => 1,
            Task::Furnish => 3,
        };
        1 + usize::from(effect.pay_different > 0) + task + conversions
    };
    let room = rules.choices.iter().map(own_steps).max().unwrap_or(0);
    let part = |part: usize| match &rules.parts[part] {
        effect @ Effect { task: Task::Use { rooms }, .. } => {
            own_steps(effect) + room * usize::from(rules.rooms_allowed(u64::MAX, *rooms))
        }
        effect => own_steps(effect),
    };
    let tile =
        rules.tiles.iter().map(|tile| ones(tile.parts | tile.blue_parts).map(part).sum()).max();
    let turns: usize =
        rules.rounds.iter().map(|round| usize::from(round.turns) * rules.players).sum();
    turns * (2 + conversions + tile.unwrap_or(0))
}
