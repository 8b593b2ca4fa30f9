//! What each step does.

use meeplesim_core::bits::{has, ones};

use crate::goods::{FOOD, Gain, Goods};
use crate::moves::{CLOSE, CONVERT, FIRST_EFFECT, Move, PASS, Verb};
use crate::rules::{Bonus, CaveVsCave, Deed, Effect, Parts, Rooms, Task};
use crate::state::{Digs, Phase, State, Turn};

impl CaveVsCave {
    #[inline(always)]
    pub(crate) fn play_unchecked(&self, state: &mut State, Move { verb, object }: Move) {
        let index = usize::from(object);
        match verb {
            Verb::Do if object == CLOSE => self.end_turn(state),
            Verb::Use | Verb::Dig if object == CLOSE => self.stop(state),
            // Not a gain, so no blue room sees it (ruling 2).
            Verb::Do | Verb::Use if object < FIRST_EFFECT => {
                let goods = &mut state.cave_mut().goods;
                *goods = *goods - Goods::of(usize::from(object - CONVERT), 1) + Goods::of(FOOD, 1);
            }
            Verb::Take if object == PASS => self.end_turn(state),
            Verb::Take => self.take(state, index),
            Verb::Do => {
                let effect = &self.parts[index];
                state.turn.open &= !(effect.excludes as Parts);
                self.begin_effect(state, effect, object);
            }
            Verb::Use => {
                let effect = &self.choices[index];
                state.turn.used |= effect.excludes;
                state.turn.uses_left -= 1;
                self.begin_effect(state, effect, object);
            }
            Verb::Pay => self.pay_different(state, index),
            Verb::Dig => self.dig(state, index - 1),
            Verb::Build => self.change_wall(state, index, Deed::Build),
            Verb::Raze => self.change_wall(state, index, Deed::Raze),
            Verb::Furnish => {
                let goods = &mut state.cave_mut().goods;
                *goods = *goods - self.rooms[index].cost;
                state.display &= !(1 << index);
                state.turn.subject = object;
                state.phase = Phase::Place;
            }
            Verb::Place => self.place(state, index),
            Verb::Cavern => {
                state.cave_mut().add_cavern(object);
                state.cave_mut().update_diggable(self);
                state.cave_mut().update_placeable(self);
                self.resume(state);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn begin_round(&self, state: &mut State, round: u8) {
        let facts = self.rounds[usize::from(round)];
        (state.round, state.turns, state.seat) = (round, facts.turns, facts.start_player);
        (state.turns_taken, state.taken) = (0, 0);
        if let Some(tile) = state.tile_stack.pop() {
            state.face_up |= 1 << tile;
        }
    }

    /// Ruling 4: blue rooms add their parts now.
    #[inline(always)]
    fn take(&self, state: &mut State, tile: usize) {
        let facts = &self.tiles[tile];
        state.taken |= 1 << tile;
        state.turn.tile = tile as u8;
        state.turn.open = facts.parts | facts.blue_parts & state.cave().blue_parts;
        state.phase = Phase::Parts;
    }

    #[inline(always)]
    fn end_turn(&self, state: &mut State) {
        state.turn = Turn::default();
        state.phase = Phase::Take;
        state.turns_taken += 1;
        state.seat ^= self.players as u8 - 1;
        if state.turns_taken == state.turns * self.players as u8 {
            if usize::from(state.round) + 1 < self.rounds.len() {
                self.begin_round(state, state.round + 1);
            } else {
                state.phase = Phase::Over;
            }
        }
    }

    #[inline(always)]
    fn stop(&self, state: &mut State) {
        if state.phase == Phase::Rooms {
            state.turn.uses_left = 0;
        }
        state.turn.digs = Digs::default();
        self.resume(state);
    }

    #[inline(always)]
    fn begin_effect(&self, state: &mut State, effect: &Effect, number: u8) {
        let price = effect.price(state.turns);
        let goods = &mut state.cave_mut().goods;
        *goods = *goods - price;
        if effect.pay_different > 0 {
            state.turn.subject = number;
            state.phase = Phase::Pay;
        } else {
            self.finish_effect(state, effect);
        }
    }

    #[cold]
    fn pay_different(&self, state: &mut State, set: usize) {
        let effect = self.pending_effect(state);
        let goods = &mut state.cave_mut().goods;
        *goods = *goods - Goods::one_of_each(set);
        state.turn.subject = 0;
        self.finish_effect(state, effect);
    }

    #[inline(always)]
    fn finish_effect(&self, state: &mut State, effect: &Effect) {
        self.gain(state, effect.gain);
        match effect.task {
            Task::None => self.resume(state),
            Task::Dig { times, through_walls } => {
                state.turn.digs = Digs { left: times, done: 0, through_walls };
                state.phase = Phase::Dig;
            }
            Task::Build => state.phase = Phase::Build,
            Task::Raze => state.phase = Phase::Raze,
            Task::Furnish => state.phase = Phase::Furnish,
            Task::Use { rooms } => {
                state.turn.uses_left = self.rooms_allowed(state.cave().rooms, rooms);
                state.phase = Phase::Rooms;
            }
        }
    }

    /// The size of a *use* for the owner of these rooms.
    #[inline(always)]
    pub(crate) fn rooms_allowed(&self, owned: Rooms, size: u8) -> u8 {
        ones(owned & self.index.enlarging_rooms).fold(size, |allowed, room| {
            match self.rooms[room].bonus {
                Bonus::ExtraRooms { sizes, extra } if has(sizes, size.into()) => {
                    allowed.saturating_add(extra)
                }
                _ => allowed,
            }
        })
    }

    /// After an effect: on to the next room of a *use*, or back to the tile.
    #[inline(always)]
    fn resume(&self, state: &mut State) {
        if state.turn.uses_left > 0 && state.cave().choices & !state.turn.used != 0 {
            state.phase = Phase::Rooms;
        } else {
            (state.turn.uses_left, state.turn.used) = (0, 0);
            state.phase = Phase::Parts;
        }
    }

    #[inline(always)]
    fn dig(&self, state: &mut State, cell: usize) {
        let cave = state.cave_mut();
        let room = std::mem::take(&mut cave.contents[cell % 32]);
        cave.covered ^= 1 << cell;
        cave.empty |= 1 << cell;
        cave.update_diggable(self);
        cave.update_placeable(self);
        state.show(room);
        let digs = &mut state.turn.digs;
        // Ruling 10: what was paid for counts, not what is dug.
        let single = digs.left + digs.done == 1;
        (digs.left, digs.done) = (digs.left - 1, digs.done + 1);
        if self.players == 1
            && single
            && let Some(room) = state.pile.pop()
        {
            state.show(room);
        }
        if has(self.board.bonus_cells, cell) {
            self.gain(state, self.board.bonus);
        }
        self.reward(state, Deed::Dig, state.cave().rooms);
        if state.turn.digs.left == 0 || self.dig_targets(state) == 0 {
            state.turn.digs = Digs::default();
            self.resume(state);
        }
    }

    #[inline(always)]
    fn change_wall(&self, state: &mut State, edge: usize, deed: Deed) {
        state.wall_supply =
            if deed == Deed::Build { state.wall_supply - 1 } else { state.wall_supply + 1 };
        let cave = state.cave_mut();
        cave.toggle_wall(edge);
        cave.update_diggable(self);
        cave.update_placeable(self);
        self.reward(state, deed, state.cave().rooms);
        self.resume(state);
    }

    #[inline(always)]
    fn place(&self, state: &mut State, cell: usize) {
        let room = usize::from(std::mem::take(&mut state.turn.subject));
        let cave = state.cave_mut();
        let earlier = cave.rooms;
        cave.add_room(self, room, cell);
        cave.update_placeable(self);
        self.reward(state, Deed::Furnish, earlier);
        if self.cavern_is_due(state, state.seat()) {
            // Ruling 9: at once.
            state.phase = Phase::Cavern;
        } else {
            self.resume(state);
        }
    }

    #[inline(always)]
    pub(crate) fn cavern_is_due(&self, state: &State, seat: usize) -> bool {
        state.caves[seat].is_full() && self.faces != 0 && !state.cavern_is_taken()
    }

    /// Pays those of the rooms that reward this deed.
    #[inline(always)]
    fn reward(&self, state: &mut State, deed: Deed, rooms: Rooms) {
        for room in ones(rooms & self.index.after_rooms[deed as usize]) {
            if let Bonus::After { gain, .. } = self.rooms[room].bonus {
                self.gain(state, gain);
            }
        }
    }

    #[inline(always)]
    fn gain(&self, state: &mut State, gain: Gain) {
        let cave = state.cave_mut();
        let raise = cave.goods.room_for(gain);
        cave.goods = cave.goods + raise;
        let listening = cave.rooms & self.index.on_gain_rooms;
        if listening != 0 {
            cave.goods = self.pay_for_gain(cave.goods, raise, listening);
        }
    }

    /// Ruling 3. A room's payment is a gain too, but cannot lead back to that room.
    fn pay_for_gain(&self, mut goods: Goods, raise: Goods, listening: Rooms) -> Goods {
        for room in ones(listening) {
            if let Bonus::OnGain { good, at_most, gain } = self.rooms[room].bonus
                && (1..=at_most).contains(&raise.get(good))
            {
                let raise = goods.room_for(gain);
                goods = self.pay_for_gain(goods + raise, raise, listening ^ 1 << room);
            }
        }
        goods
    }
}
