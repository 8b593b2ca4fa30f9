//! What the scoring cards would give a player. All places of the grid are worked out at once, in
//! vectors, and the results are kept.

use std::array::from_fn;

use meeplesim_core::hot::bits::{all_if, ones};
use meeplesim_core::{MAX_PLAYERS, Seat};
use wide::{i16x16, u8x16};

use super::typical;
use super::worth::{KindLanes, Worth, steps};
use crate::CarpeDiem;
use crate::model::cards::{CardNumber, GRID_LENGTH, GRID_PLACES, GridPlace, GridPlaces, Spots};
use crate::model::goods::{BREAD, COINS, Goods, WARES};
use crate::model::kinds::{
    ANY_DWELLING, ANY_LANDSCAPE, CHIMNEYS, DWELLINGS, LANDSCAPES, OWNED_LENGTH, Owned, VILLA,
};
use crate::rules::state::State;

/// A card is counted up to this many sets, and as many more in bread.
const SETS: usize = 8;
/// What cards ask for: all that can be owned, and then the wares.
const THINGS: usize = OWNED_LENGTH + WARES;
/// A card's worth is held within this, so that a spot's leaves room for the spot's number.
const MOST_FOR_A_CARD: Worth = 400;
const NUMBER_BITS: u32 = 5;
const NO_SPOT: i16 = -30_000;

type ByPlace<T> = [T; GRID_PLACES];

/// A free spot. Its number only tells it from the others.
#[derive(Clone, Copy, Default)]
pub struct RatedSpot {
    pub number: u8,
    pub worth: Worth,
}

impl RatedSpot {
    /// Its worth in steps of so many half points, counted from that of two penalties.
    #[inline(always)]
    pub fn level(self, step: u32) -> u32 {
        const TWO_PENALTIES: Worth = 16;

        steps(self.worth + TWO_PENALTIES, step)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// The best free spots, the best first. There are enough for one to outlast all rivals.
    pub best: [RatedSpot; MAX_PLAYERS],
    /// How many spots would bring no penalty.
    pub safe_spots: u32,
    /// The worth of all cards that have a free spot.
    pub all_cards: Worth,
    /// The kinds that a card with a free spot asks for, and those of which one more adds a set.
    pub wanted: u16,
    pub decisive: u16,
    /// By kind: what the cards make one more completed feature worth.
    pub features: KindLanes<Worth>,
    /// The same for one more chimney.
    pub chimney: Worth,
}

/// The cards of one grid.
#[derive(Default)]
struct Cards {
    /// By thing and number of sets less one: the amount that each card needs.
    needs: [[ByPlace<u8>; SETS]; THINGS],
    /// The set of the things that any card asks for.
    asked: u32,
    /// All ones for the red cards.
    takes_coins: ByPlace<u8>,
    /// The worth of one set's reward, and that shared among the things in a set.
    each_set: ByPlace<Worth>,
    each_thing: ByPlace<Worth>,
    penalty: ByPlace<Worth>,
    /// The places of the cards that are not plain.
    extended: GridPlaces,
}

impl Cards {
    fn new(game: &CarpeDiem, grid: &ByPlace<CardNumber>) -> Self {
        let mut cards = Self::default();
        for place in game.grid.places.iter() {
            let card = game.card(grid[place]);
            let owned = card.needs.iter().map(|need| (need.thing, need.amount));
            let paid = (OWNED_LENGTH..).zip(card.price).filter(|&(_, amount)| amount > 0);
            let mut things = 0;
            for (thing, amount) in owned.chain(paid) {
                cards.asked |= 1 << thing;
                things += Worth::from(amount);
                for (sets, needs) in (1..).zip(&mut cards.needs[thing]) {
                    needs[place] = amount.saturating_mul(sets);
                }
            }
            cards.takes_coins[place] = all_if(card.is_red()) as u8;
            cards.penalty[place] = game.worths.of_points(typical::amount(&card.terms.penalty));
            cards.extended |= GridPlaces::only(place).when(!card.is_plain);
            cards.each_set[place] = game.worths.of_reward(&typical::reward(&card.terms.reward));
            cards.each_thing[place] = cards.each_set[place] / things.max(1);
        }
        cards
    }
}

/// The free spots, as sets of places.
#[derive(Clone, Copy, Default)]
struct FreeSpots {
    /// The places that have one on their right, and those that have one below them.
    by_direction: [u16; 2],
    /// The places that have one on any side.
    touched: u16,
}

/// How many places further on the other card of a spot lies, to the right and below.
const GAPS: [usize; 2] = [1, GRID_LENGTH];

impl FreeSpots {
    fn new(spots: Spots) -> Self {
        let mut free = Self::default();
        for spot in spots.in_one_order().members() {
            let [first, second] = spot.places().map(GridPlace::number);
            free.by_direction[usize::from(second != first + 1)] |= 1 << first;
            free.touched |= 1 << first | 1 << second;
        }
        free
    }
}

/// All that an outlook follows from, beside the grid. Bread is counted in sets.
type Holdings = (Goods, Owned, Spots);

const KEPT: usize = 64;

/// The latest outlooks. Many placements lead to the same few.
#[derive(Default)]
pub struct Outlooks {
    grid: Option<ByPlace<CardNumber>>,
    cards: Cards,
    spots: (Spots, FreeSpots),
    kept: Vec<(Option<Holdings>, Outlook)>,
}

impl Outlooks {
    /// The outlook of a player who may take these spots.
    #[inline(always)]
    pub fn of(&mut self, game: &CarpeDiem, state: &State, seat: Seat, spots: Spots) -> &Outlook {
        let player = &state.players[seat];
        if self.grid != Some(state.grid) {
            self.grid = Some(state.grid);
            self.cards = Cards::new(game, &state.grid);
            self.kept = vec![Default::default(); KEPT];
        }
        let mut goods = player.goods;
        goods[BREAD] = (goods[BREAD] / game.constants.bread_per_set).min(SETS as u8);
        let holdings = (goods, player.district.owned, spots);
        let slot = &mut self.kept[slot_of(&holdings)];
        if !self.cards.extended.is_empty() {
            slot.1 = with_extended_cards(game, state, seat, &mut self.cards, &holdings);
            return &slot.1;
        }
        if slot.0 != Some(holdings) {
            if self.spots.0 != spots {
                self.spots = (spots, FreeSpots::new(spots));
            }
            let sets = count_sets(&self.cards, &holdings);
            *slot = (Some(holdings), work_out(game, &self.cards, self.spots.1, &holdings, sets));
        }
        &slot.1
    }
}

#[inline(always)]
fn slot_of((goods, owned, _): &Holdings) -> usize {
    /// Multiplying by this spreads every bit to the top ones.
    const SPREADER: u64 = 0x9e37_79b9_7f4a_7c15;

    let owned = u128::from_le_bytes(*owned);
    let (low, high) = (owned as u64, (owned >> 64) as u64);
    let hash = u64::from_le_bytes(*goods).rotate_left(4) ^ low ^ high.rotate_left(2);
    (hash.wrapping_mul(SPREADER) >> (u64::BITS - KEPT.ilog2())) as usize
}

/// The rules say how many sets such a card has, and what each gives. That may go by more than the
/// holdings, so this outlook cannot be kept.
#[inline(never)]
fn with_extended_cards(
    game: &CarpeDiem,
    state: &State,
    seat: Seat,
    cards: &mut Cards,
    holdings: &Holdings,
) -> Outlook {
    let (sets, is_close) = count_sets(cards, holdings);
    let mut sets = sets.to_array();
    for place in cards.extended.members() {
        let terms = &game.card(state.grid[place]).terms;
        sets[place] = game.sets_in_reach(state, seat, terms, SETS as u32) as i16;
        let reward = game.counts(state).reward(seat, &terms.reward);
        cards.each_set[place] = game.worths.of_reward(&reward);
    }
    let (_, _, spots) = holdings;
    work_out(game, cards, FreeSpots::new(*spots), holdings, (i16x16::new(sets), is_close))
}

/// How much a player has of each thing that cards ask for.
#[inline(always)]
fn things_held((goods, owned, _): &Holdings) -> [u8; THINGS] {
    let mut held = [0; THINGS];
    held[..OWNED_LENGTH].copy_from_slice(owned);
    held[OWNED_LENGTH..].copy_from_slice(&goods[..WARES]);
    held
}

/// The last argument is what [`count_sets`] gives.
#[inline(always)]
fn work_out(
    game: &CarpeDiem,
    cards: &Cards,
    spots: FreeSpots,
    holdings: &Holdings,
    (sets, is_close): (i16x16, i16x16),
) -> Outlook {
    let (goods, _, _) = holdings;
    let held = things_held(holdings);
    let splat = i16x16::splat;
    let within_limit =
        |worth: i16x16| worth.min(splat(MOST_FOR_A_CARD)).max(splat(-MOST_FOR_A_CARD));
    let is_open = lanes(spots.touched);
    let each_set = i16x16::new(cards.each_set);
    let penalty = i16x16::new(cards.penalty) & sets.simd_eq(splat(0));
    let plain = within_limit(sets * each_set - penalty) & is_open;
    // The bread for a set is a point for each piece that could have been spent otherwise.
    let bread_set = each_set - splat(2 * i16::from(game.constants.bread_per_set) - 1);
    let further_sets = splat(i16::from(goods[BREAD]) - 1) * bread_set.max(splat(0));
    let with_bread = match goods[BREAD] {
        0 => plain,
        _ => within_limit(sets * each_set + bread_set + further_sets).max(plain),
    };

    let mut outlook = Outlook { all_cards: plain.max(splat(0)).reduce_add(), ..Outlook::default() };
    let best_beside = rate_spots(plain, with_bread, spots, &mut outlook);
    // A further set on a card is worth most if it makes that card's spot the best.
    let gain = (each_set + penalty).max(splat(0)) & is_close;
    let gain_for_best = (gain + best_beside - splat(outlook.best[0].worth)).max(splat(0));
    // A thing may never be scored, so it counts for only one or two sixths of what it could bring.
    let sixths_for_next_set = gain + gain_for_best * 2;
    let sixths_for_later_sets = i16x16::new(cards.each_thing) * 2;
    let mut features = splat(0);
    for thing in ones(cards.asked) {
        let per_set = i16x16::from(u8x16::new(cards.needs[thing][0]));
        let asks = per_set.simd_gt(splat(0)) & is_open;
        let lacks = (per_set * sets + per_set).simd_gt(splat(held[thing].into())) & asks;
        let by_next_set = sixths_for_next_set & lacks;
        let by_later_sets = sixths_for_later_sets & asks;
        let sixths_on_best_card = (by_next_set + by_later_sets).reduce_max();
        let worth = sixths_on_best_card / 6;
        let kinds = KINDS_OF[thing];
        outlook.wanted |= kinds & all_if(asks.any()) as u16;
        outlook.decisive |= kinds & all_if((lacks & is_close).any()) as u16;
        if thing == CHIMNEYS {
            outlook.chimney = worth;
        } else {
            features = features.max(splat(worth) & lanes(kinds));
        }
    }
    outlook.features = features.to_array();
    outlook
}

/// For each card: its sets without bread, and a mask of whether one more thing would add a set.
#[inline(always)]
fn count_sets(cards: &Cards, holdings: &Holdings) -> (i16x16, i16x16) {
    let (goods, _, _) = holdings;
    let held = things_held(holdings);
    let mut missing = [u8x16::ZERO; SETS];
    for thing in ones(cards.asked) {
        let held = u8x16::splat(held[thing]);
        for (missing, &need) in missing.iter_mut().zip(&cards.needs[thing]) {
            *missing = missing.saturating_add(u8x16::new(need).saturating_sub(held));
        }
    }
    let coins = u8x16::new(cards.takes_coins) & u8x16::splat(goods[COINS]);
    let mut sets = u8x16::ZERO;
    let mut is_close = u8x16::ZERO;
    for missing in missing {
        let short = missing.saturating_sub(coins);
        // A lane in which a comparison holds is -1.
        sets -= short.simd_eq(u8x16::ZERO);
        is_close |= short.simd_eq(u8x16::ONE);
    }
    (i16x16::from(sets), i16x16::from(is_close).simd_gt(i16x16::ZERO))
}

/// Notes the best and the safe spots. Returns for each card the worth of the best spot beside it.
#[inline(always)]
fn rate_spots(
    plain: i16x16,
    with_bread: i16x16,
    spots: FreeSpots,
    outlook: &mut Outlook,
) -> i16x16 {
    let none = i16x16::splat(NO_SPOT);
    // The index wraps for a place with no such neighbour, which has no such spot either.
    let further_on = |vector: i16x16, gap: usize| {
        let places = vector.to_array();
        i16x16::new(from_fn(|place| places[(place + gap) % GRID_PLACES]))
    };
    let mut ranked = [none; GAPS.len()];
    let mut best_beside = none;
    for (direction, gap) in GAPS.into_iter().enumerate() {
        let free = spots.by_direction[direction];
        let (other, other_with_bread) = (further_on(plain, gap), further_on(with_bread, gap));
        let worth = (with_bread + other).max(plain + other_with_bread);
        let numbers = i16x16::new(from_fn(|place| (direction * GRID_PLACES + place) as i16));
        ranked[direction] = lanes(free).select(worth << NUMBER_BITS | numbers, none);
        let from_other_card = further_on(ranked[direction], GRID_PLACES - gap);
        best_beside = best_beside.max(ranked[direction]).max(from_other_card);
        let with_penalty = plain.min(other).to_bitmask();
        outlook.safe_spots += (u32::from(free) & !with_penalty).count_ones();
    }
    for best in &mut outlook.best {
        let most = ranked[0].max(ranked[1]).reduce_max();
        for ranked in &mut ranked {
            *ranked = ranked.simd_eq(i16x16::splat(most)).select(none, *ranked);
        }
        *best = RatedSpot { number: most as u8 % (1 << NUMBER_BITS), worth: most >> NUMBER_BITS };
    }
    best_beside >> NUMBER_BITS
}

/// All ones in the lanes of a set.
#[inline(always)]
fn lanes(set: u16) -> i16x16 {
    let bits = i16x16::new(from_fn(|lane| 1 << lane));
    (i16x16::splat(set as i16) & bits).simd_eq(bits)
}

/// For each thing, the set of the kinds of feature that bring it.
const KINDS_OF: [u16; THINGS] = {
    let mut table = [0; THINGS];
    let mut thing = 0;
    while thing < THINGS {
        table[thing] = match thing {
            CHIMNEYS => 1 << VILLA,
            ANY_LANDSCAPE => (1 << LANDSCAPES.end) - (1 << LANDSCAPES.start),
            ANY_DWELLING => (1 << DWELLINGS.end) - (1 << DWELLINGS.start),
            OWNED_LENGTH.. => 1 << (LANDSCAPES.start + thing - OWNED_LENGTH),
            kind => 1 << kind,
        };
        thing += 1;
    }
    table
};
