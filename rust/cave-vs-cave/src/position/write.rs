use meeplesim_core::bits::{has, ones};
use serde_json::{Value as Json, json};

use crate::cave::Cave;
use crate::goods;
use crate::grid::{CAVERN, CellName, Cells, EdgeName};
use crate::rules::{CaveVsCave, ROCK, Rooms};
use crate::state::{Phase, State};

pub fn write(rules: &CaveVsCave, state: &State, hide: bool) -> Json {
    let tile = |tile: usize| rules.tiles[tile].id.as_str();
    let tiles = |set: u32| ones(set).map(tile).collect::<Json>();
    let rooms = |set: Rooms| ones(set).map(|room| room_id(rules, room as u8)).collect::<Json>();
    let stack = state.tile_stack.items().iter().rev().map(|&t| (!hide).then(|| tile(t.into())));
    let pile = state.pile.items().iter().rev().map(|&room| (!hide).then(|| room_id(rules, room)));
    let caves = &state.caves[..rules.players];
    json!({
        "round": state.round + 1,
        "turns_taken": state.turns_taken,
        "tiles": {
            "face_up": tiles(state.face_up),
            "taken": tiles(state.taken),
            "face_down": stack.collect::<Json>(),
        },
        "display": rooms(state.display),
        "pile": pile.collect::<Json>(),
        "boxed": rooms(boxed(rules, state)),
        "wall_supply": state.wall_supply,
        "players": caves.iter().map(|cave| player(rules, cave, hide)).collect::<Json>(),
        "turn": super::turn::write(rules, state),
    })
}

fn room_id(rules: &CaveVsCave, room: u8) -> &str {
    if room == ROCK { "rock" } else { &rules.rooms[usize::from(room)].id }
}

/// The enabled rooms that are nowhere on the table.
fn boxed(rules: &CaveVsCave, state: &State) -> Rooms {
    let placing = u64::from(state.phase == Phase::Place) << (state.turn.subject % 64);
    let used = state.display
        | state.face_down_rooms()
        | placing
        | state.caves[0].rooms
        | state.caves[1].rooms;
    (0..rules.rooms.len())
        .filter(|&room| rules.rooms[room].enabled && !has(used, room))
        .fold(0, |set, room| set | 1 << room)
}

fn player(rules: &CaveVsCave, cave: &Cave, hide: bool) -> Json {
    let cells = |cells: Cells, hide: bool| -> Json {
        ones(cells)
            .map(|cell| {
                (CellName(cell).to_string(), (!hide).then(|| room_id(rules, cave.contents[cell])))
            })
            .collect()
    };
    let all = rules.board.cells | Cells::from(cave.cavern.is_some()) << CAVERN;
    json!({
        "goods": goods::NAMES.iter().enumerate().map(|(good, name)| (*name, cave.goods.get(good))).collect::<Json>(),
        "face_down": cells(cave.covered, hide),
        "rooms": cells(all & !cave.covered & !cave.empty, false),
        "walls": ones(cave.built).map(|edge| EdgeName(edge).to_string()).collect::<Json>(),
        "cavern": cave.cavern,
    })
}
