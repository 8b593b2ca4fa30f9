//! One player's cave and goods.

use meeplesim_core::bits::{all_if, ones};

use crate::goods::Goods;
use crate::grid::{CAVERN, Cells, Edges, Walls, cavern_edges};
use crate::rules::{CaveVsCave, Choices, ENTRANCE, Parts, Rooms, ability};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cave {
    pub goods: Goods,
    pub rooms: Rooms,
    /// Cells under a face-down room.
    pub covered: Cells,
    pub empty: Cells,
    pub built: Edges,
    /// The natural walls of the additional cavern, for its owner.
    pub cavern: Option<u8>,
    /// By cell: the room there, face up or down.
    pub contents: [u8; 32],

    // The rest follows from the above, and is kept so that finding the moves is quick.
    /// Natural and built.
    pub walls: Walls,
    pub free_edges: Edges,
    /// Reachable covered cells.
    pub diggable: Cells,
    /// A set of [`ability`], but for the supply of walls.
    pub abilities: u8,
    /// Orange rooms minus blue ones.
    pub orange_lead: i8,
    /// The rooms that fit an empty cell and keep orange ahead.
    pub placeable: Rooms,
    pub choices: Choices,
    pub blue_parts: Parts,
}

impl Cave {
    /// The board with only its entrance, and nothing on the other cells yet.
    #[inline(always)]
    pub fn bare(rules: &CaveVsCave) -> Self {
        let board = &rules.board;
        let mut cave = Self {
            empty: board.cells,
            walls: board.natural,
            free_edges: board.edges,
            ..Self::default()
        };
        cave.add_room(rules, ENTRANCE, board.entrance.trailing_zeros() as usize);
        cave
    }

    #[inline(always)]
    pub fn add_room(&mut self, rules: &CaveVsCave, room: usize, cell: usize) {
        let facts = &rules.rooms[room];
        self.contents[cell % 32] = room as u8;
        self.empty &= !(1 << cell);
        self.rooms |= 1 << room;
        self.orange_lead += if facts.blue { -1 } else { 1 };
        self.choices |= facts.choices;
        self.blue_parts |= facts.part;
    }

    /// Builds on a free edge, or razes a built one.
    #[inline(always)]
    pub fn toggle_wall(&mut self, edge: usize) {
        self.built ^= 1 << edge;
        self.free_edges ^= 1 << edge;
        self.walls.toggle(edge);
    }

    pub fn add_cavern(&mut self, face: u8) {
        let (natural, free) = cavern_edges(face);
        ones(natural).for_each(|edge| self.walls.toggle(edge));
        self.free_edges |= free;
        self.empty |= 1 << CAVERN;
        self.cavern = Some(face);
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.covered | self.empty == 0
    }

    /// After any change to covered cells or edges.
    #[inline(always)]
    pub fn update_diggable(&mut self, rules: &CaveVsCave) {
        self.diggable = self.walls.reach(rules.board.entrance, self.covered) & self.covered;
        let bit = |ability: u8, can: bool| ability * u8::from(can);
        self.abilities = bit(ability::DIG, self.diggable != 0)
            | bit(ability::DIG_THROUGH_WALLS, self.covered != 0)
            | bit(ability::RAZE, self.built != 0)
            | bit(ability::FREE_EDGE, self.free_edges != 0);
    }

    #[inline(always)]
    pub fn diggable_through_walls(&self, rules: &CaveVsCave) -> Cells {
        rules.board.natural.reach(rules.board.entrance, self.covered) & self.covered
    }

    #[inline(always)]
    pub fn update_placeable(&mut self, rules: &CaveVsCave) {
        let mut fitting = 0;
        for (cells, rooms) in self.walls.shapes().into_iter().zip(rules.index.rooms_fitting) {
            fitting |= rooms & all_if(cells & self.empty != 0);
        }
        self.placeable = fitting & !(rules.index.blue_rooms & all_if(self.orange_lead < 2));
    }

    /// The empty cells whose walls fit a room with these shapes.
    #[inline(always)]
    pub fn cells_for(&self, shapes: u8) -> Cells {
        let mut fitting = 0;
        for (shape, cells) in self.walls.shapes().into_iter().enumerate() {
            fitting |= cells & all_if(shapes >> shape & 1 != 0) as Cells;
        }
        fitting & self.empty
    }
}
