//! The abilities of the rules and of the boards.

use meeplesim_core::MAX_PLAYERS;
use meeplesim_core::doc::{Fault, Field, Value};
use meeplesim_core::pack::{Pack, check_id};

use super::names::Names;
use super::{MAX_AMOUNT, rewards};
use crate::model::abilities::{Ability, By, Deed, MAX_ABILITIES, Moment, Owners, When};
use crate::model::boards::Board;
use crate::model::counts::{Condition, Count};
use crate::model::grid::Axis;
use crate::model::kinds::Kinds;
use crate::model::tables::Listed;

const KEYS: &[&str] = &["when", "requires", "lose", "steal", "reward", "seats", "once"];
const EVENT_KEYS: [&str; 4] = ["at", "after", "complete", "reach"];
const MOMENTS: [(&str, Moment); 4] = [
    ("phase_start", Moment::PhaseStart),
    ("scoring_start", Moment::ScoringStart),
    ("phase_end", Moment::PhaseEnd),
    ("game_end", Moment::GameEnd),
];
const DEEDS: [(&str, Deed); 7] = [
    ("take", Deed::Take),
    ("fare", Deed::Fare),
    ("place", Deed::Place),
    ("store", Deed::Store),
    ("banderole", Deed::Banderole),
    ("card", Deed::Card),
    ("penalty", Deed::Penalty),
];

/// All abilities in the order in which they apply: the rules', and then each board's.
pub fn read(
    pack: &Pack,
    names: &Names,
    phases: usize,
    boards: &[Listed<Board>],
) -> Result<Vec<Ability>, Fault> {
    let mut holders = vec![(pack.section("rules")?, None)];
    for (number, board) in (0..).zip(boards) {
        holders.push((pack.section("boards")?.get(&board.id)?, Some(number)));
    }
    let mut abilities = Vec::new();
    for (holder, board) in holders {
        let Some(table) = holder.opt("abilities") else { continue };
        for (name, field) in table.table()? {
            check_id(name, &field)?;
            field.ensure(
                abilities.len() < MAX_ABILITIES,
                format_args!("a pack has at most {MAX_ABILITIES} abilities"),
            )?;
            let owners = read_owners(field.only(KEYS)?, board)?;
            abilities.push(read_ability(abilities.len(), name, &field, owners, names, phases)?);
        }
    }
    Ok(abilities)
}

fn read_owners(ability: &Field, board: Option<u8>) -> Result<Owners, Fault> {
    match (board, ability.opt("seats")) {
        (None, None) => Ok(Owners::All),
        (None, Some(seats)) => Ok(Owners::Seats(seats.ints(1..=MAX_PLAYERS, 0..=MAX_PLAYERS - 1)?)),
        (Some(board), None) => Ok(Owners::Board(board)),
        (Some(_), Some(seats)) => seats.fail("a board's ability is for whoever has that board"),
    }
}

fn read_ability(
    number: usize,
    name: &str,
    field: &Field,
    owners: Owners,
    names: &Names,
    phases: usize,
) -> Result<Ability, Fault> {
    let timing = field.get("when")?;
    let when = read_when(&timing, names)?;
    let has_subject = matches!(when, When::Complete(..) | When::After(Deed::Place));
    let counts = if has_subject { &names.with_subject } else { &names.counts };
    let has_effect = ["lose", "steal", "reward"].iter().any(|key| field.opt(key).is_some());
    field.ensure(has_effect, "an ability needs a `reward`, `lose` or `steal`")?;
    let in_phases = timing.opt("phases").map(|it| it.ints(1..=phases, 1..=phases as u8));
    let ability = Ability {
        number,
        key: field.key().to_owned(),
        name: name.to_owned(),
        owners,
        by: read_doer(&timing, &when)?,
        when,
        phases: in_phases.transpose()?.map(|list| list.iter().map(|phase| phase - 1).collect()),
        requires: Condition::read(field, counts)?,
        once: read_once(field)?,
        lose: rewards::read_loss(field, "lose", counts)?,
        steal: rewards::read_loss(field, "steal", counts)?,
        reward: rewards::read_optional(field, "reward", counts)?,
    };
    if ability.when.is_game_end() {
        check_only_scores(field, &timing)?;
        field.ensure(ability.once.is_none(), "at `game_end` an ability has no `once`")?;
    }
    Ok(ability)
}

/// How many owners can have an ability with `once`.
fn read_once(ability: &Field) -> Result<Option<usize>, Fault> {
    let Some(once) = ability.opt("once") else { return Ok(None) };
    let players = match once.value() {
        Value::Bool(false) => return Ok(None),
        Value::Bool(true) => MAX_PLAYERS,
        Value::Text(_) => once.named([("game", 1)])?,
        Value::Map(_) => once.only(&["players"])?.get("players")?.int(1..=MAX_PLAYERS)?,
        _ => return once.expected("true, \"game\" or such as { players = 2 }"),
    };
    if let Some(points) = ability.opt("reward").and_then(|reward| reward.opt("points")) {
        points.ensure(
            !rewards::is_list_of_numbers(&points),
            "a list is a sum, and has no prize for each place. For 6 VP and then 3, write two \
             abilities that give 3, one with `once = \"game\"` and one with `once = { players = 2 }`",
        )?;
    }
    Ok(Some(players))
}

fn read_when(when: &Field, names: &Names) -> Result<When, Fault> {
    when.only(&[&EVENT_KEYS[..], &["by", "phases"]].concat())?;
    match EVENT_KEYS.map(|key| when.opt(key)) {
        [Some(at), None, None, None] => Ok(When::At(at.named(MOMENTS)?)),
        [None, Some(after), None, None] => Ok(When::After(after.named(DEEDS)?)),
        [None, None, Some(complete), None] => read_completed(&complete, names),
        [None, None, None, Some(reach)] => {
            let spaces = reach
                .one_or_list(1..=MAX_AMOUNT.into())?
                .into_iter()
                .map(|space| space.int(1..=MAX_AMOUNT));
            Ok(When::Reach(spaces.collect::<Result<_, _>>()?))
        }
        _ => when.fail("`when` has exactly one of `at`, `after`, `complete` and `reach`"),
    }
}

fn read_doer(timing: &Field, when: &When) -> Result<By, Fault> {
    match (when, timing.opt("by")) {
        (When::At(_), None) => Ok(By::Anyone),
        (When::At(_), Some(by)) => by.fail("`by` goes with `after`, `complete` and `reach`"),
        (_, None) => Ok(By::Owner),
        (_, Some(by)) => By::read(&by),
    }
}

/// One or more features, classes of them, `row` or `column`.
fn read_completed(field: &Field, names: &Names) -> Result<When, Fault> {
    let features = names.counts.only(|it| matches!(it, Count::Completed(_) | Count::All(_)));
    let mut kinds = Kinds::EMPTY;
    let mut axes = Vec::new();
    for name in field.one_or_list(1..=MAX_AMOUNT.into())? {
        if let Ok(axis) = name.named(Axis::ALL.map(|axis| (axis.name(), axis))) {
            axes.push(axis);
        } else {
            let named = features.read(&name)?.kinds();
            kinds |= named.filter(|&kind| kind < names.kinds.len()).collect();
        }
    }
    Ok(When::Complete(kinds, axes))
}

/// An ability at the game's end counts in every score, so it can change nothing.
fn check_only_scores(ability: &Field, timing: &Field) -> Result<(), Fault> {
    let gains = ability.opt("reward").map(|reward| reward.table()).transpose()?.unwrap_or_default();
    let gains = gains.into_iter().filter(|(key, _)| *key != "points").map(|(_, gain)| gain);
    let others = [ability.opt("lose"), ability.opt("steal"), timing.opt("phases")];
    match gains.chain(others.into_iter().flatten()).next() {
        None => Ok(()),
        Some(other) => other.fail(
            "at `game_end` an ability gives only `reward.points`; \
             for anything else use `at = \"phase_end\"` with `phases`",
        ),
    }
}
