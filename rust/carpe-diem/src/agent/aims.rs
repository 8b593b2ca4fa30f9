//! What a player's cards and goals make each kind of feature worth.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use meeplesim_core::agent::Words;

use super::features::Unfinished;
use super::field;
use super::outlook::Outlook;
use super::typical;
use super::worth::{KindLanes, Shares, Worth, steps};
use crate::CarpeDiem;
use crate::model::boards::{Lines, MAX_GOALS};
use crate::model::cards::FountainRule;
use crate::model::grid::Side;
use crate::model::kinds::{Kind, LANDSCAPES, VILLA, is_building};
use crate::rules::state::Player;

/// A frame goal that is not met.
struct OpenGoal {
    kind: Kind,
    line: Lines,
    worth: Worth,
    /// Whether the next tile can go beside its line.
    is_near: bool,
    /// Whether an unfinished feature would meet it.
    is_under_way: bool,
}

#[derive(Default)]
pub struct Aims {
    /// The points that the fountain cards and the goals give so far.
    pub points: i32,
    /// What completing a feature is worth, without goals and a villa's own points.
    pub completing: KindLanes<Worth>,
    /// The sets of the kinds that the fountain cards and the open goals name.
    pub fountain_kinds: u16,
    goal_kinds: u16,
    goals: ArrayVec<OpenGoal, { Side::ALL.len() * MAX_GOALS }>,
}

impl Aims {
    /// Fills aims that are still empty. Returning new ones would copy their whole list of goals.
    #[inline(always)]
    pub fn gather(&mut self, game: &CarpeDiem, player: &Player, outlook: &Outlook) {
        let district = &player.district;
        self.completing = outlook.features;
        for (worth, reward) in self.completing.iter_mut().zip(game.worths.rewards) {
            *worth += reward;
        }
        for card in player.fountain_cards.items().iter().map(|&card| game.fountain_card(card)) {
            self.completing[card.kind] += game.worths.of_points(card.points);
            self.fountain_kinds |= 1 << card.kind;
            self.points += card.points * i32::from(district.completed(card.kind));
            if let Some(rule) = &card.rule {
                self.add_fountain_rule(game, rule);
            }
        }
        self.fountain_kinds = field::known(self.fountain_kinds);
        for side in Side::ALL {
            for goal in game.goals(player.frame_parts[side]) {
                if goal.is_met(district, side) {
                    self.points += goal.points;
                    continue;
                }
                self.goal_kinds |= 1 << goal.kind;
                self.goals.push(OpenGoal {
                    kind: goal.kind,
                    line: goal.line[side],
                    worth: game.worths.of_points(goal.points),
                    is_near: goal.beside[side].meets(district.frontier),
                    is_under_way: false,
                });
            }
        }
    }

    /// A card with a rule makes the features that it counts worth more. Its points so far may go by
    /// more than the district, so they are not among these aims.
    #[cold]
    fn add_fountain_rule(&mut self, game: &CarpeDiem, rule: &FountainRule) {
        for kind in game.kinds() {
            let gain = typical::gain_from_one_more(&rule.points, kind);
            self.completing[kind] += game.worths.of_points(gain);
            self.fountain_kinds |= u16::from(gain > 0) << kind;
        }
    }

    /// What a feature will be worth once it is complete. The goals that it will meet are noted.
    #[inline(always)]
    pub fn weigh(&mut self, game: &CarpeDiem, feature: &Unfinished) -> Worth {
        const MOST_FURTHER_TILES: u32 = 4;

        let kind = feature.kind;
        let mut worth = self.completing[kind];
        // The tile that closes a villa will probably bring one more chimney.
        let as_villa = game.worths.of_points(game.points_for_villa(feature.chimneys + 1));
        worth += select_unpredictable(kind == VILLA, as_villa, 0);
        // `completing` has the reward of a landscape of two tiles.
        let further_tiles = (feature.cells.len() + feature.faced.len() - 2).min(MOST_FURTHER_TILES);
        let as_landscape = game.worths.rewards[kind] * further_tiles as Worth;
        worth += select_unpredictable(LANDSCAPES.contains(&kind), as_landscape, 0);

        if self.goal_kinds >> kind & 1 != 0 {
            for goal in &mut self.goals {
                let will_meet = (goal.kind == kind) & feature.lines.meets(goal.line);
                worth += select_unpredictable(will_meet, goal.worth, 0);
                goal.is_under_way |= will_meet;
            }
        }
        worth
    }

    /// Sets the inputs of the goals, once all features are weighed.
    /// Returns what it is worth to begin a new feature of each kind.
    #[inline(always)]
    pub fn finish(&self, words: &mut Words, shares: &Shares) -> KindLanes<u8> {
        const MOST: Worth = 120;

        let mut worths = self.completing;
        let mut left = 0;
        let mut at_stake = 0;
        let (mut under_way_kinds, mut idle_kinds, mut near_kinds) = (0, 0, 0);
        for goal in &self.goals {
            let is_idle = !goal.is_under_way;
            let is_near = is_idle & goal.is_near;
            left += goal.worth;
            at_stake += goal.worth * Worth::from(goal.is_under_way);
            worths[goal.kind] += goal.worth * Worth::from(is_near) / 2;
            under_way_kinds |= u16::from(goal.is_under_way) << goal.kind;
            idle_kinds |= u16::from(is_idle) << goal.kind;
            near_kinds |= u16::from(is_near) << goal.kind;
        }
        field::FOR_GOAL.set(words, under_way_kinds);
        field::IDLE_GOALS.set(words, field::known(idle_kinds));
        field::NEAR_GOALS.set(words, field::known(near_kinds));
        field::GOALS_LEFT.set_gauge(words, steps(left, 4));
        field::GOALS_AT_STAKE.set_gauge(words, steps(at_stake, 4));

        let mut opening = [0; _];
        for (kind, opening) in opening.iter_mut().enumerate() {
            let share = if is_building(kind) { shares.building } else { shares.opening };
            *opening = (1 + worths[kind].clamp(0, MOST) * share / Shares::WHOLE) as u8;
        }
        opening
    }
}
