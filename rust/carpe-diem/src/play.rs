//! What each step does.

use std::hint::select_unpredictable;

use meeplesim_core::bits::{has, nonzero_bytes};

use crate::district::Feature;
use crate::grid::SPOTS;
use crate::kinds::{BREAD, COINS, CRAFTSMAN, FOUNTAIN, GRASS, LANDSCAPES, MERCHANT, Reward, WARES};
use crate::moves::{BREAD_SETS, Move, STORE, WARE_SETS};
use crate::rules::{CarpeDiem, MAX_SIDE_ROW, NO_TILE, PLACES};
use crate::spaces::Spaces;
use crate::state::{State, Step, Waiting};

impl CarpeDiem {
    #[inline(always)]
    pub(crate) fn play_unchecked(&self, state: &mut State, step: Move) {
        match step {
            Move::Take { slot } => self.take(state, slot.into()),
            Move::TakeSide { place } => {
                state.held = std::mem::take(&mut state.side_row[usize::from(place)]);
                state.step = Step::Place;
            }
            Move::Place { cell: STORE, .. } => {
                state.held = NO_TILE;
                state.player_mut().stored += 1;
                self.resume(state);
            }
            Move::Place { rotation, cell } => self.place(state, rotation, cell.into()),
            Move::Return { card } => self.put_back(state, card),
            Move::Score { spot } => {
                let [first, second] = SPOTS[usize::from(spot)];
                state.free_spots &= !(3 << (spot & !1));
                state.scoring.cards.push(second);
                state.scoring.cards.push(first);
                state.step = Step::Pay;
            }
            Move::Pay { wares, bread } => {
                if wares | bread != 0 {
                    self.pay(state, wares, bread);
                }
                self.settle(state);
            }
            Move::PrepayWares => self.pay(state, WARE_SETS, 0),
            Move::PrepayBread => self.pay(state, 0, BREAD_SETS),
        }
    }

    /// Ruling 9: bread is spent only where it is needed.
    #[inline(always)]
    fn take(&self, state: &mut State, slot: usize) {
        let fare = self.constants.bread_per_move * u8::from(!has(self.slots_in_reach(state), slot));
        let player = state.player_mut();
        player.goods[BREAD] -= fare;
        player.space = (slot / PLACES) as u8;
        state.held = state.spaces.take(slot, self.constants.cleared_at, &self.looks);
        state.step = Step::Place;
    }

    #[inline(always)]
    fn place(&self, state: &mut State, rotation: u8, cell: usize) {
        let placed = u16::from(std::mem::take(&mut state.held)) * 4 + u16::from(rotation);
        let face = self.face(placed);
        let player = state.player_mut();
        player.district.put(self, cell, placed);
        if has(self.boards[usize::from(player.board)].facts.banderoles, cell) {
            self.advance(state, 1);
        }
        let building = usize::from(face.building);
        if building != GRASS {
            self.complete(state, &Feature::building(building, cell));
            if building == FOUNTAIN && self.draw_fountain_cards(state) {
                state.step = Step::Return;
                return;
            }
        } else {
            let (mut rest, mut craftsmen) = (state.player().district.joined_sides(face, cell), 0);
            while let Some(feature) = state.player().district.next_completed(self, cell, &mut rest)
            {
                self.complete(state, &feature);
                craftsmen += u8::from(feature.kind == CRAFTSMAN);
            }
            // Ruling 5: on top of the merchants, so before them.
            (0..craftsmen).for_each(|_| state.pending.push(Waiting::Craftsman));
        }
        self.resume(state);
    }

    #[inline(always)]
    fn complete(&self, state: &mut State, feature: &Feature) {
        state.player_mut().district.count(self, feature);
        if feature.kind == MERCHANT {
            state.pending.push(Waiting::Merchant);
        } else {
            let times =
                if LANDSCAPES.contains(&feature.kind) { feature.cells.count_ones() - 1 } else { 1 };
            self.reward(state, &self.rewards[feature.kind], times);
        }
    }

    #[inline(always)]
    fn reward(&self, state: &mut State, reward: &Reward, times: u32) {
        let player = state.player_mut();
        reward.add_goods(&mut player.goods, times);
        player.card_points += reward.points * times as i32;
        let steps = u32::from(reward.steps) * times;
        if steps > 0 {
            self.advance(state, steps);
        }
    }

    /// Ruling 3: only a disc that moves goes on top.
    #[inline(always)]
    fn advance(&self, state: &mut State, steps: u32) {
        let (seat, from) = (state.seat, state.player().track);
        let to = (u32::from(from) + steps).min(self.constants.track.into()) as u8;
        state.player_mut().track = to;
        // A byte for each rank. The disc leaves its own, and goes in behind those further along.
        let order = u32::from_le_bytes(state.track_order);
        let ahead: u32 = state.players.iter().map(|player| u32::from(player.track > to)).sum();
        let own =
            (!nonzero_bytes((order ^ (u32::from(seat) * 0x0101_0101)).into())).trailing_zeros();
        let new = select_unpredictable(to > from, ahead, own);
        let moved = (u32::MAX >> (24 - 8 * own)) & (u32::MAX << (8 * new));
        let shifted = (order >> (8 * new) << 8 | u32::from(seat)) << (8 * new);
        state.track_order = (order & !moved | shifted & moved).to_le_bytes();
    }

    /// Whether there is then a card to put back.
    #[inline(always)]
    fn draw_fountain_cards(&self, state: &mut State) -> bool {
        for _ in 0..self.constants.fountain_draw {
            if let Some(card) = state.fountain_deck.pop() {
                state.known_to.pop();
                state.player_mut().fountain_cards.push(card);
            }
        }
        !state.player().fountain_cards.items().is_empty()
    }

    #[inline(always)]
    fn put_back(&self, state: &mut State, card: u8) {
        let hand = &mut state.player_mut().fountain_cards;
        hand.remove(hand.items().iter().position(|&held| held == card).unwrap_or(0));
        state.fountain_deck.put_under(card);
        state.known_to.put_under(state.seat + 1);
        self.resume(state);
    }

    /// After a tile: the rewards that wait, and then the next turn.
    #[inline(always)]
    fn resume(&self, state: &mut State) {
        while let Some(waiting) = state.pending.next() {
            match waiting {
                Waiting::Merchant => self.trade(state),
                // Ruling 4.
                Waiting::Craftsman if state.side_row != [NO_TILE; MAX_SIDE_ROW] => {
                    state.step = Step::TakeSide;
                    return;
                }
                Waiting::Craftsman => {}
            }
        }
        state.turns_taken += 1;
        if state.turns_taken < self.constants.turns {
            state.seat = (state.seat + 1) * u8::from(state.seat() + 1 < self.players);
            state.step = Step::Take;
        } else {
            self.begin_scoring(state);
        }
    }

    #[cold]
    fn trade(&self, state: &mut State) {
        let goods = &mut state.player_mut().goods;
        for ware in 0..WARES {
            goods[COINS] = goods[COINS].saturating_add(std::mem::take(&mut goods[ware]));
        }
        self.reward(state, &self.rewards[MERCHANT], 1);
    }

    /// Ruling 3: the order is fixed now.
    #[inline(always)]
    fn begin_scoring(&self, state: &mut State) {
        state.spaces = Spaces::EMPTY;
        state.scoring.waiting.fill(&state.track_order[..self.players]);
        state.seat = state.track_order[0];
        state.step = Step::Score;
    }

    #[inline(always)]
    fn pay(&self, state: &mut State, wares: u8, bread: u8) {
        let card = self.card_to_settle(state);
        let goods = &mut state.player_mut().goods;
        card.pay(goods, wares.into());
        goods[BREAD] -= bread * self.constants.bread_per_set;
        state.scoring.prepaid += u16::from(wares + bread);
    }

    /// Rewards the sets of the card that has been paid, and moves on (ruling 1).
    #[inline(always)]
    fn settle(&self, state: &mut State) {
        let card = self.card_to_settle(state);
        let paid = u32::from(std::mem::take(&mut state.scoring.prepaid));
        let sets = paid + card.owned_sets(&state.player().district.owned);
        if sets == 0 {
            state.player_mut().card_points -= self.constants.penalty;
        } else {
            self.reward(state, &card.reward, sets);
        }
        state.scoring.cards.pop();
        if !state.scoring.cards.items().is_empty() {
            return;
        }
        state.scoring.waiting.pop();
        if let Some(&seat) = state.scoring.waiting.items().last() {
            (state.seat, state.step) = (seat, Step::Score);
        } else if usize::from(state.phase) + 1 < self.constants.phases.len() {
            self.begin_phase(state, state.phase + 1);
        } else {
            (state.seat, state.step) = (0, Step::Over);
        }
    }
}
