//! One step ahead: each move is followed to a settled position, which the learned value judges.
//!
//! A *value* is a number of points, in units of [`POINT`]. A seat's *margin* is its own value, less
//! the mean of its opponents' values.

use arrayvec::ArrayVec;

use super::net::{Changes, Hidden, Net, POINT, Scale};
use super::{Ending, Inputs, Learnable, MoveList, Purpose, Sight, format_1_weights, play};
use crate::cpu::Cpu;
use crate::{MAX_PLAYERS, Seat};

/// The most steps from one settled position to the next. Conformance checks that games keep to it.
pub const LONGEST_LINE: usize = 6;

/// With several opponents a denial hurts only one of them, so it is worth only this many points.
const DENIAL_AMONG_MANY: f32 = 0.5;

/// A window of values that leaves no move out.
const ANY_DISTANCE: i64 = i64::MAX / 4;

/// The steps to a settled position, the last first. One more may leave a settled position before.
type Line<M> = ArrayVec<M, { LONGEST_LINE + 1 }>;

/// A move, and what it leads to.
#[derive(Clone)]
pub struct Judged<M> {
    pub step: M,
    /// Its margin, give or take the same amount for all moves of the decision.
    pub value: i64,
    /// The mover's own part of that.
    own: i64,
    line: Line<M>,
}

/// A margin for each seat.
pub type Margins = [i64; MAX_PLAYERS];

pub type JudgedList<M> = MoveList<Judged<M>>;

/// Some moves to judge.
struct Judging<'a, G: Learnable> {
    sight: &'a Sight<'a, G>,
    /// The sight's concealed position.
    state: &'a G::State,
    moves: &'a [G::Move],
    /// One of the moves, if it has been judged already.
    known: Option<Judged<G::Move>>,
    /// How far behind the best a move may be in its margin, and still be listed.
    distance: i64,
}

/// A network at work in one game.
pub struct Greedy<'a, G: Learnable> {
    pub game: &'a G,
    pub net: &'a Net,
    pub scale: Scale,
    /// How widely it looks when it decides.
    pub purpose: Purpose,
    /// The settled positions that it has judged so far.
    pub evaluations: u64,
    /// Whether the pack has any component that the network has not learned.
    is_wary: bool,
    memo: G::Memo,
    /// By seat: the hidden layer of a position near those to be judged.
    near: [Hidden; MAX_PLAYERS],
    changes: Changes,
    /// What is left of the line that it chose last, and the mover's value at its end.
    plan: Line<G::Move>,
    planned_value: i64,
}

impl<'a, G: Learnable> Greedy<'a, G> {
    pub fn new(game: &'a G, net: &'a Net) -> Self {
        Self {
            game,
            net,
            scale: net.scale(game),
            purpose: Purpose::Deciding,
            evaluations: 0,
            is_wary: net.unfamiliar.iter().any(|&places| places != 0),
            memo: G::Memo::default(),
            near: [Hidden::NONE; MAX_PLAYERS],
            changes: [0; _],
            plan: Line::new(),
            planned_value: 0,
        }
    }

    /// One that has the time for more moves, since it analyses or learns.
    pub fn thorough(game: &'a G, net: &'a Net) -> Self {
        Self { purpose: Purpose::Thorough, ..Self::new(game, net) }
    }

    /// The first of the best moves.
    #[inline(always)]
    pub fn best(&mut self, sight: &Sight<G>, cpu: impl Cpu) -> G::Move {
        self.best_with_errors(sight, cpu, &mut || 0, 0)
    }

    /// The best move, once `error` has been drawn for each move and added to its value.
    /// It considers moves up to `spread` further behind the best than it otherwise would.
    #[inline(never)]
    pub fn best_with_errors(
        &mut self,
        sight: &Sight<G>,
        cpu: impl Cpu,
        error: &mut dyn FnMut() -> i64,
        spread: i64,
    ) -> G::Move {
        let planned = self.plan.pop().filter(|_| spread == 0);
        // Looking again would find the same, unless it would look wider or at the opponents.
        if let Some(step) = planned
            && sight.keeps_plans(self.purpose)
        {
            return step;
        }
        let line = self.plan.take();
        let state = sight.concealed();
        let mut moves = MoveList::new();
        self.list_promising(&state, cpu, &mut moves);
        // A lean's bonuses for the steps so far are in the planned value, so that is of no use.
        let stands = !sight.is_contested(self.purpose) && self.net.lean.is_none();
        let known = planned.filter(|step| stands && moves.contains(step)).map(|step| {
            self.drop_beaten(&state, step, cpu, &mut moves);
            Judged { step, value: self.planned_value, own: self.planned_value, line }
        });
        if let [only] = moves[..] {
            return only;
        }
        let mut judged = JudgedList::new();
        let task = Judging { sight, state: &state, moves: &moves, known, distance: spread };
        self.judge_within(task, cpu, &mut judged);
        let mut best = &judged[0];
        let mut best_value = i64::MIN;
        for each in &judged {
            let value = each.value + error();
            if value > best_value {
                (best, best_value) = (each, value);
            }
        }
        self.plan.clone_from(&best.line);
        self.planned_value = best.own;
        best.step
    }

    /// Takes those moves off a list that the planned one has beaten when it looked ahead.
    fn drop_beaten(
        &mut self,
        state: &G::State,
        planned: G::Move,
        cpu: impl Cpu,
        moves: &mut MoveList<G::Move>,
    ) {
        let mut tried = MoveList::new();
        self.list_for(self.purpose.ahead(), state, cpu, &mut tried);
        moves.retain(|step| *step == planned || !tried.contains(step));
    }

    /// Adds the moves that are worth trying for a decision to `list`.
    ///
    /// The position must be concealed, since a game may weigh what the opponents want.
    #[inline(always)]
    pub fn list_promising(
        &mut self,
        state: &G::State,
        cpu: impl Cpu,
        list: &mut MoveList<G::Move>,
    ) {
        self.list_for(self.purpose, state, cpu, list);
    }

    #[inline(never)]
    fn list_for(
        &mut self,
        purpose: Purpose,
        state: &G::State,
        cpu: impl Cpu,
        list: &mut MoveList<G::Move>,
    ) {
        cpu.enabled(
            #[inline(always)]
            || self.game.promising(state, purpose, &mut self.memo, cpu, list),
        );
    }

    /// Must follow a step that was the only legal one, and that it was therefore not asked for.
    #[inline(always)]
    pub fn skip_forced_step(&mut self) {
        self.plan.pop();
    }

    /// Must follow any other step that it did not choose.
    #[inline(always)]
    pub fn drop_plan(&mut self) {
        self.plan.clear();
    }

    /// How far behind the best in its own points a move may be, and still win by hurting others.
    #[inline(always)]
    fn denial_window(&self, sight: &Sight<G>) -> i64 {
        match self.game.players() {
            _ if !sight.is_contested(self.purpose) => 0,
            2 => self.scale.points(G::TUNING.denial),
            _ => self.scale.points(DENIAL_AMONG_MANY),
        }
    }

    /// The inputs for one seat of a concealed position, and the points that the network's add to.
    #[inline(never)]
    pub fn inputs(&mut self, state: &G::State, seat: Seat, cpu: impl Cpu) -> (Inputs, i32) {
        cpu.enabled(
            #[inline(always)]
            || self.inputs_inline(state, seat, cpu),
        )
    }

    #[inline(always)]
    fn inputs_inline(&mut self, state: &G::State, seat: Seat, cpu: impl Cpu) -> (Inputs, i32) {
        let (inputs, held) = self.game.inputs(state, seat, &mut self.memo, cpu);
        (inputs, held.saturating_add(self.game.overlooked_points(state, seat)))
    }

    /// Points held plus points to come, in a concealed position.
    #[inline(never)]
    pub fn expected(&mut self, state: &G::State, seat: Seat, cpu: impl Cpu) -> i64 {
        cpu.enabled(
            #[inline(always)]
            || {
                if let Some(net) = &self.net.format_1 {
                    return self.expected_by_format_1(net, state, seat);
                }
                let (inputs, held) = self.inputs_inline(state, seat, cpu);
                let held = i64::from(held) * POINT + self.bonus_held(state, seat);
                if self.game.current_player(state).is_none() {
                    return held;
                }
                let near = &mut self.near[seat % MAX_PLAYERS];
                held + self.scale.apply(self.net.value::<G>(near, &inputs, &mut self.changes, cpu))
            },
        )
    }

    #[cold]
    #[inline(never)]
    fn expected_by_format_1(
        &self,
        net: &format_1_weights::Net,
        state: &G::State,
        seat: Seat,
    ) -> i64 {
        let support =
            G::FORMAT_1.expect("such weights are read only for a game that supports them");
        let (inputs, held) = (support.inputs)(self.game, state, seat);
        let is_over = self.game.current_player(state).is_none();
        let to_come = if is_over { 0 } else { net.value(&inputs) };
        i64::from(held) * POINT + to_come
    }

    /// Plays on in a concealed position as well as it can, until that can be judged.
    pub fn play_until_settled(&mut self, state: &mut G::State, cpu: impl Cpu) {
        self.drop_plan();
        while !self.game.is_settled(state)
            && let Some(sight) = Sight::of(self.game, state)
        {
            let step = self.best(&sight, cpu);
            play(self.game, state, step, cpu);
        }
    }

    /// What its lean adds to a seat's value of a position.
    #[inline(always)]
    pub fn bonus_held(&self, state: &G::State, seat: Seat) -> i64 {
        self.net.lean.as_ref().map_or(0, |lean| lean.of_position(self.game, state, seat))
    }

    /// What its lean adds to the value of a step.
    #[inline(always)]
    pub fn bonus_for(&self, state: &G::State, step: G::Move) -> i64 {
        self.net.lean.as_ref().map_or(0, |lean| lean.of_step(self.game, state, step))
    }

    /// The mean of what the opponents can expect. Playing to win means keeping it low.
    fn opposition(&mut self, state: &G::State, seat: Seat, cpu: impl Cpu) -> i64 {
        let players = self.game.players();
        let mut sum = 0;
        for other in (0..players).filter(|&other| other != seat) {
            sum += self.expected(state, other, cpu);
        }
        if players > 2 { sum / (players as i64 - 1) } else { sum }
    }

    /// Each seat's margin in a concealed position.
    pub fn margins(&mut self, state: &G::State, cpu: impl Cpu) -> Margins {
        let players = self.game.players();
        let mut values = Margins::default();
        for (seat, value) in values[..players].iter_mut().enumerate() {
            *value = self.expected(state, seat, cpu);
        }
        self.evaluations += 1;
        let all: i64 = values.iter().sum();
        values.map(|own| own - (all - own) / (players as i64 - 1).max(1))
    }

    /// The concealed position after a move that has been judged.
    pub fn position_after(
        &mut self,
        sight: &Sight<G>,
        judged: &Judged<G::Move>,
        cpu: impl Cpu,
    ) -> G::State {
        let mut state = sight.concealed();
        self.follow(&mut state, judged, cpu);
        state
    }

    /// Judges some legal moves, and lists those that could be within `distance` of the best.
    pub fn judge_best(
        &mut self,
        sight: &Sight<G>,
        moves: &[G::Move],
        distance: i64,
        cpu: impl Cpu,
    ) -> JudgedList<G::Move> {
        let mut judged = JudgedList::new();
        let task = Judging { sight, state: &sight.concealed(), moves, known: None, distance };
        self.judge_within(task, cpu, &mut judged);
        judged
    }

    /// Judges each of these legal moves, and lists them in the same order.
    pub fn judge(
        &mut self,
        sight: &Sight<G>,
        moves: &[G::Move],
        cpu: impl Cpu,
    ) -> JudgedList<G::Move> {
        self.judge_best(sight, moves, ANY_DISTANCE, cpu)
    }

    /// After one legal move, finished in the best way: the mover's expected score, and its margin.
    pub fn outlook(
        &mut self,
        sight: &Sight<G>,
        step: G::Move,
        ending: &mut Ending<G>,
        cpu: impl Cpu,
    ) -> [i64; 2] {
        let seat = sight.seat();
        let mut end = sight.concealed();
        play(self.game, &mut end, step, cpu);
        if sight.is_last_turn() && ending.finish(&mut end, cpu) {
            return [self.expected(&end, seat, cpu), self.margins(&end, cpu)[seat]];
        }
        // A single move is not set against the opponents, so its value is the mover's own.
        let judged = &self.judge(sight, &[step], cpu)[0];
        let after = self.position_after(sight, judged, cpu);
        [judged.value, self.margins(&after, cpu)[seat]]
    }

    /// Lists the moves with their margins, but for those that are too far behind the best in the
    /// mover's own points. Where a choice cannot touch the opponents, they count as 0.
    fn judge_within(&mut self, task: Judging<G>, cpu: impl Cpu, judged: &mut JudgedList<G::Move>) {
        let Judging { sight, state, moves, mut known, distance } = task;
        let window = self.denial_window(sight) + distance;
        cpu.enabled(
            #[inline(always)]
            || {
                let seat = sight.seat();
                let mut next = *state;
                let mut deeper = None;
                let mut best = -ANY_DISTANCE;
                for &step in moves {
                    if let Some(known) = known.take_if(|known| known.step == step) {
                        best = best.max(known.value);
                        judged.push(known);
                        continue;
                    }
                    G::rewind(&mut next, state);
                    play(self.game, &mut next, step, cpu);
                    let mut line = Line::new();
                    let value = if self.must_play_through(step) {
                        self.play_through(&mut next, seat, cpu)
                    } else {
                        self.settle(&mut next, seat, &mut deeper, &mut line, cpu)
                    };
                    let value = value + self.bonus_for(state, step);
                    best = best.max(value);
                    if value >= best - window {
                        judged.push(Judged { step, value, own: value, line });
                    }
                }
                judged.retain(|each| each.value >= best - window);
                if judged.len() > 1 && sight.is_contested(self.purpose) {
                    for each in judged {
                        G::rewind(&mut next, state);
                        self.follow(&mut next, each, cpu);
                        each.value -= self.opposition(&next, seat, cpu);
                    }
                }
            },
        );
    }

    /// Plays a move, and the steps after it that led to its value.
    #[inline(always)]
    fn follow(&mut self, state: &mut G::State, judged: &Judged<G::Move>, cpu: impl Cpu) {
        let seat = self.game.current_player(state).unwrap_or(0);
        for &step in std::iter::once(&judged.step).chain(judged.line.iter().rev()) {
            play(self.game, state, step, cpu);
        }
        if self.must_play_through(judged.step) {
            self.play_through(state, seat, cpu);
        }
    }

    /// The mover's value of a position, once it is settled in the best way, which goes to `line`.
    ///
    /// `spare` is `None`, or else differs from `state` only by steps of the mover. Afterwards
    /// `state` may have had some of those too.
    #[inline(always)]
    fn settle(
        &mut self,
        state: &mut G::State,
        seat: Seat,
        spare: &mut Option<G::State>,
        line: &mut Line<G::Move>,
        cpu: impl Cpu,
    ) -> i64 {
        if self.game.is_settled(state) {
            self.evaluations += 1;
            self.expected(state, seat, cpu)
        } else {
            self.best_line(state, seat, spare, line, cpu)
        }
    }

    /// Tries each promising way on from a position that is not settled.
    fn best_line(
        &mut self,
        state: &mut G::State,
        seat: Seat,
        spare: &mut Option<G::State>,
        line: &mut Line<G::Move>,
        cpu: impl Cpu,
    ) -> i64 {
        cpu.enabled(
            #[inline(always)]
            || {
                let mut moves = MoveList::new();
                self.game.promising(state, self.purpose.ahead(), &mut self.memo, cpu, &mut moves);
                let mut deeper = None;
                let mut best = i64::MIN;
                for (tried, &step) in (1..).zip(&moves) {
                    let bonus = self.bonus_for(state, step);
                    // The last move needs no copy, and most are the only one.
                    let (next, deeper) = if tried == moves.len() {
                        (&mut *state, &mut *spare)
                    } else {
                        let next = spare.get_or_insert_with(|| *state);
                        G::rewind(next, state);
                        (next, &mut deeper)
                    };
                    play(self.game, next, step, cpu);
                    let mut rest = Line::new();
                    let value = bonus + self.settle(next, seat, deeper, &mut rest, cpu);
                    if value > best {
                        best = value;
                        rest.push(step);
                        *line = rest;
                    }
                }
                best
            },
        )
    }

    #[inline(always)]
    fn must_play_through(&self, step: G::Move) -> bool {
        self.is_wary && self.game.needs_playing_through(step, &self.net.unfamiliar)
    }

    /// Plays the turn under way to its end as well as it can, and returns the mover's value there.
    #[cold]
    fn play_through(&mut self, state: &mut G::State, seat: Seat, cpu: impl Cpu) -> i64 {
        let turn = self.game.turns_played(state);
        loop {
            let mut line = Line::new();
            let value = self.best_line(&mut { *state }, seat, &mut None, &mut line, cpu);
            for &step in line.iter().rev() {
                play(self.game, state, step, cpu);
            }
            if self.game.turns_played(state) != turn {
                return value;
            }
        }
    }
}
