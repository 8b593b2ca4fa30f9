//! Steps as fields, and what they turn up.

use meeplesim_core::Seat;
use meeplesim_core::bits::ones;
use meeplesim_core::follow::{Dealt, Followable, Reveal};
use meeplesim_core::hidden::Slot;
use serde_json::{Value as Json, json};

use crate::goods::NAMES;
use crate::grid::{CellName, EdgeName};
use crate::moves::{CLOSE, CONVERT, FIRST_EFFECT, Move, PASS, Verb};
use crate::rules::{CaveVsCave, ROCK};
use crate::state::{PILE, State, TILE_STACK};

impl Followable for CaveVsCave {
    fn describe(&self, state: &State, Move { verb, object }: Move) -> Json {
        let index = usize::from(object);
        // An effect's step is its verb, its owner's id and perhaps its alternative. Ids have no spaces.
        let words = |step: &str| step.split(' ').map(Json::from).collect::<Vec<_>>();
        match verb {
            Verb::Take if object == PASS => json!({"verb": "pass"}),
            Verb::Take => json!({"verb": "take", "tile": self.tiles[index].id}),
            Verb::Do if object == CLOSE => json!({"verb": "end turn"}),
            Verb::Use | Verb::Dig if object == CLOSE => json!({"verb": "stop"}),
            Verb::Do | Verb::Use if object < FIRST_EFFECT => {
                json!({"verb": "convert", "good": NAMES[usize::from(object - CONVERT)]})
            }
            Verb::Do => match &words(&self.parts[index].step)[..] {
                [_, tile, part] => json!({"verb": "do", "tile": tile, "part": part}),
                words => json!({"verb": "do", "room": words.get(1)}),
            },
            Verb::Use => {
                let words = words(&self.choices[index].step);
                json!({"verb": "use", "room": words.get(1), "choice": words.get(2)})
            }
            Verb::Pay => {
                json!({"verb": "pay", "goods": ones(object).map(|good| NAMES[good]).collect::<Json>()})
            }
            Verb::Dig => json!({"verb": "dig", "cell": CellName(index - 1).to_string()}),
            Verb::Build => json!({"verb": "wall", "edge": EdgeName(index).to_string()}),
            Verb::Raze => json!({"verb": "raze", "edge": EdgeName(index).to_string()}),
            Verb::Furnish => json!({"verb": "furnish", "room": self.rooms[index].id}),
            Verb::Place => {
                let room = &self.rooms[usize::from(state.turn.subject)].id;
                json!({"verb": "place", "cell": CellName(index).to_string(), "room": room})
            }
            Verb::Cavern => json!({"verb": "cavern", "walls": object}),
        }
    }

    fn dealt_face_up(&self, state: &State) -> Vec<Dealt> {
        let mut dealt = Vec::new();
        for tile in ones(state.face_up & !self.decks.start_tiles) {
            let stack = state.tile_stack.items().iter().map(|&other| usize::from(other));
            let peers = stack.filter(|&other| self.tiles[other].stage == self.tiles[tile].stage);
            let place = (state.face_up & ((1 << tile) - 1)).count_ones();
            dealt.push(Dealt {
                what: "the action tile turned up for round 1".to_owned(),
                places: vec![format!("/tiles/face_up/{place}")],
                options: peers.chain([tile]).map(|tile| json!(self.tiles[tile].id)).collect(),
                rest: None,
            });
        }
        let rooms = self.rooms.iter().skip(1).filter(|room| room.enabled && room.start);
        let (options, shown): (Vec<_>, _) =
            (rooms.map(|room| json!(room.id)).collect(), state.display.count_ones());
        if (1..options.len()).contains(&(shown as usize)) {
            let places = (0..shown).map(|place| format!("/display/{place}")).collect();
            let what = "the rooms on display".to_owned();
            dealt.push(Dealt { what, places, options, rest: Some("/boxed") });
        }
        dealt
    }

    fn turns_up(&self, state: &State, step: Move, _: Seat) -> Vec<Reveal> {
        let (mut after, mut reveals) = (*state, Vec::new());
        self.play_unchecked(&mut after, step);
        let mut reveal = |what: String, area, index| {
            reveals.push(Reveal { what, slots: vec![Slot::new(area, index)] })
        };
        for cell in ones(state.cave().covered & !after.caves[state.seat()].covered) {
            reveal(format!("the room dug out of {}", CellName(cell)), state.seat(), cell);
        }
        if after.pile != state.pile {
            reveal("the room from the pile".to_owned(), PILE, after.pile.items().len());
        }
        if after.tile_stack != state.tile_stack {
            let what = format!("the action tile turned up for round {}", after.round + 1);
            reveal(what, TILE_STACK, after.tile_stack.items().len());
        }
        reveals
    }

    fn item_name(&self, slot: Slot, item: u8) -> &str {
        match usize::from(slot.area) {
            TILE_STACK => &self.tiles[usize::from(item)].id,
            _ if item == ROCK => "rock",
            _ => &self.rooms[usize::from(item)].id,
        }
    }

    fn unseen_step(&self, _: &State) -> Option<Move> {
        None
    }
}
