//! What `pack check` reports: the components, and what no game can reach.

use meeplesim_core::Stock;
use meeplesim_core::bits::{ones, wide_ones};

use crate::goods::Goods;
use crate::rules::{CaveVsCave, ENTRANCE, Effect, Task};

pub fn inventory(rules: &CaveVsCave) -> Vec<Stock> {
    let rooms =
        |start| rules.rooms[1..].iter().filter(|room| room.enabled && room.start == start).count();
    vec![
        Stock::new("start rooms", rooms(true), 6),
        Stock::new("other rooms", rooms(false), 18),
        Stock::new("action tiles", rules.tiles.iter().filter(|tile| tile.in_play).count(), 12),
        Stock::new("walls", rules.walls.into(), 7),
    ]
}

pub fn warnings(rules: &CaveVsCave) -> Vec<String> {
    let mut warnings = Vec::new();
    let fewest_turns = rules.rounds.iter().map(|round| round.turns).min().unwrap_or(1);
    let idle = |effect: &Effect| {
        if effect.gain.goods == Goods::NONE && effect.task == Task::None {
            return Some(format!("`{}` gives nothing", effect.step));
        }
        let dear = !rules.caps.covers(effect.price(fewest_turns));
        dear.then(|| {
            format!("`{}` costs more than a cap allows, so it is never offered", effect.step)
        })
    };
    for (number, room) in rules.rooms.iter().enumerate().filter(|(_, room)| room.enabled) {
        if number != ENTRANCE && !rules.caps.covers(room.cost) {
            warnings.push(format!(
                "rooms.{} costs more than a cap allows, so it is never furnished",
                room.id
            ));
        }
        if room.part != 0
            && !rules.tiles.iter().any(|tile| tile.in_play && tile.blue_parts & room.part != 0)
        {
            warnings.push(format!("rooms.{} adds its part to no tile in play", room.id));
        }
        warnings.extend(wide_ones(room.choices).filter_map(|choice| idle(&rules.choices[choice])));
        warnings.extend(ones(room.part).filter_map(|part| idle(&rules.parts[part])));
    }
    let in_play = || rules.tiles.iter().filter(|tile| tile.in_play);
    for tile in in_play() {
        warnings.extend(ones(tile.parts).filter_map(|part| idle(&rules.parts[part])));
        if tile.stage > 1
            && in_play().filter(|other| (2..tile.stage).contains(&other.stage)).count()
                >= rules.rounds.len()
        {
            warnings
                .push(format!("tiles.{} never turns up: rules.turns has too few rounds", tile.id));
        }
    }
    let start_tiles = rules.decks.start_tiles.count_ones() as usize;
    let short = rules.rounds.iter().enumerate().find(|(number, round)| {
        usize::from(round.turns) * rules.players > in_play().count().min(start_tiles + number + 1)
    });
    if let Some((number, _)) = short {
        warnings
            .push(format!("round {} has more turns than tiles, so a player must pass", number + 1));
    }
    let cells = rules.board.covered.count_ones() as usize * rules.players;
    let rooms = rules.rooms[1..].iter().filter(|room| room.enabled && !room.start).count();
    if rooms < cells {
        warnings.push(format!(
            "{rooms} rooms are too few for {cells} cells, so some cells are plain rock"
        ));
    }
    warnings
}
