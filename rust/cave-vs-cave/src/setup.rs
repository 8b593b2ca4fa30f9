//! Dealing a game. Golden games freeze this algorithm.

use meeplesim_core::bits::{has, ones};
use meeplesim_core::deck::Stack;
use meeplesim_core::random::Deal;

use crate::cave::Cave;
use crate::rules::{CaveVsCave, MAX_ROOMS, ROCK, Rooms};
use crate::state::{Phase, State, Turn};

/// Random sources. Each stage of tiles has its own.
const FACE_DOWN_ROOMS: u8 = 0;
const START_ROOMS: u8 = 1;
const STAGES: u8 = 16;

impl CaveVsCave {
    /// The table before anything is dealt.
    #[inline(always)]
    pub(crate) fn empty_table(&self) -> State {
        State {
            caves: [Cave::default(); 2],
            turn: Turn::default(),
            display: 0,
            face_up: 0,
            taken: 0,
            phase: Phase::Take,
            seat: 0,
            round: 0,
            turns: 0,
            turns_taken: 0,
            wall_supply: self.walls,
            tile_stack: Stack::EMPTY,
            pile: Stack::EMPTY,
        }
    }

    #[inline(always)]
    pub(crate) fn set_up(&self, deal: Deal) -> State {
        let (mut state, buffer) = (self.empty_table(), &mut [0; 256]);
        let mut cave = Cave::bare(self);
        cave.goods = self.start_goods;
        cave.covered = self.board.covered;
        cave.empty &= !cave.covered;
        cave.update_diggable(self);
        cave.update_placeable(self);
        state.caves[..self.players].fill(cave);
        self.deal_rooms(&mut state, deal, buffer);
        state.display = self.start_display(deal, buffer);
        state.face_up = self.decks.start_tiles;
        for (stage, tiles) in &self.decks.stages {
            let tiles = tiles.shuffled(deal.stream(STAGES + stage), buffer);
            tiles.iter().rev().for_each(|&tile| state.tile_stack.push(tile));
        }
        self.begin_round(&mut state, 0);
        state
    }

    #[inline(always)]
    fn deal_rooms(&self, state: &mut State, deal: Deal, buffer: &mut [u8; 256]) {
        let rooms = self.decks.face_down.shuffled(deal.stream(FACE_DOWN_ROOMS), buffer);
        if self.decks.to_rock != 0 {
            let gone =
                |room: &&mut u8| **room != ROCK && has(self.decks.to_rock, usize::from(**room));
            rooms.iter_mut().filter(gone).for_each(|room| *room = ROCK);
        }
        let mut rooms = rooms.iter();
        for cave in &mut state.caves[..self.players] {
            for (cell, &room) in ones(cave.covered).zip(&mut rooms) {
                cave.contents[cell % 32] = room;
            }
        }
        state.pile.fill(rooms.as_slice());
    }

    #[inline(always)]
    fn start_display(&self, deal: Deal, buffer: &mut [u8; 256]) -> Rooms {
        let rooms = self.decks.start_rooms.shuffled(deal.stream(START_ROOMS), buffer);
        let shown = if self.players == 1 { self.solo_start_rooms } else { MAX_ROOMS };
        rooms.iter().take(shown).fold(0, |display, room| display | 1 << room)
    }
}
