//! The bounds of those entries of an observation that take some working out.
//!
//! The bounds of goods and points suppose that everything goes as well, or as badly, as it can at
//! every step. No game leaves them, and none comes near them.

use std::array::from_fn;

use meeplesim_core::Bounds;
use meeplesim_core::language::MAX_EARNED;

use super::entries::{CARD_KEYS, GOAL_KEYS, TILE_KEYS};
use crate::CarpeDiem;
use crate::model::abilities::{Ability, When};
use crate::model::boards::MAX_GOALS;
use crate::model::cards::Card;
use crate::model::counts::{Amount, Count};
use crate::model::goods::{GOODS, Goods, MOST_HELD, RewardRule, VP, WARES};
use crate::model::grid::{MAX_BOARD_LENGTH, Side, Size};
use crate::model::kinds::{BUILDINGS, CHIMNEYS, OWNABLE, Ownable};
use crate::model::tables::in_play;

/// A player settles so many cards in each phase.
const CARDS_A_PHASE: usize = 2;
const ALL_GOODS: i32 = GOODS.len() as i32 * MOST_HELD as i32;

#[derive(Default)]
pub struct EntryBounds {
    pub tile: [Bounds; TILE_KEYS.len()],
    pub card: [Bounds; CARD_KEYS.len()],
    pub goal: [Bounds; GOAL_KEYS.len()],
    pub owned: [Bounds; OWNABLE.len()],
    /// The open sides of one kind in a district.
    pub open_sides: Bounds,
    /// The amount of one good.
    pub good: Bounds,
    pub sets_paid: Bounds,
    pub stored: Bounds,
    pub card_points: Bounds,
    /// The points that are earned in play.
    pub earned: Bounds,
    pub score: Bounds,
}

impl EntryBounds {
    pub fn of(game: &CarpeDiem) -> Self {
        let entries = &game.entries;
        let owned = from_fn(|thing| Bounds::up_to(most_owned(game, thing)));
        let earnings =
            if game.is_extended { Earnings::at_most(game) } else { Earnings::of(game, &owned) };
        let earned = earned_in_play(game);
        let constants = &game.constants;
        let stored = Bounds::up_to(most_tiles_taken(game));
        let leftovers = (earnings.goods + stored.high) / constants.leftovers_per_point;
        Self {
            tile: by_key(entries.all_tiles().iter()),
            card: by_key(entries.cards.iter()),
            goal: by_key(entries.goals.iter().flatten().map(|goal| &goal.values)),
            owned,
            open_sides: Bounds::up_to(joints(game.board_size)),
            good: Bounds::up_to(earnings.goods.min(MOST_HELD.into())),
            sets_paid: Bounds::up_to(earnings.goods),
            stored,
            card_points: earnings.points,
            earned,
            score: earnings.points + earned + Bounds::up_to(leftovers) + other_points(game),
        }
    }
}

/// For each key: bounds that hold the values of all rows, and the zero that stands for no row.
pub fn by_key<'a, const N: usize>(rows: impl Iterator<Item = &'a [i16; N]> + Clone) -> [Bounds; N] {
    from_fn(|key| Bounds::around(rows.clone().map(|row| row[key].into()).chain([0])))
}

fn most_tiles_taken(game: &CarpeDiem) -> i32 {
    let constants = &game.constants;
    let turns = constants.phases.len() * usize::from(constants.turns_per_phase) / game.players;
    (turns + constants.side_row) as i32
}

pub fn cells(size: Size) -> i32 {
    (size.rows * size.columns) as i32
}

/// The number of places where two cells meet. Each feature but a building takes at least one, and
/// a landscape takes one for each time that it pays.
fn joints(size: Size) -> i32 {
    2 * cells(size) - (size.rows + size.columns) as i32
}

fn most_owned(game: &CarpeDiem, thing: Ownable) -> i32 {
    let size = game.board_size;
    if thing == CHIMNEYS {
        let on_a_tile = game.faces.iter().map(|face| face.all_chimneys).max().unwrap_or(0);
        cells(size) * i32::from(on_a_tile)
    } else if BUILDINGS.contains(&thing) {
        cells(size)
    } else {
        joints(size)
    }
}

/// What the rewards of features and cards can have come to.
struct Earnings {
    /// The most goods that a player holds at once, of all kinds together.
    goods: i32,
    points: Bounds,
}

impl Earnings {
    fn of(game: &CarpeDiem, owned: &[Bounds; OWNABLE.len()]) -> Self {
        let times = most_features(game);
        let rewards = game.rewards[game.kinds()].iter();
        let for_a_seat = game.constants.start_goods.iter().map(|start| count(start.goods)).max();
        let for_a_board = in_play(&game.boards).map(|board| count(board.start.goods)).max();
        let at_start = for_a_seat.unwrap_or(0) + for_a_board.unwrap_or(0);
        let a_reward = rewards.clone().map(|reward| count(reward.goods)).max().unwrap_or(0);
        let mut goods = (at_start + times * a_reward).min(ALL_GOODS);
        let mut points = Bounds::around(rewards.map(|reward| reward.points)).at_most_times(times);
        for _ in 0..CARDS_A_PHASE * game.constants.phases.len() {
            let mut most_goods_gained = 0;
            let mut points_gained = Bounds::around([-game.constants.penalty]);
            for card in in_play(&game.cards) {
                let price = least_price(game, card);
                let paid_sets = goods / price;
                let needs = card.needs.iter();
                let owned_sets = needs.map(|it| owned[it.thing].high / i32::from(it.amount)).min();
                let owned_sets = owned_sets.unwrap_or(0);

                let each_set = count(card.reward.goods);
                let goods_gained = owned_sets * each_set + paid_sets * (each_set - price).max(0);
                most_goods_gained = most_goods_gained.max(goods_gained);
                let reward = Bounds::around([card.reward.points]);
                points_gained = points_gained.or(reward.at_most_times(paid_sets + owned_sets));
            }
            goods = (goods + most_goods_gained).min(ALL_GOODS);
            points = points + points_gained.or(Bounds::default());
        }
        Self { goods, points }
    }

    /// For an extended pack, in which goods can come from anywhere.
    fn at_most(game: &CarpeDiem) -> Self {
        // Each good could pay for a set, and `own` gives no more than a byte holds.
        const MOST_SETS: u32 = ALL_GOODS as u32 + u8::MAX as u32;

        let of_card = |card: &Card| {
            let sets = card.terms.most_sets.min(MOST_SETS) as i32;
            let reward = points_of(game, &card.terms.reward).at_most_times(sets);
            reward.or(Bounds::around([-bounds_of(game, &card.terms.penalty).high]))
        };
        let a_card = any_of(in_play(&game.cards).map(of_card));
        let cards = CARDS_A_PHASE * game.constants.phases.len();
        Self { goods: ALL_GOODS, points: a_card.at_most_times(cards as i32) }
    }
}

/// Bounds that hold each of these, and zero.
fn any_of(bounds: impl Iterator<Item = Bounds>) -> Bounds {
    bounds.fold(Bounds::default(), Bounds::or)
}

/// The most that a count can be.
fn most(game: &CarpeDiem, count: Count) -> i32 {
    let constants = &game.constants;
    match count {
        Count::Good(_) => MOST_HELD.into(),
        Count::Wares => WARES as i32 * i32::from(MOST_HELD),
        Count::Chimneys | Count::LargestVilla => most_owned(game, CHIMNEYS),
        Count::Stored => most_tiles_taken(game),
        Count::Steps => constants.track_end.into(),
        Count::TrackRank => game.players as i32,
        Count::Round => constants.phases.len() as i32,
        Count::Score => i32::MAX,
        Count::Goals => (Side::ALL.len() * MAX_GOALS) as i32,
        // All others count some of the district's cells, or of the places where two meet.
        _ => joints(game.board_size).max(cells(game.board_size)),
    }
}

fn bounds_of(game: &CarpeDiem, amount: &Amount) -> Bounds {
    amount.bounds(|count| most(game, count))
}

fn points_of(game: &CarpeDiem, reward: &RewardRule) -> Bounds {
    let varying = reward.varying.iter().find(|(gain, _)| *gain == VP);
    varying.map_or(Bounds::around([reward.fixed.points]), |(_, amount)| bounds_of(game, amount))
}

/// The most times that one player gets an ability's reward.
fn most_uses(game: &CarpeDiem, ability: &Ability) -> i32 {
    if ability.once.is_some() {
        return 1;
    }
    let phases = game.constants.phases.len();
    let by_one_player = match &ability.when {
        When::At(_) => return phases as i32,
        When::After(_) => most_tiles_taken(game).max((CARDS_A_PHASE * phases) as i32),
        When::Complete(_, axes) => most_features(game) + (axes.len() * MAX_BOARD_LENGTH) as i32,
        When::Reach(spaces) => spaces.len() as i32,
    };
    by_one_player * game.players as i32
}

/// The points of features, tiles, cells and abilities, without those at the end.
fn earned_in_play(game: &CarpeDiem) -> Bounds {
    let features = game.features.iter().map(|feature| points_of(game, &feature.reward));
    let terms = in_play(&game.tiles).filter_map(|tile| tile.terms.as_ref());
    let tiles = terms.map(|terms| points_of(game, &terms.reward));
    let bonuses = in_play(&game.boards).flat_map(|board| &board.bonuses);
    let bonuses = bonuses.map(|(_, bonus)| points_of(game, bonus));
    let in_play = game.abilities.iter().filter(|ability| !ability.when.is_game_end());
    let abilities =
        in_play.map(|it| points_of(game, &it.reward).at_most_times(most_uses(game, it)));
    let all = any_of(features).at_most_times(most_features(game))
        + (any_of(tiles) + any_of(bonuses)).at_most_times(cells(game.board_size))
        + abilities.sum();
    Bounds { low: all.low.max(-MAX_EARNED), high: all.high.min(MAX_EARNED) }
}

/// The points at the end from features, from abilities, and from fountain cards with a rule.
fn extended_end_points(game: &CarpeDiem) -> Bounds {
    let features = game.features.iter().map(|feature| bounds_of(game, &feature.end_points));
    let at_the_end = game.abilities.iter().filter(|ability| ability.when.is_game_end());
    let abilities = at_the_end.map(|ability| points_of(game, &ability.reward).at_most_times(1));
    let fountain_cards = game.fountain_cards.iter().filter_map(|card| {
        let points = bounds_of(game, &card.data.rule.as_ref()?.points);
        Some(points.at_most_times(card.copies as i32))
    });
    any_of(features).at_most_times(most_features(game)) + abilities.chain(fountain_cards).sum()
}

/// The most features that a district completes, and the most times that they pay.
fn most_features(game: &CarpeDiem) -> i32 {
    joints(game.board_size) + cells(game.board_size)
}

fn count(goods: Goods) -> i32 {
    goods.into_iter().map(i32::from).sum()
}

/// The fewest goods that pay for one set of a card.
fn least_price(game: &CarpeDiem, card: &Card) -> i32 {
    let in_bread = i32::from(game.constants.bread_per_set);
    let in_wares: i32 = card.price.into_iter().map(i32::from).sum();
    if card.is_red() { in_wares.min(in_bread) } else { in_bread }
}

/// The points from the start, the track, villas, fountain cards and goals.
fn other_points(game: &CarpeDiem) -> Bounds {
    let constants = &game.constants;
    let start = Bounds::around(constants.start_points[..game.players].iter().copied());
    let track = Bounds::up_to(constants.track_end);
    let a_villa = Bounds::around(game.villa_points.iter().copied());
    let villas = a_villa.at_most_times(joints(game.board_size));

    // A feature scores for every fountain card of its kind.
    let all_cards_of = |kind| {
        let cards = game.fountain_cards.iter().filter(|card| card.data.kind == kind);
        cards.map(|card| Bounds::around([card.data.points]).at_most_times(card.copies as i32)).sum()
    };
    let a_feature = any_of(game.kinds().map(all_cards_of));
    let fountains = a_feature.at_most_times(most_features(game));

    let parts = in_play(&game.frame_parts)
        .map(|part| part.goals.iter().map(|goal| Bounds::around([goal.points, 0])).sum::<Bounds>());
    let a_part = any_of(parts);
    let frame = a_part.at_most_times(Side::ALL.len() as i32);
    start + track + villas + fountains + frame + extended_end_points(game)
}
