//! Plain information-set Monte Carlo tree search with random playouts (Cowling, Powley and
//! Whitehouse, 2012): one tree, a new sampled world for each playout, and UCB over availability.

use super::{Learnable, Proceed, Sight, random_move};
use crate::cpu::Cpu;
use crate::random::Stream;
use crate::runner::win_share;
use crate::{Action, Chooser, Error, MAX_PLAYERS, Moves, Seat};

const EXPLORATION: f64 = 0.7;
/// Random play never wins a solo game, so its reward is the score: this many points are 1.
const SOLO_POINTS: f64 = 25.0;

#[derive(Default)]
struct Node {
    /// Sorted by action.
    children: Vec<(Action, u32)>,
    visits: u32,
    /// How often it could have been chosen.
    available: u32,
    /// For the seat that chose it.
    reward: f64,
}

struct Dice<'a, C>(&'a mut Stream, C);

impl<C: Cpu> Chooser for Dice<'_, C> {
    #[inline(always)]
    fn cpu(&self) -> impl Cpu {
        self.1
    }

    #[inline(always)]
    fn choose<M: Moves>(&mut self, _: Seat, moves: &M) -> M::Move {
        random_move(moves, self.0, self.1)
    }
}

pub fn choose<G: Learnable>(
    game: &G,
    sight: &Sight<G>,
    playouts: u32,
    stream: &mut Stream,
    cpu: impl Cpu,
    proceed: Proceed,
) -> Result<G::Move, Error> {
    let (worlds, mut tree, mut path) = (sight.worlds(), vec![Node::default()], Vec::new());
    for playout in 0..playouts {
        if playout % 256 == 0 {
            proceed()?;
        }
        let mut world = worlds.sample(stream);
        descend(game, &mut tree, &mut world, stream, &mut path);
        let mut lane = [(world, Dice(stream, cpu))];
        cpu.enabled(
            #[inline(always)]
            || game.play_out(&mut lane),
        );
        let rewards = rewards(game, &lane[0].0);
        for (node, seat) in path.drain(..) {
            tree[node].visits += 1;
            tree[node].reward += rewards[seat];
        }
    }
    let rank =
        |&&(_, node): &&(Action, u32)| (tree[node as usize].visits, tree[node as usize].reward);
    let best = tree[0]
        .children
        .iter()
        .max_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
    let (moves, mut chosen) = (sight.moves(), sight.moves().nth(0, cpu));
    moves.each(|step| {
        chosen = if best.is_some_and(|best| best.0 == game.action(step)) { step } else { chosen }
    });
    Ok(chosen)
}

/// Plays down the tree until it has added a node, and lists the nodes passed with their movers.
fn descend<G: Learnable>(
    game: &G,
    tree: &mut Vec<Node>,
    world: &mut G::State,
    stream: &mut Stream,
    path: &mut Vec<(usize, Seat)>,
) {
    let mut parent = 0;
    while let Some(seat) = game.current_player(world) {
        let (mut best, mut untried, mut count) = (None, None, 0);
        game.moves(world).each(|step| {
            match tree[parent].children.binary_search_by_key(&game.action(step), |child| child.0) {
                Ok(place) => {
                    let child = tree[parent].children[place].1 as usize;
                    let node = &mut tree[child];
                    node.available += 1;
                    // The crate's logarithm, unlike the system's, is the same everywhere.
                    let visits = f64::from(node.visits);
                    let bound = node.reward / visits
                        + EXPLORATION * (libm::log(node.available.into()) / visits).sqrt();
                    if best.is_none_or(|(_, _, highest)| bound > highest) {
                        best = Some((step, child, bound));
                    }
                }
                Err(place) => {
                    count += 1;
                    if stream.below(count) == 0 {
                        untried = Some((step, place));
                    }
                }
            }
        });
        if let Some((step, place)) = untried {
            let child = tree.len();
            tree[parent].children.insert(place, (game.action(step), child as u32));
            tree.push(Node { available: 1, ..Node::default() });
            path.push((child, seat));
            return game.play(world, step);
        }
        let Some((step, child, _)) = best else { return };
        path.push((child, seat));
        game.play(world, step);
        parent = child;
    }
}

fn rewards<G: Learnable>(game: &G, end: &G::State) -> [f64; MAX_PLAYERS] {
    match game.scores(end)[..] {
        [solo] => [f64::from(solo) / SOLO_POINTS; MAX_PLAYERS],
        ref scores => {
            let winners = game.winners(end, scores);
            std::array::from_fn(|seat| win_share(winners, seat))
        }
    }
}
