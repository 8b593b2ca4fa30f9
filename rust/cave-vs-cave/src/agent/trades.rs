//! What a pack's effects take and give, as the search of the last turn needs to know it.
//!
//! More of a good is nearly always at least as good as less. A good is *erratic* if it may not be.

use crate::CaveVsCave;
use crate::model::abilities::{Abilities, Trigger};
use crate::model::components::Room;
use crate::model::counts::{Condition, Count};
use crate::model::effects::{Amounts, Choices, Effect, Source, Task};
use crate::model::goods::{GoodSet, MAX_GOODS};

#[derive(Default)]
pub struct Trades {
    /// The goods that score, or that anything goes by.
    pub valued: GoodSet,
    /// The goods that are erratic by the rules or a tile, and by each room.
    pub erratic: GoodSet,
    pub erratic_by_room: Vec<GoodSet>,
    /// By good: the choices that give it, and those that it may be spent on.
    pub givers: [Choices; MAX_GOODS],
    pub spenders: [Choices; MAX_GOODS],
    /// The choices that do more than trade fixed goods, and those that furnish.
    pub special: Choices,
    pub furnishing: Choices,
    /// The abilities that nothing within a turn sets off, once its tile is taken.
    pub dormant: Abilities,
    pub room_costs: GoodSet,
    pub convertible: GoodSet,
    /// Whether furnishing a room can add a part to the turn.
    pub furnishing_adds_parts: bool,
    /// Whether a room's cell can matter by itself, or for a part that the room adds.
    pub any_cell_may_matter: bool,
    /// Whether beginning a *use* can set off an ability.
    pub uses_set_off: bool,
}

impl Trades {
    pub fn of(game: &CaveVsCave) -> Self {
        let room_costs = game.rooms.iter().fold(GoodSet::EMPTY, |all, it| all | it.cost.kinds());
        let choices = |test: &dyn Fn(&Effect) -> bool| Choices::matching(&game.choices, test);
        let givers = |good| choices(&|effect| effect.goods_given().contains(good));
        let spenders = |good| choices(&|effect| spent_on(effect, room_costs).contains(good));
        let conversions = game.lookup.parts.side_steps.iter().map(|it| game.parts[it].pay.kinds());
        let mut on_furnishing = game.lookup.by_event.furnished.iter();
        let furnishing_adds_parts =
            on_furnishing.any(|it| !game.abilities[it].added_part().is_empty());
        let (erratic, erratic_by_room) = erratic_goods(game);
        Self {
            valued: GoodSet::matching(&game.goods, |good| good.points != 0)
                | counted(game.counts_in_use()),
            erratic,
            erratic_by_room,
            givers: std::array::from_fn(givers),
            spenders: std::array::from_fn(spenders),
            special: choices(&is_special),
            furnishing: choices(&|effect| effect.task == Task::Furnish),
            dormant: Abilities::matching(&game.abilities, |ability| {
                use Trigger::{RoundEnd, RoundStart, Take, Use};
                matches!(ability.trigger, Take(_) | Use(_) | RoundStart(_) | RoundEnd(_))
            }),
            room_costs,
            convertible: conversions.fold(GoodSet::EMPTY, |all, good| all | good),
            furnishing_adds_parts,
            any_cell_may_matter: furnishing_adds_parts
                || game.rooms.iter().any(|room| room.counts_neighbours),
            uses_set_off: game
                .abilities
                .iter()
                .any(|it| matches!(it.trigger, Trigger::PartWithUse(_))),
        }
    }
}

#[inline(always)]
pub fn is_special(effect: &Effect) -> bool {
    effect.task != Task::None || effect.extras().is_some()
}

#[inline(always)]
pub fn spent_on(effect: &Effect, room_costs: GoodSet) -> GoodSet {
    effect.price(1).kinds()
        | (!GoodSet::EMPTY).when(effect.pay_different > 0)
        | room_costs.when(effect.task == Task::Furnish)
}

/// Those of the rules and the tiles, and those of each room.
fn erratic_goods(game: &CaveVsCave) -> (GoodSet, Vec<GoodSet>) {
    let of_room = |room: &Room| {
        let [_, loss] = room.end_points.gain_and_loss();
        counted(loss.counts().chain(room.end_points.opponents_counts())) | limited(&room.requires)
    };
    let mut anywhere = GoodSet::matching(&game.goods, |good| good.points < 0);
    let mut by_room: Vec<GoodSet> = game.rooms.iter().map(of_room).collect();
    let chosen = game.parts.iter().chain(&game.choices).map(|effect| (effect, false));
    let later = game.abilities.iter().filter(|it| !matches!(it.trigger, Trigger::RoundStart(_)));
    let by_themselves = later.filter_map(|it| Some((it.effect_by_itself()?, true)));
    for (effect, works_by_itself) in chosen.chain(by_themselves) {
        let goods = erratic_by(effect, works_by_itself);
        match effect.source {
            Source::Room(room) => by_room[usize::from(room)] |= goods,
            _ => anywhere |= goods,
        }
    }
    // What leads to more of an erratic good is erratic too.
    let all = by_room.iter().fold(anywhere, |all, &goods| all | goods);
    let may_give = |effect: &&Effect| effect.goods_given().meets(all);
    let causes =
        game.effects().filter(may_give).filter_map(Effect::extras).flat_map(|it| it.counts());
    let causes = counted(causes);
    for goods in by_room.iter_mut().chain([&mut anywhere]) {
        *goods |= causes.when(!goods.is_empty());
    }
    (anywhere, by_room)
}

fn erratic_by(effect: &Effect, works_by_itself: bool) -> GoodSet {
    let Some(extras) = effect.extras() else { return GoodSet::EMPTY };
    let [_, loss] = extras.gain.points.gain_and_loss();
    let harmful = loss.counts().chain(extras.lose.counts()).chain(extras.opponent_gains.counts());
    let mut goods = counted(harmful) | limited(&extras.requires);
    // Nobody can decline an ability, and it may be the opponent's.
    if works_by_itself {
        let gains = extras.gain.goods.iter().map(|(_, amount)| amount).chain([&extras.gain.points]);
        goods |= counted(extras.requires.counts().chain(extras.steal.counts()));
        goods |= counted(gains.flat_map(|amount| amount.opponents_counts())) | named(&extras.steal);
    }
    goods
}

/// The goods of which a condition may want less.
fn limited(condition: &Condition) -> GoodSet {
    counted(condition.counts()).when(condition.has_upper_limit())
}

fn named(amounts: &Amounts) -> GoodSet {
    amounts.goods.iter().map(|(good, _)| *good).collect()
}

/// The goods that these counts go by.
fn counted(counts: impl Iterator<Item = Count>) -> GoodSet {
    let goods_of = |count| match count {
        Count::Good(good) => GoodSet::only(good),
        Count::Score => !GoodSet::EMPTY,
        _ => GoodSet::EMPTY,
    };
    counts.map(goods_of).fold(GoodSet::EMPTY, |all, goods| all | goods)
}
