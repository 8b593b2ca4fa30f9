//! Search on a budget. Other members of the ensemble give their opinion of greedy's best few moves.
//! Then those are played out for some turns, and the worse half is dropped again and again.
//!
//! A *probe* plays one move in a sampled world, lets greedy play on for everyone, and judges the end.
//! All moves are probed in the same worlds, and each world by another member of the ensemble, so that
//! both luck and one network's habits average out.

use super::net::{Net, POINT};
use super::{Greedy, Learnable};
use crate::agent::{Proceed, Sight};
use crate::cpu::Cpu;
use crate::random::Stream;
use crate::{Error, Moves, Seat};

/// A move this far behind the best is not worth a second opinion. With more opinions, less will do.
const HOPELESS: i64 = 3 * POINT;
/// The opinions together count as at most this many probes.
const OPINIONS_WORTH: i64 = 2;
/// The evaluations that probes need for each turn after the current one.
const FOR_A_TURN: u32 = 100;

struct Candidate<M> {
    step: M,
    /// The sum of its margins. Rivals always have equally many.
    total: i64,
}

/// How many moves to probe, and for how many turns, with a budget.
fn breadth_and_depth(game: &impl Learnable, budget: u32) -> (usize, u32) {
    let breadth = (budget.max(1).ilog2() as usize / 2).clamp(2, 6);
    (breadth, game.probe_turns() + (budget / 1000).isqrt())
}

/// Sorts the rivals, the best first, and keeps at most `most` of those that still have a chance.
fn narrow<M>(rivals: &mut Vec<Candidate<M>>, most: usize, opinions: i64) {
    rivals.sort_by_key(|rival| std::cmp::Reverse(rival.total));
    let floor = rivals[0].total - opinions * HOPELESS * 2 / (1 + opinions.min(3));
    rivals.truncate(most);
    rivals.retain(|rival| rival.total >= floor);
}

pub fn choose<G: Learnable>(
    greedy: &mut Greedy<G>,
    members: &[Net],
    sight: &Sight<G>,
    budget: u32,
    stream: &mut Stream,
    cpu: impl Cpu,
    proceed: Proceed,
) -> Result<G::Move, Error> {
    let (breadth, turns) = breadth_and_depth(greedy.game, budget);
    let (moves, mut rivals) = (sight.moves(), Vec::new());
    let all: Vec<_> = (0..moves.count()).map(|k| moves.nth(k, cpu)).collect();
    greedy.judge(sight, &all, cpu, |step, total| rivals.push(Candidate { step, total }));
    let (mut left, mut opinions) = (u64::from(budget), 1);
    narrow(&mut rivals, 2 * breadth, opinions);

    // Second opinions are cheap evidence, so they get up to half of the budget.
    let for_probes = u64::from((budget / 2).max(FOR_A_TURN * (greedy.game.probe_turns() - 1)));
    for other in members.iter().filter(|&other| !std::ptr::eq(other, greedy.net)) {
        if left <= for_probes || rivals.len() == 1 {
            break;
        }
        let (mut judge, mut margins) = (Greedy::new(greedy.game, other), Vec::new());
        let steps: Vec<_> = rivals.iter().map(|rival| rival.step).collect();
        judge.judge(sight, &steps, cpu, |_, margin| margins.push(margin));
        let Some(rest) = left.checked_sub(judge.evaluations) else { return Ok(rivals[0].step) };
        rivals.iter_mut().zip(margins).for_each(|(rival, margin)| rival.total += margin);
        (left, opinions) = (rest, opinions + 1);
        narrow(&mut rivals, 2 * breadth, opinions);
    }
    rivals.truncate(breadth);
    rivals
        .iter_mut()
        .for_each(|rival| rival.total = rival.total * OPINIONS_WORTH.min(opinions) / opinions);

    let mut member = stream.below(members.len() as u32) as usize;
    let worlds = sight.worlds();
    while rivals.len() > 1 {
        let keep_back = left - left / u64::from(rivals.len().next_power_of_two().ilog2());
        loop {
            proceed()?;
            member = (member + 1) % members.len();
            let (mut judge, world) =
                (Greedy::new(greedy.game, &members[member]), worlds.sample(stream));
            let probes = rivals
                .iter()
                .map(|rival| probe(&mut judge, world, rival.step, sight.seat(), turns, left, cpu));
            let margins: Vec<i64> = probes.map_while(|margin| margin).collect();
            // A round that the budget cuts short decides between those that it reached.
            let cut_short = margins.len() < rivals.len();
            rivals.truncate(margins.len().max(1));
            rivals.iter_mut().zip(margins).for_each(|(rival, margin)| rival.total += margin);
            rivals.sort_by_key(|rival| std::cmp::Reverse(rival.total));
            if cut_short {
                return Ok(rivals[0].step);
            }
            left = left.saturating_sub(judge.evaluations);
            if left <= keep_back {
                break;
            }
        }
        rivals.truncate(rivals.len().div_ceil(2));
    }
    Ok(rivals[0].step)
}

/// `None` if the judge has by then made more than `most` evaluations.
fn probe<G: Learnable>(
    judge: &mut Greedy<G>,
    mut world: G::State,
    mut step: G::Move,
    seat: Seat,
    turns: u32,
    most: u64,
    cpu: impl Cpu,
) -> Option<i64> {
    let game = judge.game;
    judge.skip(0);
    let horizon = game.turns_played(&world) + turns;
    while judge.evaluations < most {
        game.play(&mut world, step);
        match Sight::of(game, &world) {
            Some(sight) if game.turns_played(&world) < horizon => step = judge.best(&sight, cpu),
            sight => {
                if sight.is_some() {
                    game.conceal(&mut world, seat);
                }
                return Some(judge.margin(&world, seat, cpu)).filter(|_| judge.evaluations <= most);
            }
        }
    }
    None
}
