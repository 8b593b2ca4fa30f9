//! Steps as fields, and what they turn up.

use meeplesim_core::bits::{has, ones};
use meeplesim_core::follow::{Dealt, Followable, Reveal};
use meeplesim_core::hidden::Slot;
use meeplesim_core::{Moves, Seat};
use serde_json::{Value as Json, json};

use crate::grid::{FRAME_SIDES, Name, SIDES, SPOTS};
use crate::moves::{BREAD_SETS, Move, STORE, WARE_SETS};
use crate::rules::{CarpeDiem, DARK, Entry, PLACES};
use crate::state::{FOUNTAIN_DECK, STACKS, State, Step};

const ORDINALS: [&str; 4] = ["1st", "2nd", "3rd", "4th"];

fn copies<'a, T: 'a>(entries: impl IntoIterator<Item = &'a Entry<T>>) -> Vec<Json> {
    entries.into_iter().flat_map(|entry| vec![json!(entry.id); entry.copies]).collect()
}

impl Followable for CarpeDiem {
    fn describe(&self, state: &State, step: Move) -> Json {
        let tile = |tile: u8| &self.tiles[usize::from(tile)].id;
        let card = |place: u8| &self.cards[usize::from(state.grid[usize::from(place)])].id;
        let pay = |verb: &str, wares: u8, bread: u8| {
            let due = state.scoring.cards.items().last().map(|&place| card(place));
            json!({"verb": verb, "card": due, "wares": wares, "bread": bread})
        };
        match step {
            Move::Take { slot } => {
                let (slot, free) = (usize::from(slot), self.slots_in_reach(state));
                json!({
                    "verb": "take",
                    "space": slot / PLACES + 1,
                    "place": char::from(b'a' + (slot % PLACES) as u8),
                    "tile": tile(state.spaces.tiles.as_flattened()[slot]),
                    "bread": if has(free, slot) { 0 } else { self.constants.bread_per_move },
                })
            }
            Move::TakeSide { place } => {
                json!({"verb": "take side", "number": place + 1, "tile": tile(state.side_row[usize::from(place)])})
            }
            Move::Place { cell: STORE, .. } => json!({"verb": "store", "tile": tile(state.held)}),
            Move::Place { rotation, cell } => json!({
                "verb": "place",
                "cell": Name::of_cell(cell.into()).to_string(),
                "facing": SIDES[usize::from(rotation)],
                "tile": tile(state.held),
            }),
            Move::Score { spot } => {
                let places = SPOTS[usize::from(spot)];
                let cells = places.map(|place| Name::of_card(place.into()).to_string());
                json!({"verb": "score", "cells": cells, "cards": places.map(card)})
            }
            Move::Pay { wares, bread } => pay("pay", wares, bread),
            Move::PrepayWares => pay("prepay", WARE_SETS, 0),
            Move::PrepayBread => pay("prepay", 0, BREAD_SETS),
            Move::Return { card } => {
                json!({"verb": "return", "card": self.fountain_cards[usize::from(card)].id})
            }
        }
    }

    fn dealt_face_up(&self, _: &State) -> Vec<Dealt> {
        let (constants, mut dealt) = (&self.constants, Vec::new());
        let mut ask = |what: String, places: Vec<String>, options: Vec<Json>| {
            dealt.extend((!places.is_empty()).then_some(Dealt {
                what,
                places,
                options,
                rest: None,
            }));
        };
        let tiles = |back: usize| copies(self.tiles.iter().filter(|tile| tile.facts.back == back));
        for space in 0..constants.spaces {
            let places =
                (0..constants.tiles_per_space).map(|place| format!("/spaces/{space}/{place}"));
            ask(
                format!("the tiles on space {}", space + 1),
                places.collect(),
                tiles(constants.phases[0]),
            );
        }
        let places = (0..constants.side_row).map(|place| format!("/side_row/{place}"));
        ask("the side row".to_owned(), places.collect(), tiles(DARK));
        let places = ones(self.grid.places).map(|place| format!("/grid/{}", Name::of_card(place)));
        ask("the scoring cards, row by row".to_owned(), places.collect(), copies(&self.cards));
        for (seat, who) in ORDINALS[..self.players].iter().enumerate() {
            let key = |key: &str| format!("/players/{seat}/{key}");
            let sides = FRAME_SIDES.map(|side| key(&format!("frames/{side}"))).to_vec();
            ask(format!("the {who} seat's board"), vec![key("board")], copies(&self.boards));
            ask(
                format!("the {who} seat's frame parts, clockwise from the top"),
                sides,
                copies(&self.frames),
            );
            let spaces = (1..=constants.spaces).map(Json::from).collect();
            ask(format!("the space of the {who} seat's meeple"), vec![key("space")], spaces);
        }
        dealt
    }

    fn turns_up(&self, state: &State, step: Move, viewer: Seat) -> Vec<Reveal> {
        let (mut after, mut reveals) = (*state, Vec::new());
        self.play_unchecked(&mut after, step);
        let mut reveal = |what: String, slots: Vec<Slot>| {
            reveals.extend((!slots.is_empty()).then_some(Reveal { what, slots }));
        };
        if state.seat() == viewer {
            let drawn = after.fountain_deck.items().len()..state.fountain_deck.items().len();
            let unknown = drawn.rev().filter(|&card| !state.knows(viewer, card));
            reveal(
                "the fountain cards drawn".to_owned(),
                unknown.map(|card| Slot::new(FOUNTAIN_DECK, card)).collect(),
            );
        }
        if after.phase != state.phase {
            let (back, each) =
                (self.constants.phases[usize::from(after.phase)], self.constants.tiles_per_space);
            for space in 0..self.constants.spaces {
                let slots = (0..each).map(|place| Slot::new(STACKS + back, space * each + place));
                reveal(format!("the tiles on space {}", space + 1), slots.collect());
            }
        }
        for seat in (0..self.players).filter(|&seat| after.step == Step::Over && seat != viewer) {
            let hand = 0..state.players[seat].fountain_cards.items().len();
            reveal(
                format!("the {} seat's fountain cards", ORDINALS[seat]),
                hand.map(|card| Slot::new(seat, card)).collect(),
            );
        }
        reveals
    }

    fn item_name(&self, slot: Slot, item: u8) -> &str {
        if (STACKS..FOUNTAIN_DECK).contains(&slot.area.into()) {
            &self.tiles[usize::from(item)].id
        } else {
            &self.fountain_cards[usize::from(item)].id
        }
    }

    fn unseen_step(&self, state: &State) -> Option<Move> {
        let first = *state
            .player()
            .fountain_cards
            .items()
            .first()
            .filter(|_| state.step == Step::Return)?;
        let mut step = None;
        // Ruling 11: an equal card may stand for it.
        self.legal_moves(state).each(|legal| {
            let facts = |card: u8| self.fountain_cards[usize::from(card)].facts;
            if matches!(legal, Move::Return { card } if facts(card) == facts(first)) {
                step = Some(legal);
            }
        });
        step
    }
}
