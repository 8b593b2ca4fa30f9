//! One step ahead: each move is followed to a settled position, which the learned value judges.

use super::net::{Hidden, Net, POINT};
use super::{Learnable, MoveList, Sight};
use crate::cpu::Cpu;
use crate::{MAX_PLAYERS, Moves, Seat};

pub struct Greedy<'a, G: Learnable> {
    pub game: &'a G,
    pub net: &'a Net,
    memo: G::Memo,
    /// By seat: the hidden layer of a position near those to be judged.
    near: [Hidden; MAX_PLAYERS],
    /// Settled positions judged so far.
    pub evaluations: u64,
}

impl<'a, G: Learnable> Greedy<'a, G> {
    pub fn new(game: &'a G, net: &'a Net) -> Self {
        Self {
            game,
            net,
            memo: G::Memo::default(),
            near: [Hidden::NONE; MAX_PLAYERS],
            evaluations: 0,
        }
    }

    /// Points held plus points to come. With `stay`, later positions are judged from this one.
    #[inline(always)]
    fn expected(&mut self, state: &G::State, seat: Seat, stay: bool) -> i64 {
        let (inputs, held) = self.game.inputs(state, seat, &mut self.memo);
        let near = &mut self.near[seat % MAX_PLAYERS];
        let going_on = self.game.current_player(state).is_some();
        let to_come = if going_on { self.net.value(near, &inputs, stay) } else { 0 };
        i64::from(held) * POINT + to_come
    }

    /// The mean of what the opponents can expect. Playing to win means keeping it low.
    #[inline(always)]
    fn opposition(&mut self, state: &G::State, seat: Seat) -> i64 {
        let (players, mut sum) = (self.game.players(), 0);
        for other in (0..players).filter(|&other| other != seat) {
            sum += self.expected(state, other, true);
        }
        if players > 2 { sum / (players as i64 - 1) } else { sum }
    }

    /// What a seat can expect over its opponents, in a concealed position.
    pub fn margin(&mut self, state: &G::State, seat: Seat, cpu: impl Cpu) -> i64 {
        self.evaluations += 1;
        cpu.enabled(
            #[inline(always)]
            || self.expected(state, seat, true) - self.opposition(state, seat),
        )
    }

    /// The best that the seat can expect once this position is settled. The opponents are judged
    /// once, at the first such position: how a step is finished hardly touches them.
    #[inline(always)]
    fn settle(
        &mut self,
        state: &G::State,
        seat: Seat,
        opposition: &mut Option<i64>,
        cpu: impl Cpu,
    ) -> i64 {
        if !self.game.is_settled(state) {
            return self.expand(state, seat, opposition, cpu);
        }
        self.evaluations += 1;
        let first = opposition.is_none();
        if first {
            *opposition = Some(self.opposition(state, seat));
        }
        self.expected(state, seat, first)
    }

    fn expand(
        &mut self,
        state: &G::State,
        seat: Seat,
        opposition: &mut Option<i64>,
        cpu: impl Cpu,
    ) -> i64 {
        cpu.enabled(
            #[inline(always)]
            || {
                let (mut moves, mut next, mut best) = (MoveList::new(), *state, i64::MIN / 2);
                self.game.promising(state, cpu, &mut moves);
                for &step in &moves {
                    self.game.play(&mut next, step);
                    best = best.max(self.settle(&next, seat, opposition, cpu));
                    G::rewind(&mut next, state);
                }
                best
            },
        )
    }

    /// The margin that one move leads to. `next` equals `state`, before and after.
    #[inline(always)]
    fn margin_after(
        &mut self,
        state: &G::State,
        next: &mut G::State,
        seat: Seat,
        step: G::Move,
        cpu: impl Cpu,
    ) -> i64 {
        let mut opposition = None;
        self.game.play(next, step);
        let own = self.settle(next, seat, &mut opposition, cpu);
        G::rewind(next, state);
        own - opposition.unwrap_or(0)
    }

    /// Visits each of these legal moves with its margin.
    pub fn judge(
        &mut self,
        sight: &Sight<G>,
        moves: impl Iterator<Item = G::Move>,
        cpu: impl Cpu,
        mut visit: impl FnMut(G::Move, i64),
    ) {
        cpu.enabled(
            #[inline(always)]
            || {
                let state = sight.concealed();
                let mut next = state;
                for step in moves {
                    visit(step, self.margin_after(&state, &mut next, sight.seat(), step, cpu));
                }
            },
        );
    }

    /// The first of the best moves.
    #[inline(always)]
    pub fn best(&mut self, sight: &Sight<G>, cpu: impl Cpu) -> G::Move {
        let moves = sight.moves();
        let mut best = (moves.nth(0, cpu), i64::MIN);
        if moves.count() > 1 {
            self.judge(
                sight,
                (0..moves.count()).map(
                    #[inline(always)]
                    |k| moves.nth(k, cpu),
                ),
                cpu,
                |step, margin| {
                    if margin > best.1 {
                        best = (step, margin);
                    }
                },
            );
        }
        best.0
    }
}
