//! Learning the rows of the traits, on *excursions* from the built-in pack to random edits of it.
//!
//! For a few games the rows are fitted to the edited pack, and learn there as usual. What the row
//! of a changed component has learned is then credited to the traits in which it was changed.

use serde_json::Value as Json;

use super::floats::Floats;
use super::learner::{FASTEST_PACE, Learner};
use super::self_play::SelfPlay;
use crate::agent::net::vectors;
use crate::agent::{Family, Learnable, Recipe, recipes, row_count};
use crate::chance::random::Stream;
use crate::cpu::Portable;
use crate::doc::Fault;
use crate::pack::Pack;

/// The share of what a changed component has learned that a single changed trait takes.
const CREDIT: f32 = 0.35;
/// At its usual pace, a rare input would take the blame for all that is odd about one edit.
const FASTEST_PACE_AWAY: f32 = 2.0;

/// Draws an edit for so many players, or gives `None` if that proves invalid.
pub type Edits<'a> = &'a (dyn Fn(usize, &mut Stream) -> Option<Edit> + Sync);

/// An edited pack, compiled.
pub struct Edit {
    pub(super) rules: Box<dyn SelfPlay>,
    families: Vec<Family>,
    /// The numbers of the components that it changes or adds.
    pub(super) changed: Vec<usize>,
}

impl Edit {
    /// `G` must have the networks of the game that is trained, and may be that game's wide form.
    pub fn new<G: Learnable>(
        pack: &Pack,
        changes: &[(String, Json)],
        players: usize,
    ) -> Result<Self, Fault> {
        let game = G::compile(&pack.with_changes(changes)?, players)?;
        let is_changed = |key: &str| {
            let mut rests = changes.iter().filter_map(|(changed, _)| changed.strip_prefix(key));
            rests.any(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let components = game.components().into_iter().enumerate();
        let changed = components.filter(|(_, each)| each.role.is_some() && is_changed(&each.key));
        let changed = changed.map(|(number, _)| number).collect();
        Ok(Self { changed, families: game.families(), rules: Box::new(game) })
    }

    pub(super) fn recipes_from<G: Learnable>(&self, home: &G) -> Vec<Recipe> {
        let mut recipes = recipes::<G>(&home.families(), &self.families);
        recipes.retain(|it| it.old_row != Some(it.row) || !it.trait_rows.is_empty());
        recipes
    }
}

/// What is needed to bring one learner home again.
pub struct Excursion {
    /// For each recipe: what its row held at home, and what it held when the excursion began.
    at_home: Vec<Vec<Floats>>,
    at_start: Vec<Vec<Floats>>,
}

impl Excursion {
    /// Fits a learner that is at rest to an edited pack.
    pub fn begin<G: Learnable>(learner: &mut Learner, recipes: &[Recipe]) -> Self {
        learner.fastest_pace = FASTEST_PACE_AWAY;
        // Too few games have such inputs to wear their random weights away.
        learner.clear_unused_rows::<G>();
        let mut at_start = Vec::new();
        for recipe in recipes {
            let mut row = vec![Floats::default(); vectors::<G>()];
            for (source, sign) in recipe.terms() {
                add(&mut row, sign.into(), learner.row::<G>(source));
            }
            at_start.push(row);
        }
        let mut at_home = at_start.clone();
        for (recipe, row) in recipes.iter().zip(&mut at_home) {
            learner.row_mut::<G>(recipe.row).swap_with_slice(row);
        }
        Self { at_home, at_start }
    }

    /// Fits the learner, which is at rest, to its own pack again, with all that it has learned.
    pub fn end<G: Learnable>(self, learner: &mut Learner, recipes: &[Recipe]) {
        learner.fastest_pace = FASTEST_PACE;
        let mut sharers = vec![0u16; row_count::<G>()];
        for &(row, _) in recipes.iter().flat_map(|recipe| &recipe.trait_rows) {
            sharers[row] += 1;
        }
        let mut learned_rows = self.at_home;
        for (recipe, row) in recipes.iter().zip(&mut learned_rows) {
            learner.row_mut::<G>(recipe.row).swap_with_slice(row);
        }
        for ((recipe, mut learned), start) in recipes.iter().zip(learned_rows).zip(&self.at_start) {
            add(&mut learned, -1.0, start);
            if let (Some(own), []) = (recipe.old_row, &recipe.trait_rows[..]) {
                add(learner.row_mut::<G>(own), 1.0, &learned);
            }
            // Each of many traits takes less, and only the mean of what its components have learned.
            // Otherwise they would overshoot together.
            let share = CREDIT / (recipe.trait_rows.len() as f32).sqrt();
            for &(row, sign) in &recipe.trait_rows {
                add(
                    learner.row_mut::<G>(row),
                    share * f32::from(sign) / f32::from(sharers[row]),
                    &learned,
                );
            }
        }
    }
}

fn add(row: &mut [Floats], factor: f32, other: &[Floats]) {
    for (floats, other) in row.iter_mut().zip(other) {
        floats.add(other.scaled(factor, Portable), Portable);
    }
}
