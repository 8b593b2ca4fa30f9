//! Dealing a game and a phase. Golden games freeze this algorithm.

use meeplesim_core::bits::ones;
use meeplesim_core::random::Deal;

use crate::grid::GRID_PLACES;
use crate::rules::{CarpeDiem, DARK, MAX_SPACES, PLACES};
use crate::spaces::Spaces;
use crate::state::{State, Step};

/// Random sources. Each back of tiles and each deck of cards has its own.
const TILES: u8 = 0;
const CARDS: u8 = 2;
const GRID: u8 = 6;
const FOUNTAIN_CARDS: u8 = 7;
const FRAMES: u8 = 8;
const BOARDS: u8 = 9;
const MEEPLES: u8 = 10;

type Buffer = [u8; 256];

impl CarpeDiem {
    #[inline(always)]
    pub(crate) fn set_up(&self, deal: Deal) -> State {
        let (mut state, buffer) = (State::EMPTY, &mut [0; 256]);
        for (back, deck) in self.decks.tiles.iter().enumerate() {
            state.stacks[back].fill(deck.shuffled(deal.stream(TILES + back as u8), buffer));
        }
        let length = self.constants.side_row;
        state.side_row[..length].copy_from_slice(&state.stacks[DARK].draw(length)[..length]);
        let cards = self.decks.fountain_cards.shuffled(deal.stream(FOUNTAIN_CARDS), buffer);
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
            let deck = deck.shuffled(deal.stream(CARDS + number as u8), buffer);
            cards[count..count + draw].copy_from_slice(&deck[..draw]);
            count += draw;
        }
        deal.stream(GRID).shuffle_into(&cards[..count], buffer);
        ones(self.grid.places).zip(&*buffer).for_each(|(place, &card)| state.grid[place] = card);
        state.free_spots = self.grid.spots;
    }

    #[inline(always)]
    fn seat_players(&self, state: &mut State, deal: Deal, buffer: &mut Buffer) {
        let players = &mut state.players[..self.players];
        let frames = self.decks.frames.shuffled(deal.stream(FRAMES), buffer);
        players
            .iter_mut()
            .zip(frames.as_chunks().0)
            .for_each(|(player, frames)| player.frames = *frames);
        deal.stream(MEEPLES)
            .shuffle_into(&[0, 1, 2, 3, 4, 5, 6, 7][..self.constants.spaces], buffer);
        players.iter_mut().zip(&*buffer).for_each(|(player, &space)| player.space = space);
        let boards = self.decks.boards.shuffled(deal.stream(BOARDS), buffer);
        for (seat, player) in players.iter_mut().enumerate() {
            player.board = boards[seat];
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
        let (spaces, each) =
            (self.constants.spaces, self.constants.tiles_per_space.clamp(1, PLACES));
        let drawn = state.stacks[back].draw(spaces * each);
        let mut tiles = [[0; PLACES]; MAX_SPACES];
        for (space, tiles) in tiles.iter_mut().enumerate().take(spaces) {
            let four = u32::from_le_bytes(std::array::from_fn(|place| drawn[space * each + place]));
            *tiles = (four & u32::MAX >> (8 * (PLACES - each))).to_le_bytes();
        }
        state.spaces = Spaces::new(tiles, &self.looks);
    }
}
