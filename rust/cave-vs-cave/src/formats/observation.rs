//! A view as numbers. The entries that every pack has come first, and then each component's in pack
//! order, so that adding a component moves no entry.
//!
//! Players are counted from the viewer: `p0` is the viewer and `p1` the opponent.

use meeplesim_core::{ObservationWriter, Seat};

use crate::model::components::{Component, ENTRANCE, Rooms};
use crate::model::effects::Parts;
use crate::model::goods;
use crate::model::grid::{CAVERN, CellName, EdgeName, NAMED_EDGES};
use crate::model::tables::CaveVsCave;
use crate::rules::cave::Cave;
use crate::rules::state::{Due, State, opponent};

const DUE_NAMES: [(Due, &str); 11] = [
    (Due::Take, "take"),
    (Due::Parts, "parts"),
    (Due::Rooms, "rooms"),
    (Due::Pay, "pay"),
    (Due::Dig, "dig"),
    (Due::Build, "build"),
    (Due::Raze, "raze"),
    (Due::Furnish, "furnish"),
    (Due::Place, "place"),
    (Due::Cavern, "cavern"),
    (Due::Over, "over"),
];

#[inline(always)]
pub fn observe(
    game: &CaveVsCave,
    state: &State,
    viewer: Seat,
    writer: &mut impl ObservationWriter,
) {
    observe_round_and_turn(state, viewer, writer);
    let seats = [viewer, opponent(viewer)];
    let caves = &seats.map(|seat| &state.caves[seat])[..game.players];
    for (player, cave) in caves.iter().enumerate() {
        writer.put(format_args!("p{player}.score"), game.score(state, seats[player]));
        observe_cave(cave, player, writer);
    }
    let scope = Scope { game, state, caves, unseen: state.face_down_rooms() };
    for &component in &game.pack_order {
        let parts = match component {
            Component::Tile(tile) => {
                scope.observe_tile(tile, writer);
                game.tiles[tile].parts
            }
            Component::Room(room) => {
                scope.observe_room(room, writer);
                game.rooms[room].added_part
            }
        };
        scope.observe_parts(parts, writer);
    }
}

#[inline(always)]
fn observe_round_and_turn(state: &State, viewer: Seat, writer: &mut impl ObservationWriter) {
    writer.put(format_args!("seat"), viewer as i32);
    writer.flag(format_args!("to_move"), state.due != Due::Over && state.seat() == viewer);
    writer.put(format_args!("round"), i32::from(state.round) + 1);
    writer.put(format_args!("turns"), state.turns.into());
    writer.put(format_args!("turns_taken"), state.turns_taken.into());
    writer.put(format_args!("wall_supply"), state.wall_supply.into());
    writer.put(format_args!("pile"), state.pile.items().len() as i32);
    for (due, name) in DUE_NAMES {
        writer.flag(format_args!("step.{name}"), state.due == due);
    }
    let turn = &state.turn;
    writer.put(format_args!("uses_left"), turn.uses_left.into());
    writer.put(format_args!("digs_left"), turn.digs.left.into());
    writer.put(format_args!("digs_done"), turn.digs.done.into());
    writer.flag(format_args!("through_walls"), turn.digs.through_walls);
}

#[inline(always)]
fn observe_cave(cave: &Cave, player: usize, writer: &mut impl ObservationWriter) {
    for (good, name) in goods::NAMES.iter().enumerate() {
        writer.put(format_args!("p{player}.{name}"), cave.goods.get(good).into());
    }
    writer.flag(format_args!("p{player}.cavern"), cave.cavern.is_some());
    writer.put(format_args!("p{player}.cavern_walls"), cave.cavern.unwrap_or(0).into());
    for cell in 0..CAVERN {
        let name = CellName(cell);
        writer.flag(format_args!("p{player}.face_down.{name}"), cave.face_down.contains(cell));
    }
    for cell in 0..=CAVERN {
        let name = CellName(cell);
        writer.flag(format_args!("p{player}.empty.{name}"), cave.empty.contains(cell));
    }
    for edge in NAMED_EDGES.iter() {
        let name = EdgeName(edge);
        writer.flag(format_args!("p{player}.wall.{name}"), cave.built.contains(edge));
    }
}

/// What the entries of the components are read from.
struct Scope<'a> {
    game: &'a CaveVsCave,
    state: &'a State,
    /// The viewer's cave comes first.
    caves: &'a [&'a Cave],
    unseen: Rooms,
}

impl Scope<'_> {
    #[inline(always)]
    fn observe_tile(&self, tile: usize, writer: &mut impl ObservationWriter) {
        let state = self.state;
        let id = &self.game.tiles[tile].id;
        writer.flag(format_args!("tiles.{id}.face_up"), state.face_up.contains(tile));
        writer.flag(format_args!("tiles.{id}.taken"), state.taken.contains(tile));
        let in_use = state.in_turn() && usize::from(state.turn.tile) == tile;
        writer.flag(format_args!("tiles.{id}.in_use"), in_use);
    }

    #[inline(always)]
    fn observe_room(&self, number: usize, writer: &mut impl ObservationWriter) {
        let state = self.state;
        let room = &self.game.rooms[number];
        let id = &room.id;
        if number != ENTRANCE {
            writer.flag(format_args!("rooms.{id}.unseen"), self.unseen.contains(number));
            writer.flag(format_args!("rooms.{id}.display"), state.display.contains(number));
            let placing = state.due == Due::Place && usize::from(state.turn.placing) == number;
            writer.flag(format_args!("rooms.{id}.placing"), placing);
            for (player, cave) in self.caves.iter().enumerate() {
                writer.flag(format_args!("rooms.{id}.p{player}"), cave.rooms.contains(number));
            }
        }
        writer.flag(format_args!("rooms.{id}.used"), state.turn.used.meets(room.choices));
        for choice in room.choices.iter_by_words() {
            let effect = &self.game.choices[choice];
            if effect.pay_different > 0 {
                let paying = self.is_paying_for(choice) && state.turn.has_used_a_room();
                writer.flag(format_args!("paying.{}", effect.names.step), paying);
            }
        }
    }

    #[inline(always)]
    fn observe_parts(&self, parts: Parts, writer: &mut impl ObservationWriter) {
        let turn = &self.state.turn;
        for part in parts.iter() {
            let effect = &self.game.parts[part];
            writer.flag(format_args!("open.{}", effect.names.step), turn.open.contains(part));
            if effect.pay_different > 0 {
                let paying = self.is_paying_for(part) && !turn.has_used_a_room();
                writer.flag(format_args!("paying.{}", effect.names.step), paying);
            }
        }
    }

    /// Whether different goods are due for the part or the choice with this number.
    #[inline(always)]
    fn is_paying_for(&self, number: usize) -> bool {
        self.state.due == Due::Pay && usize::from(self.state.turn.paying_for) == number
    }
}
