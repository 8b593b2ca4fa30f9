//! What the agents work out about a pack once.

use meeplesim_core::agent::{CountGauges, rounded_scale};
use meeplesim_core::language::MAX_POINTS;

use super::places::InputPlaces;
use super::trades::Trades;
use super::wide_inputs;
use crate::CaveVsCave;
use crate::model::abilities::{Abilities, By, Trigger};
use crate::model::components::Room;
use crate::model::counts::{Condition, Count};
use crate::model::effects::{Effect, Spent};
use crate::model::goods::GoodSet;

#[derive(Default)]
pub struct Hints {
    /// The unit in which the agents count: see `Learnable::point_scale`.
    pub point_scale: f32,
    /// Whether having more of a good can ever be worse, so that a gift may be better left.
    pub gifts_can_hurt: bool,
    /// Whether what one effect gives can depend on a count that another changes.
    pub order_matters: bool,
    /// Whether an effect can change what the opponent has, or who starts.
    pub reaches_opponent: bool,
    /// Whether the pack has no new goods, no arrivals, no counts and no extras.
    pub is_plain: bool,
    /// The abilities that apply at a round's start or end.
    pub incomes: Abilities,
    /// The effects that only one player can have, once.
    pub races: Spent,
    pub stolen_goods: GoodSet,
    pub trades: Trades,
    pub input_places: Option<InputPlaces>,
    pub count_gauges: CountGauges<Count>,
}

impl Hints {
    pub fn of(game: &CaveVsCave) -> Self {
        let extras = || game.effects().filter_map(Effect::extras);
        let waits_for_opponent = game.abilities.iter().any(|ability| ability.by != By::Owner);
        let shared = extras().filter_map(|it| it.once).filter(|once| once.is_shared);
        let races: Spent = shared.map(|once| once.number).collect();
        let stolen = extras().flat_map(|it| &it.steal.goods);
        Self {
            point_scale: point_scale(game),
            gifts_can_hurt: gifts_can_hurt(game),
            order_matters: extras().any(|it| it.counts().next().is_some()),
            reaches_opponent: waits_for_opponent
                || !races.is_empty()
                || extras().any(|it| {
                    it.start_player || !it.steal.is_empty() || !it.opponent_gains.is_empty()
                }),
            is_plain: !game.has_new_goods()
                && game.arrivals().next().is_none()
                && game.counts_in_use().next().is_none()
                && extras().next().is_none(),
            incomes: Abilities::matching(&game.abilities, |ability| {
                matches!(ability.trigger, Trigger::RoundStart(_) | Trigger::RoundEnd(_))
            }),
            races,
            stolen_goods: stolen.map(|(good, _)| *good).collect(),
            trades: Trades::of(game),
            input_places: InputPlaces::of(&game.board),
            count_gauges: wide_inputs::count_gauges(game),
        }
    }
}

/// It goes by the middle room, which no single room moves.
fn point_scale(game: &CaveVsCave) -> f32 {
    const BUILT_IN_MIDDLE: f32 = 6.0;
    /// The rest of a usual score is gold, which is one point in most packs.
    const SHARE_OF_ROOMS: f32 = 0.8;

    let in_play = game.rooms_in_play().iter();
    let mut points: Vec<i32> = in_play.map(|room| game.rooms[room].points.max(0)).collect();
    points.sort_unstable();
    let middle = points.get(points.len() / 2).copied().unwrap_or(0);
    rounded_scale(SHARE_OF_ROOMS * middle as f32 / BUILT_IN_MIDDLE + (1.0 - SHARE_OF_ROOMS))
}

fn gifts_can_hurt(game: &CaveVsCave) -> bool {
    let extras = || game.effects().filter_map(Effect::extras);
    let can_take_points = |room: &Room| room.end_points.bounds(|_| MAX_POINTS).low < 0;

    game.conditions().any(Condition::has_upper_limit)
        || game.goods.iter().any(|good| good.points < 0)
        || game.rooms.iter().any(can_take_points)
        || extras().any(|it| it.has_drawback || !it.steal.is_empty())
        || !game.lookup.by_event.gain.opponents.is_empty()
}
