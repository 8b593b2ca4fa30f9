//! A view as numbers: first the entries that every pack has, then each component's in pack order.
//! Players are counted from the viewer: `p0` is the viewer and `p1` the opponent.

use meeplesim_core::bits::{has, ones, wide_ones};
use meeplesim_core::{ObservationWriter, Seat};

use crate::cave::Cave;
use crate::goods;
use crate::grid::{CAVERN, CellName, EdgeName, NAMED_EDGES};
use crate::rules::{CaveVsCave, Component, ENTRANCE};
use crate::state::{Phase, State};

const PHASES: [(Phase, &str); 11] = [
    (Phase::Take, "take"),
    (Phase::Parts, "parts"),
    (Phase::Rooms, "rooms"),
    (Phase::Pay, "pay"),
    (Phase::Dig, "dig"),
    (Phase::Build, "build"),
    (Phase::Raze, "raze"),
    (Phase::Furnish, "furnish"),
    (Phase::Place, "place"),
    (Phase::Cavern, "cavern"),
    (Phase::Over, "over"),
];

#[inline(always)]
pub fn observe(
    rules: &CaveVsCave,
    state: &State,
    viewer: Seat,
    writer: &mut impl ObservationWriter,
) {
    let turn = &state.turn;
    writer.put(format_args!("seat"), viewer as i32);
    writer.flag(format_args!("to_move"), state.phase != Phase::Over && state.seat() == viewer);
    writer.put(format_args!("round"), i32::from(state.round) + 1);
    writer.put(format_args!("turns"), state.turns.into());
    writer.put(format_args!("turns_taken"), state.turns_taken.into());
    writer.put(format_args!("wall_supply"), state.wall_supply.into());
    writer.put(format_args!("pile"), state.pile.items().len() as i32);
    for (phase, name) in PHASES {
        writer.flag(format_args!("step.{name}"), state.phase == phase);
    }
    writer.put(format_args!("uses_left"), turn.uses_left.into());
    writer.put(format_args!("digs_left"), turn.digs.left.into());
    writer.put(format_args!("digs_done"), turn.digs.done.into());
    writer.flag(format_args!("through_walls"), turn.digs.through_walls);
    let caves = &[&state.caves[viewer], &state.caves[viewer ^ 1]][..rules.players];
    for (p, cave) in caves.iter().enumerate() {
        writer.put(format_args!("p{p}.score"), rules.points_of(state, viewer ^ p).iter().sum());
        observe_cave(cave, p, writer);
    }

    let unseen = state.face_down_rooms();
    let paying = |choice: bool, number: usize| {
        state.phase == Phase::Pay
            && (turn.used != 0) == choice
            && usize::from(turn.subject) == number
    };
    for &component in &rules.order {
        let parts = match component {
            Component::Tile(tile) => {
                let id = &rules.tiles[tile].id;
                writer.flag(format_args!("tiles.{id}.face_up"), has(state.face_up, tile));
                writer.flag(format_args!("tiles.{id}.taken"), has(state.taken, tile));
                writer.flag(
                    format_args!("tiles.{id}.in_use"),
                    state.in_turn() && usize::from(turn.tile) == tile,
                );
                rules.tiles[tile].parts
            }
            Component::Room(number) => {
                let room = &rules.rooms[number];
                let id = &room.id;
                if number != ENTRANCE {
                    writer.flag(format_args!("rooms.{id}.unseen"), has(unseen, number));
                    writer.flag(format_args!("rooms.{id}.display"), has(state.display, number));
                    let placing =
                        state.phase == Phase::Place && usize::from(turn.subject) == number;
                    writer.flag(format_args!("rooms.{id}.placing"), placing);
                    for (p, cave) in caves.iter().enumerate() {
                        writer.flag(format_args!("rooms.{id}.p{p}"), has(cave.rooms, number));
                    }
                }
                writer.flag(format_args!("rooms.{id}.used"), turn.used & room.choices != 0);
                for choice in wide_ones(room.choices) {
                    if rules.choices[choice].pay_different > 0 {
                        writer.flag(
                            format_args!("paying.{}", rules.choices[choice].step),
                            paying(true, choice),
                        );
                    }
                }
                room.part
            }
        };
        for part in ones(parts) {
            let effect = &rules.parts[part];
            writer.flag(format_args!("open.{}", effect.step), has(turn.open, part));
            if effect.pay_different > 0 {
                writer.flag(format_args!("paying.{}", effect.step), paying(false, part));
            }
        }
    }
}

#[inline(always)]
fn observe_cave(cave: &Cave, p: usize, writer: &mut impl ObservationWriter) {
    for (good, name) in goods::NAMES.iter().enumerate() {
        writer.put(format_args!("p{p}.{name}"), cave.goods.get(good).into());
    }
    writer.flag(format_args!("p{p}.cavern"), cave.cavern.is_some());
    writer.put(format_args!("p{p}.cavern_walls"), cave.cavern.unwrap_or(0).into());
    for cell in 0..CAVERN {
        writer.flag(format_args!("p{p}.face_down.{}", CellName(cell)), has(cave.covered, cell));
    }
    for cell in 0..=CAVERN {
        writer.flag(format_args!("p{p}.empty.{}", CellName(cell)), has(cave.empty, cell));
    }
    for edge in (0..64).filter(|&edge| has(NAMED_EDGES, edge)) {
        writer.flag(format_args!("p{p}.wall.{}", EdgeName(edge)), has(cave.built, edge));
    }
}
