//! Appraising one player: the inputs that follow from what they have, and what each tile on the
//! ring is worth to them.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use meeplesim_core::MAX_PLAYERS;
use meeplesim_core::agent::{Words, gauge};

use super::aims::Aims;
use super::features::{MOST_UNFINISHED, Openings, Unfinished};
use super::field;
use super::offers::{Bytes, Fit, Offers};
use super::outlook::{Outlook, RatedSpot};
use super::worth::{KindLanes, Shares, Worth, steps};
use crate::CarpeDiem;
use crate::model::goods::WARES;
use crate::model::grid::{ByCell, Cells};
use crate::model::kinds::{CHIMNEYS, FEATURES, VILLA};
use crate::model::places::RingPlaces;
use crate::rules::state::{Player, State};

/// What every tile is worth at first, so that its costs seldom take it down to zero.
pub const ANY_TILE: u8 = 10;
const BANDEROLE: u8 = 2;

/// A feature that one more tile would complete.
#[derive(Clone, Copy)]
pub struct Chance {
    pub kind: u8,
    pub worth: Worth,
    /// The tiles on the ring that would do it.
    pub ends: RingPlaces,
}

/// All that it says of the ring includes the tiles that have been taken from there.
#[derive(Default)]
pub struct Appraisal {
    /// The inputs that depend neither on the other players nor on the ring.
    pub words: Words,
    /// The points of villas, fountain cards and goals.
    pub points: i32,
    pub spots: [RatedSpot; MAX_PLAYERS],
    /// What each tile on the ring is worth.
    pub tiles: Bytes,
    pub chances: ArrayVec<Chance, MOST_UNFINISHED>,
    /// The set of their kinds.
    pub chance_kinds: u16,
    /// The tiles on the ring that fit the best unfinished villa, and that close one of its sides.
    pub villa_tiles: RingPlaces,
    pub villa_ends: RingPlaces,
    /// What a tile with only one feature is worth, by its kind.
    pub plain_tiles: KindLanes<u8>,
}

impl Appraisal {
    /// Works it out anew, from the openings of the player's district.
    #[inline(always)]
    pub fn renew(
        &mut self,
        game: &CarpeDiem,
        state: &State,
        player: &Player,
        outlook: &Outlook,
        openings: &Openings,
        ring: &Offers,
    ) {
        self.words = Words::default();
        self.spots = outlook.best;
        self.chances.clear();
        self.chance_kinds = 0;
        self.villa_tiles = RingPlaces::EMPTY;
        self.villa_ends = RingPlaces::EMPTY;
        self.plain_tiles = KindLanes::default();

        let district = &player.district;
        let shares = Shares::in_phase(game, state.phase);
        let mut aims = Aims::default();
        aims.gather(game, player, outlook);
        let mut survey = Survey::new(game, player, openings, ring, shares);
        field::OPEN_SIDES.set_gauge(&mut self.words, openings.ends.count());
        for feature in &openings.features {
            let worth = aims.weigh(game, feature);
            survey.add(feature, worth, aims.completing[feature.kind], self);
        }

        let opening = aims.finish(&mut self.words, shares);
        self.tiles = survey.rate_tiles(opening, outlook.chimney);
        for (worth, opening) in self.plain_tiles.iter_mut().zip(opening) {
            *worth = worth.saturating_add(opening);
        }
        self.points = aims.points + district.villa_points;
        survey.set_inputs(&mut self.words, outlook, aims.fountain_kinds);
        set_holdings(&mut self.words, game, player);
        set_spots(&mut self.words, outlook);
    }
}

/// The most valuable of the unfinished villas.
struct BestVilla {
    worth: Worth,
    /// Of two that are worth the same, the one with the earlier end counts.
    first_end: Reverse<u8>,
    chimneys: usize,
    faced: Cells,
}

/// The sums over a district's unfinished features, while they are gone through.
struct Survey<'a> {
    game: &'a CarpeDiem,
    fits: &'a ByCell<Fit>,
    ring: &'a Offers,
    shares: &'a Shares,
    contested_cells: Cells,
    banderoles: Cells,
    /// What a tile loses for each feature that it leaves open.
    crowding: u8,

    /// For each tile on the ring, the most that it gains by joining features.
    joining: Bytes,
    /// For each cell, what a tile gains by closing all the sides that face it.
    closing: ByCell<u8>,
    kinds: u16,
    easy_kinds: u16,
    easy_worth: i32,
    branching_worth: i32,
    contested_worth: i32,
    villas_worth: i32,
    villa_sides: u32,
    best_villa: Option<BestVilla>,
}

impl<'a> Survey<'a> {
    #[inline(always)]
    fn new(
        game: &'a CarpeDiem,
        player: &Player,
        Openings { ends, fits, .. }: &'a Openings,
        ring: &'a Offers,
        shares: &'a Shares,
    ) -> Self {
        const MOST_SIDES: u32 = 16;

        let open_sides = ends.count().min(MOST_SIDES) as Worth;
        Self {
            game,
            fits,
            ring,
            shares,
            contested_cells: ends.contested(),
            banderoles: game.uncovered_banderoles(player),
            crowding: (open_sides * shares.crowding / Shares::WHOLE) as u8,
            joining: Bytes::default(),
            closing: [0; _],
            kinds: 0,
            easy_kinds: 0,
            easy_worth: 0,
            branching_worth: 0,
            contested_worth: 0,
            villas_worth: 0,
            villa_sides: 0,
            best_villa: None,
        }
    }

    /// Counts one feature. `worth_if_new` is what a new one of its kind would be worth.
    #[inline(always)]
    fn add(
        &mut self,
        feature: &Unfinished,
        worth: Worth,
        worth_if_new: Worth,
        out: &mut Appraisal,
    ) {
        let Unfinished { kind, faced, chimneys, .. } = *feature;
        let has_one_end = faced.len() == 1;
        let is_contested = faced.meets(self.contested_cells);
        let is_easy = has_one_end & !is_contested;
        let gain = self.shares.closing_gain(feature, worth, worth_if_new) + self.crowding;
        let fit = self.try_tiles(faced, gain);

        let kind_if = |condition: bool| u16::from(condition) << kind;
        let words = &mut out.words;
        field::SEVERAL.set(words, kind_if(is_easy) & self.easy_kinds);
        field::BRANCHING.set(words, kind_if(!has_one_end));
        field::CONTESTED.set(words, kind_if(is_contested));
        field::GROWN.set(words, kind_if(feature.cells.len() > 1));
        field::ON_BANDEROLE.set(words, kind_if(faced.meets(self.banderoles)));
        self.kinds |= kind_if(true);
        self.easy_kinds |= kind_if(is_easy);

        let worth_if = |condition: bool| i32::from(worth) * i32::from(condition);
        self.easy_worth += worth_if(is_easy);
        self.contested_worth += worth_if(is_contested);
        self.branching_worth += worth_if(!has_one_end & !is_contested);
        self.villas_worth += worth_if(kind == VILLA);
        self.villa_sides += faced.len() * u32::from(kind == VILLA);

        out.plain_tiles[kind] = out.plain_tiles[kind].max(gain * u8::from(!is_contested));
        if has_one_end {
            out.chances.push(Chance { kind: kind as u8, worth, ends: fit.closing.places() });
            out.chance_kinds |= 1 << kind;
        }
        let first_end = Reverse(feature.first_end);
        let beats = |best: &BestVilla| (worth, first_end) > (best.worth, best.first_end);
        if kind == VILLA && self.best_villa.as_ref().is_none_or(beats) {
            self.best_villa = Some(BestVilla { worth, first_end, chimneys, faced });
            out.villa_tiles = fit.fitting.places();
            out.villa_ends = fit.closing.places();
        }
    }

    /// Tries the ring's tiles on the cells that one feature faces, where closing it has this gain.
    #[inline(always)]
    fn try_tiles(&mut self, cells: Cells, gain: u8) -> Fit {
        let mut anywhere = Fit::default();
        for cell in cells.members() {
            let fit = self.fits[cell];
            self.closing[cell] = self.closing[cell].saturating_add(gain);
            let banderole = Bytes::splat(BANDEROLE * u8::from(cell.is_in(self.banderoles)));
            let if_closing = banderole.plus(Bytes::splat(self.closing[cell])).and(fit.closing);
            let if_fitting = banderole.plus(Bytes::splat(self.crowding)).and(fit.fitting);
            self.joining = self.joining.max(if_closing).max(if_fitting);
            anywhere.fitting = anywhere.fitting.max(fit.fitting);
            anywhere.closing = anywhere.closing.max(fit.closing);
        }
        anywhere
    }

    /// What each tile on the ring is worth, given what a new feature and a chimney are.
    #[inline(always)]
    fn rate_tiles(&self, opening: KindLanes<u8>, chimney_for_cards: Worth) -> Bytes {
        const MOST_FOR_CARDS: Worth = 60;

        let (ring, shares) = (self.ring, self.shares);
        let mut tiles = self.joining.plus(Bytes::splat(ANY_TILE));
        for kind in FEATURES {
            tiles = tiles.plus(ring.showing[kind].and(Bytes::splat(opening[kind])));
        }
        for kind in self.game.new_buildings() {
            tiles = tiles.plus(ring.showing[kind].and(Bytes::splat(opening[kind])));
        }
        let chimney = shares.chimney + chimney_for_cards.clamp(0, MOST_FOR_CARDS) / 2;
        tiles
            .plus(ring.own_rewards)
            .plus(ring.chimneys.times(chimney as u8))
            .minus(ring.features.times(self.crowding))
            .minus(ring.further_sides.times(shares.further_side_cost))
            .minus(ring.showing[VILLA].and(Bytes::splat(shares.villa_cost)))
    }

    #[inline(always)]
    fn set_inputs(&self, words: &mut Words, outlook: &Outlook, fountain_kinds: u16) {
        field::EASY.set(words, self.easy_kinds);
        field::FOUNTAIN_KINDS.set(words, fountain_kinds);
        field::FOR_FOUNTAIN.set(words, self.kinds & fountain_kinds);
        field::FOR_CARD.set(words, self.kinds & outlook.wanted);
        field::FOR_ANOTHER_SET.set(words, self.kinds & outlook.decisive);
        field::EASY_WORTH.set_gauge(words, steps(self.easy_worth, 4));
        field::BRANCHING_WORTH.set_gauge(words, steps(self.branching_worth, 4));
        field::CONTESTED_WORTH.set_gauge(words, steps(self.contested_worth, 4));
        let Some(villa) = &self.best_villa else {
            return;
        };
        match villa.faced.len() {
            1 => field::VILLA_WITH_ONE_END.set_gauge(words, steps(villa.worth, 3)),
            2 => field::VILLA_WITH_TWO_ENDS.set_gauge(words, steps(villa.worth, 4)),
            _ => field::VILLA_WITH_MORE_ENDS.set_gauge(words, steps(villa.worth, 4)),
        }
        field::VILLA_CHIMNEYS.set_gauge(words, villa.chimneys as u32);
        field::VILLA_IS_CONTESTED.set(words, villa.faced.meets(self.contested_cells));
        field::OTHER_VILLAS.set_gauge(words, steps(self.villas_worth - i32::from(villa.worth), 3));
        field::VILLA_SIDES.set_gauge(words, self.villa_sides);
    }
}

#[inline(always)]
fn set_holdings(words: &mut Words, game: &CarpeDiem, player: &Player) {
    let district = &player.district;
    for (good, field) in field::GOODS.iter().enumerate() {
        field.set_gauge(words, player.goods[good]);
    }
    let wares: u32 = player.goods[..WARES].iter().copied().map(u32::from).sum();
    field::ALL_WARES.set_gauge(words, wares);
    for kind in FEATURES {
        field::OWNED.set(words, gauge(district.owned[kind], 4) << (4 * kind));
    }
    field::CHIMNEYS.set_gauge(words, district.owned[CHIMNEYS] / 2);
    let cards = player.fountain_cards.items().len() as u8;
    let fountains = game.times_drawn(player);
    field::UNSEEN_CARDS.set_gauge(words, fountains.saturating_sub(cards));
    field::CARD_TO_RETURN.set(words, cards > fountains);

    let banderoles = game.uncovered_banderoles(player);
    field::BANDEROLES_LEFT.set_gauge(words, banderoles.len());
    field::BANDEROLES_IN_REACH.set_gauge(words, (banderoles & district.frontier).len());
    field::BANDEROLES_NEAR.set_gauge(words, (banderoles & district.frontier.neighbours()).len());
    field::FRONTIER.set_gauge(words, district.frontier.len() / 2);
}

#[inline(always)]
fn set_spots(words: &mut Words, outlook: &Outlook) {
    field::BEST_SPOT.set_gauge(words, outlook.best[0].level(4));
    field::SECOND_SPOT.set_gauge(words, outlook.best[1].level(5));
    field::THIRD_SPOT.set_gauge(words, outlook.best[2].level(5));
    field::SAFE_SPOTS.set_gauge(words, outlook.safe_spots);
    field::ALL_CARDS.set_gauge(words, steps(outlook.all_cards, 10));
    field::WANTED.set(words, outlook.wanted);
    field::DECISIVE.set(words, outlook.decisive);
}
