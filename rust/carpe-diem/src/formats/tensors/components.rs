//! What a position adds to the rows of the components: what lies where, and what it is worth now.

use meeplesim_core::Seat;
use meeplesim_core::game::tensors::{Table, place_of};

use super::rows::{FEATURES, GRID, HELD, KINDS, Rows};
use crate::CarpeDiem;
use crate::model::abilities::{Ability, LossRule};
use crate::model::cards::CardTerms;
use crate::model::counts::Condition;
use crate::model::goods::RewardRule;
use crate::model::tiles::{NO_TILE, TileNumber};
use crate::rules::extended::counts::Counts;
use crate::rules::state::State;

macro_rules! column {
    ($name:literal) => {
        const { place_of(&FEATURES, $name) }
    };
}

/// Whether [`write()`] may set a feature.
pub fn can_change(game: &CarpeDiem, feature: &str) -> bool {
    const AMOUNTS: [&str; 6] = ["barred", "has.other", "end_points", "penalty", "lose", "steal"];

    let is_amount = AMOUNTS.contains(&feature) || feature.starts_with("reward.");
    ["due", "p0"].contains(&feature) || (game.is_extended && is_amount)
}

#[inline(always)]
pub fn write(game: &CarpeDiem, rows: &Rows, state: &State, viewer: Seat, table: &mut Table) {
    for (row, tile) in tiles_in_sight(state) {
        table.lay(row, tile.into());
    }
    for place in game.grid.places.members() {
        table.lay(GRID + place.number(), game.tiles.len() + usize::from(state.grid[place]));
    }
    for (rank, place) in (1..).zip(state.scoring.places_to_settle()) {
        table.set(GRID + place.number(), column!("due"), rank);
    }
    let hand = state.players[viewer].fountain_cards.items();
    for &card in hand {
        let copies = hand.iter().filter(|&&held| held == card).count();
        table.set(rows.fountain_cards + usize::from(card), column!("p0"), copies as i32);
    }
    if game.is_extended {
        Amounts { counts: game.counts(state), viewer, table }.write(game, rows, state);
    }
}

/// The tiles on offer and the one in hand, each with its row.
#[inline(always)]
fn tiles_in_sight(state: &State) -> impl Iterator<Item = (usize, TileNumber)> {
    let on_offer = state.ring.tiles.as_flattened().iter().chain(&state.side_row);
    on_offer.copied().enumerate().chain([(HELD, state.held)]).filter(|&(_, tile)| tile != NO_TILE)
}

/// Writes amounts and conditions as they come out for the viewer now.
struct Amounts<'a, 'table> {
    counts: Counts<'a>,
    viewer: Seat,
    table: &'a mut Table<'table>,
}

impl Amounts<'_, '_> {
    fn write(&mut self, game: &CarpeDiem, rows: &Rows, state: &State) {
        for (row, tile) in tiles_in_sight(state) {
            if let Some(terms) = &game.tiles[usize::from(tile)].data.terms {
                self.write_condition(row, &terms.requires);
                self.write_reward(row, &terms.reward);
            }
        }
        for place in game.grid.places.members() {
            self.write_card(GRID + place.number(), &game.card(state.grid[place]).terms);
        }
        for (row, kind) in (KINDS..).zip(game.kinds()) {
            let feature = &game.features[kind];
            self.write_reward(row, &feature.reward);
            let end_points = self.counts.amount(self.viewer, &feature.end_points);
            self.table.set(row, column!("end_points"), end_points);
        }
        for (row, card) in (rows.fountain_cards..).zip(&game.fountain_cards) {
            if let Some(rule) = &card.data.rule {
                self.write_condition(row, &rule.requires);
                let end_points = self.counts.amount(self.viewer, &rule.points);
                self.table.set(row, column!("end_points"), end_points);
            }
        }
        for (row, ability) in (rows.abilities..).zip(&game.abilities) {
            self.write_ability(row, ability, state);
        }
    }

    fn write_card(&mut self, row: usize, terms: &CardTerms) {
        self.write_condition(row, &terms.requires);
        self.write_reward(row, &terms.reward);
        self.table.set(row, column!("penalty"), self.counts.amount(self.viewer, &terms.penalty));
        let others = terms.own.iter().filter(|(count, _)| count.ownable().is_none());
        let held: i32 = others.map(|&(count, _)| self.counts.of(self.viewer, count)).sum();
        self.table.set(row, column!("has.other"), held);
    }

    fn write_ability(&mut self, row: usize, ability: &Ability, state: &State) {
        let Self { counts, viewer, .. } = *self;
        let total = |rule: &LossRule| {
            let named: i32 = counts.reward(viewer, &rule.named).goods.map(i32::from).iter().sum();
            named + counts.amount(viewer, &rule.wares)
        };
        let is_own = ability.is_owned_by(state, viewer) && !ability.is_spent_by(state, viewer);
        self.table.set(row, column!("p0"), is_own);
        self.table.set(row, column!("lose"), total(&ability.lose));
        self.table.set(row, column!("steal"), total(&ability.steal));
        self.write_condition(row, &ability.requires);
        self.write_reward(row, &ability.reward);
    }

    fn write_condition(&mut self, row: usize, requires: &Condition) {
        self.table.set(row, column!("barred"), !self.counts.holds(self.viewer, requires));
    }

    fn write_reward(&mut self, row: usize, rule: &RewardRule) {
        for (gain, amount) in &rule.varying {
            let value = self.counts.amount(self.viewer, amount);
            self.table.set(row, column!("reward.grapes") + gain, value);
        }
    }
}
