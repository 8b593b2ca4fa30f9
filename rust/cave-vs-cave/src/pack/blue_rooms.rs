//! Reading what a blue room does, from its `when` and its `effect`.

use meeplesim_core::doc::{Fault, Field};

use super::effects::{GAIN_KEYS, Owner, read_effect, read_gain};
use crate::model::components::{Deed, Perk, Room, UseSizes};
use crate::model::effects::{Effect, MAX_TIMES};
use crate::model::goods::{self, Goods, MAX_AMOUNT};
use crate::rules::blue_rooms::Hosts;

/// Rooms that reward a gain can set each other off in every order, so they must be few.
const MAX_GAIN_ROOMS: usize = 6;

/// The two ways in which a blue room can work.
pub enum Working {
    ByItself(Perk),
    AddsPart(Effect, Hosts),
}

/// What reading a blue room needs to know of the rest of the pack.
pub struct Context<'a> {
    pub caps: Goods,
    pub tile_ids: &'a [&'a str],
    pub earlier_rooms: &'a [Room],
}

pub fn read(id: &str, room: &Field, context: &Context) -> Result<Working, Fault> {
    if let Some(choices) = room.opt("choices") {
        return choices.fail("a blue room has one `effect`, and no choices");
    }
    if room.opt("effect").is_none() && room.opt("when").is_none() {
        return Ok(Working::ByItself(Perk::None));
    }
    let when = room.get("when")?;
    let effect = room.get("effect")?;
    let mut triggers = when.only(&["take", "use", "gain", "after", "at_most"])?.table()?;
    triggers.retain(|(key, _)| *key != "at_most");
    when.ensure(
        when.opt("at_most").is_none() || when.opt("gain").is_some(),
        "`at_most` needs `gain`",
    )?;

    let reward = || read_gain(effect.only(&GAIN_KEYS)?, context.caps);
    let adds_part = |hosts| {
        let part = read_effect(&effect, Owner::BlueRoom(id), None, context.caps)?;
        Ok(Working::AddsPart(part, hosts))
    };
    match triggers.as_slice() {
        [("take", tile)] => adds_part(Hosts::Tile(tile.one_of(context.tile_ids)?)),
        [("use", sizes)] => {
            let sizes = read_use_sizes(sizes)?;
            let Some(extra) = effect.opt("extra_rooms") else {
                return adds_part(Hosts::WithUse(sizes));
            };
            effect.only(&["extra_rooms"])?;
            Ok(Working::ByItself(Perk::ExtraRooms { sizes, extra: extra.int(0..=MAX_TIMES)? }))
        }
        [("gain", good)] => {
            ensure_few_gain_rooms(&when, context.earlier_rooms)?;
            let at_most = when.int_or("at_most", 1..=MAX_AMOUNT, MAX_AMOUNT)?;
            let good = good.one_of(&goods::NAMES)?;
            Ok(Working::ByItself(Perk::OnGain { good, at_most, reward: reward()? }))
        }
        [("after", deed)] => {
            let deed = Deed::ALL[deed.one_of(&Deed::NAMES)?];
            Ok(Working::ByItself(Perk::AfterDeed { deed, reward: reward()? }))
        }
        _ => when.fail("expected exactly one of take, use, gain and after"),
    }
}

fn read_use_sizes(field: &Field) -> Result<UseSizes, Fault> {
    let largest = usize::from(MAX_TIMES);
    Ok(UseSizes::from_iter(field.ints(1..=largest, 1..=largest)?))
}

fn ensure_few_gain_rooms(when: &Field, earlier_rooms: &[Room]) -> Result<(), Fault> {
    let others = earlier_rooms.iter().filter(|room| matches!(room.perk, Perk::OnGain { .. }));
    when.ensure(
        others.count() < MAX_GAIN_ROOMS,
        format_args!("a pack has at most {MAX_GAIN_ROOMS} rooms that a gain sets off"),
    )
}
