//! Events, from a finished game's steps. Nothing is noted during play, so recording cannot change
//! a game, and costs nothing when it is off.

use super::MAX_COMPONENTS;
use crate::agent::net::{Net, POINT};
use crate::agent::{Greedy, Learnable};
use crate::cpu::{Cpu, CpuTask};
use crate::runner::win_share;
use crate::{MAX_PLAYERS, MAX_POINT_SOURCES, Points, Seat};

/// By [`Kind`].
pub const KINDS: [&str; 7] = ["dealt", "offer", "pick", "points", "standing", "score", "win"];

#[derive(Clone, Copy)]
enum Kind {
    Dealt,
    Offer,
    Pick,
    Points,
    /// The final score that the evaluator expects at the end of a round.
    Standing,
    Score,
    Win,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub amount: f32,
    /// A component; for points, a source; or else -1.
    pub subject: i16,
    /// -1 is the table.
    pub seat: i8,
    /// From 1. Set-up is 0.
    pub round: u8,
    pub kind: u8,
}

pub struct Recorder<'a, G: Learnable> {
    pub game: &'a G,
    /// It rates the standings.
    pub judge: &'a Net,
    pub start: G::State,
    pub steps: &'a [G::Move],
}

struct Log {
    events: Vec<Event>,
    round: u8,
    points: [Points; MAX_PLAYERS],
}

impl Log {
    #[inline(always)]
    fn note(&mut self, kind: Kind, seat: Option<Seat>, subject: Option<usize>, amount: f32) {
        self.events.push(Event {
            amount,
            subject: subject.map_or(-1, |subject| subject as i16),
            seat: seat.map_or(-1, |seat| seat as i8),
            round: self.round,
            kind: kind as u8,
        });
    }

    #[inline(always)]
    fn note_points(&mut self, seat: Seat, now: Points) {
        let before = std::mem::replace(&mut self.points[seat], now);
        if before != now {
            for source in (0..MAX_POINT_SOURCES).filter(|&source| now[source] != before[source]) {
                let gain = now[source] - before[source];
                self.note(Kind::Points, Some(seat), Some(source), gain as f32);
            }
        }
    }
}

impl<G: Learnable> CpuTask for Recorder<'_, G> {
    type Output = Vec<Event>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Vec<Event> {
        let Self { game, judge, start: mut state, steps } = self;
        let events = Vec::with_capacity(6 * steps.len());
        let mut log = Log { events, round: 0, points: Default::default() };
        let (mut judge, seats) = (Greedy::new(game, judge), 0..game.players());
        game.dealt(&state, |seat, component| log.note(Kind::Dealt, seat, Some(component), 1.0));
        seats.clone().for_each(|seat| log.note_points(seat, game.points(&state, seat)));
        let (mut turn, mut offered) = (u32::MAX, [0u64; MAX_COMPONENTS / 64]);
        for &step in steps {
            let (seat, round) = (game.current_player(&state).unwrap_or(0), game.round(&state));
            log.round = round + 1;
            if std::mem::replace(&mut turn, game.turns_played(&state)) != turn {
                offered.fill(0);
            }
            game.offers(&state, |component| {
                let (word, bit) = (&mut offered[component / 64], 1 << (component % 64));
                if *word & bit == 0 {
                    *word |= bit;
                    log.note(Kind::Offer, Some(seat), Some(component), 1.0);
                }
            });
            game.picks(&state, step, |component| {
                log.note(Kind::Pick, Some(seat), Some(component), 1.0);
            });
            game.play(&mut state, step);
            log.note_points(seat, game.points(&state, seat));
            if game.round(&state) != round || game.current_player(&state).is_none() {
                for seat in seats.clone() {
                    let mut seen = state;
                    game.conceal(&mut seen, seat);
                    let expected = judge.expected(&seen, seat, cpu) as f64 / POINT as f64;
                    log.note(Kind::Standing, Some(seat), None, expected as f32);
                }
            }
        }
        let scores = game.scores(&state);
        let winners = game.winners(&state, &scores);
        for seat in seats {
            log.note(Kind::Score, Some(seat), None, scores[seat] as f32);
            log.note(Kind::Win, Some(seat), None, win_share(winners, seat) as f32);
        }
        log.events
    }
}
