//! Action tiles and rooms. Their effects are numbered in pack order, as their action ids are.

use meeplesim_core::bits::{has, ones};
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::pack::{Pack, check_id};

use super::effects::{GAIN_KEYS, read_effect, read_gain, read_goods};
use super::{MAX_COUNT, POINTS};
use crate::goods::{self, Goods, MOST};
use crate::grid::fitting_shapes;
use crate::moves::FIRST_EFFECT;
use crate::rules::{
    Bonus, Component, Condition, Deed, ENTRANCE, Effect, MAX_ROOMS, MAX_TILES, Parts, Room, Task,
    Tile,
};

const TILE_KEYS: &[&str] = &["stage", "parts", "condition", "solo", "enabled"];
const ROOM_KEYS: &[&str] =
    &["cost", "points", "walls", "color", "start", "enabled", "effect", "choices", "when"];

/// They can set each other off in every order.
const MAX_GAIN_ROOMS: usize = 6;

#[derive(Default)]
pub struct Components {
    pub rooms: Vec<Room>,
    pub tiles: Vec<Tile>,
    pub parts: Vec<Effect>,
    pub choices: Vec<Effect>,
    pub order: Vec<Component>,
}

/// The tiles to which a blue room adds its part.
enum Host {
    Tile(usize),
    /// Those with a *use* of a size in this set.
    Use(u16),
}

struct Reader<'a> {
    caps: Goods,
    tile_ids: Vec<&'a str>,
    hosts: Vec<(Parts, Host)>,
    done: Components,
}

pub fn read(pack: &Pack, caps: Goods, players: usize) -> Result<Components, Fault> {
    let tiles = pack.components("tiles", TILE_KEYS, MAX_TILES)?;
    let rooms = pack.components("rooms", ROOM_KEYS, MAX_ROOMS - 1)?;
    let tile_ids = tiles.iter().map(|tile| tile.id).collect();
    let mut reader = Reader { caps, tile_ids, hosts: Vec::new(), done: Components::default() };
    let convert = |good| Effect { pay: Goods::of(good, 1), ..Effect::default() };
    reader.done.parts = [Effect::default()].into_iter().chain((0..6).map(convert)).collect();
    reader.done.choices = reader.done.parts.clone();
    reader.entrance(&pack.entry("cave_entrance", &["points", "effect", "choices"])?)?;
    for (section, place) in pack.order() {
        match section {
            "tiles" => reader.tile(tiles[place].id, &tiles[place].field, players)?,
            _ => reader.room(rooms[place].id, &rooms[place].field)?,
        }
    }
    let Reader { hosts, mut done, .. } = reader;
    for (number, tile) in done.tiles.iter_mut().enumerate() {
        let uses = |sizes: u16| {
            ones(tile.parts).any(|part| matches!(done.parts[part].task, Task::Use { rooms } if has(sizes, rooms.into())))
        };
        let hosted = hosts.iter().filter(|(_, host)| match *host {
            Host::Tile(tile) => tile == number,
            Host::Use(sizes) => uses(sizes),
        });
        tile.blue_parts = hosted.fold(0, |parts, (part, _)| parts | part);
    }
    Ok(done)
}

/// Appends alternatives to a list of effects, and returns them as a set.
fn append(
    list: &mut Vec<Effect>,
    alternatives: Vec<Effect>,
    most: usize,
    what: &str,
    field: &Field,
) -> Result<u128, Fault> {
    let numbers = list.len()..list.len() + alternatives.len();
    field.ensure(
        numbers.end <= usize::from(FIRST_EFFECT) + most,
        format_args!("a pack has at most {most} {what} in all"),
    )?;
    let excludes = numbers.fold(0, |set, number| set | 1 << number);
    list.extend(alternatives.into_iter().map(|effect| Effect { excludes, ..effect }));
    Ok(excludes)
}

impl Reader<'_> {
    fn alternatives(&self, field: &Field, step: &str, on_tile: bool) -> Result<Vec<Effect>, Fault> {
        let named = field.table()?;
        field.ensure(!named.is_empty(), "expected at least one named effect")?;
        let read = |(name, effect): &(&str, Field)| {
            check_id(name, effect)?;
            let unnamed = ["pay", "gain", "top_up", "limit"].contains(name)
                && effect.keyed(&goods::NAMES).is_ok_and(|goods| !goods.is_empty());
            effect.ensure(!unnamed, format_args!("an alternative needs a name of its own, as in {{ my_name = {{ {name} = ... }} }}"))?;
            read_effect(effect, format!("{step} {name}"), self.caps, on_tile)
        };
        named.iter().map(read).collect()
    }

    fn add_part(&mut self, alternatives: Vec<Effect>, field: &Field) -> Result<Parts, Fault> {
        Ok(append(&mut self.done.parts, alternatives, 57, "alternatives of parts", field)? as Parts)
    }

    fn tile(&mut self, id: &str, field: &Field, players: usize) -> Result<(), Fault> {
        let stage = field.get("stage")?.int(1..=MAX_COUNT)?;
        let mut parts = 0;
        for part in field.get("parts")?.list(0..=64)? {
            let alternatives = self.alternatives(&part, &format!("do {id}"), true)?;
            let repeated =
                |new: &Effect| ones(parts).any(|old| self.done.parts[old].step == new.step);
            part.ensure(
                !alternatives.iter().any(repeated),
                "each alternative of a tile needs a name of its own",
            )?;
            parts |= self.add_part(alternatives, &part)?;
        }
        let condition = field.get("condition")?.one_of(&["none", "more_gold", "no_less_gold"])?;
        self.done.order.push(Component::Tile(self.done.tiles.len()));
        self.done.tiles.push(Tile {
            id: id.to_owned(),
            in_play: field.get("enabled")?.bool()? & (field.get("solo")?.bool()? || players > 1),
            stage,
            condition: [Condition::None, Condition::MoreGold, Condition::NoLessGold][condition],
            parts,
            blue_parts: 0,
        });
        Ok(())
    }

    fn entrance(&mut self, field: &Field) -> Result<(), Fault> {
        let id = "cave_entrance";
        let choices = self.choices(id, field)?;
        self.done.order.push(Component::Room(ENTRANCE));
        self.done.rooms.push(Room {
            id: id.to_owned(),
            enabled: true,
            points: field.get("points")?.int(POINTS)?,
            choices,
            ..Room::default()
        });
        Ok(())
    }

    fn room(&mut self, id: &str, field: &Field) -> Result<(), Fault> {
        field.ensure(!["rock", "cave_entrance"].contains(&id), "this id is reserved")?;
        let mut room = Room {
            id: id.to_owned(),
            cost: read_goods(&field.get("cost")?)?,
            points: field.get("points")?.int(POINTS)?,
            shapes: read_walls(&field.get("walls")?)?,
            enabled: field.get("enabled")?.bool()?,
            start: field.get("start")?.bool()?,
            blue: field.get("color")?.one_of(&["orange", "blue"])? == 1,
            ..Room::default()
        };
        if room.blue {
            self.blue(&mut room, field)?;
        } else if let Some(when) = field.opt("when") {
            return when.fail("only a blue room has `when`; add color = \"blue\"");
        } else {
            room.choices = self.choices(id, field)?;
        }
        self.done.order.push(Component::Room(self.done.rooms.len()));
        self.done.rooms.push(room);
        Ok(())
    }

    fn choices(&mut self, id: &str, room: &Field) -> Result<u128, Fault> {
        let step = format!("use {id}");
        let effects = match (room.opt("effect"), room.opt("choices")) {
            (None, None) => Vec::new(),
            (Some(effect), None) => vec![read_effect(&effect, step, self.caps, false)?],
            (None, Some(choices)) => self.alternatives(&choices, &step, false)?,
            (Some(_), Some(_)) => {
                return room.fail("a room has `effect` or `choices`, not both");
            }
        };
        append(&mut self.done.choices, effects, 121, "effects and choices of rooms", room)
    }

    fn blue(&mut self, room: &mut Room, field: &Field) -> Result<(), Fault> {
        if let Some(choices) = field.opt("choices") {
            return choices.fail("a blue room has one `effect`, and no choices");
        }
        if field.opt("effect").is_none() && field.opt("when").is_none() {
            return Ok(());
        }
        let (when, effect) = (field.get("when")?, field.get("effect")?);
        let triggers: Vec<_> = when.only(&["take", "use", "gain", "after", "at_most"])?.table()?;
        let triggers: Vec<_> = triggers.iter().filter(|(key, _)| *key != "at_most").collect();
        when.ensure(
            when.opt("at_most").is_none() || when.opt("gain").is_some(),
            "`at_most` needs `gain`",
        )?;
        let gain = || read_gain(effect.only(&GAIN_KEYS)?, self.caps);
        let host = match triggers.as_slice() {
            [("take", tile)] => Host::Tile(tile.one_of(&self.tile_ids)?),
            [("use", sizes)] => {
                let sizes =
                    sizes.ints(1..=9, 1..=MAX_COUNT)?.iter().fold(0, |set, size| set | 1 << size);
                if let Some(extra) = effect.opt("extra_rooms") {
                    effect.only(&["extra_rooms"])?;
                    room.bonus = Bonus::ExtraRooms { sizes, extra: extra.int(0..=MAX_COUNT)? };
                    return Ok(());
                }
                Host::Use(sizes)
            }
            [("gain", good)] => {
                let others = self
                    .done
                    .rooms
                    .iter()
                    .filter(|room| matches!(room.bonus, Bonus::OnGain { .. }));
                let message =
                    format_args!("a pack has at most {MAX_GAIN_ROOMS} rooms that a gain sets off");
                when.ensure(others.count() < MAX_GAIN_ROOMS, message)?;
                let at_most = when.int_or("at_most", 1..=MOST, MOST)?;
                room.bonus =
                    Bonus::OnGain { good: good.one_of(&goods::NAMES)?, at_most, gain: gain()? };
                return Ok(());
            }
            [("after", deed)] => {
                let deed = Deed::ALL[deed.one_of(&["dig", "build", "raze", "furnish"])?];
                room.bonus = Bonus::After { deed, gain: gain()? };
                return Ok(());
            }
            _ => return when.fail("expected exactly one of take, use, gain and after"),
        };
        let part = read_effect(&effect, format!("do {}", room.id), self.caps, false)?;
        room.part = self.add_part(vec![part], &effect)?;
        self.hosts.push((room.part, host));
        Ok(())
    }
}

/// The shapes that a pattern such as `RO-R` fits.
fn read_walls(field: &Field) -> Result<u8, Fault> {
    let signs: Vec<char> =
        field.text()?.to_uppercase().chars().filter(|sign| !sign.is_whitespace()).collect();
    if signs.len() != 4 || signs.iter().any(|&sign| !"RO-".contains(sign)) {
        return field
            .expected("four of R (required), O (optional) and - (forbidden), such as \"RO-R\"");
    }
    let sides = |wanted| (0..4).fold(0, |set, side| set | u8::from(signs[side] == wanted) << side);
    Ok(fitting_shapes(sides('R'), sides('-')))
}
