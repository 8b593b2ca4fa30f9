//! The tables that follow from the components.

use meeplesim_core::bits::{Set, members};
use meeplesim_core::deck::Deck;

use super::MAX_COUNT;
use super::components::Components;
use crate::goods::{FOOD, Goods, PriceList};
use crate::moves::{CLOSE, CONVERT};
use crate::rules::{
    Bonus, Condition, Decks, Deed, ENTRANCE, Effect, Index, Needs, ROCK, Room, Task, Tile,
};

/// `convertible` is the set of goods that become food.
pub fn index(all: &Components, players: usize, convertible: u8, caps: Goods) -> Index {
    let rooms = |test: &dyn Fn(&Room) -> bool| members(&all.rooms, test);
    let open_to = |allowed: &[Condition]| {
        members(&all.tiles, |tile| {
            players == 1 || tile.condition == Condition::None || allowed.contains(&tile.condition)
        })
    };
    // If the entrance has a free choice, as the printed one does, a *use* always finds a room.
    let free = |effect: &Effect| {
        effect.price(1) == Goods::NONE && effect.pay_different == 0 && effect.task == Task::None
    };
    let always_usable = members::<_, u128>(&all.choices, free) & all.rooms[ENTRANCE].choices != 0;
    Index {
        room_prices: PriceList::new(all.rooms.iter().map(|room| room.cost), 0, 0),
        rooms_fitting: std::array::from_fn(|shape| rooms(&|room| room.shapes >> shape & 1 != 0)),
        blue_rooms: rooms(&|room| room.blue),
        enlarging_rooms: rooms(&|room| matches!(room.bonus, Bonus::ExtraRooms { .. })),
        on_gain_rooms: rooms(&|room| matches!(room.bonus, Bonus::OnGain { .. })),
        after_rooms: Deed::ALL.map(|done| {
            rooms(&|room| matches!(room.bonus, Bonus::After { deed, .. } if deed == done))
        }),
        tiles_by_gold: [
            open_to(&[]),
            open_to(&[Condition::NoLessGold]),
            open_to(&[Condition::NoLessGold, Condition::MoreGold]),
        ],
        between: 1 << CLOSE | u64::from(convertible) << CONVERT,
        parts: needs(&all.parts, always_usable, caps),
        choices: needs(&all.choices, always_usable, caps),
    }
}

fn needs<S: Set>(effects: &[Effect], always_usable: bool, caps: Goods) -> Needs<S> {
    let by_turns = effects.iter().any(|effect| effect.pay_per_turn != Goods::NONE);
    let conversions = S::from(0b11_1111 << CONVERT);
    let prices = |turns| {
        PriceList::new(
            effects.iter().map(|effect| effect.price(turns)),
            conversions,
            caps.get(FOOD),
        )
    };
    let plain = prices(0);
    Needs {
        prices: std::array::from_fn(|turns| match turns as u8 {
            turns @ 1..=MAX_COUNT if by_turns => prices(turns),
            _ => plain.clone(),
        }),
        doable: std::array::from_fn(|abilities| {
            members(effects, |effect| effect.task.is_possible(abilities))
        }),
        look: members(effects, |effect| match effect.task {
            Task::Furnish => true,
            Task::Use { .. } => !always_usable,
            _ => effect.pay_different > 0,
        }),
    }
}

/// `cells` counts the covered cells of all caves.
pub fn decks(all: &Components, cells: usize) -> Decks {
    let (mut start_rooms, mut face_down, mut to_rock) = (Deck::default(), Deck::default(), 0);
    let dealt = all.rooms[1..].iter().filter(|room| !room.start).count();
    for (number, room) in all.rooms.iter().enumerate().skip(1) {
        let dropped = face_down.shuffled_len() - face_down.in_play();
        if room.start {
            start_rooms.add(number as u8, 1, room.enabled);
        } else if room.enabled || dealt - dropped > cells {
            face_down.add(number as u8, 1, room.enabled);
        } else {
            face_down.add(number as u8, 1, true);
            to_rock |= 1 << number;
        }
    }
    face_down.add(ROCK, cells.saturating_sub(dealt), true);
    let stage = |stage: u8| {
        let mut deck = Deck::default();
        for (number, tile) in all.tiles.iter().enumerate().filter(|(_, tile)| tile.stage == stage) {
            deck.add(number as u8, 1, tile.in_play);
        }
        (stage, deck)
    };
    Decks {
        start_rooms,
        face_down,
        to_rock,
        stages: (2..=MAX_COUNT).rev().map(stage).filter(|(_, deck)| deck.in_play() > 0).collect(),
        start_tiles: members(&all.tiles, |tile: &Tile| tile.in_play && tile.stage == 1),
    }
}
