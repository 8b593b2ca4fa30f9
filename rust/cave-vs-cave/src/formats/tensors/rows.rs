//! The rows of the components, as far as the pack decides them.
//!
//! A room or a tile has a row with its first effect, and a further row for each other effect. They
//! come in pack order, and the rules' own effects come last.

use meeplesim_core::game::tensors::{Row, place_of};

use crate::CaveVsCave;
use crate::model::abilities::{Ability, Trigger, Working};
use crate::model::components::{Component, Entry, Room, Tile};
use crate::model::counts::Amount;
use crate::model::effects::{Amounts, Effect, Extras, Task};
use crate::model::goods::{Goods, PRINTED};
use crate::model::shapes::SHAPES;

#[rustfmt::skip]
pub const FEATURES: [&str; 69] = [
    "room", "tile", "further",
    // Where it is.
    "unseen", "on_offer", "taken", "in_hand", "p0", "p1", "open", "used", "paying",
    "barred", "blocked",
    // The component.
    "cost.wood", "cost.stone", "cost.emmer", "cost.flax", "cost.food", "cost.gold",
    "points", "blue", "stage", "needs_gold", "discount", "raise_caps", "ignores_walls",
    "fits.0", "fits.1", "fits.2", "fits.3", "fits.4", "fits.5",
    // Its effect.
    "pay.wood", "pay.stone", "pay.emmer", "pay.flax", "pay.food", "pay.gold",
    "per_turn", "pay_different",
    "gain.wood", "gain.stone", "gain.emmer", "gain.flax", "gain.food", "gain.gold",
    "gain.points", "up_to", "growth", "lose", "steal", "opponent_gains", "start_player",
    "dig", "through_walls", "build", "raze", "furnish", "use", "borrows",
    "alternative", "repeat", "once", "extra_rooms",
    // What sets it off.
    "when", "when.what", "when.up_to", "when.by",
];
/// Each new good adds these features at the end.
const OF_A_NEW_GOOD: [&str; 3] = ["cost", "pay", "gain"];

pub fn features(game: &CaveVsCave) -> Vec<String> {
    let new_goods = game.goods.iter().skip(PRINTED.len());
    let added = new_goods.flat_map(|good| OF_A_NEW_GOOD.map(|it| format!("{it}.{}", good.id)));
    FEATURES.into_iter().map(str::to_owned).chain(added).collect()
}

/// The column of `gain.GOOD`.
pub fn gain_column(good: usize) -> usize {
    match good.checked_sub(PRINTED.len()) {
        None => good + const { place_of(&FEATURES, "gain.wood") },
        Some(new) => {
            FEATURES.len() + new * OF_A_NEW_GOOD.len() + const { place_of(&OF_A_NEW_GOOD, "gain") }
        }
    }
}

/// The row of each thing, by its number.
pub struct Rows {
    pub rooms: Vec<usize>,
    pub tiles: Vec<usize>,
    pub parts: Vec<usize>,
    pub choices: Vec<usize>,
    pub abilities: Vec<usize>,
}

/// One thing that a component or the rules can do.
#[derive(Clone, Copy)]
enum Does {
    Part(usize),
    Choice(usize),
    Ability(usize),
    Accumulate(Goods),
}

pub fn list(game: &CaveVsCave) -> (Vec<(String, Row)>, Rows) {
    let rows = Rows {
        rooms: vec![0; game.rooms.len()],
        tiles: vec![0; game.tiles.len()],
        parts: vec![0; game.parts.len()],
        choices: vec![0; game.choices.len()],
        abilities: vec![0; game.abilities.len()],
    };
    let mut list = List { game, named: Vec::new(), rows };
    for &entry in &game.pack_order {
        match entry {
            Entry::Component(Component::Room(number)) => list.add_room(number),
            Entry::Component(Component::Tile(number)) => list.add_tile(number),
            Entry::NewGood(_) => {}
        }
    }
    for (number, ability) in game.abilities.iter().enumerate() {
        if ability.is_of_the_rules() {
            list.add(Does::Ability(number), None, Row::default());
        }
    }
    for part in game.round_parts.iter().flat_map(|it| it.alternatives.iter()) {
        list.add(Does::Part(part), None, Row::default());
    }
    (list.named, list.rows)
}

struct List<'a> {
    game: &'a CaveVsCave,
    named: Vec<(String, Row)>,
    rows: Rows,
}

impl List<'_> {
    fn add_room(&mut self, number: usize) {
        let room = &self.game.rooms[number];
        self.rows.rooms[number] = self.named.len();
        let choices = room.choices.iter().map(Does::Choice);
        let effects = choices.chain(room.abilities.iter().map(Does::Ability));
        self.add_component("room", &room.id, number, room_row(self.game, room), effects);
    }

    fn add_tile(&mut self, number: usize) {
        let tile = &self.game.tiles[number];
        self.rows.tiles[number] = self.named.len();
        let piling = (tile.accumulate != Goods::NONE).then_some(Does::Accumulate(tile.accumulate));
        let effects = tile.parts.iter().map(Does::Part).chain(piling);
        self.add_component("tile", &tile.id, number, tile_row(tile), effects);
    }

    fn add_component(
        &mut self,
        kind: &str,
        id: &str,
        number: usize,
        mut first: Row,
        mut effects: impl Iterator<Item = Does>,
    ) {
        let key = format!("{kind}s.{id}");
        first.add(kind, number as i32 + 1);
        match effects.next() {
            Some(does) => self.add(does, Some(key.clone()), first),
            None => self.named.push((key.clone(), first)),
        }
        for does in effects {
            let mut row = Row::default();
            row.add(kind, number as i32 + 1);
            row.add("further", 1);
            let name = matches!(does, Does::Accumulate(_)).then(|| format!("{key}.accumulate"));
            self.add(does, name, row);
        }
    }

    /// Adds a row with an effect. Without a name, it is called by the effect's key.
    fn add(&mut self, does: Does, name: Option<String>, mut row: Row) {
        let (game, here) = (self.game, self.named.len());
        let key = match does {
            Does::Part(part) => {
                let effect = &game.parts[part];
                self.rows.parts[part] = here;
                add_effect(game, &mut row, effect);
                row.add("alternative", effect.same_part.lowest() != part);
                effect.names.key.as_str()
            }
            Does::Choice(choice) => {
                let effect = &game.choices[choice];
                self.rows.choices[choice] = here;
                add_effect(game, &mut row, effect);
                row.add("alternative", effect.same_room.lowest() != choice);
                &effect.names.key
            }
            Does::Ability(number) => {
                let ability = &game.abilities[number];
                self.rows.abilities[number] = here;
                ability.added_part().iter().for_each(|part| self.rows.parts[part] = here);
                add_ability(game, &mut row, ability);
                &ability.key
            }
            Does::Accumulate(goods) => {
                add_goods(game, &mut row, "gain", goods);
                ""
            }
        };
        self.named.push((name.unwrap_or_else(|| key.to_owned()), row));
    }
}

fn room_row(game: &CaveVsCave, room: &Room) -> Row {
    let mut row = Row::default();
    add_goods(game, &mut row, "cost", room.cost);
    row.add("points", room.points + room.end_points.typical(|_| 0));
    row.add("growth", room.end_points.growth());
    row.add("blue", room.blue);
    row.add("discount", total(game, room.discount));
    row.add("raise_caps", total(game, room.raise_caps));
    row.add("ignores_walls", room.ignores_walls);
    for shape in 0..SHAPES.len() {
        row.add(format_args!("fits.{shape}"), room.shapes.contains(shape));
    }
    row
}

fn tile_row(tile: &Tile) -> Row {
    let mut row = Row::default();
    row.add("stage", tile.stage);
    row.add("needs_gold", tile.gold_condition as u8);
    row
}

fn add_effect(game: &CaveVsCave, row: &mut Row, effect: &Effect) {
    add_goods(game, row, "pay", effect.price(1));
    row.add("per_turn", total(game, effect.pay_per_turn));
    row.add("pay_different", effect.pay_different);
    add_goods(game, row, "gain", effect.gain.goods);
    let ceiling =
        |good| Some(effect.gain.ceiling.get(good)).filter(|&it| it < game.highest_caps.get(good));
    row.add("up_to", effect.gain.goods.kinds().iter().filter_map(ceiling).max().unwrap_or(0));
    match effect.task {
        Task::None => {}
        Task::Dig { times, through_walls } => {
            row.add("dig", times);
            row.add("through_walls", through_walls);
        }
        Task::Build => row.add("build", 1),
        Task::Raze => row.add("raze", 1),
        Task::Furnish => row.add("furnish", 1),
        Task::Use { rooms, .. } => row.add("use", rooms),
    }
    if let Some(extras) = effect.extras() {
        add_extras(row, extras);
    }
}

/// Each position writes its own values over these amounts.
fn add_extras(row: &mut Row, extras: &Extras) {
    let sum = |amounts: &Amounts, of: fn(&Amount) -> i32| amounts.all().map(of).sum::<i32>();
    let fixed = |amount: &Amount| amount.typical(|_| 0);
    row.add("gain.points", fixed(&extras.gain.points));
    row.add("lose", sum(&extras.lose, fixed));
    row.add("steal", sum(&extras.steal, fixed));
    row.add("opponent_gains", sum(&extras.opponent_gains, fixed));
    row.add("growth", sum(&extras.gain, Amount::growth) + sum(&extras.steal, Amount::growth));
    row.add("start_player", extras.start_player);
    row.add("borrows", extras.borrows);
    row.add("repeat", extras.repeat.saturating_sub(1));
    row.add("once", extras.once.map_or(0, |once| 1 + u8::from(once.is_shared)));
}

fn add_ability(game: &CaveVsCave, row: &mut Row, ability: &Ability) {
    /// The least and the greatest member, counted from `first`.
    fn ends(members: impl Iterator<Item = usize>, first: usize) -> [usize; 2] {
        let members: Vec<_> = members.map(|member| member + first).collect();
        [members.first(), members.last()].map(|end| end.copied().unwrap_or(0))
    }

    let (when, [what, up_to]) = match ability.trigger {
        Trigger::Take(tiles) => (1, ends(tiles.iter(), 1)),
        Trigger::Use(sizes) => (2, ends(sizes.iter(), 0)),
        Trigger::PartWithDeed(deed) => (3, [deed as usize + 1, 0]),
        Trigger::PartWithUse(sizes) => (4, ends(sizes.iter(), 0)),
        Trigger::Gain { good, at_most } => (5, [good + 1, at_most.into()]),
        Trigger::After(deed) => (6, [deed as usize + 1, 0]),
        Trigger::Furnished => (7, [0, 0]),
        Trigger::RoundStart(rounds) => (8, ends(rounds.iter(), 1)),
        Trigger::RoundEnd(rounds) => (9, ends(rounds.iter(), 1)),
    };
    row.add("when", when);
    row.add("when.what", what as i32);
    row.add("when.up_to", up_to as i32);
    row.add("when.by", ability.by as u8);
    match &ability.working {
        Working::ByItself(effect) => add_effect(game, row, effect),
        Working::AddsPart(part) => add_effect(game, row, &game.parts[part.lowest()]),
        Working::ExtraRooms(rooms) => row.add("extra_rooms", *rooms),
    }
}

fn add_goods(game: &CaveVsCave, row: &mut Row, prefix: &str, goods: Goods) {
    for (number, good) in game.goods.iter().enumerate() {
        row.add(format_args!("{prefix}.{}", good.id), goods.get(number));
    }
}

fn total(game: &CaveVsCave, goods: Goods) -> i32 {
    (0..game.goods.len()).map(|good| i32::from(goods.get(good))).sum()
}
