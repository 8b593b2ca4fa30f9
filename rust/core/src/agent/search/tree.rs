//! Search by trees. Each grows in another sampled world, and the members of the ensemble take
//! turns to judge its leaves. It forks at the contested choices, and follows `greedy` elsewhere.
//!
//! Each *visit* goes down to a step that has not been played yet, plays it, and lets `greedy` judge
//! the moves that follow. The best of those gives a margin for each seat, which is added to every
//! step on the way there. A step's value is the mean of what was added to it.
//!
//! A margin counts every seat's secrets in that world. With only the mover's, a step would look
//! better or worse by whose turn it leads to.

use super::{Gaps, Task};
use crate::agent::greedy::Margins;
use crate::agent::net::POINT;
use crate::agent::{Greedy, Learnable, MoveList, Proceed, Purpose, Sight, play};
use crate::chance::random::Stream;
use crate::cpu::Cpu;
use crate::{Error, Seat};

/// A single margin may well be off by so many points.
const DOUBT: f64 = 2.0;
/// A move that is so many points behind the best gets no branch.
const HOPELESS: f32 = 3.0;
/// Only the root's steps are compared in the end, so there both are larger by this factor.
const AT_THE_ROOT: f32 = 1.5;
/// There are two trees for four times this budget, three for nine times, and so on.
const BUDGET_FOR_A_TREE: u32 = 2000;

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
    let seen = sight.concealed();
    let (mut steps, _) = contenders(greedy, sight, &seen, moves, AT_THE_ROOT * HOPELESS, cpu);
    if let [(only, _)] = steps[..] {
        return Ok(only);
    }
    let mut judges: Vec<_> = members.iter().map(|net| Greedy::new(greedy.game, net)).collect();
    let mut member = stream.below(members.len() as u32) as usize;
    let worlds = sight.worlds();
    let trees = u64::from((budget / BUDGET_FOR_A_TREE).isqrt().max(1));
    // The root's own margins are the first evaluation.
    let mut spent = 1;
    let own_margin = greedy.margins(&seen, cpu)[sight.seat()];
    for number in 1..=trees {
        let world = worlds.sample(stream);
        // The opponents' secrets differ from world to world, and move all of a tree's margins.
        let mut told = seen;
        show_others_secrets(greedy.game, &mut told, &world, sight.seat());
        let margin = greedy.margins(&told, cpu)[sight.seat()];
        let shift = greedy.scale.in_points(margin - own_margin);
        steps.iter_mut().for_each(|(_, tally)| tally.add_to_each(shift));
        let mut tree = Tree::new(Fork::new(world, sight.seat(), &steps));
        while spent < u64::from(budget) * number / trees {
            proceed()?;
            member = (member + 1) % judges.len();
            let judge = &mut judges[member];
            let before = judge.evaluations;
            tree.visit(judge, cpu);
            // A visit that ends where the game does judges nothing, and must still cost something.
            spent += (judge.evaluations - before).max(2);
        }
        for ((_, tally), grown) in steps.iter_mut().zip(tree.tallies()) {
            *tally = grown;
            tally.add_to_each(-shift);
        }
    }
    let cautious = steps.iter().map(|(_, tally)| tally.shifted(-DOUBT));
    let (best, its_tally) = steps[first_best(cautious)];
    if let Some(gaps) = gaps {
        let behind = |tally: Tally| (its_tally.shifted(0.0) - tally.shifted(0.0)).max(0.0);
        let gap = |tally| greedy.scale.points(behind(tally) as f32) as f64 / POINT as f64;
        gaps.extend(steps.iter().map(|&(step, tally)| (step, gap(tally))));
    }
    Ok(best)
}

/// What is known of one step. Its first margin is `greedy`'s own opinion.
#[derive(Clone, Copy)]
struct Tally {
    /// The sum of its margins for the mover, in points at the scale of the built-in pack.
    sum: f64,
    count: f64,
}

impl Tally {
    fn add_to_each(&mut self, points: f64) {
        self.sum += self.count * points;
    }

    /// The mean, moved by so many points for a single margin, and by less for more.
    fn shifted(self, points: f64) -> f64 {
        self.sum / self.count + points / self.count.sqrt()
    }
}

struct Branch<M> {
    step: M,
    tally: Tally,
    next: Next,
}

/// What a branch leads to.
#[derive(Clone, Copy)]
enum Next {
    Unplayed,
    Fork(usize),
    End(Margins),
}

/// A position in which the tree considers several steps.
struct Fork<G: Learnable> {
    state: G::State,
    seat: Seat,
    visits: f64,
    branches: Vec<Branch<G::Move>>,
}

impl<G: Learnable> Fork<G> {
    /// A fork with these steps and what is known of them, none of which has been played.
    fn new(state: G::State, seat: Seat, steps: &[(G::Move, Tally)]) -> Self {
        let branch = |&(step, tally)| Branch { step, tally, next: Next::Unplayed };
        Self { state, seat, visits: 1.0, branches: steps.iter().map(branch).collect() }
    }
}

struct Tree<G: Learnable> {
    /// The root comes first.
    forks: Vec<Fork<G>>,
    /// The forks and the branches of the visit under way.
    path: Vec<(usize, usize)>,
}

impl<G: Learnable> Tree<G> {
    fn new(root: Fork<G>) -> Self {
        Self { forks: vec![root], path: Vec::new() }
    }

    /// What is known of each step of the root, in the order in which they were given.
    fn tallies(&self) -> impl Iterator<Item = Tally> {
        self.forks[0].branches.iter().map(|branch| branch.tally)
    }

    /// Makes one visit, with this judge.
    fn visit(&mut self, judge: &mut Greedy<G>, cpu: impl Cpu) {
        self.path.clear();
        let mut fork = 0;
        let margins = loop {
            let branch = self.most_hopeful(fork);
            self.path.push((fork, branch));
            match self.forks[fork].branches[branch].next {
                Next::Fork(next) => fork = next,
                Next::End(margins) => break margins,
                Next::Unplayed => break self.grow(fork, branch, judge, cpu),
            }
        };
        for &(fork, branch) in &self.path {
            let fork = &mut self.forks[fork];
            let tally = &mut fork.branches[branch].tally;
            tally.sum += judge.scale.in_points(margins[fork.seat]);
            tally.count += 1.0;
            fork.visits += 1.0;
        }
    }

    /// The branch that could be best, if those with few visits get the benefit of the doubt.
    fn most_hopeful(&self, fork: usize) -> usize {
        let Fork { visits, branches, .. } = &self.forks[fork];
        let doubt = if fork == 0 { f64::from(AT_THE_ROOT) * DOUBT } else { DOUBT };
        let benefit = doubt * libm::log(visits + 1.0).sqrt();
        first_best(branches.iter().map(|branch| branch.tally.shifted(benefit)))
    }

    /// Plays a branch up to the next fork, adds that, and returns the margins there.
    fn grow(
        &mut self,
        fork: usize,
        branch: usize,
        judge: &mut Greedy<G>,
        cpu: impl Cpu,
    ) -> Margins {
        let game = judge.game;
        let mut state = self.forks[fork].state;
        play(game, &mut state, self.forks[fork].branches[branch].step, cpu);
        judge.drop_plan();
        let (next, margins) = loop {
            let Some(sight) = Sight::of(game, &state) else {
                let margins = judge.margins(&state, cpu);
                break (Next::End(margins), margins);
            };
            let step = if sight.is_contested(Purpose::Thorough) {
                let mut moves = MoveList::new();
                judge.list_promising(&sight.concealed(), cpu, &mut moves);
                if moves.len() > 1 {
                    let (steps, margins) = contenders(judge, &sight, &state, &moves, HOPELESS, cpu);
                    self.forks.push(Fork::new(state, sight.seat(), &steps));
                    break (Next::Fork(self.forks.len() - 1), margins);
                }
                moves[0]
            } else {
                judge.best(&sight, cpu)
            };
            play(game, &mut state, step, cpu);
        };
        self.forks[fork].branches[branch].next = next;
        margins
    }
}

/// The moves that are at most about so many points behind the best, each with `greedy`'s opinion.
/// It also returns the margins after the best, with the others' secrets as they are in `world`.
fn contenders<G: Learnable>(
    judge: &mut Greedy<G>,
    sight: &Sight<G>,
    world: &G::State,
    moves: &[G::Move],
    points: f32,
    cpu: impl Cpu,
) -> (Vec<(G::Move, Tally)>, Margins) {
    let judged = judge.judge_best(sight, moves, judge.scale.points(points), cpu);
    let best = &judged[first_best(judged.iter().map(|each| each.value as f64))];
    let mut after = judge.position_after(sight, best, cpu);
    show_others_secrets(judge.game, &mut after, world, sight.seat());
    let margins = judge.margins(&after, cpu);
    // The values are margins only up to an amount that is the same for all.
    let offset = margins[sight.seat()] - best.value;
    let tally = |value: i64| Tally { sum: judge.scale.in_points(value + offset), count: 1.0 };
    (judged.iter().map(|each| (each.step, tally(each.value))).collect(), margins)
}

fn show_others_secrets<G: Learnable>(game: &G, seen: &mut G::State, world: &G::State, mover: Seat) {
    for other in (0..game.players()).filter(|&other| other != mover) {
        game.show_own_secrets(seen, world, other);
    }
}

/// The place of the first of the greatest values.
fn first_best(values: impl Iterator<Item = f64>) -> usize {
    let mut best = (0, f64::NEG_INFINITY);
    for (place, value) in values.enumerate() {
        if value > best.1 {
            best = (place, value);
        }
    }
    best.0
}
