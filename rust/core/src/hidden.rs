//! Hidden things lie in slots, and worlds are sampled by rearranging the unseen ones.

use crate::random::Stream;
use crate::{Game, Seat};

/// A place for one hidden component. The game gives both numbers their meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub area: u8,
    pub index: u8,
}

impl Slot {
    pub fn new(area: usize, index: usize) -> Self {
        Self { area: area as u8, index: index as u8 }
    }
}

/// All the worlds that one player cannot tell apart. It keeps no trace of which one was true.
pub struct Worlds<G: Game> {
    sorted: G::State,
    pools: Vec<Vec<Slot>>,
}

impl<G: Game> Worlds<G> {
    pub fn new(game: &G, state: &G::State, viewer: Seat) -> Self {
        let pools = game.unseen(state, viewer);
        let sorted = rearranged::<G>(state, &pools, |items| items.sort_unstable());
        Self { sorted, pools }
    }

    pub fn sample(&self, stream: &mut Stream) -> G::State {
        rearranged::<G>(&self.sorted, &self.pools, |items| stream.shuffle(items))
    }
}

/// The one primitive on hidden things: reorders the contents of each pool.
fn rearranged<G: Game>(
    state: &G::State,
    pools: &[Vec<Slot>],
    mut reorder: impl FnMut(&mut [u8]),
) -> G::State {
    let mut state = *state;
    let mut items = [0; 256];
    for pool in pools {
        let items = &mut items[..pool.len()];
        for (item, &slot) in items.iter_mut().zip(pool) {
            *item = *G::slot(&mut state, slot);
        }
        reorder(items);
        for (item, &slot) in items.iter().zip(pool) {
            *G::slot(&mut state, slot) = *item;
        }
    }
    state
}
