//! The bounds of those entries of an observation that take some working out.

use meeplesim_core::Bounds;
use meeplesim_core::language::MAX_EARNED;
use meeplesim_core::language::MAX_POINTS;

use crate::CaveVsCave;
use crate::model::abilities::{Abilities, Ability, Holder, Trigger};
use crate::model::components::{ENTRANCE, Rooms};
use crate::model::counts::Count;
use crate::model::effects::{Effect, Task};
use crate::model::grid::SIDES;

#[derive(Default)]
pub struct EntryBounds {
    pub score: Bounds,
    pub earned: Bounds,
    /// Each player's turns in a round.
    pub turns: Bounds,
    /// The digs of one effect, and the rooms of one *use*.
    pub digs: Bounds,
    pub uses: Bounds,
    /// The times that an effect may still be begun. It is just zero if no effect repeats.
    pub repeats: Bounds,
}

impl EntryBounds {
    pub fn of(game: &CaveVsCave) -> Self {
        let digs = game.effects().map(|effect| match effect.task {
            Task::Dig { times, .. } => times,
            _ => 0,
        });
        let in_play = Abilities::matching(&game.abilities, |ability| match ability.holder {
            Holder::Room(room) => game.rooms[room].enabled,
            Holder::Seats(_) => true,
        });
        let uses = game.parts.iter().map(|part| game.most_uses(part.task, in_play));
        let earned = earned(game);
        Self {
            score: score(game) + earned,
            earned,
            turns: Bounds::around(game.rounds.iter().map(|round| round.turns.into())),
            digs: Bounds::up_to(digs.max().unwrap_or(0)),
            uses: Bounds::up_to(uses.max().unwrap_or(0)),
            repeats: Bounds::up_to(game.effects().map(Effect::repeat).max().unwrap_or(1) - 1),
        }
    }
}

/// The score runs from a cave full of the worst rooms to one full of the best, with all the goods.
fn score(game: &CaveVsCave) -> Bounds {
    let start = Bounds::around(game.start_points[..game.players].iter().copied());
    let goods = game.goods.iter().enumerate().map(|(number, good)| {
        let sets = game.highest_caps.get(number) / good.every;
        Bounds::around([good.points]).at_most_times(sets.into())
    });
    let end_points = game.rooms_in_play().iter().map(|room| &game.rooms[room]).map(|room| {
        room.end_points.bounds(|count| most_of(game, count)).at_most_times(room.copies.into())
    });
    start + room_points(game) + goods.sum() + end_points.sum()
}

/// The cells that a room can be put on.
fn spaces(game: &CaveVsCave) -> usize {
    let has_cavern = !game.cavern_faces.is_empty();
    game.board.cells.without(game.board.entrance).len() as usize + usize::from(has_cavern)
}

fn room_points(game: &CaveVsCave) -> Bounds {
    let rooms = game.rooms_in_play().iter().map(|room| &game.rooms[room]);
    let mut points: Vec<i32> =
        rooms.flat_map(|room| std::iter::repeat_n(room.points, room.copies.into())).collect();
    points.sort_unstable();
    let furnished = Bounds {
        low: points.iter().take(spaces(game)).map(|&points| points.min(0)).sum(),
        high: points.iter().rev().take(spaces(game)).map(|&points| points.max(0)).sum(),
    };
    Bounds::around([game.rooms[ENTRANCE].points]) + furnished
}

/// The most that a count can be.
fn most_of(game: &CaveVsCave, count: Count) -> i32 {
    let cells = spaces(game) as i32 + 1;
    let copies = |rooms: Rooms| rooms.iter().map(|room| i32::from(game.rooms[room].copies)).sum();
    match count {
        Count::Good(good) => game.highest_caps.get(good).into(),
        Count::Round => game.rounds.len() as i32,
        Count::Rooms | Count::OrangeRooms | Count::EmptyCells | Count::FaceDownCells => cells,
        Count::BlueRooms => cells.min(copies(game.lookup.blue_rooms)),
        Count::Tag(tag) => cells.min(copies(game.tags[tag].rooms)),
        Count::RoomPoints => room_points(game).high,
        Count::Walls => game.walls.into(),
        Count::Turns => game.rounds.iter().map(|round| round.turns.into()).max().unwrap_or(0),
        // No amount gives more for a higher score, whatever its `every` is.
        Count::Score => MAX_POINTS * MAX_POINTS,
        Count::Neighbours(_) => SIDES as i32,
    }
}

/// What all effects could give or take, if each happened as often as it can.
fn earned(game: &CaveVsCave) -> Bounds {
    let of = |effect: &Effect, occasions: usize| {
        let Some(extras) = effect.extras() else { return Bounds::default() };
        let times =
            occasions * usize::from(effect.repeat()) * usize::from(game.copies_with(effect));
        let times = if extras.once.is_some() { effect.repeat().into() } else { times };
        let both = [&extras.gain.points, &extras.opponent_gains.points];
        let once = both.map(|points| points.bounds(|count| most_of(game, count)));
        let times = times.try_into().unwrap_or(i32::MAX);
        once.into_iter().map(|bounds| bounds.at_most_times(times)).sum()
    };
    let turns = game.turns_of_one_player();
    let uses_in_turn = game.tiles.iter().map(|tile| {
        let uses = game.possible_parts(tile) & game.lookup.by_task.using_parts;
        uses.iter().map(|part| usize::from(game.copies_with(&game.parts[part]))).sum::<usize>()
    });
    let uses = turns * uses_in_turn.max().unwrap_or(0);
    let of_parts = game.parts.iter().map(|part| of(part, turns));
    let of_choices = game.choices.iter().map(|choice| of(choice, uses));
    let of_abilities = game
        .abilities
        .iter()
        .filter_map(|ability| Some(of(ability.effect_by_itself()?, occasions_of(game, ability))));
    let Bounds { low, high } = of_parts.chain(of_choices).chain(of_abilities).sum();
    Bounds { low: low.max(-MAX_EARNED), high: high.min(MAX_EARNED) }
}

/// How often an ability can be set off for one player.
fn occasions_of(game: &CaveVsCave, ability: &Ability) -> usize {
    match ability.trigger {
        Trigger::Furnished => 1,
        Trigger::RoundStart(rounds) | Trigger::RoundEnd(rounds) => {
            game.rounds.len().min(rounds.len() as usize)
        }
        Trigger::Take(_) | Trigger::Use(_) => game.turns_of_one_player() * game.players,
        Trigger::PartWithDeed(_) | Trigger::PartWithUse(_) | Trigger::After(_) => {
            game.longest_game()
        }
        Trigger::Gain { .. } => MAX_EARNED as usize,
    }
}
