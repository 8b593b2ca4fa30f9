//! The vocabulary of effects.

use meeplesim_core::doc::{Fault, Field, Value};

use super::MAX_COUNT;
use crate::goods::{self, Gain, Goods, MOST};
use crate::rules::{Effect, Task};

pub const GAIN_KEYS: [&str; 3] = ["gain", "limit", "top_up"];
const TASK_KEYS: [&str; 5] = ["dig", "build", "raze", "furnish", "use"];

pub fn read_goods(field: &Field) -> Result<Goods, Fault> {
    let add = |goods: Goods, (good, amount): &(usize, Field)| {
        Ok(goods.with(*good, amount.int(0..=MOST)?))
    };
    field.keyed(&goods::NAMES)?.iter().try_fold(Goods::NONE, add)
}

fn amounts<'a>(effect: &Field<'a>, key: &str) -> Result<Vec<(usize, Field<'a>)>, Fault> {
    effect.opt(key).map_or(Ok(Vec::new()), |goods| goods.keyed(&goods::NAMES))
}

pub fn read_gain(effect: &Field, caps: Goods) -> Result<Gain, Fault> {
    let mut gain = Gain { goods: Goods::NONE, ceiling: caps };
    for (good, amount) in amounts(effect, "gain")? {
        gain.goods = gain.goods.with(good, amount.int(0..=MOST)?);
    }
    for (good, limit) in amounts(effect, "limit")? {
        gain.ceiling = gain.ceiling.with(good, limit.int(0..=MOST)?.min(caps.get(good)));
    }
    for (good, level) in amounts(effect, "top_up")? {
        let alone = gain.goods.get(good) == 0 && gain.ceiling.get(good) == caps.get(good);
        level.ensure(alone, "a good that is topped up cannot be in `gain` or `limit` too")?;
        let level = level.int(0..=MOST)?.min(caps.get(good));
        gain =
            Gain { goods: gain.goods.with(good, level), ceiling: gain.ceiling.with(good, level) };
    }
    Ok(gain)
}

pub fn read_effect(
    field: &Field,
    step: String,
    caps: Goods,
    on_tile: bool,
) -> Result<Effect, Fault> {
    field
        .only(&[&["pay", "pay_different", "through_walls"][..], &GAIN_KEYS, &TASK_KEYS].concat())?;
    let mut effect = Effect {
        step,
        pay_different: field.int_or("pay_different", 0..=6, 0)?,
        gain: read_gain(field, caps)?,
        task: read_task(field, on_tile)?,
        ..Effect::default()
    };
    for (good, amount) in amounts(field, "pay")? {
        if matches!(amount.value(), Value::Text(_)) {
            amount
                .one_of(&["turns"])
                .or_else(|_| amount.expected("a whole number, or \"turns\""))?;
            effect.pay_per_turn = effect.pay_per_turn.with(good, 1);
        } else {
            effect.pay = effect.pay.with(good, amount.int(0..=MOST)?);
        }
    }
    // Whether these tasks can be done depends on the goods, so nothing else may change them.
    if matches!(effect.task, Task::Furnish | Task::Use { .. }) {
        let plain = effect.gain.goods == Goods::NONE && effect.pay_different == 0;
        field.ensure(
            plain,
            "`furnish` and `use` go with `pay` alone; give the rest a part of its own",
        )?;
    }
    Ok(effect)
}

fn read_task(effect: &Field, on_tile: bool) -> Result<Task, Fault> {
    let tasks: Vec<(&str, Field)> =
        TASK_KEYS.iter().filter_map(|&key| Some((key, effect.opt(key)?))).collect();
    let through_walls = effect.opt("through_walls").map_or(Ok(false), |flag| flag.bool())?;
    effect.ensure(!through_walls || effect.opt("dig").is_some(), "`through_walls` needs `dig`")?;
    match tasks.as_slice() {
        [] => Ok(Task::None),
        [("dig", times)] => Ok(Task::Dig { times: times.int(1..=MAX_COUNT)?, through_walls }),
        [("use", rooms)] if on_tile => Ok(Task::Use { rooms: rooms.int(1..=MAX_COUNT)? }),
        [("use", rooms)] => rooms.fail("only an action tile can use rooms"),
        [(key, once)] => {
            once.int(1..=1)
                .or_else(|_| once.expected("1 (give a second one a part of its own)"))?;
            Ok(match *key {
                "build" => Task::Build,
                "raze" => Task::Raze,
                _ => Task::Furnish,
            })
        }
        [(first, _), (_, second), ..] => {
            second.fail(format!("an effect holds one task, and this has `{first}`"))
        }
    }
}
