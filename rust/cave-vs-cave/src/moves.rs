//! The legal steps, as sets.

use meeplesim_core::Moves;
use meeplesim_core::bits::{Set, all_if, ones, wide_ones};
use meeplesim_core::cpu::Cpu;

use crate::goods::{GOLD, Goods};
use crate::rules::{CaveVsCave, Choices, Effect, MAX_TILES, Needs, Parts, Rooms, Task};
use crate::state::{Phase, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Take,
    /// Between the parts of a tile: [`CLOSE`] ends the turn, then come conversions, then the parts.
    Do,
    /// Between rooms: [`CLOSE`] stops, then come conversions, then the rooms' choices.
    Use,
    Pay,
    /// [`CLOSE`] stops, and cell n is object n + 1.
    Dig,
    Build,
    Raze,
    Furnish,
    Place,
    Cavern,
}

pub const VERBS: usize = 10;
pub const CLOSE: u8 = 0;
/// Plus a good.
pub const CONVERT: u8 = 1;
/// The number of the first part, and of the first choice.
pub const FIRST_EFFECT: u8 = CONVERT + 6;
/// What is taken when no tile can be.
pub const PASS: u8 = MAX_TILES as u8;

/// A verb and what it acts on: a tile, effect, set of goods, cell, edge, room or face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) verb: Verb,
    pub(crate) object: u8,
}

/// One verb with a set of objects, whose action ids ascend.
#[derive(Clone, Copy, Debug)]
pub struct MoveSet {
    verb: Verb,
    pub(crate) objects: u128,
}

impl Moves for MoveSet {
    type Move = Move;

    #[inline(always)]
    fn count(&self) -> u32 {
        self.objects.count_ones()
    }

    #[inline(always)]
    fn nth(&self, k: u32, cpu: impl Cpu) -> Move {
        let object = if self.objects >> 64 == 0 {
            cpu.select(self.objects as u64, k)
        } else {
            cpu.select_wide(self.objects, k)
        };
        Move { verb: self.verb, object: object as u8 }
    }

    #[inline(always)]
    fn each(&self, mut visit: impl FnMut(Move)) {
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
        self.moves_in(state, state.phase)
    }

    /// `phase` is the state's. A caller that knows it gets code for that phase alone.
    #[inline(always)]
    pub(crate) fn moves_in(&self, state: &State, phase: Phase) -> MoveSet {
        let (cave, turn) = (state.cave(), &state.turn);
        let set = |verb, objects: u64| MoveSet { verb, objects: objects.into() };
        match phase {
            Phase::Take => {
                let tiles = self.takeable_tiles(state);
                set(Verb::Take, if tiles == 0 { 1 << PASS } else { tiles.into() })
            }
            Phase::Parts => set(Verb::Do, self.doable_parts(state)),
            Phase::Rooms => {
                // Before the first room these add nothing: they could precede the part, or skip it.
                let between = self.index.between & all_if(turn.used != 0);
                let open = cave.choices & !turn.used | u128::from(between);
                MoveSet { verb: Verb::Use, objects: self.usable_choices(state, &cave.goods, open) }
            }
            Phase::Pay => {
                let size = usize::from(self.pending_effect(state).pay_different);
                set(
                    Verb::Pay,
                    SETS_OF_GOODS.0[size] & SETS_OF_GOODS.1[usize::from(cave.goods.held())],
                )
            }
            Phase::Dig => set(
                Verb::Dig,
                u64::from(self.dig_targets(state)) << 1 | u64::from(turn.digs.done > 0),
            ),
            Phase::Build => set(Verb::Build, cave.free_edges & all_if(state.wall_supply > 0)),
            Phase::Raze => set(Verb::Raze, cave.built),
            Phase::Furnish => set(Verb::Furnish, self.furnishable(state, &cave.goods)),
            Phase::Place => set(
                Verb::Place,
                cave.cells_for(self.rooms[usize::from(turn.subject)].shapes).into(),
            ),
            Phase::Cavern => set(Verb::Cavern, self.faces.into()),
            Phase::Over => set(Verb::Take, 0),
        }
    }

    /// Ruling 8: gold is compared now, and not again.
    #[inline(always)]
    pub(crate) fn takeable_tiles(&self, state: &State) -> u32 {
        let gold = |seat: usize| state.caves[seat].goods.get(GOLD);
        let (own, other) = (gold(state.seat()), gold(state.seat() ^ 1));
        let standing = usize::from(own >= other) + usize::from(own > other);
        let tiles = state.face_up & !state.taken & self.index.tiles_by_gold[standing];
        let allowed = tiles & self.allowed_tiles[state.seat()];
        if allowed == 0 { tiles } else { allowed }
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
    fn furnishable(&self, state: &State, goods: &Goods) -> Rooms {
        let display = state.display & self.allowed_rooms[state.seat()];
        display & state.cave().placeable & self.index.room_prices.affordable(goods)
    }

    #[inline(always)]
    pub(crate) fn doable_parts(&self, state: &State) -> Parts {
        let (goods, needs) = (&state.cave().goods, &self.index.parts);
        let mut parts = (state.turn.open | self.index.between) & possible(needs, state, goods);
        for part in ones(parts & needs.look) {
            let effect = &self.parts[part];
            let works = match effect.task {
                Task::Use { .. } => self.can_use_a_room(state, *goods - effect.price(state.turns)),
                _ => self.works_after_paying(state, goods, effect),
            };
            parts ^= u64::from(!works) << part;
        }
        parts
    }

    #[cold]
    fn can_use_a_room(&self, state: &State, goods: Goods) -> bool {
        self.usable_choices(state, &goods, state.cave().choices) != 0
    }

    #[inline(always)]
    fn usable_choices(&self, state: &State, goods: &Goods, open: Choices) -> Choices {
        let needs = &self.index.choices;
        let mut choices = open & possible(needs, state, goods);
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
    fn works_after_paying(&self, state: &State, goods: &Goods, effect: &Effect) -> bool {
        let left = *goods - effect.price(state.turns);
        match effect.task {
            Task::Furnish => self.furnishable(state, &left) != 0,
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
fn possible<S: Set>(needs: &Needs<S>, state: &State, goods: &Goods) -> S {
    needs.prices[usize::from(state.turns) % 16].affordable(goods) & needs.doable[state.abilities()]
}
