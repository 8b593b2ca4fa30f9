//! What `pack check` reports: the components against the box, and what no game can reach.

use meeplesim_core::Stock;

use crate::CaveVsCave;
use crate::model::abilities::{Ability, By, Rounds, Trigger, Working};
use crate::model::components::{Room, START_STAGE, Tile};
use crate::model::effects::{Effect, Task};
use crate::model::goods::PRINTED;
use crate::model::tables::SET_UP;

// The rulebook lists these components.
const START_ROOMS_IN_BOX: usize = 6;
const OTHER_ROOMS_IN_BOX: usize = 18;
const TILES_IN_BOX: usize = 12;
const WALLS_IN_BOX: usize = 7;

pub fn inventory(game: &CaveVsCave) -> Vec<Stock> {
    vec![
        Stock::new("start rooms", count_rooms(game, |room| room.start), START_ROOMS_IN_BOX),
        Stock::new("other rooms", count_rooms(game, |room| !room.start), OTHER_ROOMS_IN_BOX),
        Stock::new("action tiles", tiles_in_play(game).count(), TILES_IN_BOX),
        Stock::new("walls", game.walls.into(), WALLS_IN_BOX),
    ]
}

/// A sentence for each thing that is legal in a pack, and yet is likely to be a mistake.
pub fn warnings(game: &CaveVsCave) -> Vec<String> {
    let mut warnings = Vec::new();
    for room in game.rooms.iter().filter(|room| room.enabled) {
        warnings.extend(unaffordable_room(game, room));
        warnings
            .extend(room.abilities.iter().filter_map(|it| idle_ability(game, &game.abilities[it])));
        let choices = room.choices.iter().map(|choice| &game.choices[choice]);
        warnings.extend(choices.filter_map(|effect| idle_effect(game, effect)));
    }
    for tile in tiles_in_play(game) {
        warnings.extend(tile.parts.iter().filter_map(|part| idle_effect(game, &game.parts[part])));
        warnings.extend(tile_never_turned_up(game, tile));
    }
    let of_rules = game.abilities.iter().filter(|it| it.is_of_the_rules());
    warnings.extend(of_rules.filter_map(|ability| idle_ability(game, ability)));
    warnings.extend(rounds_that_never_come(game));
    warnings.extend((PRINTED.len()..game.goods.len()).filter_map(|it| unobtainable_good(game, it)));
    warnings.extend(too_few_tiles(game));
    warnings.extend((0..game.waves.len()).filter_map(|wave| too_few_rooms(game, wave)));
    warnings
}

fn tiles_in_play(game: &CaveVsCave) -> impl Iterator<Item = &Tile> {
    game.tiles.iter().filter(|tile| tile.in_play)
}

/// The copies of the rooms in play that pass a test.
fn count_rooms(game: &CaveVsCave, test: impl Fn(&Room) -> bool) -> usize {
    let rooms = game.rooms_in_play().iter().map(|room| &game.rooms[room]);
    rooms.filter(|room| test(room)).map(|room| usize::from(room.copies)).sum()
}

fn unaffordable_room(game: &CaveVsCave, room: &Room) -> Option<String> {
    let discounts = game.rooms.iter().map(|other| other.discount.saturating_mul(other.copies));
    let most = discounts.fold(game.highest_caps, |sum, discount| sum.saturating_add(discount));
    (!most.covers(room.cost)).then(|| {
        format!("rooms.{} costs more than a cap allows, so it is never furnished", room.id)
    })
}

fn idle_ability(game: &CaveVsCave, ability: &Ability) -> Option<String> {
    let key = &ability.key;
    let mut tiles = game.tiles.iter().enumerate().filter(|(_, tile)| tile.in_play);
    let all_rounds: Rounds = (0..game.rounds.len()).collect();
    match (ability.trigger, &ability.working) {
        (_, Working::ExtraRooms(_)) => None,
        // An opponent is missing only from the solo game, which is no mistake.
        _ if ability.by == By::Opponent && game.is_solo() => None,
        (trigger @ (Trigger::Take(_) | Trigger::Use(_)), _)
            if !tiles.any(|(number, tile)| trigger.waits_for_tile(number, tile, &game.parts)) =>
        {
            Some(format!("{key} adds its part to no tile in play"))
        }
        (Trigger::RoundStart(rounds) | Trigger::RoundEnd(rounds), _)
            if !rounds.meets(all_rounds) =>
        {
            Some(format!("{key} never applies: rules.turns has too few rounds"))
        }
        (_, Working::AddsPart(part)) => idle_effect(game, &game.parts[part.lowest()]),
        (_, Working::ByItself(effect)) => {
            (!effect.gives_anything()).then(|| format!("{key} gives nothing"))
        }
    }
}

fn rounds_that_never_come(game: &CaveVsCave) -> Vec<String> {
    let stacked_tiles = tiles_in_play(game).filter(|tile| tile.stage > START_STAGE).count();
    let is_too_late = |round: u8| usize::from(round) >= game.rounds.len();
    let arrivals = game.arrivals().filter(|(_, wave)| is_too_late(wave.round));
    let mut warnings: Vec<String> = arrivals
        .map(|(_, it)| {
            format!("rules.arrivals.{} never comes: rules.turns has too few rounds", it.id)
        })
        .collect();
    for part in &game.round_parts {
        if is_too_late(part.round) || usize::from(part.round) >= stacked_tiles {
            let id = &part.id;
            warnings
                .push(format!("rules.round_parts.{id} never comes: no tile turns up in its round"));
        }
        warnings
            .extend(part.alternatives.iter().filter_map(|it| idle_effect(game, &game.parts[it])));
    }
    warnings
}

fn unobtainable_good(game: &CaveVsCave, good: usize) -> Option<String> {
    let counted = game.effects().filter_map(Effect::extras).flat_map(|extras| {
        extras.gain.goods.iter().chain(&extras.opponent_gains.goods).map(|&(each, _)| each)
    });
    let bonuses = game.board.bonus_cells.iter().map(|cell| game.board.bonuses[cell].goods);
    let fixed = game.effects().map(|effect| effect.gain.goods).chain(bonuses);
    let fixed = fixed.chain(game.tiles.iter().map(|tile| tile.accumulate)).chain(game.start_goods);
    let mut given = fixed.flat_map(|goods| goods.kinds().iter()).chain(counted);
    (!given.any(|each| each == good))
        .then(|| format!("nothing gives goods.{}", game.goods[good].id))
}

fn idle_effect(game: &CaveVsCave, effect: &Effect) -> Option<String> {
    let step = &effect.names.step;
    let fewest_turns = game.rounds.iter().map(|round| round.turns).min().unwrap_or(1);
    if !effect.gives_anything() && effect.task == Task::None {
        Some(format!("`{step}` gives nothing"))
    } else if !game.highest_caps.covers(effect.price(fewest_turns)) {
        Some(format!("`{step}` costs more than a cap allows, so it is never offered"))
    } else {
        None
    }
}

/// Each round turns up one tile, so the earlier stages can use up all the rounds.
fn tile_never_turned_up(game: &CaveVsCave, tile: &Tile) -> Option<String> {
    let earlier_stages = START_STAGE + 1..tile.stage;
    let ahead = tiles_in_play(game).filter(|other| earlier_stages.contains(&other.stage)).count();
    (ahead >= game.rounds.len())
        .then(|| format!("tiles.{} never turns up: rules.turns has too few rounds", tile.id))
}

/// Names the first round that has more turns than face-up tiles.
fn too_few_tiles(game: &CaveVsCave) -> Option<String> {
    let start_tiles = game.tile_decks.start_tiles.len() as usize;
    let all_tiles = tiles_in_play(game).count();
    for (number, round) in (1..).zip(&game.rounds) {
        let face_up = all_tiles.min(start_tiles + number);
        if usize::from(round.turns) * game.players > face_up {
            return Some(format!(
                "round {number} has more turns than tiles, so a player must pass"
            ));
        }
    }
    None
}

fn too_few_rooms(game: &CaveVsCave, wave: usize) -> Option<String> {
    let cells = game.face_down_cells_of(wave).len() as usize * game.players;
    let rooms = count_rooms(game, |room| room.wave == wave && !room.start);
    let whose = match wave {
        SET_UP => String::new(),
        _ => format!(" of rules.arrivals.{}", game.waves[wave].id),
    };
    (rooms < cells).then(|| {
        format!("{rooms} rooms are too few for {cells} cells{whose}, so some cells are plain rock")
    })
}
