//! A view as numbers: first the entries that every pack has, then each component's in pack order.
//! Players are counted from the viewer, in turn order: `p0` is the viewer. Kinds are their places
//! in [`KINDS`].

use meeplesim_core::bits::has;
use meeplesim_core::{ObservationWriter, Seat};

use crate::entries::{CARD_KEYS, Counted, GOAL_KEYS, TILE_KEYS};
use crate::grid::{FRAME_SIDES, GRID_PLACES, LARGEST, Name, SPOTS, cell_at};
use crate::kinds::{GOODS, KINDS, OWNABLE, SIDE_KINDS, VILLA};
use crate::rules::{CarpeDiem, MAX_SPACES, PLACES};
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
pub fn observe(
    rules: &CarpeDiem,
    state: &State,
    viewer: Seat,
    writer: &mut impl ObservationWriter,
) {
    writer.put(format_args!("seat"), viewer as i32);
    writer.put(format_args!("phase"), i32::from(state.phase) + 1);
    writer.put(format_args!("turns_taken"), state.turns_taken.into());
    for (step, name) in STEPS {
        writer.flag(format_args!("step.{name}"), state.step == step);
    }
    for (waiting, name) in [(Waiting::Merchant, "merchants"), (Waiting::Craftsman, "craftsmen")] {
        writer.put(
            format_args!("pending.{name}"),
            state.pending.filter(|&each| each == waiting).count() as i32,
        );
    }
    writer.put(format_args!("prepaid"), state.scoring.prepaid.into());
    writer.put(format_args!("fountain_deck"), state.fountain_deck.items().len() as i32);
    let unturned = |tile: u8| &rules.entries.faces[usize::from(tile) * 4];
    writer.put_all(format_args!("held"), &TILE_KEYS, unturned(state.held));
    for (slot, &tile) in state.spaces.tiles.as_flattened().iter().enumerate() {
        let (space, place) = (slot / PLACES + 1, char::from(b'a' + (slot % PLACES) as u8));
        writer.put_all(format_args!("spaces.{space}{place}"), &TILE_KEYS, unturned(tile));
    }
    for (place, &tile) in (1..).zip(&state.side_row) {
        writer.put_all(format_args!("side_row.{place}"), &TILE_KEYS, unturned(tile));
    }
    observe_grid(rules, state, writer);
    for p in 0..rules.players {
        observe_player(rules, state, (viewer + p) % rules.players, p, writer);
    }
    observe_components(rules, state, viewer, writer);
}

#[inline(always)]
fn observe_grid(rules: &CarpeDiem, state: &State, writer: &mut impl ObservationWriter) {
    for place in 0..GRID_PLACES {
        let name = Name::of_card(place);
        let card = has(rules.grid.places, place)
            .then(|| &rules.entries.cards[usize::from(state.grid[place])]);
        let due =
            state.scoring.cards.items().iter().rev().position(|&due| usize::from(due) == place);
        writer.put(format_args!("grid.{name}.due"), due.map_or(0, |rank| rank as i32 + 1));
        writer.put_all(format_args!("grid.{name}"), &CARD_KEYS, card.unwrap_or(&[0.0; _]));
    }
    for spot in (0..SPOTS.len()).step_by(2) {
        let [first, second] = SPOTS[spot].map(|place| Name::of_card(place.into()));
        writer.flag(format_args!("spots.{first}-{second}.free"), has(state.free_spots, spot));
    }
}

#[inline(always)]
fn observe_player(
    rules: &CarpeDiem,
    state: &State,
    seat: Seat,
    p: usize,
    writer: &mut impl ObservationWriter,
) {
    let player = &state.players[seat];
    let rank = |seats: &mut dyn Iterator<Item = &u8>| {
        seats
            .take(rules.players)
            .position(|&other| usize::from(other) == seat)
            .map_or(0, |rank| rank as i32 + 1)
    };
    writer.expect(8 + MAX_SPACES + GOODS.len() + OWNABLE.len() + SIDE_KINDS - VILLA);
    let hidden = if p == 0 { 0 } else { rules.fountain_points(player) };
    writer.flag(format_args!("p{p}.to_move"), state.step != Step::Over && state.seat() == seat);
    writer.put(
        format_args!("p{p}.visible_score"),
        rules.points_of(state, seat).iter().sum::<i32>() - hidden,
    );
    writer.put(format_args!("p{p}.card_points"), player.card_points);
    writer.put(format_args!("p{p}.track"), player.track.into());
    writer.put(format_args!("p{p}.track_rank"), rank(&mut state.track_order.iter()));
    writer.put(
        format_args!("p{p}.scoring_rank"),
        rank(&mut state.scoring.waiting.items().iter().rev()),
    );
    writer.put(format_args!("p{p}.stored"), player.stored.into());
    writer.put(format_args!("p{p}.fountain_cards"), player.fountain_cards.items().len() as i32);
    for space in 0..MAX_SPACES {
        writer.flag(format_args!("p{p}.space.{}", space + 1), usize::from(player.space) == space);
    }
    for (good, amount) in GOODS.iter().zip(player.goods) {
        writer.put(format_args!("p{p}.{good}"), amount.into());
    }
    for (thing, amount) in OWNABLE.iter().zip(player.district.owned) {
        writer.put(format_args!("p{p}.owns.{thing}"), amount.into());
    }
    for (kind, name) in KINDS.iter().enumerate().take(SIDE_KINDS).skip(VILLA) {
        writer
            .put(format_args!("p{p}.open.{name}"), player.district.open_sides(rules, kind) as i32);
    }
    observe_goals(rules, player, p, writer);
    let board = &rules.boards[usize::from(player.board)].facts;
    let (banderoles, frontier) =
        (board.banderoles & !player.district.occupied, player.district.frontier);
    let faces = &rules.entries.faces[..1024];
    for row in 0..LARGEST {
        writer.expect(LARGEST * (TILE_KEYS.len() + 2));
        for column in 0..LARGEST {
            let cell = cell_at(row, column);
            let (name, placed) = (Name::of_cell(cell), player.district.placed[cell]);
            let face = &faces[usize::from(placed) % 1024];
            writer.put_all(format_args!("p{p}.{name}"), &TILE_KEYS, face);
            let flags = usize::from(has(banderoles, cell)) + 2 * usize::from(has(frontier, cell));
            let flags = &[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]][flags];
            writer.put_all(format_args!("p{p}.{name}"), &["banderole", "frontier"], flags);
        }
    }
}

#[inline(always)]
fn observe_goals(
    rules: &CarpeDiem,
    player: &Player,
    p: usize,
    writer: &mut impl ObservationWriter,
) {
    for (side, name) in FRAME_SIDES.iter().enumerate() {
        let goals = &rules.entries.goals[usize::from(player.frames[side])];
        writer.expect(goals.len() * (GOAL_KEYS.len() + 1));
        for (number, goal) in goals.iter().enumerate() {
            let met = player.district.lines_cut[goal.kind] & goal.line[side] != 0;
            writer.put_all(format_args!("p{p}.goals.{name}[{number}]"), &GOAL_KEYS, &goal.values);
            writer.flag(format_args!("p{p}.goals.{name}[{number}].met"), met);
        }
    }
}

#[inline(always)]
fn observe_components(
    rules: &CarpeDiem,
    state: &State,
    viewer: Seat,
    writer: &mut impl ObservationWriter,
) {
    let mut undealt = [0_u16; 256];
    for stack in &state.stacks {
        stack.items().iter().for_each(|&tile| undealt[usize::from(tile)] += 1);
    }
    let (mut held, mut put_under) = ([0; 64], [0; 64]);
    state.players[viewer]
        .fountain_cards
        .items()
        .iter()
        .for_each(|&card| held[usize::from(card)] += 1);
    for (place, &card) in state.fountain_deck.items().iter().enumerate() {
        put_under[usize::from(card)] += i32::from(state.knows(viewer, place));
    }
    for run in &rules.entries.counted {
        match run {
            Counted::Tiles(section, tiles) => writer.put_each(
                |at| format!("{section}.{}.undealt", rules.tiles[tiles.start + at].id),
                &undealt[tiles.clone()],
            ),
            Counted::FountainCards(places) => {
                for place in places.clone() {
                    let id = &rules.fountain_cards[place].id;
                    let values = [held[place] as f32, put_under[place] as f32];
                    let keys = &["held", "put_under"];
                    writer.put_all(format_args!("fountain_cards.{id}"), keys, &values);
                }
            }
        }
    }
}
