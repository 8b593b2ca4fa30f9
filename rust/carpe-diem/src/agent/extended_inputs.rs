//! Setting the inputs for what the printed game does not have.

use meeplesim_core::Seat;
use meeplesim_core::agent::{BitField, CountGauges, LEVELS, Reading, Words};

use super::field;
use crate::CarpeDiem;
use crate::model::abilities::{Abilities, Ability, When};
use crate::model::cards::{Cards, FountainCards};
use crate::model::counts::Count;
use crate::model::grid::{Cell, Cells, MAX_BOARD_LENGTH};
use crate::rules::state::State;

/// The gauges of the input `COUNTS`.
pub fn count_gauges(game: &CarpeDiem) -> CountGauges<Count> {
    const A_FEW: i32 = 6;
    const MANY: i32 = 26;

    let own = |count: Count| {
        let most = match count {
            Count::Completed(kind) if game.new_buildings().contains(&kind) => A_FEW,
            Count::Different(_) | Count::MinSize(..) | Count::Stored | Count::Goals => A_FEW,
            Count::FullRows | Count::FullColumns => A_FEW,
            Count::All(_) | Count::LargestVilla | Count::Banderoles => 2 * A_FEW,
            Count::Chimneys | Count::Tiles | Count::EmptyCells | Count::Steps => MANY,
            Count::Score => LEVELS[LEVELS.len() - 1],
            // Other inputs show these, or they are no player's.
            _ => 0,
        };
        (count, Reading::Between(0, most))
    };
    let counts = game.new_buildings().map(Count::Completed).chain(game.counts_in_use());
    let compared = game.conditions().flat_map(|condition| condition.compared_counts());
    CountGauges::new(counts.map(own).chain(compared.map(|count| (count, Reading::Lead))))
}

pub fn lines_count(game: &CarpeDiem) -> bool {
    let waits_for_a_line =
        |it: &Ability| matches!(&it.when, When::Complete(_, axes) if !axes.is_empty());
    game.abilities.iter().any(waits_for_a_line)
        || game.counts_in_use().any(|count| matches!(count, Count::FullRows | Count::FullColumns))
}

#[inline(never)]
pub fn set(words: &mut Words, game: &CarpeDiem, state: &State, seat: Seat) {
    let counts = game.counts(state);
    let count = |seat, count| counts.of(seat, count);
    field::COUNTS.set_wide(words, game.worths.count_gauges.bits(seat, game.players, count));

    let hand = state.players[seat].fountain_cards.items().iter();
    let hand: FountainCards = hand.map(|&card| usize::from(card)).collect();
    field::UNUSUAL_FOUNTAINS.set(words, (hand & game.worths.unusual_fountains).bits());
    field::LIVE_ABILITIES.set(words, live_abilities(game, state, seat).bits());
    if game.worths.has_extended_cards {
        field::OPEN_CARDS.set_wide(words, open_cards(game, state, seat).bits());
    }
    set_cells(words, game, state, seat);
}

fn live_abilities(game: &CarpeDiem, state: &State, seat: Seat) -> Abilities {
    let players = &state.players[..game.players];
    Abilities::matching(&game.abilities, |ability| {
        let is_used_up = ability.once.is_some_and(|owners| {
            let spenders = players.iter().filter(|player| player.spent.contains(ability.number));
            players[seat].spent.contains(ability.number) || spenders.count() >= owners
        });
        let is_past = |phases: &Vec<u8>| phases.iter().all(|&phase| phase < state.phase);
        ability.is_owned_by(state, seat)
            && !is_used_up
            && !ability.phases.as_ref().is_some_and(is_past)
    })
}

fn open_cards(game: &CarpeDiem, state: &State, seat: Seat) -> Cards {
    let spots = game.spots_allowed(state, seat).in_one_order();
    let cards = spots.members().flat_map(|spot| spot.places()).map(|place| state.grid[place]);
    cards.filter(|&card| !game.card(card).is_plain).map(usize::from).collect()
}

fn set_cells(words: &mut Words, game: &CarpeDiem, state: &State, seat: Seat) {
    let player = &state.players[seat];
    let empty = player.district.empty_cells();
    let bonuses = game.board(player.board).bonuses.iter().map(|(cell, _)| cell.alone());
    let bonuses = bonuses.fold(Cells::EMPTY, |all, cell| all | cell) & empty;
    field::BONUSES_LEFT.set_gauge(words, bonuses.len());
    field::BONUSES_IN_REACH.set_gauge(words, (bonuses & player.district.frontier).len());
    if game.worths.lines_count {
        set_lines(words, [field::ROWS_ONE_SHORT, field::ROWS_TWO_SHORT], empty, Cell::row);
        set_lines(words, [field::COLUMNS_ONE_SHORT, field::COLUMNS_TWO_SHORT], empty, Cell::column);
    }
}

/// Sets how many lines lack one tile, and how many lack two.
fn set_lines(words: &mut Words, fields: [BitField; 2], empty: Cells, line_of: fn(Cell) -> usize) {
    let mut lacking = [0; MAX_BOARD_LENGTH];
    for cell in empty.members() {
        lacking[line_of(cell)] += 1;
    }
    for (tiles, field) in (1..).zip(fields) {
        field.set_gauge(words, lacking.iter().filter(|&&each| each == tiles).count() as u32);
    }
}
