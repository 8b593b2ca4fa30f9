//! A compiled pack: the tables of the model, with those that the formats and the agents keep.

use meeplesim_core::pack::TieBreak;

use crate::agent::Hints;
use crate::formats::action_ids::ActionIds;
use crate::formats::bounds::EntryBounds;
use crate::formats::flags;
use crate::model::abilities::{Abilities, Ability};
use crate::model::components::{ENTRANCE, Entry, Room, Rooms, RoundPart, Tag, Tile, Tiles};
use crate::model::counts::{Condition, Count};
use crate::model::effects::{Effect, Extras};
use crate::model::goods::{Good, Goods, PRINTED};
use crate::model::lookup::Lookup;
use crate::model::steps::{Move, Step};
use crate::model::tables::{Board, Faces, Round, SEATS, SET_UP, Solo, TileDecks, Wave};
use crate::rules::cave::Cave;
use crate::rules::scoring::PointSources;
use crate::width::WIDE;

/// The game as one pack defines it, for one number of players.
pub struct CaveVsCave {
    pub(crate) players: usize,
    pub(crate) rounds: Vec<Round>,
    /// The printed goods, and then the pack's new ones.
    pub(crate) goods: Vec<Good>,
    pub(crate) start_points: [i32; SEATS],
    pub(crate) start_goods: [Goods; SEATS],
    /// The abilities that the rules give each seat.
    pub(crate) start_abilities: [Abilities; SEATS],
    pub(crate) tie_break: TieBreak,
    pub(crate) point_sources: PointSources,
    /// The caps that each player starts with, and the highest that rooms could raise them to.
    pub(crate) start_caps: Goods,
    pub(crate) highest_caps: Goods,
    /// How many walls the supply holds at the start.
    pub(crate) walls: u8,
    pub(crate) solo: Solo,
    pub(crate) board: Board,
    pub(crate) starting_cave: Cave,
    /// This is empty if the pack has no additional cavern.
    pub(crate) cavern_faces: Faces,
    /// The entrance, and then the pack's rooms, the disabled ones included.
    pub(crate) rooms: Vec<Room>,
    pub(crate) tags: Vec<Tag>,
    /// The action tiles, those out of play included.
    pub(crate) tiles: Vec<Tile>,
    /// The alternatives of the tiles' parts, and the parts that abilities and rounds add.
    /// Like `choices`, the list begins with [`Effect::stand_ins`].
    pub(crate) parts: Vec<Effect>,
    /// The things that orange rooms can be used for.
    pub(crate) choices: Vec<Effect>,
    /// Those of the rules, and then the rooms'.
    pub(crate) abilities: Vec<Ability>,
    pub(crate) round_parts: Vec<RoundPart>,
    /// Whether any effect lets a player start the next round.
    pub(crate) start_can_be_claimed: bool,
    /// Whether any effect uses the opponent's rooms.
    pub(crate) rooms_can_be_borrowed: bool,
    /// The dotted key of each effect that is allowed once, by its number among those.
    pub(crate) once_keys: Vec<String>,
    pub(crate) pack_order: Vec<Entry>,
    pub(crate) lookup: Lookup,
    /// Set-up, and then the pack's arrivals.
    pub(crate) waves: Vec<Wave>,
    pub(crate) tile_decks: TileDecks,
    /// By action id.
    pub(crate) steps: Vec<Step>,
    pub(crate) action_names: Vec<String>,
    pub(crate) action_ids: ActionIds,
    /// What observations need: where each component's flags stand, and the bounds of the rest.
    pub(crate) flags: flags::Layout,
    pub(crate) entry_bounds: EntryBounds,
    pub(crate) hints: Hints,
    /// The rooms that each seat may furnish: all of them, unless a study bans some.
    pub(crate) allowed_rooms: [Rooms; SEATS],
    /// The tiles that each seat may take, likewise.
    pub(crate) allowed_tiles: [Tiles; SEATS],
}

impl CaveVsCave {
    /// The rooms that can be dealt and furnished: all that are enabled, but for the entrance.
    pub(crate) fn rooms_in_play(&self) -> Rooms {
        Rooms::matching(&self.rooms, |room| room.enabled).without(Rooms::only(ENTRANCE))
    }

    /// Every effect of the pack, those of disabled components included.
    pub(crate) fn effects(&self) -> impl Iterator<Item = &Effect> {
        let listed = self.parts.iter().chain(&self.choices).filter(|it| !it.is_stand_in());
        listed.chain(self.abilities.iter().filter_map(Ability::effect_by_itself))
    }

    /// Every condition of the pack, the empty ones included.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let of_rooms = self.rooms.iter().map(|room| &room.requires);
        let of_tiles = self.tiles.iter().map(|tile| &tile.requires);
        let of_effects = self.effects().filter_map(|effect| Some(&effect.extras()?.requires));
        of_rooms.chain(of_tiles).chain(of_effects)
    }

    /// Each count, as often as an amount or a condition goes by it.
    pub(crate) fn counts_in_use(&self) -> impl Iterator<Item = Count> {
        let of_effects = self.effects().filter_map(Effect::extras).flat_map(Extras::counts);
        let at_the_end = self.rooms.iter().flat_map(|room| room.end_points.counts());
        self.conditions().flat_map(Condition::counts).chain(of_effects).chain(at_the_end)
    }

    #[inline(always)]
    pub(crate) fn has_new_goods(&self) -> bool {
        WIDE && self.goods.len() > PRINTED.len()
    }

    /// The waves after set-up, each with its place.
    #[inline(always)]
    pub(crate) fn arrivals(&self) -> impl Iterator<Item = (usize, &Wave)> {
        let waves = if WIDE { &self.waves[..] } else { &[] };
        waves.iter().enumerate().skip(SET_UP + 1)
    }

    /// The wave that brings a cell.
    #[inline(always)]
    pub(crate) fn wave_of(&self, cell: usize) -> usize {
        let arrival = self.arrivals().find(|(_, wave)| wave.cells.contains(cell));
        arrival.map_or(SET_UP, |(number, _)| number)
    }

    #[inline(always)]
    pub(crate) fn step_of(&self, packed: Move) -> Step {
        packed.step(&self.parts, &self.choices)
    }
}
