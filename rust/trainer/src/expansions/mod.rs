//! Random expansions, of the kinds that designers make. The shipped networks learn on them, and so
//! come to know what a component is worth by its traits.

mod carpe_diem;
mod cave_vs_cave;
mod dice;

use meeplesim_carpe_diem::CarpeDiem;
use meeplesim_cave_vs_cave::CaveVsCave;
use meeplesim_cave_vs_cave_wide::CaveVsCave as WideCaveVsCave;
use meeplesim_core::chance::random::Stream;
use meeplesim_core::doc::Fault;
use meeplesim_core::pack::Pack;
use meeplesim_core::train::Edit;
use serde_json::Value as Json;

use dice::Dice;

/// Dotted keys of a pack, each with its new value.
type Changes = Vec<(String, Json)>;

/// Draws an expansion of the built-in pack, for so many players. A few prove invalid.
pub type Expansions = fn(&Pack, usize, &mut Stream) -> Result<Edit, Fault>;

pub fn of_cave_vs_cave(pack: &Pack, players: usize, stream: &mut Stream) -> Result<Edit, Fault> {
    let expanded = cave_vs_cave::draw(&pack.to_json(), Dice(stream));
    if expanded.is_wide {
        Edit::new::<WideCaveVsCave>(pack, &expanded.changes, players)
    } else {
        Edit::new::<CaveVsCave>(pack, &expanded.changes, players)
    }
}

pub fn of_carpe_diem(pack: &Pack, players: usize, stream: &mut Stream) -> Result<Edit, Fault> {
    Edit::new::<CarpeDiem>(pack, &carpe_diem::draw(Dice(stream)), players)
}

#[cfg(test)]
mod tests {
    use meeplesim_core::Game;
    use meeplesim_core::chance::random::Deal;
    use meeplesim_core::checks::conformance::scaled;
    use meeplesim_core::pack::Base;

    use super::*;

    fn check_that_most_are_valid<G: Game>(expansions: Expansions) {
        let pack = Pack::load(G::SCHEMA, Base::BuiltIn, &[]).unwrap();
        let count = scaled(20, 500);
        let draw = |index| expansions(&pack, 2, &mut Deal { seed: 1, index }.world());
        let faults: Vec<Fault> = (0..count).filter_map(|index| draw(index).err()).collect();
        assert!(10 * faults.len() <= count as usize, "{faults:?}");
    }

    #[test]
    fn nearly_all_expansions_are_valid_so_that_training_really_meets_them() {
        check_that_most_are_valid::<CaveVsCave>(of_cave_vs_cave);
        check_that_most_are_valid::<CarpeDiem>(of_carpe_diem);
    }
}
