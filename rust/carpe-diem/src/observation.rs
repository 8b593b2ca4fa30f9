//! A view as numbers: first the entries that every pack has, then each component's in pack order.
//! Players are counted from the viewer, in turn order: `p0` is the viewer. Kinds are their places
//! in [`KINDS`].

use std::fmt::Arguments;

use meeplesim_core::bits::{has, ones};
use meeplesim_core::{Seat, Sheet};

use crate::grid::{FRAME_SIDES, GRID_PLACES, LARGEST, Name, SIDES, SPOTS, rectangle};
use crate::kinds::{GOODS, KINDS, OWNABLE, SIDE_KINDS, VILLA, WARES};
use crate::rules::{CarpeDiem, Face, MAX_GOALS, MAX_SPACES, PLACES};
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
    let unturned = |tile: u8| rules.face(u16::from(tile) * 4);
    observe_tile(format_args!("held"), unturned(state.held), state.held != 0, sheet);
    for (slot, &tile) in state.spaces.tiles.as_flattened().iter().enumerate() {
        let (space, place) = (slot / PLACES + 1, char::from(b'a' + (slot % PLACES) as u8));
        observe_tile(format_args!("spaces.{space}{place}"), unturned(tile), tile != 0, sheet);
    }
    for (place, &tile) in (1..).zip(&state.side_row) {
        observe_tile(format_args!("side_row.{place}"), unturned(tile), tile != 0, sheet);
    }
    observe_grid(rules, state, sheet);
    for p in 0..rules.players {
        observe_player(rules, state, (viewer + p) % rules.players, p, sheet);
    }
    observe_components(rules, state, viewer, sheet);
}

#[inline(always)]
fn observe_tile(name: Arguments<'_>, face: &Face, present: bool, sheet: &mut impl Sheet) {
    sheet.flag(format_args!("{name}.tile"), present);
    for (side, kind) in SIDES.iter().zip(face.kinds) {
        sheet.put(format_args!("{name}.{side}"), kind.into());
    }
    sheet.put(format_args!("{name}.building"), face.building.into());
    sheet.put(format_args!("{name}.chimneys"), face.all_chimneys.into());
    // A bit for each pair of sides that show one kind and yet are separate features.
    let pairs = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
    let apart = |(a, b): (usize, usize)| {
        (face.kinds[a] == face.kinds[b]) & (face.links[a] != face.links[b])
    };
    sheet.put(
        format_args!("{name}.apart"),
        pairs.into_iter().rfold(0, |set, pair| set << 1 | i32::from(apart(pair))),
    );
}

fn observe_grid(rules: &CarpeDiem, state: &State, sheet: &mut impl Sheet) {
    for place in 0..GRID_PLACES {
        let name = Name::of_card(place);
        let card = has(rules.grid.places, place)
            .then(|| &rules.cards[usize::from(state.grid[place])].facts);
        let (price, reward) = card.map(|card| (card.price, card.reward)).unwrap_or_default();
        let mut needs = [0; OWNABLE.len()];
        card.iter().flat_map(|card| &card.needs).for_each(|&(thing, amount)| needs[thing] = amount);
        let due =
            state.scoring.cards.items().iter().rev().position(|&due| usize::from(due) == place);
        sheet.put(format_args!("grid.{name}.due"), due.map_or(0, |rank| rank as i32 + 1));
        for (ware, amount) in GOODS[..WARES].iter().zip(price) {
            sheet.put(format_args!("grid.{name}.pay.{ware}"), amount.into());
        }
        for (thing, amount) in OWNABLE.iter().zip(needs) {
            sheet.put(format_args!("grid.{name}.own.{thing}"), amount.into());
        }
        for (good, amount) in GOODS.iter().zip(reward.goods) {
            sheet.put(format_args!("grid.{name}.reward.{good}"), amount.into());
        }
        sheet.put(format_args!("grid.{name}.reward.steps"), reward.steps.into());
        sheet.put(format_args!("grid.{name}.reward.points"), reward.points);
    }
    for spot in (0..SPOTS.len()).step_by(2) {
        let [first, second] = SPOTS[spot].map(|place| Name::of_card(place.into()));
        sheet.flag(format_args!("spots.{first}-{second}.free"), has(state.free_spots, spot));
    }
}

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
        observe_tile(format_args!("p{p}.{name}"), rules.face(placed), placed != 0, sheet);
        sheet.flag(
            format_args!("p{p}.{name}.banderole"),
            has(board.banderoles & !player.district.occupied, cell),
        );
        sheet.flag(format_args!("p{p}.{name}.frontier"), has(player.district.frontier, cell));
    }
}

fn observe_goals(rules: &CarpeDiem, player: &Player, p: usize, sheet: &mut impl Sheet) {
    for (side, name) in FRAME_SIDES.iter().enumerate() {
        for number in 0..MAX_GOALS {
            let goal = rules.frames[usize::from(player.frames[side])].facts.get(number);
            let values = goal.map(|goal| {
                [
                    goal.kind as i32,
                    goal.number as i32,
                    goal.through.into(),
                    goal.points,
                    goal.is_met(player, side).into(),
                ]
            });
            for (key, value) in ["feature", "line", "through", "points", "met"]
                .iter()
                .zip(values.unwrap_or_default())
            {
                sheet.put(format_args!("p{p}.goals.{name}[{number}].{key}"), value);
            }
        }
    }
}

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
    for &(section, place) in &rules.order {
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
