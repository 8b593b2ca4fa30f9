//! Reading effects: their payments, their gains and their tasks.

use meeplesim_core::doc::{Fault, Field, Value};
use meeplesim_core::language::{MAX_POINTS, Vocabulary};
use meeplesim_core::pack::{POINTS, check_id};

use super::terms::{POINTS_KEY, Terms};
use crate::model::counts::{Amount, Condition, Count};
use crate::model::effects::{
    Amounts, Effect, EffectNames, Extras, MAX_REPEAT, MAX_TIMES, ONE_PLUS_ONE, Once, Source, Spent,
    Task,
};
use crate::model::goods::{Gain, Goods, MAX_AMOUNT};
use crate::width::{keys, needs_wide};

const GAIN_KEYS: [&str; 3] = ["gain", "limit", "top_up"];
const TASK_KEYS: [&str; 5] = ["dig", "build", "raze", "furnish", "use"];
const OTHER_KEYS: [&str; 3] = ["pay", "pay_different", "through_walls"];
const EXTRA_KEYS: [&str; 8] =
    ["once", "lose", "of", "requires", "steal", "opponent_gains", "start_player", "repeat"];
const ONE_PLUS_ONE_NAME: &str = "1+1";

/// Where some effects are printed, and how their steps begin, such as `do masonry`.
pub struct Origin {
    pub source: Source,
    pub step: String,
}

impl Terms {
    /// Reads a table from names to effects: the alternatives of a part, or the choices of a room.
    pub fn read_alternatives(&self, field: &Field, origin: &Origin) -> Result<Vec<Effect>, Fault> {
        let named = field.table()?;
        field.ensure(!named.is_empty(), "expected at least one named effect")?;
        let mut effects = Vec::new();
        for (name, effect) in named {
            check_id(name, &effect)?;
            self.ensure_named(name, &effect)?;
            effects.push(self.read_effect(&effect, origin, Some(name))?);
        }
        Ok(effects)
    }

    /// Catches `{ gain = { wood = 1 } }` in the place of `{ my_name = { gain = { wood = 1 } } }`.
    fn ensure_named(&self, name: &str, effect: &Field) -> Result<(), Fault> {
        let is_key_of_goods = GAIN_KEYS.contains(&name) || ["pay", "lose", "steal"].contains(&name);
        let holds_goods = effect.keyed(&self.gain_keys()).is_ok_and(|goods| !goods.is_empty());
        if is_key_of_goods && holds_goods {
            let example = format!("{{ my_name = {{ {name} = ... }} }}");
            return effect.fail(format!("an alternative needs a name of its own, as in {example}"));
        }
        Ok(())
    }

    /// Reads one effect. It has a `name`, unless it is a room's only effect.
    pub fn read_effect(
        &self,
        field: &Field,
        origin: &Origin,
        name: Option<&str>,
    ) -> Result<Effect, Fault> {
        field.only(&keys(&[&OTHER_KEYS[..], &GAIN_KEYS, &TASK_KEYS].concat(), &EXTRA_KEYS))?;
        let step = name.map_or(origin.step.clone(), |name| format!("{} {name}", origin.step));
        let names =
            EffectNames { step, key: field.key().to_owned(), name: name.map(str::to_owned) };
        let counts = match origin.source {
            Source::Room(_) => &self.room_counts,
            _ => &self.counts,
        };
        let (gain, counted_gain) = self.read_gain(field, counts)?;
        let mut effect = Effect {
            names: Box::new(names),
            source: origin.source,
            pay_different: field.int_or("pay_different", 0..=self.goods.len() as u8, 0)?,
            gain,
            task: read_task(field, origin.source)?,
            extras: self.read_extras(field, counted_gain, counts)?,
            ..Effect::default()
        };
        self.read_price(field, &mut effect)?;
        // Whether these two tasks can be done is judged by the goods that `pay` leaves, so nothing
        // else of the effect may change the goods before they begin.
        if matches!(effect.task, Task::Furnish | Task::Use { .. }) {
            field.ensure(
                !effect.gives_anything() && effect.pay_different == 0 && effect.repeat() == 1,
                "`furnish` and `use` go with `pay`, `requires` and `once` alone; give the rest a part of its own",
            )?;
        }
        Ok(effect)
    }

    /// The goods under an optional key of an effect, each with its amount unread.
    fn unread<'a>(&self, effect: &Field<'a>, key: &str) -> Result<Vec<(usize, Field<'a>)>, Fault> {
        effect.opt(key).map_or(Ok(Vec::new()), |goods| goods.keyed(&self.good_ids()))
    }

    fn gain_keys(&self) -> Vec<&str> {
        self.good_ids().into_iter().chain([POINTS_KEY]).collect()
    }

    fn read_price(&self, field: &Field, effect: &mut Effect) -> Result<(), Fault> {
        for (good, amount) in self.unread(field, "pay")? {
            if let Value::Int(_) = amount.value() {
                effect.pay = effect.pay.with(good, amount.int(0..=MAX_AMOUNT)?);
            } else if amount.one_of(&["turns"]).is_ok() {
                effect.pay_per_turn = effect.pay_per_turn.with(good, 1);
            } else {
                return amount.expected("a whole number, or \"turns\"");
            }
        }
        Ok(())
    }

    /// Reads an effect's [`GAIN_KEYS`] as one gain of fixed goods, and the amounts that are left.
    fn read_gain(
        &self,
        effect: &Field,
        counts: &Vocabulary<Count>,
    ) -> Result<(Gain, Amounts), Fault> {
        let mut amounts = self.read_amounts(effect, "gain", &self.gain_keys(), counts)?;
        let mut gain = Gain::capped(Goods::NONE, self.highest_caps);
        amounts.goods.retain(|(good, amount)| {
            let Some(fixed) = amount.as_fixed() else { return true };
            gain.goods = gain.goods.with(*good, fixed.min(MAX_AMOUNT.into()) as u8);
            false
        });
        for (good, limit) in self.unread(effect, "limit")? {
            gain.limit(good, limit.int(0..=MAX_AMOUNT)?);
        }
        for (good, level) in self.unread(effect, "top_up")? {
            let is_counted = amounts.goods.iter().any(|&(counted, _)| counted == good);
            let is_limited = gain.ceiling.get(good) != self.highest_caps.get(good);
            level.ensure(
                gain.goods.get(good) == 0 && !is_counted && !is_limited,
                "a good that is topped up cannot be in `gain` or `limit` too",
            )?;
            gain.top_up(good, level.int(0..=MAX_AMOUNT)?);
        }
        Ok((gain, amounts))
    }

    /// Reads the amounts under an optional key. `keys` are the goods, and then perhaps the points.
    fn read_amounts(
        &self,
        effect: &Field,
        key: &str,
        keys: &[&str],
        counts: &Vocabulary<Count>,
    ) -> Result<Amounts, Fault> {
        let mut amounts = Amounts::default();
        let Some(table) = effect.opt(key) else { return Ok(amounts) };
        for (place, field) in table.keyed(keys)? {
            if keys[place] == POINTS_KEY {
                amounts.points = Amount::read(&field, counts, POINTS)?;
                continue;
            }
            let is_negative = matches!(field.value(), Value::Int(..0));
            field.ensure(
                !is_negative,
                "goods are never negative; an effect takes them away with `lose`",
            )?;
            let amount = Amount::read(&field, counts, 0..=MAX_AMOUNT.into())?;
            if !amount.is_zero() {
                amounts.goods.push((place, amount));
            }
        }
        Ok(amounts)
    }

    fn read_extras(
        &self,
        field: &Field,
        gain: Amounts,
        counts: &Vocabulary<Count>,
    ) -> Result<Option<Box<Extras>>, Fault> {
        if gain.is_empty() && EXTRA_KEYS.iter().all(|key| field.opt(key).is_none()) {
            return Ok(None);
        }
        needs_wide(field)?;
        let opponent_gains =
            self.read_amounts(field, "opponent_gains", &self.gain_keys(), counts)?;
        let can_take_points = gain.points.bounds(|_| MAX_POINTS).low < 0;
        let lose = self.read_amounts(field, "lose", &self.good_ids(), counts)?;
        let borrows = field.opt("of").map_or(Ok(0), |of| of.one_of(&["player", "opponent"]))? == 1;
        field
            .ensure(field.opt("of").is_none() || field.opt("use").is_some(), "`of` needs `use`")?;
        Ok(Some(Box::new(Extras {
            once: self.read_once(field)?,
            borrows,
            requires: Condition::read(field, counts)?,
            steal: self.read_amounts(field, "steal", &self.good_ids(), counts)?,
            start_player: field.flag("start_player")?,
            repeat: field.int_or("repeat", 1..=MAX_REPEAT, 1)?,
            has_drawback: can_take_points || !lose.is_empty() || !opponent_gains.is_empty(),
            lose,
            gain,
            opponent_gains,
        })))
    }

    fn read_once(&self, effect: &Field) -> Result<Option<Once>, Fault> {
        let Some(field) = effect.opt("once") else { return Ok(None) };
        let is_shared = match field.value() {
            Value::Bool(false) => return Ok(None),
            Value::Bool(true) => false,
            _ if field.one_of(&["game"]).is_ok() => true,
            _ => return field.expected("true for each player, or \"game\" for both together"),
        };
        let mut keys = self.once_keys.borrow_mut();
        let (number, most) = (keys.len(), Spent::CAPACITY);
        field
            .ensure(number < most, format_args!("a pack has at most {most} effects with `once`"))?;
        keys.push(effect.key().to_owned());
        Ok(Some(Once { number, is_shared }))
    }
}

/// Reads the size of a *use*: a number, or the text of [`ONE_PLUS_ONE`].
pub fn read_use_size(field: &Field) -> Result<u8, Fault> {
    match field.value() {
        Value::Text(text) if text.replace(' ', "") == ONE_PLUS_ONE_NAME => {
            needs_wide(field)?;
            Ok(ONE_PLUS_ONE)
        }
        _ => field.int(1..=MAX_TIMES),
    }
}

fn read_task(effect: &Field, source: Source) -> Result<Task, Fault> {
    let through_walls = effect.flag("through_walls")?;
    effect.ensure(!through_walls || effect.opt("dig").is_some(), "`through_walls` needs `dig`")?;
    let tasks: Vec<(&str, Field)> =
        TASK_KEYS.iter().filter_map(|&key| Some((key, effect.opt(key)?))).collect();
    match tasks.as_slice() {
        [] => Ok(Task::None),
        [("dig", times)] => Ok(Task::Dig { times: times.int(1..=MAX_TIMES)?, through_walls }),
        [("use", field)] => {
            if !matches!(source, Source::Tile(_)) {
                needs_wide(field)?;
            }
            let size = read_use_size(field)?;
            Ok(Task::Use { rooms: if size == ONE_PLUS_ONE { 2 } else { size }, size })
        }
        [("build", times)] => only_once(times, Task::Build),
        [("raze", times)] => only_once(times, Task::Raze),
        [(_furnish, times)] => only_once(times, Task::Furnish),
        [(first, _), (_, second), ..] => {
            second.fail(format!("an effect holds one task, and this has `{first}`"))
        }
    }
}

/// Returns the task if the pack asks for it exactly once.
fn only_once(times: &Field, task: Task) -> Result<Task, Fault> {
    match times.int(1..=1) {
        Ok(_) => Ok(task),
        Err(_) if times.text().is_ok() => {
            times.expected("1 (walls are built and razed, and rooms furnished)")
        }
        Err(_) => times.expected("1 (give a second one a part of its own)"),
    }
}
