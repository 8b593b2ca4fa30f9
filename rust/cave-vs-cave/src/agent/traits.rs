//! What each tile, room, effect and count does and costs, as traits.
//!
//! The networks judge a component that they have not learned by these.

use meeplesim_core::agent::{BitField, ComponentTraits, Family, Reading, Traits, gauge};

use super::field::OWN_RULES;
use super::trait_fields as field;
use super::worth::{usual_gain, usual_goods, usual_value};
use crate::CaveVsCave;
use crate::model::abilities::{Ability, By, Deed, Trigger, Working};
use crate::model::components::{ENTRANCE, GoldCondition, Room, RoundPart, Tile};
use crate::model::counts::Count;
use crate::model::effects::{Effect, Extras, Source, Task};
use crate::model::goods::{GOLD, GoodSet, Goods, PRINTED};

/// The amounts of a good that traits tell apart.
const LEVELS: [u8; 4] = [1, 2, 3, 5];

pub fn families(game: &CaveVsCave) -> Vec<Family> {
    let effects = |list: &[Effect]| {
        let describe = |effect: &Effect| {
            described(&effect.names.step, is_in_play(game, effect), of_effect(game, effect))
        };
        list.iter().map(describe).collect()
    };
    let tile = |tile: &Tile| described(&tile.id, tile.in_play, of_tile(game, tile));
    let owned = |room: &Room| described(&room.id, room.enabled, of_owned_room(game, room));
    let on_offer = |(number, room): (usize, &Room)| {
        described(&room.id, room.enabled && number != ENTRANCE, of_room_on_offer(game, room))
    };
    let round_part = |part: &RoundPart| {
        let alternatives = part.alternatives.iter().map(|each| &game.parts[each]);
        described(&part.id, true, of_any(game, alternatives))
    };
    let rules = game.abilities.iter().filter(|ability| ability.is_of_the_rules());
    let rule = |ability: &Ability| described(&ability.key, true, of_rule(game, ability));
    vec![
        game.tiles.iter().map(tile).collect(),
        effects(&game.parts),
        effects(&game.choices),
        game.rooms.iter().map(owned).collect(),
        game.rooms.iter().enumerate().map(on_offer).collect(),
        game.round_parts.iter().map(round_part).collect(),
        rules.take(OWN_RULES.width).map(rule).collect(),
        once_effects(game),
        game.hints
            .count_gauges
            .family(|count, reading, level| of_level(game, count, reading, level)),
    ]
}

/// What is out of play has no traits, so that it never serves as a model for what is in play.
fn described(id: &str, is_in_play: bool, traits: Traits) -> ComponentTraits {
    ComponentTraits {
        id: id.to_owned(),
        traits: if is_in_play { traits } else { Traits::default() },
    }
}

fn is_in_play(game: &CaveVsCave, effect: &Effect) -> bool {
    match effect.source {
        Source::Tile(tile) => game.tiles[usize::from(tile)].in_play,
        Source::Room(room) => game.rooms[usize::from(room)].enabled,
        _ => true,
    }
}

fn once_effects(game: &CaveVsCave) -> Family {
    let mut family: Family =
        game.once_keys.iter().map(|key| described(key, false, Traits::default())).collect();
    for effect in game.effects().filter(|effect| is_in_play(game, effect)) {
        if let Some(once) = effect.extras().and_then(|extras| extras.once) {
            family[once.number].traits = of_effect(game, effect);
        }
    }
    family
}

fn of_rule(game: &CaveVsCave, ability: &Ability) -> Traits {
    let mut traits = of_any(game, ability.added_part().iter().map(|part| &game.parts[part]));
    set_ability(&mut traits, game, ability);
    traits
}

fn of_level(game: &CaveVsCave, count: Count, reading: Reading, level: u32) -> Traits {
    let mut traits = Traits::default();
    let words = &mut traits;
    field::EXISTS.set(words, true);
    field::LEVEL.set_one_of(words, level);
    field::IS_LEAD.set(words, reading == Reading::Lead);
    set_counts(words, [count].into_iter());
    if let Count::Good(good) = count {
        let costs = game.rooms.iter().map(|room| room.cost);
        let prices = costs.chain(game.effects().map(|effect| effect.pay));
        field::DEMAND.set_gauge(words, prices.filter(|price| price.get(good) > 0).count() as u32);
        field::GAINS_POINTS.set_gauge(words, game.goods[good].points.max(0).unsigned_abs());
        field::LOSES_POINTS.set_gauge(words, game.goods[good].points.min(0).unsigned_abs());
    }
    traits
}

fn set_counts(words: &mut Traits, counts: impl Iterator<Item = Count>) {
    counts.for_each(|count| field::COUNTS.set_one_of(words, sort_of(count)));
}

/// The bit of a count among the traits. All new goods share one, and so do all tags.
fn sort_of(count: Count) -> u8 {
    match count {
        Count::Good(good) => good.min(PRINTED.len()) as u8,
        Count::Round | Count::Turns => 7,
        Count::Rooms | Count::OrangeRooms => 8,
        Count::BlueRooms => 9,
        Count::RoomPoints | Count::Score => 10,
        Count::Tag(_) => 11,
        Count::Walls => 12,
        Count::EmptyCells => 13,
        Count::FaceDownCells => 14,
        Count::Neighbours(_) => 15,
    }
}

fn of_effect(game: &CaveVsCave, effect: &Effect) -> Traits {
    let mut traits = Traits::default();
    if effect.is_stand_in() {
        return traits;
    }
    let words = &mut traits;
    set_gain(words, game, effect);
    set_levels(words, [field::PAYS, field::PAYS_NEW_GOODS], effect.pay);
    field::IS_FREE.set(words, effect.is_free());
    field::PAYS_DIFFERENT.set_gauge(words, effect.pay_different);
    field::PAYS_PER_TURN.set(words, effect.pay_per_turn != Goods::NONE);
    match effect.task {
        Task::None => {}
        Task::Build => field::BUILDS.set(words, true),
        Task::Raze => field::RAZES.set(words, true),
        Task::Furnish => field::FURNISHES.set(words, true),
        Task::Use { rooms, .. } => field::USES.set_gauge(words, rooms),
        Task::Dig { times, through_walls } => {
            field::DIGS.set_gauge(words, times);
            field::DIGS_THROUGH_WALLS.set(words, through_walls);
        }
    }
    traits
}

/// Sets what an effect gives, and what it is worth.
fn set_gain(words: &mut Traits, game: &CaveVsCave, effect: &Effect) {
    let gain = usual_gain(effect);
    field::EXISTS.set(words, true);
    set_levels(words, [field::GAINS, field::GAINS_NEW_GOODS], gain.goods);
    field::MUCH_GOLD.set_gauge(words, gain.goods.get(GOLD).saturating_sub(3));
    field::IS_LIMITED.set(words, gain.ceiling != game.highest_caps);
    set_worth(words, game.worth_of_effect(effect));
    if let Some(extras) = effect.extras() {
        set_extras(words, extras);
    }
}

fn set_extras(words: &mut Traits, extras: &Extras) {
    let points = usual_value(&extras.gain.points);
    field::GAINS_POINTS.set_gauge(words, points.max(0).unsigned_abs());
    field::LOSES_POINTS.set_gauge(words, points.min(0).unsigned_abs());
    field::STEALS.set_gauge(words, total(usual_goods(&extras.steal), !GoodSet::EMPTY));
    let given = usual_goods(&extras.opponent_gains);
    field::GIVES_OPPONENT.set_gauge(words, total(given, !GoodSet::EMPTY));
    field::HAS_CONDITION.set(words, !extras.requires.is_empty());
    field::DEPENDS_ON_COUNTS.set(words, extras.counts().next().is_some());
    set_counts(words, extras.counts());
    field::LOSES_GOODS.set_gauge(words, total(usual_goods(&extras.lose), !GoodSet::EMPTY));
    field::IS_ALLOWED_ONCE.set(words, extras.once.is_some());
    field::BORROWS.set(words, extras.borrows);
    field::TAKES_START.set(words, extras.start_player);
    field::REPEATS.set_gauge(words, extras.repeat - 1);
}

/// A tile has the traits of all its parts, and is worth the best alternative of each.
fn of_tile(game: &CaveVsCave, tile: &Tile) -> Traits {
    let mut traits = of_any(game, tile.parts.iter().map(|part| &game.parts[part]));
    let mut worth = game.worth_of_goods(tile.accumulate);
    for part in tile.parts.iter().filter(|&part| game.parts[part].same_part.lowest() == part) {
        let alternatives = game.parts[part].same_part.iter();
        let worths = alternatives.map(|each| game.worth_of_effect(&game.parts[each]));
        worth += worths.fold(0, i32::max);
    }
    set_worth(&mut traits, worth);
    let has_condition = tile.gold_condition != GoldCondition::None || !tile.requires.is_empty();
    field::HAS_CONDITION.set(&mut traits, has_condition);
    set_counts(&mut traits, tile.requires.counts());
    field::ACCUMULATES.set_gauge(&mut traits, total(tile.accumulate, !GoodSet::EMPTY));
    traits
}

fn of_owned_room(game: &CaveVsCave, room: &Room) -> Traits {
    let choices = room.choices.iter().map(|choice| &game.choices[choice]);
    let added_parts = room.added_parts.iter().map(|part| &game.parts[part]);
    let mut traits = of_any(game, choices.chain(added_parts));
    let words = &mut traits;
    field::IS_BLUE.set(words, room.blue);
    field::SCORES_AT_END.set(words, !room.end_points.is_zero());
    set_counts(words, room.end_points.counts());
    let has_it = |number| std::ptr::eq(&game.rooms[number], room);
    field::HAS_TAG.set(words, game.tags.iter().any(|tag| tag.rooms.iter().any(has_it)));
    field::DISCOUNTS.set_gauge(words, total(room.discount, !GoodSet::EMPTY));
    field::IGNORES_WALLS.set(words, room.ignores_walls);
    field::RAISES_CAPS.set(words, room.raise_caps != Goods::NONE);
    for ability in room.abilities.iter() {
        set_ability(words, game, &game.abilities[ability]);
    }
    traits
}

fn set_ability(words: &mut Traits, game: &CaveVsCave, ability: &Ability) {
    const { assert!(Deed::ALL.len() == field::REWARDS_DEED.width) };
    field::WAITS_FOR_OPPONENT.set(words, ability.by != By::Owner);
    let effect = match &ability.working {
        Working::AddsPart(_) => return field::ADDS_PART.set(words, true),
        Working::ExtraRooms(extra) => return field::ENLARGES_USES.set_gauge(words, *extra),
        Working::ByItself(effect) => effect,
    };
    let halves = game.worth_of_effect(effect) / 2;
    match ability.trigger {
        // The agents reckon these two by themselves, so their gains have traits of their own.
        Trigger::Furnished => {
            field::GIFT.set_gauge(words, halves.max(0).unsigned_abs());
            return field::WORKS_ONCE.set(words, true);
        }
        Trigger::RoundStart(_) | Trigger::RoundEnd(_) => {
            field::INCOME.set_gauge(words, halves.max(0).unsigned_abs());
            field::UPKEEP.set_gauge(words, halves.min(0).unsigned_abs());
            return field::WORKS_IN_ROUNDS.set(words, true);
        }
        Trigger::Gain { good, .. } if good < PRINTED.len() => {
            field::REWARDS_GAIN.set_one_of(words, good as u8)
        }
        Trigger::Gain { .. } => field::REWARDS_NEW_GOOD.set(words, true),
        Trigger::After(deed) => field::REWARDS_DEED.set_one_of(words, deed as u8),
        Trigger::Take(_) | Trigger::Use(_) => field::REWARDS_TAKING.set(words, true),
        Trigger::PartWithDeed(_) | Trigger::PartWithUse(_) => field::REWARDS_PART.set(words, true),
    }
    set_gain(words, game, effect);
}

fn of_room_on_offer(game: &CaveVsCave, room: &Room) -> Traits {
    let mut traits = of_owned_room(game, room);
    let words = &mut traits;
    let usual_points = room.points + usual_value(&room.end_points);
    let points = (usual_points as f32 / game.hints.point_scale).round() as i32;
    set_levels(words, [field::COSTS, field::COSTS_NEW_GOODS], room.cost);
    field::WHOLE_COST.set_gauge(words, total(room.cost, !GoodSet::EMPTY));
    field::HAS_CONDITION.set(words, !room.requires.is_empty());
    set_counts(words, room.requires.counts());
    field::POINTS.set_gauge(words, points.max(0).unsigned_abs());
    field::MINUS_POINTS.set_gauge(words, points.min(0).unsigned_abs());
    field::SHAPES.set(words, room.shapes.bits());
    traits
}

/// The traits that any of these effects has. For a gauge, that is the greatest.
fn of_any<'a>(game: &CaveVsCave, effects: impl Iterator<Item = &'a Effect>) -> Traits {
    let mut traits = Traits::default();
    let mut options = 0u32;
    for effect in effects {
        for (word, added) in traits.iter_mut().zip(of_effect(game, effect)) {
            *word |= added;
        }
        options += 1;
    }
    field::EXISTS.set(&mut traits, true);
    field::OPTIONS.set_gauge(&mut traits, options);
    traits
}

/// Sets the levels of the printed goods in one field, and a gauge of the new ones in another.
fn set_levels(traits: &mut Traits, [printed, new]: [BitField; 2], goods: Goods) {
    for good in 0..PRINTED.len() {
        let reached = LEVELS.iter().filter(|&&level| goods.get(good) >= level).count();
        printed.set(traits, gauge(reached as u32, LEVELS.len() as u32) << (LEVELS.len() * good));
    }
    new.set_gauge(traits, total(goods, !GoodSet::PRINTED));
}

fn total(goods: Goods, among: GoodSet) -> u32 {
    (goods.kinds() & among).iter().map(|good| u32::from(goods.get(good))).sum()
}

/// The gauges count half points.
fn set_worth(traits: &mut Traits, quarters: i32) {
    field::WORTH.set_gauge(traits, quarters.max(0).unsigned_abs() / 2);
    field::LOSS.set_gauge(traits, quarters.min(0).unsigned_abs() / 2);
}
