use meeplesim_core::Seat;
use meeplesim_core::bits::ones;
use serde_json::{Value as Json, json};

use super::{TURN_STEPS, WAITING};
use crate::grid::{FRAME_SIDES, Name, SIDES, spot_name};
use crate::kinds::GOODS;
use crate::rules::{BACKS, CarpeDiem, NO_TILE};
use crate::state::{Player, State, Step};

pub fn write(rules: &CarpeDiem, state: &State, viewer: Option<Seat>) -> Json {
    let constants = &rules.constants;
    let tiles = |tiles: &[u8]| tiles.iter().map(|&tile| tile_id(rules, tile)).collect::<Json>();
    let spaces = state.spaces.tiles[..constants.spaces]
        .iter()
        .map(|space| tiles(&space[..constants.tiles_per_space]));
    let stacks = BACKS.iter().zip(&state.stacks).map(|(back, stack)| {
        let tiles =
            stack.items().iter().map(|&tile| tile_id(rules, tile).filter(|_| viewer.is_none()));
        (*back, tiles.collect::<Json>())
    });
    let card_name = |place: usize| Name::of_card(place).to_string();
    let grid = ones(rules.grid.places)
        .map(|place| (card_name(place), rules.cards[usize::from(state.grid[place])].id.as_str()));
    let spots =
        ones(rules.grid.spots & !state.free_spots).step_by(2).map(|spot| spot_name(spot, "-"));
    let deck = state.fountain_deck.items().iter().enumerate().rev().map(|(place, &card)| {
        let seen = viewer.is_none_or(|viewer| state.knows(viewer, place));
        json!({"card": fountain_card_id(rules, card, seen), "known_to": state.known_to.items()[place].checked_sub(1)})
    });
    let players = (0..rules.players).map(|seat| {
        player(rules, &state.players[seat], viewer.is_none_or(|viewer| viewer == seat))
    });
    let turn = TURN_STEPS.iter().find(|(_, step)| *step == state.step).map(|(step, _)| {
        let pending = state.pending.map(|waiting| WAITING[waiting as usize].0);
        json!({"step": step, "tile": tile_id(rules, state.held), "pending": pending.collect::<Json>()})
    });
    let scoring = matches!(state.step, Step::Score | Step::Pay).then(|| {
        json!({
            "waiting": state.scoring.waiting.items().iter().rev().copied().collect::<Json>(),
            "cards": state.scoring.cards.items().iter().rev().map(|&place| card_name(place.into())).collect::<Json>(),
            "prepaid": state.scoring.prepaid,
        })
    });
    // Not `json!`, which would copy each part once more.
    Json::from_iter([
        ("phase", Json::from(state.phase + 1)),
        ("turns_taken", state.turns_taken.into()),
        ("spaces", spaces.collect()),
        ("side_row", tiles(&state.side_row[..constants.side_row])),
        ("stacks", stacks.collect()),
        ("discarded", tiles(&discarded(rules, state))),
        ("grid", grid.collect()),
        ("spots_taken", spots.collect()),
        ("fountain_deck", deck.collect()),
        ("track_order", state.track_order[..rules.players].into()),
        ("players", players.collect()),
        ("turn", turn.into()),
        ("scoring", scoring.into()),
    ])
}

fn tile_id(rules: &CarpeDiem, tile: u8) -> Option<&str> {
    (tile != NO_TILE).then(|| rules.tiles[usize::from(tile)].id.as_str())
}

fn fountain_card_id(rules: &CarpeDiem, card: u8, seen: bool) -> Option<&str> {
    seen.then(|| rules.fountain_cards[usize::from(card)].id.as_str())
}

/// The tiles that are nowhere else.
fn discarded(rules: &CarpeDiem, state: &State) -> Vec<u8> {
    let mut elsewhere = [0; 256];
    let lists = [
        state.spaces.tiles.as_flattened(),
        &state.side_row,
        &[state.held],
        state.stacks[0].items(),
        state.stacks[1].items(),
    ];
    let placed = state
        .players
        .iter()
        .flat_map(|player| player.district.placed)
        .map(|placed| (placed / 4) as u8);
    lists.concat().into_iter().chain(placed).for_each(|tile| elsewhere[usize::from(tile)] += 1);
    let copies =
        |tile: usize| std::iter::repeat_n(tile as u8, rules.tiles[tile].copies - elsewhere[tile]);
    (1..rules.tiles.len()).flat_map(copies).collect()
}

fn player(rules: &CarpeDiem, player: &Player, seen: bool) -> Json {
    let district = ones(player.district.occupied).map(|cell| {
        let placed = player.district.placed[cell];
        let tile = json!({"tile": tile_id(rules, (placed / 4) as u8), "facing": SIDES[usize::from(placed % 4)]});
        (Name::of_cell(cell).to_string(), tile)
    });
    let frames = player.frames.map(|frame| rules.frames[usize::from(frame)].id.as_str());
    let cards =
        player.fountain_cards.items().iter().map(|&card| fountain_card_id(rules, card, seen));
    Json::from_iter([
        ("board", Json::from(rules.boards[usize::from(player.board)].id.as_str())),
        ("frames", FRAME_SIDES.into_iter().zip(frames).collect()),
        ("space", (player.space + 1).into()),
        ("district", district.collect()),
        ("stored", player.stored.into()),
        ("goods", GOODS.into_iter().zip(player.goods).collect()),
        ("track", player.track.into()),
        ("card_points", player.card_points.into()),
        ("fountain_cards", cards.collect()),
    ])
}
