//! Features and rewards: the `[features]` and `[villas]` tables.

use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::pack::{POINTS, Pack};

use super::MAX_AMOUNT;
use crate::model::goods::{GOODS, Reward};
use crate::model::kinds::{ByKind, FEATURES, KINDS, Kind};

/// The most values that the table of villa points can have.
const MAX_VILLA_VALUES: usize = 100;

#[derive(Default)]
pub struct Features {
    pub rewards: ByKind<Reward>,
    /// What a goal of each kind is worth, unless the goal says otherwise.
    pub goal_points: ByKind<i32>,
}

/// A pack must list every feature, and can add none.
pub fn read(pack: &Pack) -> Result<Features, Fault> {
    let section = pack.section("features")?;
    section.only(&KINDS[FEATURES])?;
    pack.components("features", &["reward", "goal_points"], FEATURES.len())?;
    let mut features = Features::default();
    for kind in FEATURES {
        let field = section.get(KINDS[kind])?;
        features.rewards[kind] = read_reward(&field.get("reward")?, &["steps"])?;
        features.goal_points[kind] = field.get("goal_points")?.int(POINTS)?;
    }
    Ok(features)
}

pub fn read_villa_points(pack: &Pack) -> Result<Vec<i32>, Fault> {
    pack.entry("villas", &["points"])?.get("points")?.ints(1..=MAX_VILLA_VALUES, POINTS)
}

/// The kind of the feature that a field names.
pub fn read_kind(field: &Field) -> Result<Kind, Fault> {
    Ok(FEATURES.start + field.one_of(&KINDS[FEATURES])?)
}

/// A table of goods. `other_keys` says which of `steps` and `points` it may hold as well.
pub fn read_reward(field: &Field, other_keys: &[&str]) -> Result<Reward, Fault> {
    let keys = [&GOODS, other_keys].concat();
    let mut reward = Reward::default();
    for (key, amount) in field.keyed(&keys)? {
        match keys[key] {
            "points" => reward.points = amount.int(POINTS)?,
            "steps" => reward.track_spaces = amount.int(0..=MAX_AMOUNT)?,
            _ => reward.goods[key] = amount.int(0..=MAX_AMOUNT)?,
        }
    }
    Ok(reward)
}
