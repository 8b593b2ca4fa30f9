//! Reading the rooms and the entrance.

use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::pack::{self, POINTS, Pack};

use super::abilities::Context;
use super::components::Reader;
use super::effects::Origin;
use super::terms::read_copies;
use crate::model::abilities::Ability;
use crate::model::components::{Component, ENTRANCE_ID, Entry, MAX_ROOMS, ROCK_ID, Room};
use crate::model::counts::{Amount, Condition, Count};
use crate::model::effects::{Choices, Effect, Extras, Source};
use crate::model::grid::{SIDES, Sides};
use crate::model::shapes::WallPattern;
use crate::model::tables::SET_UP;
use crate::width::keys;

const KEYS: &[&str] =
    &["cost", "points", "walls", "color", "start", "enabled", "effect", "choices", "when"];
const WIDE_KEYS: &[&str] = &[
    "abilities",
    "end_points",
    "requires",
    "discount",
    "raise_caps",
    "ignore_walls",
    "tags",
    "count",
    "original_count",
    "arrives",
];
const COLORS: [&str; 2] = ["orange", "blue"];

/// The entrance takes one of the rooms' numbers.
pub const MAX_PACK_ROOMS: usize = MAX_ROOMS - 1;

/// The pack's rooms, unread.
pub fn room_entries(pack: &Pack) -> Result<Vec<pack::Component<'_>>, Fault> {
    let rooms = pack.components("rooms", &keys(KEYS, WIDE_KEYS), MAX_PACK_ROOMS)?;
    let mut copies = 0;
    for room in &rooms {
        copies += usize::from(read_copies(&room.field)?);
        room.field.ensure(
            copies <= MAX_PACK_ROOMS,
            format_args!("a pack has at most {MAX_PACK_ROOMS} rooms, with all their copies"),
        )?;
    }
    Ok(rooms)
}

impl Reader<'_> {
    pub fn read_entrance(&mut self, field: &Field) -> Result<(), Fault> {
        let choices = self.read_choices(ENTRANCE_ID, field)?;
        self.add_room(Room {
            id: ENTRANCE_ID.to_owned(),
            enabled: true,
            copies: 1,
            points: field.get("points")?.int(POINTS)?,
            choices,
            ..Room::default()
        });
        Ok(())
    }

    pub fn read_room(&mut self, id: &str, field: &Field) -> Result<(), Fault> {
        field.ensure(![ROCK_ID, ENTRANCE_ID].contains(&id), "this id is reserved")?;
        let terms = self.terms;
        let cost = terms.read_goods(&field.get("cost")?)?;
        let points = field.get("points")?.int(POINTS)?;
        let pattern = read_wall_pattern(&field.get("walls")?)?;
        let mut room = Room {
            id: id.to_owned(),
            cost,
            points,
            pattern: Some(pattern),
            shapes: pattern.fitting_shapes(),
            enabled: field.get("enabled")?.bool()?,
            start: field.get("start")?.bool()?,
            blue: COLORS[field.get("color")?.one_of(&COLORS)?] == "blue",
            copies: read_copies(field)?,
            wave: self.read_wave(field)?,
            requires: Condition::read(field, &terms.room_counts)?,
            end_points: self.read_end_points(field)?,
            discount: terms.goods_under(field, "discount")?,
            raise_caps: terms.goods_under(field, "raise_caps")?,
            ignores_walls: field.flag("ignore_walls")?,
            ..Room::default()
        };
        let origin = self.origin_of_next_room("do", id);
        let context = Context { origin: &origin, times_in_game: room.copies.into() };
        if room.blue {
            self.read_short_ability(field, &context)?;
        } else if let Some(when) = field.opt("when") {
            return when.fail(
                "only a blue room has `when`; add color = \"blue\", or write it as abilities.NAME.when",
            );
        } else {
            room.choices = self.read_choices(id, field)?;
        }
        self.read_named_abilities(field, &context)?;
        self.add_room(room);
        Ok(())
    }

    fn origin_of_next_room(&self, verb: &str, id: &str) -> Origin {
        Origin { source: Source::Room(self.so_far.rooms.len() as u8), step: format!("{verb} {id}") }
    }

    /// Reads what an orange room can be used for.
    fn read_choices(&mut self, id: &str, room: &Field) -> Result<Choices, Fault> {
        let origin = self.origin_of_next_room("use", id);
        let effects = match (room.opt("effect"), room.opt("choices")) {
            (None, None) => Vec::new(),
            (Some(effect), None) => vec![self.terms.read_effect(&effect, &origin, None)?],
            (None, Some(choices)) => self.terms.read_alternatives(&choices, &origin)?,
            (Some(_), Some(_)) => return room.fail("a room has `effect` or `choices`, not both"),
        };
        self.add_choices(effects, room)
    }

    /// A blue room's own `when` and `effect` are the short form of an ability.
    fn read_short_ability(&mut self, room: &Field, context: &Context) -> Result<(), Fault> {
        if let Some(choices) = room.opt("choices") {
            return choices.fail("a blue room has one `effect`, and no choices");
        }
        if room.opt("effect").is_none() && room.opt("when").is_none() {
            return Ok(());
        }
        room.ensure(
            room.opt("when").is_some(),
            "the key `when` is missing. What always holds, such as `discount`, stands directly on the room",
        )?;
        self.read_ability(room, None, context)
    }

    fn read_wave(&self, room: &Field) -> Result<usize, Fault> {
        let Some(field) = room.opt("arrives") else { return Ok(SET_UP) };
        let arrivals: Vec<&str> = self.waves[SET_UP + 1..].iter().map(|it| &*it.id).collect();
        field.ensure(!arrivals.is_empty(), "this names an arrival, and rules.arrivals has none")?;
        Ok(SET_UP + 1 + field.one_of(&arrivals)?)
    }

    fn read_end_points(&self, room: &Field) -> Result<Amount, Fault> {
        let Some(field) = room.opt("end_points") else { return Ok(Amount::default()) };
        let amount = Amount::read(&field, &self.terms.room_counts, POINTS)?;
        field.ensure(
            amount.counts().all(|count| count != Count::Score),
            "`score` cannot stand here, since this is a part of it; `room_points` can",
        )?;
        Ok(amount)
    }

    /// Adds a room whose effects and abilities have been read.
    fn add_room(&mut self, mut room: Room) {
        let all = &mut self.so_far;
        let number = all.rooms.len();
        let by_themselves = all.abilities.iter().filter_map(Ability::effect_by_itself);
        let effects = all.parts.iter().chain(&all.choices).chain(by_themselves);
        let own = effects.filter(|effect| effect.source == Source::Room(number as u8));
        let of_effects = own.filter_map(Effect::extras).flat_map(Extras::counts);
        let of_room = room.requires.counts().chain(room.end_points.counts());
        let counts_neighbours = of_room.chain(of_effects).any(Count::is_of_neighbours);
        room.counts_neighbours = counts_neighbours;
        all.pack_order.push(Entry::Component(Component::Room(number)));
        all.rooms.push(room);
    }
}

/// Reads a pattern such as `RO-R`, in which capitals and spaces carry no meaning.
fn read_wall_pattern(field: &Field) -> Result<WallPattern, Fault> {
    // A spreadsheet makes a number of zeros that are typed for the letter O.
    let text = field.text().unwrap_or_default().to_uppercase();
    let signs: Vec<char> = text.chars().filter(|sign| !sign.is_whitespace()).collect();
    if signs.len() != SIDES || signs.iter().any(|&sign| !"RO-".contains(sign)) {
        return field.expected(
            "four of R (required), the letter O (optional) and - (forbidden), such as \"RO-R\"",
        );
    }
    Ok(WallPattern {
        required: Sides::matching(&signs, |&sign| sign == 'R'),
        forbidden: Sides::matching(&signs, |&sign| sign == '-'),
    })
}
