//! The legal steps, as sets.

use meeplesim_core::Moves;
use meeplesim_core::bits::{Set, all_if, ones, wide_ones};
use meeplesim_core::cpu::Cpu;

use crate::cave::Cave;
use crate::goods::{FOOD, GOLD, Goods};
use crate::rules::{CaveVsCave, Choices, Effect, Needs, Parts, Rooms, Task};
use crate::state::{Phase, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    /// [`END_TURN`], [`STOP`], [`PASS`], or [`CONVERT`] plus a good.
    Plain,
    Take,
    Do,
    Use,
    Pay,
    Dig,
    Build,
    Raze,
    Furnish,
    Place,
    Cavern,
}

pub const VERBS: usize = 11;
pub const END_TURN: u8 = 0;
pub const STOP: u8 = 1;
pub const PASS: u8 = 2;
pub const CONVERT: u8 = 3;

/// A verb and what it acts on: a tile, effect, set of goods, cell, edge, room or face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) verb: Verb,
    pub(crate) object: u8,
}

/// Some plain moves, then one verb with a set of objects. Action ids ascend in that order.
#[derive(Clone, Copy, Debug)]
pub struct MoveSet {
    plain: u32,
    verb: Verb,
    objects: u128,
}

impl Moves for MoveSet {
    type Move = Move;

    #[inline(always)]
    fn count(&self) -> u32 {
        self.plain.count_ones() + self.objects.count_ones()
    }

    #[inline(always)]
    fn nth(&self, k: u32, cpu: impl Cpu) -> Move {
        match k.checked_sub(self.plain.count_ones()) {
            None => Move { verb: Verb::Plain, object: cpu.select(self.plain.into(), k) as u8 },
            Some(k) => Move { verb: self.verb, object: cpu.select_wide(self.objects, k) as u8 },
        }
    }

    fn each(&self, mut visit: impl FnMut(Move)) {
        ones(self.plain).for_each(|object| visit(Move { verb: Verb::Plain, object: object as u8 }));
        wide_ones(self.objects)
            .for_each(|object| visit(Move { verb: self.verb, object: object as u8 }));
    }
}

/// By size, and by the set that holds them all: the sets of goods, as members of a mask.
static SETS_OF_GOODS: ([u64; 7], [u64; 64]) = {
    let (mut by_size, mut within) = ([0; 7], [0; 64]);
    let mut pair = 0usize;
    while pair < 64 * 64 {
        let (set, all) = (pair / 64, pair % 64);
        by_size[set.count_ones() as usize] |= 1 << set;
        within[all] |= ((set & all == set) as u64) << set;
        pair += 1;
    }
    (by_size, within)
};

impl CaveVsCave {
    #[inline(always)]
    pub(crate) fn legal_moves(&self, state: &State) -> MoveSet {
        let (cave, turn) = (state.cave(), &state.turn);
        let set = |plain: u32, verb, objects: u64| MoveSet { plain, verb, objects: objects.into() };
        match state.phase {
            Phase::Take => {
                let tiles = self.takeable_tiles(state);
                set(u32::from(tiles == 0) << PASS, Verb::Take, tiles.into())
            }
            Phase::Parts => {
                set(1 << END_TURN | self.conversions(cave), Verb::Do, self.doable_parts(state))
            }
            Phase::Rooms => {
                // Before the first room these add nothing: they could precede the part, or skip it.
                let plain = (1 << STOP | self.conversions(cave)) & all_if(turn.used != 0) as u32;
                MoveSet {
                    plain,
                    verb: Verb::Use,
                    objects: self.usable_choices(state, cave.goods, turn.used),
                }
            }
            Phase::Pay => {
                let size = usize::from(self.pending_effect(state).pay_different);
                set(
                    0,
                    Verb::Pay,
                    SETS_OF_GOODS.0[size] & SETS_OF_GOODS.1[usize::from(cave.goods.held())],
                )
            }
            Phase::Dig => set(
                u32::from(turn.digs.done > 0) << STOP,
                Verb::Dig,
                self.dig_targets(state).into(),
            ),
            Phase::Build => set(0, Verb::Build, cave.free_edges & all_if(state.wall_supply > 0)),
            Phase::Raze => set(0, Verb::Raze, cave.built),
            Phase::Furnish => set(0, Verb::Furnish, self.furnishable(state, cave.goods)),
            Phase::Place => set(
                0,
                Verb::Place,
                cave.cells_for(self.rooms[usize::from(turn.subject)].shapes).into(),
            ),
            Phase::Cavern => set(0, Verb::Cavern, self.faces.into()),
            Phase::Over => set(0, Verb::Plain, 0),
        }
    }

    /// Ruling 8: gold is compared now, and not again.
    #[inline(always)]
    fn takeable_tiles(&self, state: &State) -> u32 {
        let gold = |seat: usize| state.caves[seat].goods.get(GOLD);
        let (own, other) = (gold(state.seat()), gold(state.seat() ^ 1));
        let standing = usize::from(own >= other) + usize::from(own > other);
        state.face_up & !state.taken & self.index.tiles_by_gold[standing]
    }

    /// Ruling 2.
    #[inline(always)]
    fn conversions(&self, cave: &Cave) -> u32 {
        let hungry = all_if(cave.goods.get(FOOD) < self.caps.get(FOOD)) as u32;
        (u32::from(cave.goods.held() & self.convertible) & hungry) << CONVERT
    }

    #[inline(always)]
    pub(crate) fn dig_targets(&self, state: &State) -> u32 {
        let cave = state.cave();
        if state.turn.digs.through_walls {
            cave.diggable_through_walls(self)
        } else {
            cave.diggable
        }
    }

    #[inline(always)]
    fn furnishable(&self, state: &State, goods: Goods) -> Rooms {
        state.display & state.cave().placeable & self.index.room_prices.affordable(goods)
    }

    #[inline(always)]
    fn doable_parts(&self, state: &State) -> Parts {
        let (goods, needs) = (state.cave().goods, &self.index.parts);
        let mut parts = state.turn.open & possible(needs, state, goods);
        for part in ones(parts & needs.look) {
            let effect = &self.parts[part];
            let works = match effect.task {
                Task::Use { .. } => self.can_use_a_room(state, goods - effect.price(state.turns)),
                _ => self.works_after_paying(state, goods, effect),
            };
            parts ^= u64::from(!works) << part;
        }
        parts
    }

    #[cold]
    fn can_use_a_room(&self, state: &State, goods: Goods) -> bool {
        self.usable_choices(state, goods, 0) != 0
    }

    #[inline(always)]
    fn usable_choices(&self, state: &State, goods: Goods, used: Choices) -> Choices {
        let needs = &self.index.choices;
        let mut choices = state.cave().choices & !used & possible(needs, state, goods);
        if choices & needs.look != 0 {
            for choice in wide_ones(choices & needs.look) {
                choices ^=
                    u128::from(!self.works_after_paying(state, goods, &self.choices[choice]))
                        << choice;
            }
        }
        choices
    }

    #[inline(always)]
    fn works_after_paying(&self, state: &State, goods: Goods, effect: &Effect) -> bool {
        let left = goods - effect.price(state.turns);
        match effect.task {
            Task::Furnish => self.furnishable(state, left) != 0,
            _ => left.held().count_ones() >= effect.pay_different.into(),
        }
    }

    /// The effect that waits for its different goods.
    #[inline(always)]
    pub(crate) fn pending_effect(&self, state: &State) -> &Effect {
        let effects = if state.turn.used == 0 { &self.parts } else { &self.choices };
        &effects[usize::from(state.turn.subject)]
    }
}

/// The effects that can be paid, and whose dig, build or raze can happen.
#[inline(always)]
fn possible<S: Set>(needs: &Needs<S>, state: &State, goods: Goods) -> S {
    let cave = state.cave();
    let unless = |can: bool, effects: S| std::hint::select_unpredictable(can, S::from(0), effects);
    // A cave is connected, so through walls some covered cell is always in reach.
    let blocked = unless(cave.diggable != 0, needs.dig)
        | unless(cave.covered != 0, needs.dig_through_walls)
        | unless((cave.free_edges != 0) & (state.wall_supply > 0), needs.build)
        | unless(cave.built != 0, needs.raze);
    let prices = &needs.prices[usize::from(state.turns).min(needs.prices.len()) - 1];
    prices.affordable(goods) & !blocked
}
