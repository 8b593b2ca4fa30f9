use meeplesim_core::bits::{has, ones};
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::position::Census;

use super::{census, clock, player};
use crate::grid::{Name, spot_name};
use crate::rules::{BACKS, CarpeDiem, MAX_FOUNTAIN_CARDS, MAX_TILES, NO_TILE, PLACES};
use crate::spaces::Spaces;
use crate::state::State;

pub fn read(rules: &CarpeDiem, position: &Field, view: bool) -> Result<State, Fault> {
    let mut state = State::EMPTY;
    let mut tiles = census(&rules.tiles);
    let players = position.get("players")?.list(rules.players..=rules.players)?;
    let (mut boards, mut frames) = (census(&rules.boards), census(&rules.frames));
    for (field, player) in players.iter().zip(&mut state.players) {
        player::read(rules, field, [&mut tiles, &mut boards, &mut frames], player)?;
    }
    read_offers(rules, position, &mut tiles, &mut state)?;
    read_grid(rules, position, &mut state)?;
    read_track_order(rules, &position.get("track_order")?, &mut state)?;
    read_fountain_cards(rules, position, &players, view, &mut state)?;
    clock::read(rules, position, &mut tiles, &mut state)?;

    let discarded = position.get("discarded")?;
    let stored: usize = state.players.iter().map(|player| usize::from(player.stored)).sum();
    let list = discarded.list(0..=256)?;
    discarded.ensure(
        list.len() >= stored,
        format_args!("the players' {stored} stored tiles belong here"),
    )?;
    list.iter().try_for_each(|tile| tiles.take(tile).map(|_| ()))?;
    let stacks = position.get("stacks")?;
    stacks.only(&BACKS)?;
    for (back, stack) in state.stacks.iter_mut().enumerate() {
        let fields = stacks.get(BACKS[back])?.list(0..=MAX_TILES[back])?;
        let take = |field| {
            Ok(tiles.take_hidden(field, view, |tile| rules.tiles[tile].facts.back == back)? as u8)
        };
        stack.fill(&fields.iter().map(take).collect::<Result<Vec<_>, Fault>>()?);
    }
    tiles.finish(position)?;
    clock::check_can_finish(rules, position, &state)?;
    Ok(state)
}

fn read_offers(
    rules: &CarpeDiem,
    position: &Field,
    census: &mut Census,
    state: &mut State,
) -> Result<(), Fault> {
    let constants = &rules.constants;
    let mut read = |list: &Field, places: &mut [u8]| {
        for (field, place) in list.list(places.len()..=places.len())?.iter().zip(places) {
            *place = if field.is_null() { NO_TILE } else { census.take(field)? as u8 };
        }
        Ok(())
    };
    read(&position.get("side_row")?, &mut state.side_row[..constants.side_row])?;
    for (space, field) in
        position.get("spaces")?.list(constants.spaces..=constants.spaces)?.iter().enumerate()
    {
        let mut tiles = [NO_TILE; PLACES];
        read(field, &mut tiles[..constants.tiles_per_space])?;
        let left = tiles.iter().filter(|&&tile| tile != NO_TILE).count() as u32;
        field.ensure(
            left == 0 || left > constants.cleared_at,
            "a space with so few tiles has been cleared",
        )?;
        state.spaces.tiles[space] = tiles;
    }
    state.spaces = Spaces::new(state.spaces.tiles, &rules.looks);
    Ok(())
}

fn read_grid(rules: &CarpeDiem, position: &Field, state: &mut State) -> Result<(), Fault> {
    let grid = position.get("grid")?;
    let names: Vec<String> =
        ones(rules.grid.places).map(|place| Name::of_card(place).to_string()).collect();
    grid.keyed(&names)?;
    let mut cards = census(&rules.cards);
    for (place, name) in ones(rules.grid.places).zip(&names) {
        state.grid[place] = cards.take(&grid.get(name)?)? as u8;
    }
    state.free_spots = rules.grid.spots;
    let spots: Vec<usize> = ones(rules.grid.spots).step_by(2).collect();
    let names: Vec<String> = spots.iter().map(|&spot| spot_name(spot, "-")).collect();
    for field in position.get("spots_taken")?.list(0..=spots.len())? {
        let spot = spots[field.one_of(&names)?];
        field.ensure(has(state.free_spots, spot), "this spot is listed twice")?;
        state.free_spots &= !(3 << spot);
    }
    Ok(())
}

fn read_track_order(rules: &CarpeDiem, field: &Field, state: &mut State) -> Result<(), Fault> {
    let order = clock::seats(rules, field, rules.players)?;
    let behind = |seat: &u8| std::cmp::Reverse(state.players[usize::from(*seat)].track);
    field.ensure(order.is_sorted_by_key(behind), "those further along the track come first")?;
    state.track_order[..rules.players].copy_from_slice(&order);
    Ok(())
}

fn read_fountain_cards(
    rules: &CarpeDiem,
    position: &Field,
    players: &[Field],
    view: bool,
    state: &mut State,
) -> Result<(), Fault> {
    // Each card's field, and its holder unless it is in the deck.
    let mut cards: Vec<(Field, Option<usize>)> = Vec::new();
    for (seat, player) in players.iter().enumerate() {
        let hand = player.get("fountain_cards")?.list(0..=MAX_FOUNTAIN_CARDS)?;
        cards.extend(hand.into_iter().map(|card| (card, Some(seat))));
    }
    for field in position.get("fountain_deck")?.list(0..=MAX_FOUNTAIN_CARDS)?.iter().rev() {
        let known_to = field.only(&["card", "known_to"])?.opt("known_to");
        state
            .known_to
            .push(known_to.map_or(Ok(0), |seat| {
                seat.int(0..=rules.players as u8 - 1).map(|seat| seat + 1)
            })?);
        cards.push((field.get("card")?, None));
    }
    let mut census = census(&rules.fountain_cards);
    let mut items = vec![0; cards.len()];
    for hidden in [false, true] {
        for ((field, _), item) in
            cards.iter().zip(&mut items).filter(|((field, _), _)| field.is_null() == hidden)
        {
            *item = census.take_hidden(field, view, |_| true)? as u8;
        }
    }
    for ((_, holder), item) in cards.iter().zip(items) {
        holder
            .map_or(&mut state.fountain_deck, |seat| &mut state.players[seat].fountain_cards)
            .push(item);
    }
    census.finish(position)
}
