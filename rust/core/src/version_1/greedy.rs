//! One step ahead: each move is followed to a settled position, which the learned value judges.

use arrayvec::ArrayVec;

use super::Learnable;
use super::net::{Changes, Hidden, INPUTS, Net, POINT};
use crate::agent::{MoveList, Sight};
use crate::cpu::Cpu;
use crate::{MAX_PLAYERS, Seat};

/// The steps to a settled position, the last first. Conformance checks that they fit.
type Line<M> = ArrayVec<M, LONGEST_LINE>;

pub const LONGEST_LINE: usize = 6;

pub struct Greedy<'a, G: Learnable> {
    pub game: &'a G,
    pub net: &'a Net,
    memo: G::Memo,
    /// By seat: the hidden layer of a position near those to be judged.
    near: [Hidden; MAX_PLAYERS],
    changes: Changes,
    /// What is left of the line that it chose last.
    plan: Line<G::Move>,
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
            changes: [0; INPUTS + 4],
            plan: Line::new(),
            evaluations: 0,
        }
    }

    /// Must follow any step that it did not choose, with the number of moves that there were.
    #[inline(always)]
    pub fn skip(&mut self, moves: u32) {
        self.plan.truncate(if moves == 1 { self.plan.len().saturating_sub(1) } else { 0 });
    }

    /// Points held plus points to come.
    #[inline(always)]
    pub fn expected(&mut self, state: &G::State, seat: Seat, cpu: impl Cpu) -> i64 {
        let (inputs, held) = self.game.inputs(state, seat, &mut self.memo);
        let near = &mut self.near[seat % MAX_PLAYERS];
        let going_on = self.game.current_player(state).is_some();
        let to_come =
            if going_on { self.net.value(near, &inputs, &mut self.changes, cpu) } else { 0 };
        i64::from(held) * POINT + to_come
    }

    /// The mean of what the opponents can expect. Playing to win means keeping it low.
    fn opposition(&mut self, state: &G::State, seat: Seat, cpu: impl Cpu) -> i64 {
        cpu.enabled(
            #[inline(always)]
            || {
                let (players, mut sum) = (self.game.players(), 0);
                for other in (0..players).filter(|&other| other != seat) {
                    sum += self.expected(state, other, cpu);
                }
                if players > 2 { sum / (players as i64 - 1) } else { sum }
            },
        )
    }

    /// What a seat can expect over its opponents, in a concealed position.
    pub fn margin(&mut self, state: &G::State, seat: Seat, cpu: impl Cpu) -> i64 {
        self.evaluations += 1;
        cpu.enabled(
            #[inline(always)]
            || self.expected(state, seat, cpu),
        ) - self.opposition(state, seat, cpu)
    }

    /// Visits each move with the best that the mover can expect after it, and the line to there.
    /// `spare` is `None`, or else differs from `state` only by steps of the mover.
    #[inline(always)]
    fn try_each(
        &mut self,
        (state, seat): (&G::State, Seat),
        spare: &mut Option<G::State>,
        moves: &[G::Move],
        cpu: impl Cpu,
        mut visit: impl FnMut(G::Move, i64, &Line<G::Move>),
    ) {
        let (next, mut deeper, mut line) = (spare.get_or_insert(*state), None, Line::new());
        for &step in moves {
            G::rewind(next, state);
            self.game.play(next, step);
            line.clear();
            let own = if self.game.is_settled(next) {
                self.evaluations += 1;
                self.expected(next, seat, cpu)
            } else {
                self.finish((next, seat), &mut deeper, &mut line, cpu)
            };
            visit(step, own, &line);
        }
    }

    /// The best way to settle a position.
    fn finish(
        &mut self,
        place: (&G::State, Seat),
        spare: &mut Option<G::State>,
        line: &mut Line<G::Move>,
        cpu: impl Cpu,
    ) -> i64 {
        cpu.enabled(
            #[inline(always)]
            || {
                let (mut moves, mut best) = (MoveList::new(), i64::MIN);
                self.game.promising(place.0, false, cpu, &mut moves);
                self.try_each(
                    place,
                    spare,
                    &moves,
                    cpu,
                    #[inline(always)]
                    |step, own, rest| {
                        if own > best {
                            best = own;
                            line.clear();
                            line.extend(rest.iter().copied());
                            line.push(step);
                        }
                    },
                );
                best
            },
        )
    }

    /// Visits moves with their margins and lines, but for those more than `window` behind the best
    /// in the mover's own points. Where a choice cannot touch the opponents, they count as nothing.
    fn weigh(
        &mut self,
        sight: &Sight<G>,
        moves: &[G::Move],
        window: i64,
        cpu: impl Cpu,
        mut visit: impl FnMut(G::Move, i64, &Line<G::Move>),
    ) {
        cpu.enabled(
            #[inline(always)]
            || {
                let (state, seat, mut spare) = (sight.concealed(), sight.seat(), None);
                let (mut tried, mut best) = (MoveList::new(), i64::MIN / 2);
                self.try_each(
                    (&state, seat),
                    &mut spare,
                    moves,
                    cpu,
                    #[inline(always)]
                    |step, own, line| {
                        best = best.max(own);
                        if own >= best - window {
                            tried.push((step, own, line.clone()));
                        }
                    },
                );
                tried.retain(|(_, own, _)| *own >= best - window);
                let contested = tried.len() > 1 && self.is_contested(&state);
                for (step, own, line) in &tried {
                    let mut margin = *own;
                    if let Some(next) = spare.as_mut().filter(|_| contested) {
                        G::rewind(next, &state);
                        for &step in std::iter::once(step).chain(line.iter().rev()) {
                            self.game.play(next, step);
                        }
                        margin -= self.opposition(next, seat, cpu);
                    }
                    visit(*step, margin, line);
                }
            },
        );
    }

    #[inline(always)]
    fn is_contested(&self, state: &G::State) -> bool {
        self.game.players() > 1 && self.game.is_contested(state)
    }

    /// Visits each of these legal moves with its margin, give or take the same amount for all.
    pub fn judge(
        &mut self,
        sight: &Sight<G>,
        moves: &[G::Move],
        cpu: impl Cpu,
        mut visit: impl FnMut(G::Move, i64),
    ) {
        self.weigh(sight, moves, i64::MAX / 4, cpu, |step, margin, _| visit(step, margin));
    }

    /// After one legal move, finished in the best way: the mover's expected score, and its margin.
    pub fn outlook(&mut self, sight: &Sight<G>, step: G::Move, cpu: impl Cpu) -> [i64; 2] {
        let (mut state, mut found) = (sight.concealed(), (0, Line::new()));
        self.weigh(sight, &[step], 0, cpu, |_, own, line| found = (own, line.clone()));
        for &step in std::iter::once(&step).chain(found.1.iter().rev()) {
            self.game.play(&mut state, step);
        }
        [found.0, found.0 - self.opposition(&state, sight.seat(), cpu)]
    }

    /// The first of the best moves.
    #[inline(always)]
    pub fn best(&mut self, sight: &Sight<G>, cpu: impl Cpu) -> G::Move {
        // Looking again would find the same, unless it would look wider or at the opponents.
        if let Some(step) = self.plan.pop()
            && sight.version_1_keeps_plans(self.game.players() > 1)
        {
            return step;
        }
        let mut moves = MoveList::new();
        sight.version_1_promising(cpu, &mut moves);
        let (mut best, mut plan) = ((moves[0], i64::MIN), Line::new());
        if moves.len() > 1 {
            // With more opponents, a denial hurts only one of them.
            let window = match self.game.players() {
                2 if sight.version_1_is_contested() => G::DENIAL * POINT,
                3.. if sight.version_1_is_contested() => POINT / 2,
                _ => 0,
            };
            self.weigh(sight, &moves, window, cpu, |step, margin, line| {
                if margin > best.1 {
                    best = (step, margin);
                    plan.clone_from(line);
                }
            });
        }
        self.plan = plan;
        best.0
    }
}
