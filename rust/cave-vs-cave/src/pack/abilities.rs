//! Reading abilities, from their `when` and their `effect`.

use meeplesim_core::Game;
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::pack::{check_id, for_all_or_by_players};

use super::components::Reader;
use super::effects::{Origin, read_use_size};
use crate::CaveVsCave;
use crate::model::abilities::{
    Abilities, Ability, By, Deed, Holder, Rounds, Trigger, UseSizes, Working,
};
use crate::model::components::{MAX_TILES, Tiles};
use crate::model::effects::{Effect, MAX_TIMES, Source};
use crate::model::goods::MAX_AMOUNT;
use crate::model::tables::{MAX_ROUNDS, SEATS};
use crate::width::keys;

/// Abilities that wait for a gain can set each other off in every order, so they must be few.
const MAX_WAITING_FOR_GAINS: usize = 6;

/// The keys of `when` of which it has exactly one.
const EVENTS: [&str; 6] = ["take", "use", "gain", "after", "part", "at"];
/// Each further key of `when`, with the events that it goes with.
const DETAILS: [(&str, &[&str]); 4] = [
    ("at_most", &["gain"]),
    ("sizes", &["part"]),
    ("rounds", &["at"]),
    ("by", &["take", "part", "gain", "after"]),
];

/// What the abilities of one room, or those of the rules, have in common.
pub struct Context<'a> {
    pub origin: &'a Origin,
    /// How many players and copies can have each of them at once.
    pub times_in_game: usize,
}

impl Reader<'_> {
    /// Reads the optional table `abilities` of a room or of the rules.
    pub fn read_named_abilities(&mut self, owner: &Field, context: &Context) -> Result<(), Fault> {
        let Some(table) = owner.opt("abilities") else { return Ok(()) };
        for (name, field) in table.table()? {
            check_id(name, &field)?;
            if ["when", "effect"].contains(&name) {
                return field
                    .fail(format!("an ability needs a name, as in abilities.my_name.{name}"));
            }
            match context.origin.source {
                Source::Rules => field.only(&["when", "effect", "seats"])?,
                _ => field.only(&["when", "effect"])?,
            };
            self.read_ability(&field, Some(name), context)?;
        }
        Ok(())
    }

    /// Reads the `when` and the `effect` of a table. A blue room's short form has no `name`.
    pub fn read_ability(
        &mut self,
        field: &Field,
        name: Option<&str>,
        context: &Context,
    ) -> Result<(), Fault> {
        let most = Abilities::CAPACITY;
        let has_room = self.so_far.abilities.len() < most;
        field.ensure(has_room, format_args!("a pack has at most {most} abilities"))?;
        let holder = match context.origin.source {
            Source::Room(room) => Holder::Room(room.into()),
            _ => Holder::Seats(read_seats(field)?),
        };
        let when = field.get("when")?;
        let effect = field.get("effect")?;
        let trigger = self.read_trigger(&when)?;
        let by = when.opt("by").map_or(Ok(By::Owner), |by| By::read(&by))?;
        match trigger {
            Trigger::Gain { .. } => self.count_waiting_for_gain(&when, context)?,
            Trigger::Furnished => when.ensure(
                matches!(holder, Holder::Room(_)),
                "only a room is furnished; for the start of the game, use at = \"round_start\" with rounds = [1]",
            )?,
            _ => {}
        }
        let working = if let Some(extra) = effect.opt("extra_rooms") {
            effect.only(&["extra_rooms"])?;
            extra.ensure(matches!(trigger, Trigger::Use(_)), "`extra_rooms` needs `when.use`")?;
            Working::ExtraRooms(extra.int(0..=MAX_TIMES)?)
        } else {
            let read = self.terms.read_effect(&effect, context.origin, name)?;
            if becomes_a_part(&read, trigger, by) {
                Working::AddsPart(self.add_part(vec![read], &effect)?)
            } else {
                effect.ensure(!read.needs_decision(), NEEDS_A_DECISION)?;
                Working::ByItself(Box::new(read))
            }
        };
        let key = field.key().to_owned();
        self.so_far.abilities.push(Ability { holder, key, trigger, by, working });
        Ok(())
    }

    fn count_waiting_for_gain(&mut self, when: &Field, context: &Context) -> Result<(), Fault> {
        self.waiting_for_gains += context.times_in_game;
        when.ensure(
            self.waiting_for_gains <= MAX_WAITING_FOR_GAINS,
            format_args!(
                "a pack has at most {MAX_WAITING_FOR_GAINS} abilities that a gain sets off, where each copy of a room counts, and one of the rules counts twice"
            ),
        )
    }

    fn read_trigger(&self, when: &Field) -> Result<Trigger, Fault> {
        if when.text().is_ok() {
            return when
                .expected("a table, such as { at = \"round_start\" } or { after = \"dig\" }");
        }
        let narrow_keys = ["take", "use", "gain", "after", "at_most"];
        let mut events =
            when.only(&keys(&narrow_keys, &["part", "at", "sizes", "rounds", "by"]))?.table()?;
        events.retain(|(key, _)| EVENTS.contains(key));
        for (detail, goes_with) in DETAILS {
            when.ensure(
                when.opt(detail).is_none() || events.iter().any(|(key, _)| goes_with.contains(key)),
                format_args!("`{detail}` needs `{}`", goes_with.join("` or `")),
            )?;
        }
        match events.as_slice() {
            [("take", tiles)] => self.read_tiles(tiles).map(Trigger::Take),
            [("use", sizes)] => read_use_sizes(sizes).map(Trigger::Use),
            [("gain", good)] => Ok(Trigger::Gain {
                good: good.one_of(&self.terms.good_ids())?,
                at_most: when.int_or("at_most", 1..=MAX_AMOUNT, MAX_AMOUNT)?,
            }),
            [("after", deed)] => Ok(Trigger::After(Deed::ALL[deed.one_of(&Deed::NAMES)?])),
            [("part", task)] => read_part_trigger(task, when.opt("sizes")),
            [(_at, moment)] => self.read_moment(moment, when.opt("rounds")),
            _ => when.fail(format!("expected exactly one of {}", EVENTS.join(", "))),
        }
    }

    fn read_tiles(&self, field: &Field) -> Result<Tiles, Fault> {
        let ids = field.one_or_list(1..=MAX_TILES)?;
        ids.iter().map(|id| id.one_of(&self.tile_ids)).collect()
    }

    fn read_moment(&self, moment: &Field, rounds: Option<Field>) -> Result<Trigger, Fault> {
        let read_list = |list: &Field| -> Result<Rounds, Fault> {
            let numbers = list.one_or_list(1..=MAX_ROUNDS)?;
            numbers.iter().map(|number| Ok(number.int(1..=MAX_ROUNDS)? - 1)).collect()
        };
        let listed = match &rounds {
            Some(list) => {
                for_all_or_by_players(list, CaveVsCave::PLAYERS, self.terms.players, read_list)?
            }
            None => !Rounds::EMPTY,
        };
        match (moment.one_of(&["round_start", "round_end", "furnished"])?, rounds) {
            (0, _) => Ok(Trigger::RoundStart(listed)),
            (1, _) => Ok(Trigger::RoundEnd(listed)),
            (_, None) => Ok(Trigger::Furnished),
            (_, Some(rounds)) => {
                rounds.fail("`rounds` goes with \"round_start\" and \"round_end\"")
            }
        }
    }
}

const NEEDS_A_DECISION: &str = "a payment, a task or `repeat` needs a decision, and so a turn of the \
    owner's. It goes only with their own `take` or `use`, or with at = \"furnished\". \
    What is simply taken away is `lose`, or a negative `gain.points`";

/// Whether the player gets to decide on an ability's effect. A drawback is not theirs to leave out.
fn becomes_a_part(effect: &Effect, trigger: Trigger, by: By) -> bool {
    match trigger {
        Trigger::Take(_) | Trigger::Use(_) if by == By::Owner => {
            effect.needs_decision() || !effect.has_drawback()
        }
        Trigger::Furnished => effect.needs_decision(),
        _ => false,
    }
}

fn read_part_trigger(task: &Field, sizes: Option<Field>) -> Result<Trigger, Fault> {
    let deed = Deed::ALL.get(task.one_of(&[&Deed::NAMES[..], &["use"]].concat())?);
    match (deed, sizes) {
        (Some(&deed), None) => Ok(Trigger::PartWithDeed(deed)),
        (Some(_), Some(sizes)) => sizes.fail("`sizes` goes with part = \"use\""),
        (None, None) => Ok(Trigger::PartWithUse(!UseSizes::EMPTY)),
        (None, Some(sizes)) => read_use_sizes(&sizes).map(Trigger::PartWithUse),
    }
}

fn read_use_sizes(field: &Field) -> Result<UseSizes, Fault> {
    let sizes = field.one_or_list(1..=UseSizes::CAPACITY)?;
    sizes.iter().map(|size| read_use_size(size).map(usize::from)).collect()
}

/// The seats that have an ability of the rules, which are all unless it lists some.
fn read_seats(ability: &Field) -> Result<[bool; SEATS], Fault> {
    let Some(list) = ability.opt("seats") else { return Ok([true; SEATS]) };
    let mut seats = [false; SEATS];
    for seat in list.one_or_list(1..=SEATS)? {
        match seat.int(0..=SEATS - 1) {
            Ok(number) => seats[number] = true,
            Err(_) => return seat.expected("0 for the 1st seat, or 1 for the 2nd"),
        }
    }
    Ok(seats)
}
