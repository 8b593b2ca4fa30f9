//! Dealing a game and a phase. Golden games freeze this algorithm.

use meeplesim_core::bits::ones;
use meeplesim_core::random::Deal;

use crate::grid::GRID_PLACES;
use crate::rules::{CarpeDiem, DARK, MAX_SPACES, MAX_TILES, NO_TILE, PLACES};
use crate::state::{State, Step};

/// Random sources. Each back of tiles and each deck of cards has its own.
const TILES: u8 = 0;
const CARDS: u8 = 2;
const GRID: u8 = 6;
const FOUNTAIN_CARDS: u8 = 7;
const FRAMES: u8 = 8;
const BOARDS: u8 = 9;
const MEEPLES: u8 = 10;

/// Holds the largest deck.
type Buffer = [u8; MAX_TILES[0]];

impl CarpeDiem {
    #[inline(always)]
    pub(crate) fn set_up(&self, deal: Deal) -> State {
        let (mut state, buffer) = (State::EMPTY, &mut [0; MAX_TILES[0]]);
        for (back, deck) in self.decks.tiles.iter().enumerate() {
            state.stacks[back].fill(deck.shuffled(deal.source(TILES + back as u8), buffer));
        }
        for place in &mut state.side_row[..self.constants.side_row] {
            *place = state.stacks[DARK].pop().unwrap_or(NO_TILE);
        }
        let cards = self.decks.fountain_cards.shuffled(deal.source(FOUNTAIN_CARDS), buffer);
        state.fountain_deck.fill(cards);
        cards.fill(0);
        state.known_to.fill(cards);
        self.lay_out_cards(&mut state, deal, buffer);
        self.seat_players(&mut state, deal, buffer);
        self.begin_phase(&mut state, 0);
        state
    }

    #[inline(always)]
    fn lay_out_cards(&self, state: &mut State, deal: Deal, buffer: &mut Buffer) {
        let (mut cards, mut count) = ([0; GRID_PLACES], 0);
        for (number, (deck, draw)) in self.decks.cards.iter().zip(self.grid.draw).enumerate() {
            let deck = deck.shuffled(deal.source(CARDS + number as u8), buffer);
            cards[count..count + draw].copy_from_slice(&deck[..draw]);
            count += draw;
        }
        deal.source(GRID).shuffle(&mut cards[..count]);
        ones(self.grid.places).zip(cards).for_each(|(place, card)| state.grid[place] = card);
        state.free_spots = self.grid.spots;
    }

    #[inline(always)]
    fn seat_players(&self, state: &mut State, deal: Deal, buffer: &mut Buffer) {
        let players = &mut state.players[..self.players];
        let frames = self.decks.frames.shuffled(deal.source(FRAMES), buffer);
        players
            .iter_mut()
            .zip(frames.as_chunks().0)
            .for_each(|(player, frames)| player.frames = *frames);
        let mut spaces: [u8; MAX_SPACES] = std::array::from_fn(|space| space as u8);
        deal.source(MEEPLES).shuffle(&mut spaces[..self.constants.spaces]);
        let boards = self.decks.boards.shuffled(deal.source(BOARDS), buffer);
        for (seat, player) in players.iter_mut().enumerate() {
            (player.board, player.space) = (boards[seat], spaces[seat]);
            player.district.begin(self, player.board);
            // The last player's disc is on top.
            state.track_order[self.players - 1 - seat] = seat as u8;
        }
    }

    #[inline(always)]
    pub(crate) fn begin_phase(&self, state: &mut State, phase: u8) {
        (state.phase, state.turns_taken, state.step) = (phase, 0, Step::Take);
        state.seat = phase % self.players as u8;
        let back = self.constants.phases[usize::from(phase)];
        for space in 0..self.constants.spaces {
            let mut tiles = [NO_TILE; PLACES];
            for place in &mut tiles[..self.constants.tiles_per_space] {
                *place = state.stacks[back].pop().unwrap_or(NO_TILE);
            }
            self.stock(state, space, tiles);
        }
    }

    /// Sets the tiles on a space.
    #[inline(always)]
    pub(crate) fn stock(&self, state: &mut State, space: usize, tiles: [u8; PLACES]) {
        let space = space % MAX_SPACES;
        let [a, b, c, d] = tiles.map(|tile| self.looks[usize::from(tile)]);
        let first = [
            a != 0,
            (b != 0) & (b != a),
            (c != 0) & (c != a) & (c != b),
            (d != 0) & (d != a) & (d != b) & (d != c),
        ];
        let offered = (0..PLACES).fold(0, |set, place| set | u32::from(first[place]) << place);
        state.spaces[space] = tiles;
        state.offered = state.offered & !(15 << (space * PLACES)) | offered << (space * PLACES);
        state.stocked = state.stocked & !(1 << space) | u8::from(offered != 0) << space;
    }
}
