//! Search by probes. Other members of the ensemble give their opinion of greedy's best few moves.
//! Then those are played out for some turns, and the worse half is dropped again and again.
//!
//! A *probe* plays one move in a sampled world, lets greedy play on for everyone, and judges the end.
//! All moves are probed in the same worlds, and each world by another member of the ensemble, so that
//! both luck and one network's habits average out.

use std::cmp::Reverse;

use super::{Gaps, Task};
use crate::agent::net::{Net, POINT};
use crate::agent::{Greedy, Learnable, MoveList, Proceed, Sight, play};
use crate::chance::random::Stream;
use crate::cpu::Cpu;
use crate::game::hidden::Worlds;
use crate::{Error, Seat};

/// By one network's opinion, a move that is so many points behind the best is beyond hope.
const HOPELESS: f32 = 3.0;
/// A move that is not promising must look so many points better than all those that are.
const SURPRISE: f32 = 1.0;
/// The opinions together count as at most this many probes.
const OPINIONS_WORTH: i64 = 2;
/// A probe goes one turn further for this budget, two for four times as much, and so on.
const BUDGET_FOR_A_TURN: u32 = 1000;

/// A move that is still in the running.
struct Candidate<M> {
    step: M,
    /// The sum of its margins. All candidates always have equally many.
    total: i64,
}

struct Search<'a, G: Learnable> {
    game: &'a G,
    members: &'a [Net],
    seat: Seat,
    /// The best first.
    candidates: Vec<Candidate<G::Move>>,
    /// How many margins each total holds.
    margins: i64,
    /// The evaluations that are left of the budget.
    left: u64,
    /// How far behind the best a move is beyond hope, by one network's opinion.
    hopeless: i64,
    gaps: Option<&'a mut Gaps<G::Move>>,
}

/// Chooses among at least two moves.
pub fn choose<G: Learnable>(
    greedy: &mut Greedy<G>,
    task: &Task<G>,
    moves: &[G::Move],
    gaps: Option<&mut Gaps<G::Move>>,
    stream: &mut Stream,
    cpu: impl Cpu,
    proceed: Proceed,
) -> Result<G::Move, Error> {
    let Task { sight, members, budget } = *task;
    let mut search = Search {
        game: greedy.game,
        members,
        seat: sight.seat(),
        candidates: first_candidates(greedy, sight, moves, cpu),
        margins: 1,
        left: budget.into(),
        hopeless: greedy.scale.points(HOPELESS),
        gaps,
    };
    let breadth = (budget.max(1).ilog2() as usize / 2).clamp(2, 6);
    let turns = 1 + (budget / BUDGET_FOR_A_TURN).isqrt();
    search.narrow(2 * breadth);
    search.ask_others(greedy.net, sight, 2 * breadth, (budget / 2).into(), cpu);
    search.candidates.truncate(breadth);
    search.count_opinions_as(OPINIONS_WORTH);
    search.probe_by_halves(&sight.worlds(), turns, stream, cpu, proceed)?;
    Ok(search.candidates[0].step)
}

/// The promising moves, and any other that looks clearly better.
///
/// The networks have hardly played the others, such as a conversion that could wait. Among many of
/// those one is overrated by chance, and a few probes would not show it.
fn first_candidates<G: Learnable>(
    greedy: &mut Greedy<G>,
    sight: &Sight<G>,
    moves: &[G::Move],
    cpu: impl Cpu,
) -> Vec<Candidate<G::Move>> {
    let mut promising = MoveList::new();
    greedy.list_promising(&sight.concealed(), cpu, &mut promising);
    let judged = greedy.judge(sight, moves, cpu);
    let usual = judged.iter().filter(|each| promising.contains(&each.step));
    let best = usual.map(|each| each.value).max().expect("some legal move is promising");
    let bar = best + greedy.scale.points(SURPRISE);
    let kept = judged.iter().filter(|each| promising.contains(&each.step) || each.value > bar);
    kept.map(|each| Candidate { step: each.step, total: each.value }).collect()
}

impl<G: Learnable> Search<'_, G> {
    /// Adds one margin to each candidate, and sorts them again.
    fn add(&mut self, margins: impl IntoIterator<Item = i64>) {
        for (candidate, margin) in self.candidates.iter_mut().zip(margins) {
            candidate.total += margin;
        }
        self.margins += 1;
        self.candidates.sort_by_key(|candidate| Reverse(candidate.total));
        if let Some(gaps) = &mut self.gaps {
            let best = self.candidates[0].total;
            let gap = |total: i64| (best - total) as f64 / (self.margins * POINT) as f64;
            gaps.extend(self.candidates.iter().map(|each| (each.step, gap(each.total))));
        }
    }

    /// Keeps at most so many candidates, and only those that still have a chance.
    fn narrow(&mut self, most: usize) {
        self.candidates.sort_by_key(|candidate| Reverse(candidate.total));
        // With more opinions, a smaller distance is enough.
        let distance = 2 * self.hopeless / (1 + self.margins.min(3));
        let floor = self.candidates[0].total - self.margins * distance;
        self.candidates.truncate(most);
        self.candidates.retain(|candidate| candidate.total >= floor);
    }

    /// Gathers second opinions, which are cheap evidence, until only `keep_back` is left.
    fn ask_others(
        &mut self,
        own: &Net,
        sight: &Sight<G>,
        most: usize,
        keep_back: u64,
        cpu: impl Cpu,
    ) {
        for other in self.members.iter().filter(|&other| !std::ptr::eq(other, own)) {
            if self.left <= keep_back || self.candidates.len() == 1 {
                return;
            }
            let mut judge = Greedy::new(self.game, other);
            let steps: Vec<_> = self.candidates.iter().map(|candidate| candidate.step).collect();
            let judged = judge.judge(sight, &steps, cpu);
            if self.spend(judge.evaluations) {
                self.add(judged.iter().map(|each| each.value));
                self.narrow(most);
            }
        }
    }

    /// Takes some evaluations off the budget, and returns whether it had so many.
    fn spend(&mut self, evaluations: u64) -> bool {
        let is_covered = evaluations <= self.left;
        self.left = self.left.saturating_sub(evaluations);
        is_covered
    }

    /// Lets all opinions together weigh as much as at most so many probes.
    fn count_opinions_as(&mut self, probes: i64) {
        let weight = probes.min(self.margins);
        for candidate in &mut self.candidates {
            candidate.total = candidate.total * weight / self.margins;
        }
        self.margins = weight;
    }

    fn probe_by_halves(
        &mut self,
        worlds: &Worlds<G>,
        turns: u32,
        stream: &mut Stream,
        cpu: impl Cpu,
        proceed: Proceed,
    ) -> Result<(), Error> {
        let first = stream.below(self.members.len() as u32) as usize;
        let mut members = self.members.iter().cycle().skip(first);
        while self.candidates.len() > 1 && self.left > 0 {
            let halvings = self.candidates.len().next_power_of_two().ilog2();
            let keep_back = self.left - self.left.div_ceil(halvings.into());
            while self.left > keep_back
                && let Some(member) = members.next()
            {
                proceed()?;
                let mut judge = Greedy::new(self.game, member);
                let world = worlds.sample(stream);
                let probe = |each: &Candidate<G::Move>| {
                    let horizon = self.game.turns_played(&world) + turns;
                    self.probe(&mut judge, world, each.step, horizon, cpu)
                };
                let margins: Vec<i64> = self.candidates.iter().map_while(probe).collect();
                // A round that the budget cuts short decides between those that it reached.
                self.candidates.truncate(margins.len().max(1));
                self.add(margins);
                self.spend(judge.evaluations);
            }
            self.candidates.truncate(self.candidates.len().div_ceil(2));
        }
        Ok(())
    }

    /// Gives `None` if the judge has by then used up the budget.
    fn probe(
        &self,
        judge: &mut Greedy<G>,
        mut world: G::State,
        mut step: G::Move,
        horizon: u32,
        cpu: impl Cpu,
    ) -> Option<i64> {
        let game = self.game;
        judge.drop_plan();
        while judge.evaluations < self.left {
            play(game, &mut world, step, cpu);
            let sight = Sight::of(game, &world).filter(|_| game.turns_played(&world) < horizon);
            let Some(sight) = sight else {
                // Once the game is over, all may be seen.
                if game.current_player(&world).is_some() {
                    game.conceal(&mut world, self.seat);
                }
                let margin = judge.margins(&world, cpu)[self.seat];
                return (judge.evaluations <= self.left).then_some(margin);
            };
            step = judge.best(&sight, cpu);
        }
        None
    }
}
