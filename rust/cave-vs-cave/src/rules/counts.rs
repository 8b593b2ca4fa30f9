//! Working out counts, and so the amounts and conditions that are made of them.

use meeplesim_core::Seat;
use meeplesim_core::language::Player;

use super::cave::Cave;
use super::state::State;
use crate::CaveVsCave;
use crate::model::components::Rooms;
use crate::model::counts::{Amount, Condition, Count, Sort};
use crate::model::effects::{Amounts, Effect, Source};
use crate::model::goods::{Goods, MAX_AMOUNT};
use crate::model::grid::{Cells, SIDES};

/// The player whom an amount or a condition is about.
#[derive(Clone, Copy)]
pub struct Actor {
    pub seat: Seat,
    /// Where the room lies that it is printed on, if that is in this player's cave.
    pub cell: Option<usize>,
}

impl Actor {
    #[inline(always)]
    pub fn at(seat: Seat) -> Self {
        Self { seat, cell: None }
    }
}

impl CaveVsCave {
    pub(crate) fn count(&self, state: &State, actor: Actor, count: Count) -> i32 {
        let cave = &state.caves[actor.seat];
        let rooms = cave.room_count() as i32;
        let orange_lead = i32::from(cave.orange_lead);
        match count {
            Count::Good(good) => cave.goods.get(good).into(),
            Count::Round => i32::from(state.round) + 1,
            Count::Rooms => rooms,
            Count::OrangeRooms => (rooms + orange_lead) / 2,
            Count::BlueRooms => (rooms - orange_lead) / 2,
            Count::RoomPoints => self.room_points(cave),
            Count::Tag(tag) => self.copies_among(cave, self.tags[tag].rooms),
            Count::Walls => cave.built.len() as i32,
            Count::EmptyCells => cave.empty.len() as i32,
            Count::FaceDownCells => cave.face_down.len() as i32,
            Count::Turns => state.turns.into(),
            Count::Score => self.score(state, actor.seat),
            Count::Neighbours(sort) => {
                actor.cell.map_or(0, |it| self.neighbours_of_sort(cave, it, sort))
            }
        }
    }

    fn neighbours_of_sort(&self, cave: &Cave, cell: usize, sort: Sort) -> i32 {
        let rooms = match sort {
            Sort::Any => !Rooms::EMPTY,
            Sort::Orange => !self.lookup.blue_rooms,
            Sort::Blue => self.lookup.blue_rooms,
            Sort::Tag(tag) => self.tags[tag].rooms,
        };
        let cells = cave.neighbours_of(self, cell).iter();
        cells.filter(|&cell| rooms.contains(cave.contents[cell].into())).count() as i32
    }

    fn copies_among(&self, cave: &Cave, rooms: Rooms) -> i32 {
        (cave.rooms & rooms).iter().map(|room| i32::from(cave.copies_of(self, room))).sum()
    }

    fn player(&self, actor: Actor) -> Player {
        Player { seat: actor.seat, players: self.players }
    }

    pub(crate) fn value_of(&self, state: &State, actor: Actor, amount: &Amount) -> i32 {
        let count = |seat, count| self.count(state, Actor { seat, ..actor }, count);
        amount.value(self.player(actor), count)
    }

    /// The goods among some amounts.
    pub(crate) fn goods_in(&self, state: &State, actor: Actor, amounts: &Amounts) -> Goods {
        let mut goods = Goods::NONE;
        for (good, amount) in &amounts.goods {
            let value = self.value_of(state, actor, amount).min(MAX_AMOUNT.into());
            goods = goods.with(*good, value as u8);
        }
        goods
    }

    pub(crate) fn holds(&self, state: &State, actor: Actor, condition: &Condition) -> bool {
        self.holds_for_some(|_| true, state, actor, condition)
    }

    /// Whether a condition's clauses hold, of those whose counts pass a test.
    pub(crate) fn holds_for_some(
        &self,
        test: impl Fn(Count) -> bool,
        state: &State,
        actor: Actor,
        condition: &Condition,
    ) -> bool {
        let count = |seat, count| self.count(state, Actor { seat, ..actor }, count);
        condition.holds_for_some(test, self.player(actor), count)
    }

    /// The player to move, for an effect that they could begin.
    pub(super) fn actor_to_begin(&self, state: &State, effect: &Effect) -> Actor {
        self.mover_as_actor(state, effect, |times_used| times_used)
    }

    /// The player to move, for the effect that they have begun.
    pub(super) fn actor_amid(&self, state: &State, effect: &Effect) -> Actor {
        self.mover_as_actor(state, effect, |times_used| times_used.saturating_sub(1))
    }

    /// A *use* takes the copies of a room in the order of their neighbours. `rank` gets the number
    /// that it has taken, and says which one is meant. Outside a *use*, that is the first.
    fn mover_as_actor(&self, state: &State, effect: &Effect, rank: fn(u8) -> u8) -> Actor {
        let mut actor = Actor::at(state.seat());
        if let Source::Room(room) = effect.source {
            let room = usize::from(room);
            let rank = rank(state.turn.wide.times_used[room]);
            actor.cell = state.cave().copies_in_order(self, room, !Cells::EMPTY).nth(rank.into());
        }
        actor
    }
}

impl Cave {
    /// The furnished cells beside a cell, with or without a wall between.
    pub fn neighbours_of(&self, game: &CaveVsCave, cell: usize) -> Cells {
        game.board.grid.beside(cell) & self.wide.furnished
    }

    /// Those of these cells that have a copy of a room. The most neighbours come first.
    pub fn copies_in_order(
        &self,
        game: &CaveVsCave,
        room: usize,
        cells: Cells,
    ) -> impl Iterator<Item = usize> + use<> {
        let mut by_neighbours = [Cells::EMPTY; SIDES + 1];
        for cell in (self.cells_with(room) & cells).iter() {
            by_neighbours[self.neighbours_of(game, cell).len() as usize].insert(cell);
        }
        by_neighbours.into_iter().rev().flat_map(Cells::iter)
    }
}
