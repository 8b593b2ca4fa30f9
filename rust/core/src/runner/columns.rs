//! Results, one row for each game.

use arrayvec::ArrayVec;

use crate::random::{Deal, absorb, mix};
use crate::{Game, MAX_PLAYERS, MAX_POINT_SOURCES, Seat};

/// Room for results, lent by the caller. All but `steps` hold one value for each game and seat.
pub struct Columns<'a> {
    pub scores: &'a mut [i32],
    pub win_shares: &'a mut [f64],
    /// One for each source.
    pub points: ArrayVec<&'a mut [i32], MAX_POINT_SOURCES>,
    pub steps: &'a mut [i32],
}

impl<'a> Columns<'a> {
    pub fn games(&self) -> usize {
        self.steps.len()
    }

    pub fn fits(&self, players: usize, sources: usize) -> bool {
        let cells = self.games() * players;
        self.scores.len() == cells
            && self.win_shares.len() == cells
            && self.points.len() == sources
            && self.points.iter().all(|column| column.len() == cells)
    }

    /// Splits off the first rows. There is at least one.
    pub(super) fn take(&mut self, games: usize) -> Columns<'a> {
        fn front<'a, T>(column: &mut &'a mut [T], len: usize) -> &'a mut [T] {
            column.split_off_mut(..len).unwrap_or_default()
        }
        let games = games.min(self.games());
        let cells = self.scores.len() / self.games() * games;
        Columns {
            scores: front(&mut self.scores, cells),
            win_shares: front(&mut self.win_shares, cells),
            points: self.points.iter_mut().map(|column| front(column, cells)).collect(),
            steps: front(&mut self.steps, games),
        }
    }

    /// Stores a finished game, and returns its hash. A run's checksum is the wrapping sum of
    /// these, so that the checksums of ranges add up.
    #[inline(always)]
    pub(super) fn write<G: Game>(
        &mut self,
        row: usize,
        game: &G,
        state: &G::State,
        deal: Deal,
        steps: usize,
    ) -> u64 {
        let players = game.players();
        let mut scores = [0; MAX_PLAYERS];
        let mut hash = absorb(deal.index, steps as u64);
        for (seat, score) in scores[..players].iter_mut().enumerate() {
            let points = game.points(state, seat);
            for (column, &amount) in self.points.iter_mut().zip(&points[..G::POINT_SOURCES.len()]) {
                column[row * players + seat] = amount;
                *score += amount;
                hash = (hash.rotate_left(23) ^ u64::from(amount as u32))
                    .wrapping_mul(0x2545_f491_4f6c_dd1d);
            }
        }
        let winners = game.winners(state, &scores[..players]);
        for (seat, &score) in scores[..players].iter().enumerate() {
            self.scores[row * players + seat] = score;
            self.win_shares[row * players + seat] = win_share(winners, seat);
        }
        self.steps[row] = steps as i32;
        mix(hash ^ u64::from(winners))
    }
}

#[inline(always)]
pub fn win_share(winners: u8, seat: Seat) -> f64 {
    f64::from(winners >> seat & 1) / f64::from(winners.count_ones().max(1))
}

/// Columns that own their memory.
#[derive(Debug, PartialEq)]
pub struct OwnedColumns {
    pub scores: Vec<i32>,
    pub win_shares: Vec<f64>,
    pub points: Vec<Vec<i32>>,
    pub steps: Vec<i32>,
}

impl OwnedColumns {
    pub fn new<G: Game>(game: &G, games: usize) -> Self {
        let cells = games * game.players();
        Self {
            scores: vec![0; cells],
            win_shares: vec![0.0; cells],
            points: vec![vec![0; cells]; G::POINT_SOURCES.len()],
            steps: vec![0; games],
        }
    }

    pub fn columns(&mut self) -> Columns<'_> {
        Columns {
            scores: &mut self.scores,
            win_shares: &mut self.win_shares,
            points: self.points.iter_mut().map(Vec::as_mut_slice).collect(),
            steps: &mut self.steps,
        }
    }
}
