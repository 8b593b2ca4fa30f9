//! What each step does.

use meeplesim_core::bits::has;

use crate::district::Feature;
use crate::grid::SPOTS;
use crate::kinds::{BREAD, COINS, CRAFTSMAN, FOUNTAIN, GRASS, LANDSCAPES, MERCHANT, Reward, WARES};
use crate::moves::{BREAD_SETS, Move, WARE_SETS};
use crate::rules::{CarpeDiem, MAX_SIDE_ROW, MAX_SPACES, NO_TILE, PLACES};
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
            Move::Store => {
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
                self.pay(state, wares, bread);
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
        let (space, place) = (slot / PLACES % MAX_SPACES, slot % PLACES);
        let player = state.player_mut();
        player.goods[BREAD] -= fare;
        player.space = space as u8;
        state.held = state.spaces[space][place];
        let rest = (u32::from_le_bytes(state.spaces[space]) & !(255 << (8 * place))).to_le_bytes();
        let left: u32 = rest.iter().map(|&tile| u32::from(tile != NO_TILE)).sum();
        let cleared = left <= self.constants.cleared_at;
        self.stock(state, space, std::hint::select_unpredictable(cleared, [NO_TILE; PLACES], rest));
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
        } else if state.player().district.joined_sides(face, cell) != 0 {
            let features = state.player().district.completed_at(self, cell);
            let mut craftsmen = 0;
            for feature in &features {
                self.complete(state, feature);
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
        for rank in (1..self.players).rev() {
            let [ahead, behind] = [rank - 1, rank].map(|rank| state.track_order[rank % 4]);
            let passes = (to > from)
                & (behind == seat)
                & (state.players[usize::from(ahead) % 4].track <= to);
            let order = std::hint::select_unpredictable(passes, [behind, ahead], [ahead, behind]);
            (state.track_order[(rank - 1) % 4], state.track_order[rank % 4]) = (order[0], order[1]);
        }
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
        (state.spaces, state.offered, state.stocked) = (State::EMPTY.spaces, 0, 0);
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
        state.player_mut().card_points -= self.constants.penalty * i32::from(sets == 0);
        self.reward(state, &card.reward, sets);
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
