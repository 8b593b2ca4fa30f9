//! Components for studies: tiles, scoring cards, fountain cards, frames and boards, in that order.

use meeplesim_core::bits::{has, ones};
use meeplesim_core::study::{Component, Role, Studied};
use meeplesim_core::{Moves, Seat};

use crate::grid::SPOTS;
use crate::kinds::FOUNTAIN;
use crate::moves::{Move, MoveSet};
use crate::rules::{BACKS, CarpeDiem, Entry};
use crate::state::{State, Step};

/// What one seat is denied, as sets.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Bans {
    tiles: [u64; 4],
    cards: u128,
    fountain_cards: u64,
}

fn listed<T>(section: &str, entries: &[Entry<T>], role: Role) -> Vec<Component> {
    entries.iter().map(|entry| Component::new(section, &entry.id, entry.copies > 0, role)).collect()
}

impl Studied for CarpeDiem {
    fn components(&self) -> Vec<Component> {
        let tiles = self.tiles.iter().map(|tile| {
            let section = format!("{}_tiles", BACKS[tile.facts.back]);
            Component::new(&section, &tile.id, tile.copies > 0, Role::Chosen)
        });
        [
            tiles.collect(),
            listed("cards", &self.cards, Role::LaidOut),
            listed("fountain_cards", &self.fountain_cards, Role::Chosen),
            listed("frames", &self.frames, Role::Dealt),
            listed("boards", &self.boards, Role::Dealt),
        ]
        .concat()
    }

    #[inline(always)]
    fn round(&self, state: &State) -> u8 {
        state.phase
    }

    fn dealt(&self, state: &State, mut visit: impl FnMut(Option<Seat>, usize)) {
        let [cards, _, frames, boards] = self.first_components();
        ones(self.grid.places)
            .for_each(|place| visit(None, cards + usize::from(state.grid[place])));
        for (seat, player) in state.players[..self.players].iter().enumerate() {
            player.frames.iter().for_each(|&frame| visit(Some(seat), frames + usize::from(frame)));
            visit(Some(seat), boards + usize::from(player.board));
        }
    }

    #[inline(always)]
    fn offers(&self, state: &State, mut visit: impl FnMut(usize)) {
        match state.step {
            Step::Return => {
                let first = self.first_components()[1];
                self.just_drawn(state).iter().for_each(|&card| visit(first + usize::from(card)));
            }
            Step::Take | Step::TakeSide | Step::Score => {
                self.legal_moves(state).each(|step| self.picks(state, step, &mut visit))
            }
            _ => {}
        }
    }

    /// A spot picks both its cards, and returning a fountain card picks the others just drawn.
    #[inline(always)]
    fn picks(&self, state: &State, step: Move, mut visit: impl FnMut(usize)) {
        let [cards, fountain_cards, ..] = self.first_components();
        match step {
            Move::Take { slot } => {
                visit(state.spaces.tiles.as_flattened()[usize::from(slot)].into())
            }
            Move::TakeSide { place } => visit(state.side_row[usize::from(place)].into()),
            Move::Score { spot } => {
                for place in SPOTS[usize::from(spot)] {
                    visit(cards + usize::from(state.grid[usize::from(place)]));
                }
            }
            Move::Return { card } => {
                let drawn = self.just_drawn(state);
                let returned = drawn.iter().position(|&drawn| drawn == card);
                for place in (0..drawn.len()).filter(|&place| Some(place) != returned) {
                    visit(fountain_cards + usize::from(drawn[place]));
                }
            }
            _ => {}
        }
    }

    fn ban(&mut self, seat: Seat, component: usize) {
        let [cards, fountain_cards, frames, _] = self.first_components();
        let bans = &mut self.bans.get_or_insert_default()[seat];
        if component < cards {
            bans.tiles[component / 64] |= 1 << (component % 64);
            self.shown[seat][component] = 0;
        } else if component < fountain_cards {
            bans.cards |= 1 << (component - cards);
        } else if component < frames {
            bans.fountain_cards |= 1 << (component - fountain_cards);
        }
    }
}

impl CarpeDiem {
    /// The numbers of the first scoring card, fountain card, frame and board.
    #[inline(always)]
    fn first_components(&self) -> [usize; 4] {
        let fountain_cards = self.tiles.len() + self.cards.len();
        let frames = fountain_cards + self.fountain_cards.len();
        [self.tiles.len(), fountain_cards, frames, frames + self.frames.len()]
    }

    fn just_drawn<'a>(&self, state: &'a State) -> &'a [u8] {
        let player = state.player();
        let earlier = usize::from(player.district.owned[FOUNTAIN].saturating_sub(1))
            * usize::from(self.constants.fountain_draw.saturating_sub(1));
        player.fountain_cards.items().get(earlier..).unwrap_or_default()
    }

    /// The free spots that touch no card which this seat is denied.
    #[inline(always)]
    pub(crate) fn spots_allowed(&self, state: &State, seat: Seat) -> u64 {
        match self.bans.as_ref().map(|bans| bans[seat].cards) {
            None | Some(0) => state.free_spots,
            Some(cards) => {
                let banned = |&place: &u8| cards >> state.grid[usize::from(place)] & 1 != 0;
                only(state.free_spots, |spot| !SPOTS[spot].iter().any(banned))
            }
        }
    }

    /// A ban is lifted where it would leave no step.
    #[inline(never)]
    pub(crate) fn without_banned(&self, state: &State, moves: MoveSet, bans: &Bans) -> MoveSet {
        let allowed = |tile: u8| !has(bans.tiles[usize::from(tile / 64)], usize::from(tile % 64));
        let left = match moves {
            MoveSet::Take(slots) => {
                let tiles = state.spaces.tiles.as_flattened();
                MoveSet::Take(only(slots.into(), |slot| allowed(tiles[slot])) as u32)
            }
            MoveSet::TakeSide(places) => {
                MoveSet::TakeSide(only(places, |place| allowed(state.side_row[place])))
            }
            MoveSet::Score(_) => MoveSet::Score(self.spots_allowed(state, state.seat())),
            MoveSet::Return(cards) => MoveSet::Return(cards & bans.fountain_cards),
            _ => moves,
        };
        if left.count() == 0 { moves } else { left }
    }
}

fn only(set: u64, test: impl Fn(usize) -> bool) -> u64 {
    ones(set).fold(0, |kept, member| kept | u64::from(test(member)) << member)
}
