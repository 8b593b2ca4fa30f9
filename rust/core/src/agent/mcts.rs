//! The agent `mcts`: plain information-set Monte Carlo tree search with random playouts (Cowling,
//! Powley and Whitehouse, 2012).
//!
//! There is one tree, and each playout goes down it in a newly sampled world. A step may be legal in
//! only some worlds, so its upper confidence bound counts the playouts in which it was available,
//! in place of the visits to its parent.

use std::cmp::Ordering;

use super::{Foreseeable, Proceed, Sight, random_move};
use crate::chance::random::Stream;
use crate::cpu::Cpu;
use crate::{Action, Chooser, Error, MAX_PLAYERS, Moves, Seat, win_share};

/// How strongly the search favours steps that it has seldom tried.
const EXPLORATION: f64 = 0.7;
/// The number of playouts between two checks of whether to go on.
const PLAYOUTS_PER_CHECK: u32 = 256;
/// The place in the tree of the node for the decision that is due.
const ROOT: usize = 0;

/// Chooses the step that was visited most in so many playouts. It fails only if `proceed` does.
pub fn choose<G: Foreseeable>(
    game: &G,
    sight: &Sight<G>,
    playouts: u32,
    stream: &mut Stream,
    cpu: impl Cpu,
    proceed: Proceed,
) -> Result<G::Move, Error> {
    let worlds = sight.worlds();
    let mut tree = vec![Node::default()];
    let mut path = Vec::new();
    for playout in 0..playouts {
        if playout % PLAYOUTS_PER_CHECK == 0 {
            proceed()?;
        }
        let mut world = worlds.sample(stream);
        descend(game, &mut tree, &mut world, stream, &mut path);
        let mut lanes = [(world, RandomSteps { stream, cpu })];
        // A playout only rates a step, so it may pass a limit of the engine.
        let _limits = cpu.enabled(
            #[inline(always)]
            || game.play_out(&mut lanes),
        );
        let [(end, _)] = &lanes;
        let rewards = rewards(game, end);
        for Visit { node, mover } in path.drain(..) {
            tree[node].visits += 1;
            tree[node].reward += rewards[mover];
        }
    }

    let best = most_visited(&tree);
    let moves = sight.moves();
    let mut chosen = moves.nth(0, cpu);
    moves.each(|step| {
        if Some(game.action(step)) == best {
            chosen = step;
        }
    });
    Ok(chosen)
}

/// What the playouts have shown about one step, after one sequence of earlier steps.
#[derive(Default)]
struct Node {
    /// The steps that have been tried next, sorted by action.
    children: Vec<Child>,
    /// How often the step was chosen.
    visits: u32,
    /// How often it could have been chosen.
    available: u32,
    /// The sum of the rewards that followed, for the seat that chose it.
    reward: f64,
}

impl Node {
    /// The mean reward, plus a bonus that shrinks as the step is tried more often.
    #[inline]
    fn upper_bound(&self) -> f64 {
        let visits = f64::from(self.visits);
        // The logarithm of `libm`, unlike the system's, is the same on every platform.
        let uncertainty = (libm::log(self.available.into()) / visits).sqrt();
        self.reward / visits + EXPLORATION * uncertainty
    }
}

struct Child {
    action: Action,
    /// The place of its node in the tree.
    node: u32,
}

/// A node that a playout has passed, and the seat that chose its step.
struct Visit {
    node: usize,
    mover: Seat,
}

/// A legal step that has a node.
struct Tried<M> {
    step: M,
    node: usize,
    upper_bound: f64,
}

/// A legal step that has no node yet.
struct Untried<M> {
    step: M,
    /// Where it belongs among its parent's children.
    place: usize,
}

/// Plays down the tree until it has added a node or the game is over, and adds the nodes that it
/// passes to `path`.
///
/// At each node it takes a random step of those that have not been tried. Once all have been, it
/// takes the one with the highest upper bound.
fn descend<G: Foreseeable>(
    game: &G,
    tree: &mut Vec<Node>,
    world: &mut G::State,
    stream: &mut Stream,
    path: &mut Vec<Visit>,
) {
    let mut parent = ROOT;
    while let Some(mover) = game.current_player(world) {
        let mut best: Option<Tried<G::Move>> = None;
        let mut untried = None;
        let mut untried_count = 0;
        game.moves(world).each(|step| {
            let children = &tree[parent].children;
            match children.binary_search_by_key(&game.action(step), |child| child.action) {
                Ok(place) => {
                    let node = children[place].node as usize;
                    tree[node].available += 1;
                    let upper_bound = tree[node].upper_bound();
                    if best.as_ref().is_none_or(|best| upper_bound > best.upper_bound) {
                        best = Some(Tried { step, node, upper_bound });
                    }
                }
                Err(place) => {
                    // Keeping the n-th with a chance of 1 in n gives each the same chance in the end.
                    untried_count += 1;
                    if stream.below(untried_count) == 0 {
                        untried = Some(Untried { step, place });
                    }
                }
            }
        });
        if let Some(Untried { step, place }) = untried {
            let node = tree.len();
            let child = Child { action: game.action(step), node: node as u32 };
            tree[parent].children.insert(place, child);
            tree.push(Node { available: 1, ..Node::default() });
            path.push(Visit { node, mover });
            game.play(world, step);
            return;
        }
        let Some(Tried { step, node, .. }) = best else { return };
        path.push(Visit { node, mover });
        game.play(world, step);
        parent = node;
    }
}

/// The root's most visited action. A tie goes to the greater reward, and then to the higher id.
fn most_visited(tree: &[Node]) -> Option<Action> {
    let compare = |a: &&Child, b: &&Child| {
        let a = &tree[a.node as usize];
        let b = &tree[b.node as usize];
        let by_reward = a.reward.partial_cmp(&b.reward).unwrap_or(Ordering::Equal);
        a.visits.cmp(&b.visits).then(by_reward)
    };
    tree[ROOT].children.iter().max_by(compare).map(|child| child.action)
}

/// What a finished game is worth to each seat.
fn rewards<G: Foreseeable>(game: &G, end: &G::State) -> [f64; MAX_PLAYERS] {
    let scores = game.scores(end);
    if let [score] = scores[..]
        && let Some(worth_a_win) = G::SOLO_POINTS
    {
        return [f64::from(score) / worth_a_win; MAX_PLAYERS];
    }
    let winners = game.winners(end, &scores);
    std::array::from_fn(|seat| win_share(winners, seat))
}

/// Chooses the steps of all seats in a playout, from the searching agent's own stream.
struct RandomSteps<'a, C> {
    stream: &'a mut Stream,
    cpu: C,
}

impl<C: Cpu> Chooser for RandomSteps<'_, C> {
    type Cpu = C;

    #[inline(always)]
    fn cpu(&self) -> C {
        self.cpu
    }

    #[inline(always)]
    fn choose<M: Moves>(&mut self, _: Seat, moves: &M) -> M::Move {
        random_move(moves, self.stream, self.cpu)
    }
}
