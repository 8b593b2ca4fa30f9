//! The action id and the name of every step.

use crate::CaveVsCave;
use crate::model::abilities::Ability;
use crate::model::components::{Component, Components, ENTRANCE, Entry, RoundPart};
use crate::model::effects::Parts;
use crate::model::goods::{FOOD, GoodSet};
use crate::model::grid::{CAVERN, Grid, SIDES};
use crate::model::steps::Step;

/// Every step, in the order of action ids. Those that all packs have come first, and then each
/// component's in pack order, so that adding a component moves none. The rules' own come last.
pub fn all_steps(components: &Components, grid: &Grid) -> Vec<Step> {
    let doing = |parts: Parts| parts.iter().map(|part| Step::Do { part });
    let mut steps = steps_of_every_pack(grid);
    for &entry in &components.pack_order {
        match entry {
            Entry::Component(Component::Tile(tile)) => {
                steps.push(Step::Take { tile });
                steps.extend(doing(components.tiles[tile].parts));
            }
            Entry::Component(Component::Room(number)) => {
                let room = &components.rooms[number];
                if number != ENTRANCE {
                    steps.push(Step::Furnish { room: number });
                }
                steps.extend(doing(room.added_parts));
                steps.extend(room.choices.iter().map(|choice| Step::Use { choice }));
            }
            Entry::NewGood(good) => {
                steps.extend([Step::Convert { good }, Step::Pay { goods: GoodSet::only(good) }]);
            }
        }
    }
    steps.extend(doing(parts_of_rules(&components.abilities, &components.round_parts)));
    steps
}

/// The parts that belong to no component.
pub fn parts_of_rules(abilities: &[Ability], round_parts: &[RoundPart]) -> Parts {
    let of_seats = abilities.iter().filter(|ability| ability.is_of_the_rules());
    let of_rounds = round_parts.iter().map(|part| part.alternatives);
    of_seats.map(Ability::added_part).chain(of_rounds).fold(Parts::EMPTY, |all, parts| all | parts)
}

/// These cover the whole grid and all printed goods, whatever a pack makes legal.
pub fn steps_of_every_pack(grid: &Grid) -> Vec<Step> {
    let mut steps = vec![Step::EndTurn, Step::Stop, Step::Pass];
    let convertible = GoodSet::PRINTED.without(GoodSet::only(FOOD));
    steps.extend(convertible.iter().map(|good| Step::Convert { good }));
    steps.extend((0..CAVERN).map(|cell| Step::Dig { cell }));
    steps.extend((0..=CAVERN).map(|cell| Step::Place { cell }));
    steps.extend(grid.named_edges.iter().map(|edge| Step::Build { edge }));
    steps.extend(grid.named_edges.iter().map(|edge| Step::Raze { edge }));
    steps.extend((0..=SIDES as u8).map(|face| Step::Cavern { face }));
    let payments = (1..=GoodSet::PRINTED.bits()).map(GoodSet::from_bits);
    steps.extend(payments.map(|goods| Step::Pay { goods }));
    steps
}

/// The name by which a person reads and types a step.
pub fn name(game: &CaveVsCave, step: Step) -> String {
    let grid = &game.board.grid;
    match step {
        Step::Take { tile } => format!("take {}", game.tiles[tile].id),
        Step::Pass => "pass".to_owned(),
        Step::Do { part } => game.parts[part].names.step.clone(),
        Step::Use { choice } => game.choices[choice].names.step.clone(),
        Step::Convert { good } => format!("convert {}", game.goods[good].id),
        Step::Pay { goods } => format!("pay {}", game.good_ids(goods).join(" ")),
        Step::Dig { cell } => format!("dig {}", grid.cell_name(cell)),
        Step::Build { edge } => format!("wall {}", grid.edge_name(edge)),
        Step::Raze { edge } => format!("raze {}", grid.edge_name(edge)),
        Step::Furnish { room } => format!("furnish {}", game.rooms[room].id),
        Step::Place { cell } => format!("place {}", grid.cell_name(cell)),
        Step::Cavern { face } => format!("cavern {face}"),
        Step::Stop => "stop".to_owned(),
        Step::EndTurn => "end turn".to_owned(),
    }
}
