//! Reading the components in pack order, in which their effects are numbered, as action ids are.

use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::pack::{self, ComponentPlace, Pack, check_id};

use super::abilities::Context;
use super::effects::Origin;
use super::terms::{Terms, good_entries};
use super::waves::read_later_round;
use crate::model::abilities::{Abilities, Holder};
use crate::model::components::{
    Component, Components, ENTRANCE_ID, Entry, GoldCondition, LAST_STAGE, MAX_ROUND_PARTS,
    MAX_TILES, RoundPart, START_STAGE, Tile,
};
use crate::model::counts::Condition;
use crate::model::effects::{Choices, Effect, Parts, Source};
use crate::model::goods::{GoodSet, PRINTED};
use crate::model::steps::FIRST_EFFECT;
use crate::model::tables::{SEATS, Wave};
use crate::rules::solo::tile_is_in_play;
use crate::width::keys;

const TILE_KEYS: &[&str] = &["stage", "parts", "condition", "solo", "enabled"];
const WIDE_TILE_KEYS: &[&str] = &["requires", "accumulate"];

// Closing and converting take the first numbers of both lists of effects.
const MAX_PARTS: usize = Parts::CAPACITY - FIRST_EFFECT;
const MAX_CHOICES: usize = Choices::CAPACITY - FIRST_EFFECT;

/// Holds what has been read. `rooms.rs` and `abilities.rs` have further methods.
pub struct Reader<'a> {
    pub terms: &'a Terms,
    pub waves: &'a [Wave],
    pub tile_ids: Vec<&'a str>,
    /// How many abilities with `when.gain` could be in one game.
    pub waiting_for_gains: usize,
    pub so_far: Components,
}

/// What the caller has read already.
pub struct Sources<'a> {
    pub rules: &'a Field<'a>,
    pub rooms: &'a [pack::Component<'a>],
    pub terms: &'a Terms,
    pub waves: &'a [Wave],
    /// The goods that can become food.
    pub convertible: GoodSet,
}

pub fn read(pack: &Pack, sources: &Sources) -> Result<Components, Fault> {
    let Sources { rules, rooms, terms, waves, convertible } = *sources;
    let tiles = pack.components("tiles", &keys(TILE_KEYS, WIDE_TILE_KEYS), MAX_TILES)?;
    let mut reader = Reader {
        terms,
        waves,
        tile_ids: tiles.iter().map(|tile| tile.id).collect(),
        waiting_for_gains: 0,
        so_far: Components {
            parts: Effect::stand_ins(),
            choices: Effect::stand_ins(),
            ..Components::default()
        },
    };
    reader.read_entrance(&pack.entry(ENTRANCE_ID, &["points", "effect", "choices"])?)?;
    let goods = good_entries(pack)?;
    for ComponentPlace { section, index } in pack.order() {
        match section {
            "tiles" => reader.read_tile(tiles[index].id, &tiles[index].field)?,
            "rooms" => reader.read_room(rooms[index].id, &rooms[index].field)?,
            _ => reader.add_good(&goods[index], convertible)?,
        }
    }
    let origin = Origin { source: Source::Rules, step: "do rules".to_owned() };
    reader.read_named_abilities(rules, &Context { origin: &origin, times_in_game: SEATS })?;
    reader.read_round_parts(rules)?;
    Ok(reader.finish())
}

impl Reader<'_> {
    fn read_tile(&mut self, id: &str, field: &Field) -> Result<(), Fault> {
        let number = self.so_far.tiles.len();
        let origin = Origin { source: Source::Tile(number as u8), step: format!("do {id}") };
        let stage = field.get("stage")?.int(START_STAGE..=LAST_STAGE)?;
        // What piles up on a tile can be all that it gives.
        let needs_parts = field.opt("parts").is_some() || field.opt("accumulate").is_none();
        let parts = if needs_parts {
            self.read_parts(&origin, &field.get("parts")?)?
        } else {
            Parts::EMPTY
        };
        let gold_condition = field.get("condition")?.one_of(&GoldCondition::NAMES)?;
        let enabled = field.get("enabled")?.bool()?;
        let allowed_in_solo = field.get("solo")?.bool()?;
        self.so_far.pack_order.push(Entry::Component(Component::Tile(number)));
        self.so_far.tiles.push(Tile {
            id: id.to_owned(),
            in_play: tile_is_in_play(enabled, allowed_in_solo, self.terms.players),
            stage,
            gold_condition: GoldCondition::ALL[gold_condition],
            requires: Condition::read(field, &self.terms.counts)?,
            accumulate: self.terms.goods_under(field, "accumulate")?,
            parts,
            adding_abilities: Abilities::EMPTY,
        });
        Ok(())
    }

    fn read_parts(&mut self, origin: &Origin, list: &Field) -> Result<Parts, Fault> {
        let mut parts = Parts::EMPTY;
        for field in list.list(0..=Parts::CAPACITY)? {
            let alternatives = self.terms.read_alternatives(&field, origin)?;
            let name_is_taken = |new: &Effect| {
                parts.iter().any(|old| self.so_far.parts[old].names.step == new.names.step)
            };
            field.ensure(
                !alternatives.iter().any(name_is_taken),
                "each alternative of a tile needs a name of its own",
            )?;
            parts |= self.add_part(alternatives, &field)?;
        }
        Ok(parts)
    }

    fn read_round_parts(&mut self, rules: &Field) -> Result<(), Fault> {
        let Some(table) = rules.opt("round_parts") else { return Ok(()) };
        for (number, (id, field)) in table.table()?.into_iter().enumerate() {
            let most = MAX_ROUND_PARTS;
            field.ensure(number < most, format_args!("rounds add at most {most} parts"))?;
            check_id(id, &field)?;
            let part = field.only(&["round", "part"])?.get("part")?;
            let origin =
                Origin { source: Source::RoundPart(number as u8), step: format!("do {id}") };
            let alternatives =
                self.add_part(self.terms.read_alternatives(&part, &origin)?, &part)?;
            let round = read_later_round(&field, self.terms.players)?;
            self.so_far.round_parts.push(RoundPart { id: id.to_owned(), round, alternatives });
        }
        Ok(())
    }

    /// A new good that becomes food takes a place among the parts, and one among the choices.
    fn add_good(&mut self, entry: &pack::Component, convertible: GoodSet) -> Result<(), Fault> {
        let good = entry.field.name_in(entry.id, &self.terms.good_ids())?;
        if good < PRINTED.len() {
            return Ok(());
        }
        self.so_far.pack_order.push(Entry::NewGood(good));
        if convertible.contains(good) {
            self.add_part(vec![Effect::conversion(good)], &entry.field)?;
            self.add_choices(vec![Effect::conversion(good)], &entry.field)?;
        }
        Ok(())
    }

    /// Numbers the alternatives of one part. If they are too many, it blames `field`.
    pub fn add_part(&mut self, alternatives: Vec<Effect>, field: &Field) -> Result<Parts, Fault> {
        let list = &mut self.so_far.parts;
        let numbers = list.len()..list.len() + alternatives.len();
        field.ensure(
            numbers.end <= FIRST_EFFECT + MAX_PARTS,
            format_args!("a pack has at most {MAX_PARTS} alternatives of parts in all"),
        )?;
        let same_part = Parts::from_iter(numbers);
        list.extend(alternatives.into_iter().map(|effect| Effect { same_part, ..effect }));
        Ok(same_part)
    }

    /// Numbers the choices of one room. If they are too many, it blames `field`.
    pub fn add_choices(&mut self, choices: Vec<Effect>, field: &Field) -> Result<Choices, Fault> {
        let list = &mut self.so_far.choices;
        let numbers = list.len()..list.len() + choices.len();
        field.ensure(
            numbers.end <= FIRST_EFFECT + MAX_CHOICES,
            format_args!("a pack has at most {MAX_CHOICES} effects and choices of rooms in all"),
        )?;
        let same_room = Choices::from_iter(numbers);
        list.extend(choices.into_iter().map(|effect| Effect { same_room, ..effect }));
        Ok(same_room)
    }

    /// Numbers the abilities, the rules' first, and tells each room and tile which concern it.
    fn finish(self) -> Components {
        let mut all = self.so_far;
        all.abilities.sort_by_key(|ability| matches!(ability.holder, Holder::Room(_)));
        for (number, ability) in all.abilities.iter().enumerate() {
            let part = ability.added_part();
            if let Holder::Room(room) = ability.holder {
                all.rooms[room].abilities.insert(number);
                all.rooms[room].added_parts |= part;
            }
            for (place, tile) in all.tiles.iter_mut().enumerate() {
                if !part.is_empty() && ability.trigger.waits_for_tile(place, tile, &all.parts) {
                    tile.adding_abilities.insert(number);
                }
            }
        }
        all
    }
}
