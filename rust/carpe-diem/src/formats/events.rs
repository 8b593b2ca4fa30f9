//! The game as studies see it: its components, and which of them each step offers and picks.

use meeplesim_core::game::study::{Component, Earning, Role, Studied};
use meeplesim_core::{Game, Moves, Seat};

use super::earnings;
use crate::CarpeDiem;
use crate::model::goods::{GAINS, VP};
use crate::model::steps::Move;
use crate::model::tables::Listed;
use crate::model::tiles::{NO_TILE, TILE_SECTIONS};
use crate::rules::state::{Due, State};

/// Studies number all components in one list. The tiles come first, under their own numbers, and
/// each field here is the number at which a further section begins.
struct Sections {
    cards: usize,
    fountain_cards: usize,
    frame_parts: usize,
    boards: usize,
}

impl Sections {
    #[inline(always)]
    fn of(game: &CarpeDiem) -> Self {
        let cards = game.tiles.len();
        let fountain_cards = cards + game.cards.len();
        let frame_parts = fountain_cards + game.fountain_cards.len();
        let boards = frame_parts + game.frame_parts.len();
        Self { cards, fountain_cards, frame_parts, boards }
    }
}

fn component<T>(section: &str, listed: &Listed<T>, role: Role) -> Component {
    Component::new(section, &listed.id, listed.is_in_play(), role)
}

impl Studied for CarpeDiem {
    fn yields(&self) -> Vec<String> {
        GAINS[..VP].iter().map(|&gain| gain.to_owned()).collect()
    }

    fn components(&self) -> Vec<Component> {
        let mut all = Vec::new();
        for tile in &self.tiles {
            all.push(component(TILE_SECTIONS[tile.data.back], tile, Role::Chosen));
        }
        for card in &self.cards {
            all.push(component("cards", card, Role::LaidOut));
        }
        for card in &self.fountain_cards {
            all.push(component("fountain_cards", card, Role::Chosen));
        }
        for part in &self.frame_parts {
            all.push(component("frames", part, Role::Dealt));
        }
        for board in &self.boards {
            all.push(component("boards", board, Role::Dealt));
        }
        all
    }

    /// Studies tell early from late by the phase.
    #[inline(always)]
    fn round(&self, state: &State) -> u8 {
        state.phase
    }

    fn dealt(&self, state: &State, mut visit: impl FnMut(Option<Seat>, usize)) {
        let sections = Sections::of(self);
        for (back, stack) in state.stacks.iter().enumerate() {
            let to_come = self.constants.tiles_dealt_from_phase(1, back);
            if stack.len() > to_come {
                let face_up = state.ring.tiles.as_flattened().iter().chain(&state.side_row);
                let mut tiles: Vec<_> = face_up.chain(&stack.items()[..to_come]).collect();
                tiles.retain(|&&tile| tile != NO_TILE);
                tiles.sort_unstable();
                tiles.dedup();
                let numbers = tiles.into_iter().map(|&tile| usize::from(tile));
                for tile in numbers.filter(|&tile| self.tiles[tile].data.back == back) {
                    visit(None, tile);
                }
            }
        }
        for place in self.grid.places.members() {
            visit(None, sections.cards + usize::from(state.grid[place]));
        }
        for (seat, player) in state.players[..self.players].iter().enumerate() {
            for part in player.frame_parts {
                visit(Some(seat), sections.frame_parts + usize::from(part));
            }
            visit(Some(seat), sections.boards + usize::from(player.board));
        }
    }

    #[inline(always)]
    fn offers(&self, state: &State, mut visit: impl FnMut(usize)) {
        match state.due {
            Due::Return => {
                let sections = Sections::of(self);
                for &card in self.cards_just_drawn(state) {
                    visit(sections.fountain_cards + usize::from(card));
                }
            }
            Due::Take | Due::TakeSide | Due::Score => {
                self.moves(state).each(|step| self.picks(state, step, &mut visit));
            }
            Due::Place | Due::Pay | Due::Over => {}
        }
    }

    /// A spot picks both its cards. Returning a fountain card picks the others just drawn.
    #[inline(always)]
    fn picks(&self, state: &State, step: Move, mut visit: impl FnMut(usize)) {
        let sections = Sections::of(self);
        match step {
            Move::Take(place) => visit(state.ring.tile(place).into()),
            Move::TakeSide(place) => visit(state.side_row[place].into()),
            Move::Score(spot) => {
                for place in spot.places() {
                    visit(sections.cards + usize::from(state.grid[place]));
                }
            }
            Move::Return(returned) => {
                let drawn = self.cards_just_drawn(state);
                // Of two copies of the returned card, one is still kept.
                let skipped = drawn.iter().position(|&card| usize::from(card) == returned.number());
                for (index, &card) in drawn.iter().enumerate() {
                    if Some(index) != skipped {
                        visit(sections.fountain_cards + usize::from(card));
                    }
                }
            }
            Move::Place(_) | Move::Pay(_) | Move::PrepayWares | Move::PrepayBread => {}
        }
    }

    fn earnings(
        &self,
        before: &State,
        step: Move,
        after: &State,
        mut visit: impl FnMut(Seat, usize, Earning),
    ) {
        let sections = Sections::of(self);
        if let Some(place) = before.scoring.places_to_settle().next() {
            let card = sections.cards + usize::from(before.grid[place]);
            let visit = |earning| visit(before.seat(), card, earning);
            earnings::of_scoring_card(self, before, step, visit);
        }
        if let Move::Place(placement) = step
            && !placement.is_store()
            && self.terms_of_held_tile(before).is_some()
        {
            let visit = |earning| visit(before.seat(), before.held.into(), earning);
            earnings::of_tile(self, before, placement, visit);
        }
        if after.due != Due::Over {
            return;
        }
        for (seat, player) in after.players[..self.players].iter().enumerate() {
            let mut score = |section: usize, (number, points): (u8, i32)| {
                visit(seat, section + usize::from(number), Earning::Use);
                visit(seat, section + usize::from(number), Earning::Points(points));
            };
            for card in earnings::of_fountain_cards(self, after, seat) {
                score(sections.fountain_cards, card);
            }
            for part in earnings::of_frame_parts(self, player) {
                score(sections.frame_parts, part);
            }
        }
    }

    fn clear_bans(&mut self) {
        self.bans = None;
    }

    /// This records the ban, and `rules/bans.rs` enforces it.
    fn ban(&mut self, seat: Seat, component: usize) {
        let sections = Sections::of(self);
        let bans = &mut self.bans.get_or_insert_default()[seat];
        if component < sections.cards {
            bans.tiles[component] = true;
        } else if component < sections.fountain_cards {
            bans.cards.insert(component - sections.cards);
        } else if component < sections.frame_parts {
            bans.fountain_cards.insert(component - sections.fountain_cards);
        }
    }
}
