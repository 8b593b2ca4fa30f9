//! Rough guesses at what a pack's rewards are worth, in half points.

use meeplesim_core::agent::{CountGauges, rounded_scale};

use super::features::Unfinished;
use super::{extended_inputs, fountains, typical};
use crate::CarpeDiem;
use crate::model::abilities::{By, Event, LossRule, Owners};
use crate::model::cards::{FountainCard, FountainCards};
use crate::model::counts::Count;
use crate::model::goods::{BREAD, COINS, Reward, WARES};
use crate::model::kinds::{ByKind, CRAFTSMAN, FOUNTAIN, Kind, VILLA};
use crate::model::tables::in_play;
use crate::model::tiles::TileTerms;

/// A guess at what something brings, in half points at the scale of the built-in pack.
pub type Worth = i16;

/// A value for each kind. There are as many as fill a vector.
pub type KindLanes<T> = [T; 16];

/// A worth in whole steps of so many half points. Below zero it has none.
#[inline(always)]
pub fn steps(worth: impl Into<i32>, step: u32) -> u32 {
    worth.into().max(0) as u32 / step
}

/// No single guess goes beyond this, so that sums of a few cannot overflow.
const MOST: i32 = 100;
/// The worth of a point is held with this many binary places.
const FRACTION_BITS: u32 = 16;

const WARE: i32 = 2;
const COIN: i32 = 4;
const ONE_BREAD: i32 = 3;
const TRACK_SPACE: i32 = 4;
/// The tile that a craftsman takes, and the card that a fountain draws.
const EXTRA_TILE: Worth = 8;
const FOUNTAIN_CARD: Worth = 13;

/// How much of a feature's worth goes to the tiles that make it, in one phase. Shares are in
/// sixteenths. They were fitted to what a trained network makes of the tiles that it could take.
pub struct Shares {
    pub opening: Worth,
    closing: Worth,
    /// A villa gains little by being closed early, since it could have grown.
    closing_villa: Worth,
    pub building: Worth,
    /// What a new feature loses for each side that is open already, in sixteenths of a half point.
    pub crowding: Worth,
    /// What a chimney is worth beside the cards.
    pub chimney: Worth,
    /// What a tile loses for a villa, and for each further side of one feature.
    pub villa_cost: u8,
    pub further_side_cost: u8,
}

impl Shares {
    pub const WHOLE: Worth = 16;

    #[inline(always)]
    pub fn in_phase(game: &CarpeDiem, phase: u8) -> &'static Self {
        let phases_after = game.constants.phases.len() - 1 - usize::from(phase);
        &SHARES[phases_after.min(SHARES.len() - 1)]
    }

    /// What a tile gains by closing a side of this feature, instead of opening a new one.
    #[inline(always)]
    pub fn closing_gain(&self, feature: &Unfinished, worth: Worth, worth_if_new: Worth) -> u8 {
        let share = if feature.kind == VILLA { self.closing_villa } else { self.closing };
        let closing = i32::from(worth) * i32::from(share);
        let opening = i32::from(worth_if_new) * i32::from(self.opening);
        let gain = (closing - opening).max(0) / i32::from(Self::WHOLE);
        // With several open sides, closing one goes only half of the way.
        let halvings = u32::from(feature.faced.len() > 1);
        (gain >> halvings).min(MOST) as u8
    }
}

/// By the number of phases that follow.
const SHARES: [Shares; 4] = {
    const LIGHT: Shares = Shares {
        opening: 3,
        closing: 7,
        closing_villa: 3,
        building: 8,
        crowding: 8,
        chimney: 2,
        villa_cost: 3,
        further_side_cost: 4,
    };
    const LAST: Shares = Shares {
        closing: 9,
        closing_villa: 7,
        building: 12,
        crowding: 1,
        chimney: 1,
        villa_cost: 1,
        ..LIGHT
    };
    [LAST, LIGHT, Shares { chimney: 4, ..LIGHT }, Shares { chimney: 7, crowding: 11, ..LIGHT }]
};

/// The guesses that the pack alone decides.
#[derive(Default)]
pub struct Worths {
    /// See [`Learnable::point_scale`](meeplesim_core::agent::Learnable::point_scale).
    pub scale: f32,
    /// What one point of this pack is worth.
    per_point: i64,
    /// What completing a feature gives at once. For a landscape that is for each further tile.
    pub rewards: ByKind<Worth>,
    /// What it costs to move with bread.
    pub fare: u8,
    /// Whether completing a feature may do harm, which in the built-in pack it cannot.
    pub has_harmful_features: bool,
    /// The fountain cards with other points than the networks take for granted.
    pub unusual_fountains: FountainCards,
    /// Whether any scoring card is not plain.
    pub has_extended_cards: bool,
    /// Whether anything goes by full rows or columns.
    pub lines_count: bool,
    /// Whether a tile's neighbours or its line can count, so that any cell may be the best for it.
    pub cells_count: bool,
    pub count_gauges: CountGauges<Count>,
}

impl Worths {
    pub fn of(game: &CarpeDiem) -> Self {
        let scale = point_scale(game);
        let fare = (ONE_BREAD * i32::from(game.constants.bread_per_move)).min(MOST) as u8;
        let per_point = ((2 << FRACTION_BITS) as f32 / scale) as i64;
        let mut worths = Self { scale, per_point, fare, ..Self::default() };
        for kind in game.kinds() {
            worths.rewards[kind] = worths.of_completing(game, kind);
        }
        worths.has_harmful_features = game.is_extended || has_harmful_features(game);
        worths.unusual_fountains = FountainCards::matching(&game.fountain_cards, |card| {
            let FountainCard { rule, points, .. } = &card.data;
            card.is_in_play() && (rule.is_some() || fountains::above_usual(*points, scale) != 0.0)
        });
        worths.lines_count = extended_inputs::lines_count(game);
        let is_of_neighbours = |count| matches!(count, Count::Neighbours | Count::Beside(_));
        worths.cells_count = worths.lines_count || game.counts_in_use().any(is_of_neighbours);
        worths.count_gauges = extended_inputs::count_gauges(game);
        worths.has_extended_cards = in_play(&game.cards).any(|card| !card.is_plain);
        worths
    }

    /// The first ware stands for those that are not named.
    pub fn of_loss(&self, loss: &LossRule) -> Worth {
        let mut goods = typical::reward(&loss.named);
        goods.set(0, goods.get(0) + typical::amount(&loss.wares));
        self.of_reward(&goods)
    }

    /// A feature's reward and its deed, with its points at the end and the abilities of all players.
    fn of_completing(&self, game: &CarpeDiem, kind: Kind) -> Worth {
        let feature = &game.features[kind];
        let mut worth = self.of_reward(&typical::reward(&feature.reward));
        worth += self.of_points(typical::amount(&feature.end_points));
        let lasting = game.abilities.iter().filter(|it| it.once.is_none());
        for ability in lasting.filter(|it| matches!(it.owners, Owners::All)) {
            if ability.when.waits_for(Event::Complete(kind)) && ability.by == By::Owner {
                worth += self.of_reward(&typical::reward(&ability.reward));
                worth += self.of_loss(&ability.steal) - self.of_loss(&ability.lose);
            }
        }
        let deed = match feature.acts_as {
            CRAFTSMAN => EXTRA_TILE,
            FOUNTAIN => FOUNTAIN_CARD,
            _ => 0,
        };
        worth.clamp(-MOST as Worth, MOST as Worth) + deed
    }

    /// A tile's own reward, less its cost.
    pub fn of_tile(&self, terms: &TileTerms) -> Worth {
        let cost = Reward { goods: terms.cost, ..Reward::default() };
        self.of_reward(&typical::reward(&terms.reward)) - self.of_reward(&cost)
    }

    #[inline(always)]
    pub fn of_points(&self, points: i32) -> Worth {
        let worth = (i64::from(points) * self.per_point) >> FRACTION_BITS;
        worth.clamp((-MOST).into(), MOST.into()) as Worth
    }

    pub fn of_reward(&self, reward: &Reward) -> Worth {
        let amount = |good: usize| i32::from(reward.goods[good]);
        let wares: i32 = (0..WARES).map(amount).sum();
        let goods = WARE * wares + COIN * amount(COINS) + ONE_BREAD * amount(BREAD);
        let others = goods + TRACK_SPACE * i32::from(reward.track_spaces);
        (self.of_points(reward.points) + others.min(MOST) as Worth).min(MOST as Worth)
    }
}

/// How large the pack's points are, against those of the built-in pack.
///
/// It goes by the middle one of five sources. A scale that is too large makes an agent hoard its
/// chances, which does far more harm than one that is too small.
fn point_scale(game: &CarpeDiem) -> f32 {
    const USUAL_CHIMNEYS: usize = 6;

    let cards = in_play(&game.cards).map(|card| typical::reward(&card.terms.reward).points);
    let plain_fountains = in_play(&game.fountain_cards).filter(|card| card.rule.is_none());
    let fountains = plain_fountains.map(|card| card.points);
    let goals = in_play(&game.frame_parts).flat_map(|part| &part.goals).map(|goal| goal.points);
    // Each divisor is what the built-in pack has. A space of the track is one point in any pack.
    let mut ratios = [
        middle(cards) / 3.0,
        middle(fountains) / fountains::USUAL_POINTS,
        middle(goals) / 4.0,
        game.points_for_villa(USUAL_CHIMNEYS) as f32 / 9.0,
        1.0,
    ];
    ratios.sort_by(f32::total_cmp);
    rounded_scale(ratios[ratios.len() / 2])
}

fn has_harmful_features(game: &CarpeDiem) -> bool {
    let villas = game.villa_points.iter().copied();
    let rewards = game.rewards.iter().map(|reward| reward.points);
    let cards = in_play(&game.cards).map(|card| card.reward.points);
    let fountains = in_play(&game.fountain_cards).map(|card| card.points);
    let goals = in_play(&game.frame_parts).flat_map(|part| &part.goals).map(|goal| goal.points);
    villas.chain(rewards).chain(cards).chain(fountains).chain(goals).any(|points| points < 0)
}

fn middle(points: impl Iterator<Item = i32>) -> f32 {
    let mut points: Vec<i32> = points.collect();
    points.sort_unstable();
    points.get(points.len() / 2).map_or(0.0, |&middle| middle as f32)
}
