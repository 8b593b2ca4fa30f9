//! Seats, and which of them win.

/// A player's place in turn order, counted from 0.
pub type Seat = usize;

/// The most players that any game may have.
pub const MAX_PLAYERS: usize = 4;

/// The viewer who has no seat, and sees only what lies open to all. A game must take it wherever it
/// takes a viewer, except in observations.
pub const SPECTATOR: Seat = MAX_PLAYERS;

/// The seats with the greatest key, as a bit for each, in the form of
/// [`Game::winners`](crate::Game::winners).
#[inline(always)]
pub fn leaders<K: Ord>(players: usize, key: impl Fn(Seat) -> K) -> u8 {
    let mut best = key(0);
    let mut seats = 1;
    for seat in 1..players {
        let own = key(seat);
        let still_leading = if own > best { 0 } else { seats };
        seats = still_leading | u8::from(own >= best) << seat;
        best = best.max(own);
    }
    seats
}

/// A seat's share of the win, given the [`Game::winners`](crate::Game::winners): 1 for a sole
/// winner, an equal part of 1 for each of several, and 0 for everyone else.
#[inline(always)]
pub fn win_share(winners: u8, seat: Seat) -> f64 {
    let has_won = winners >> seat & 1;
    // A solo game that misses its goal has no winner.
    let sharers = winners.count_ones().max(1);
    f64::from(has_won) / f64::from(sharers)
}
