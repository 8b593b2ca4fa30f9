//! A view as numbers: first the entries that every pack has, then each component's in pack order.
//! Players are counted from the viewer, in turn order: `p0` is the viewer. Kinds are their places
//! in [`KINDS`].

use meeplesim_core::bits::{has, ones};
use meeplesim_core::{Seat, Sheet};

use crate::entries::{CARD_KEYS, TILE_KEYS};
use crate::grid::{FRAME_SIDES, GRID_PLACES, LARGEST, Name, SPOTS, rectangle};
use crate::kinds::{GOODS, KINDS, OWNABLE, SIDE_KINDS, VILLA};
use crate::rules::{CarpeDiem, MAX_GOALS, MAX_SPACES, PLACES};
use crate::state::{Player, State, Step, Waiting};

const STEPS: [(Step, &str); 7] = [
    (Step::Take, "take"),
    (Step::TakeSide, "take_side"),
    (Step::Place, "place"),
    (Step::Return, "return"),
    (Step::Score, "score"),
    (Step::Pay, "pay"),
    (Step::Over, "over"),
];

#[inline(always)]
pub fn observe(rules: &CarpeDiem, state: &State, viewer: Seat, sheet: &mut impl Sheet) {
    sheet.put(format_args!("seat"), viewer as i32);
    sheet.put(format_args!("phase"), i32::from(state.phase) + 1);
    sheet.put(format_args!("turns_taken"), state.turns_taken.into());
    for (step, name) in STEPS {
        sheet.flag(format_args!("step.{name}"), state.step == step);
    }
    for (waiting, name) in [(Waiting::Merchant, "merchants"), (Waiting::Craftsman, "craftsmen")] {
        sheet.put(
            format_args!("pending.{name}"),
            state.pending.filter(|&each| each == waiting).count() as i32,
        );
    }
    sheet.put(format_args!("prepaid"), state.scoring.prepaid.into());
    sheet.put(format_args!("fountain_deck"), state.fountain_deck.items().len() as i32);
    let unturned = |tile: u8| &rules.entries.faces[usize::from(tile) * 4];
    sheet.put_all(format_args!("held"), &TILE_KEYS, unturned(state.held));
    for (slot, &tile) in state.spaces.tiles.as_flattened().iter().enumerate() {
        let (space, place) = (slot / PLACES + 1, char::from(b'a' + (slot % PLACES) as u8));
        sheet.put_all(format_args!("spaces.{space}{place}"), &TILE_KEYS, unturned(tile));
    }
    for (place, &tile) in (1..).zip(&state.side_row) {
        sheet.put_all(format_args!("side_row.{place}"), &TILE_KEYS, unturned(tile));
    }
    observe_grid(rules, state, sheet);
    for p in 0..rules.players {
        observe_player(rules, state, (viewer + p) % rules.players, p, sheet);
    }
    observe_components(rules, state, viewer, sheet);
}

#[inline(always)]
fn observe_grid(rules: &CarpeDiem, state: &State, sheet: &mut impl Sheet) {
    for place in 0..GRID_PLACES {
        let name = Name::of_card(place);
        let card = has(rules.grid.places, place)
            .then(|| &rules.entries.cards[usize::from(state.grid[place])]);
        let due =
            state.scoring.cards.items().iter().rev().position(|&due| usize::from(due) == place);
        sheet.put(format_args!("grid.{name}.due"), due.map_or(0, |rank| rank as i32 + 1));
        sheet.put_all(format_args!("grid.{name}"), &CARD_KEYS, card.unwrap_or(&[0.0; _]));
    }
    for spot in (0..SPOTS.len()).step_by(2) {
        let [first, second] = SPOTS[spot].map(|place| Name::of_card(place.into()));
        sheet.flag(format_args!("spots.{first}-{second}.free"), has(state.free_spots, spot));
    }
}

#[inline(always)]
fn observe_player(rules: &CarpeDiem, state: &State, seat: Seat, p: usize, sheet: &mut impl Sheet) {
    let player = &state.players[seat];
    let rank = |seats: &mut dyn Iterator<Item = &u8>| {
        seats
            .take(rules.players)
            .position(|&other| usize::from(other) == seat)
            .map_or(0, |rank| rank as i32 + 1)
    };
    let hidden = if p == 0 { 0 } else { rules.fountain_points(player) };
    sheet.flag(format_args!("p{p}.to_move"), state.step != Step::Over && state.seat() == seat);
    sheet.put(
        format_args!("p{p}.visible_score"),
        rules.points_of(state, seat).iter().sum::<i32>() - hidden,
    );
    sheet.put(format_args!("p{p}.card_points"), player.card_points);
    sheet.put(format_args!("p{p}.track"), player.track.into());
    sheet.put(format_args!("p{p}.track_rank"), rank(&mut state.track_order.iter()));
    sheet.put(
        format_args!("p{p}.scoring_rank"),
        rank(&mut state.scoring.waiting.items().iter().rev()),
    );
    sheet.put(format_args!("p{p}.stored"), player.stored.into());
    sheet.put(format_args!("p{p}.fountain_cards"), player.fountain_cards.items().len() as i32);
    for space in 0..MAX_SPACES {
        sheet.flag(format_args!("p{p}.space.{}", space + 1), usize::from(player.space) == space);
    }
    for (good, amount) in GOODS.iter().zip(player.goods) {
        sheet.put(format_args!("p{p}.{good}"), amount.into());
    }
    for (thing, amount) in OWNABLE.iter().zip(player.district.owned) {
        sheet.put(format_args!("p{p}.owns.{thing}"), amount.into());
    }
    for (kind, name) in KINDS.iter().enumerate().take(SIDE_KINDS).skip(VILLA) {
        sheet.put(format_args!("p{p}.open.{name}"), player.district.open_sides(rules, kind) as i32);
    }
    observe_goals(rules, player, p, sheet);
    let board = &rules.boards[usize::from(player.board)].facts;
    for cell in ones(rectangle(LARGEST, LARGEST)) {
        let (name, placed) = (Name::of_cell(cell), player.district.placed[cell]);
        let face = &rules.entries.faces[usize::from(placed) % 1024];
        sheet.put_all(format_args!("p{p}.{name}"), &TILE_KEYS, face);
        sheet.flag(
            format_args!("p{p}.{name}.banderole"),
            has(board.banderoles & !player.district.occupied, cell),
        );
        sheet.flag(format_args!("p{p}.{name}.frontier"), has(player.district.frontier, cell));
    }
}

#[inline(always)]
fn observe_goals(rules: &CarpeDiem, player: &Player, p: usize, sheet: &mut impl Sheet) {
    for (side, name) in FRAME_SIDES.iter().enumerate() {
        for number in 0..MAX_GOALS {
            let goal = rules.frames[usize::from(player.frames[side])].facts.get(number);
            let values = goal.map_or([0.0; 5], |goal| {
                let (through, met) = (goal.through.into(), goal.is_met(player, side).into());
                [
                    goal.kind as i32 as f32,
                    goal.number as i32 as f32,
                    through,
                    goal.points as f32,
                    met,
                ]
            });
            let keys = &["feature", "line", "through", "points", "met"];
            sheet.put_all(format_args!("p{p}.goals.{name}[{number}]"), keys, &values);
        }
    }
}

#[inline(always)]
fn observe_components(rules: &CarpeDiem, state: &State, viewer: Seat, sheet: &mut impl Sheet) {
    let mut undealt = [0; 256];
    state
        .stacks
        .iter()
        .flat_map(|stack| stack.items())
        .for_each(|&tile| undealt[usize::from(tile)] += 1);
    let (mut held, mut put_under) = ([0; 64], [0; 64]);
    state.players[viewer]
        .fountain_cards
        .items()
        .iter()
        .for_each(|&card| held[usize::from(card)] += 1);
    for (place, &card) in state.fountain_deck.items().iter().enumerate() {
        put_under[usize::from(card)] += i32::from(state.knows(viewer, place));
    }
    let mut tile = 0;
    for &(section, place) in &rules.entries.counted {
        match section {
            "light_tiles" | "dark_tiles" => {
                tile += 1;
                sheet
                    .put(format_args!("{section}.{}.undealt", rules.tiles[tile].id), undealt[tile]);
            }
            "fountain_cards" => {
                let id = &rules.fountain_cards[place].id;
                sheet.put(format_args!("{section}.{id}.held"), held[place]);
                sheet.put(format_args!("{section}.{id}.put_under"), put_under[place]);
            }
            _ => {}
        }
    }
}
