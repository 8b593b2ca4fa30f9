//! A compiled pack: the tables of the model, with those that the formats and the agents keep.

use std::ops::Range;

use meeplesim_core::MAX_PLAYERS;

use crate::agent::Worths;
use crate::formats::bounds::EntryBounds;
use crate::formats::entries::Entries;
use crate::model::abilities::Ability;
use crate::model::boards::{Board, FramePart, Goal};
use crate::model::cards::{Card, CardNumber, FountainCard, FountainCards, GridLayout};
use crate::model::counts::{Condition, Count};
use crate::model::features::FeatureRule;
use crate::model::goods::{Reward, RewardRule};
use crate::model::grid::Size;
use crate::model::kinds::{ByKind, Kind, NEW_BUILDINGS, VILLA};
use crate::model::places::ReachTable;
use crate::model::steps::Move;
use crate::model::tables::{Bans, Constants, Decks, Listed, in_play};
use crate::model::tiles::{ByTile, Face, Faces, Tile, TileNumber, TurnedTile};

/// The game with one pack and one number of players. The rules are its methods, in `rules/`.
pub struct CarpeDiem {
    pub(crate) players: usize,
    pub(crate) constants: Constants,
    /// A completed villa's points by its chimneys. The last item is for any more chimneys too.
    pub(crate) villa_points: Vec<i32>,
    /// By kind. The first item is a blank for grass.
    pub(crate) features: Vec<FeatureRule>,
    /// In the order in which they apply.
    pub(crate) abilities: Vec<Ability>,

    // The components are in pack order, and a state holds their indices.
    /// The first item is a blank that stands for no tile.
    pub(crate) tiles: Vec<Listed<Tile>>,
    pub(crate) cards: Vec<Listed<Card>>,
    pub(crate) fountain_cards: Vec<Listed<FountainCard>>,
    pub(crate) frame_parts: Vec<Listed<FramePart>>,
    pub(crate) boards: Vec<Listed<Board>>,
    /// The size within the frame, which every board in play fits.
    pub(crate) board_size: Size,
    pub(crate) grid: GridLayout,
    pub(crate) decks: Decks,

    // These tables follow from the above, and spare the rules some work at each step.
    /// Whether the pack says anything that needs `rules/extended/`.
    pub(crate) is_extended: bool,
    /// Whether it has the point source `earned`.
    pub(crate) has_earned: bool,
    /// What completing a feature gives with a plain pack.
    pub(crate) rewards: ByKind<Reward>,
    pub(crate) faces: Box<Faces>,
    /// Each tile's *look*: the first tile of the pack that looks the same in some rotation.
    pub(crate) looks: ByTile<TileNumber>,
    /// For each fountain card: the equal cards that follow it in the pack.
    pub(crate) later_twins: [FountainCards; FountainCards::CAPACITY],
    pub(crate) reach: Box<ReachTable>,

    // The formats and the agents keep their own tables here.
    /// By action id.
    pub(crate) steps: Vec<Move>,
    pub(crate) action_names: Vec<String>,
    pub(crate) entries: Entries,
    pub(crate) entry_bounds: EntryBounds,
    pub(crate) worths: Worths,

    /// What each seat is denied, if a study has banned anything.
    pub(crate) bans: Option<Box<[Bans; MAX_PLAYERS]>>,
}

impl CarpeDiem {
    /// Every kind of feature of this pack.
    pub(crate) fn kinds(&self) -> Range<Kind> {
        VILLA..self.features.len()
    }

    #[inline(always)]
    pub(crate) fn new_buildings(&self) -> Range<Kind> {
        NEW_BUILDINGS.start..self.features.len()
    }

    /// The abilities with `once`.
    pub(crate) fn spendable_abilities(&self) -> impl Iterator<Item = &Ability> {
        self.abilities.iter().filter(|ability| ability.once.is_some())
    }

    /// The rewards of the features, tiles, cells and abilities, whose points count as earned.
    pub(crate) fn earned_rewards(&self) -> impl Iterator<Item = &RewardRule> {
        let features = self.features.iter().map(|feature| &feature.reward);
        let tiles = self.tiles.iter().filter_map(|tile| Some(&tile.data.terms.as_ref()?.reward));
        let bonuses = self.boards.iter().flat_map(|board| &board.data.bonuses);
        let abilities = self.abilities.iter().map(|ability| &ability.reward);
        features.chain(tiles).chain(bonuses.map(|(_, bonus)| bonus)).chain(abilities)
    }

    /// Every condition in play, the empty ones included.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let tiles = in_play(&self.tiles).filter_map(|tile| Some(&tile.terms.as_ref()?.requires));
        let cards = in_play(&self.cards).map(|card| &card.terms.requires);
        let fountains = in_play(&self.fountain_cards).filter_map(|card| card.rule.as_ref());
        let abilities = self.abilities.iter().map(|ability| &ability.requires);
        tiles.chain(cards).chain(fountains.map(|rule| &rule.requires)).chain(abilities)
    }

    /// Each count, as often as a condition, a reward or a card that is not plain goes by it.
    pub(crate) fn counts_in_use(&self) -> impl Iterator<Item = Count> {
        let cards = in_play(&self.cards).filter(|card| !card.is_plain);
        let fountains = in_play(&self.fountain_cards).filter_map(|card| card.rule.as_ref());
        let at_the_end = self.features.iter().map(|feature| &feature.end_points);
        let amounts = fountains.map(|rule| &rule.points).chain(at_the_end);
        (self.conditions().flat_map(Condition::counts))
            .chain(self.earned_rewards().flat_map(RewardRule::counts))
            .chain(cards.flat_map(|card| card.terms.counts()))
            .chain(amounts.flat_map(|amount| amount.counts()))
    }

    #[inline(always)]
    pub(crate) fn face(&self, tile: TurnedTile) -> &Face {
        &self.faces[tile.number()]
    }

    #[inline(always)]
    pub(crate) fn card(&self, card: CardNumber) -> &Card {
        &self.cards[usize::from(card)].data
    }

    #[inline(always)]
    pub(crate) fn fountain_card(&self, card: u8) -> &FountainCard {
        &self.fountain_cards[usize::from(card)].data
    }

    #[inline(always)]
    pub(crate) fn board(&self, board: u8) -> &Board {
        &self.boards[usize::from(board)].data
    }

    #[inline(always)]
    pub(crate) fn goals(&self, frame_part: u8) -> &[Goal] {
        &self.frame_parts[usize::from(frame_part)].data.goals
    }
}
