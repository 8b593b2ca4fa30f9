//! The tiles on the ring of spaces. Place `p` of space `s` is slot `s * 4 + p`.

use meeplesim_core::bits::{all_if, nonzero_bytes};

use crate::rules::{MAX_SPACES, PLACES};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spaces {
    pub tiles: [[u8; PLACES]; MAX_SPACES],

    // The rest follows from the tiles.
    /// The slots that hold a tile.
    present: u32,
    /// The slots whose tile looks like an earlier one on its space.
    twins: u32,
    /// The spaces that have tiles.
    pub stocked: u8,
}

impl Spaces {
    pub const EMPTY: Self =
        Self { tiles: [[0; PLACES]; MAX_SPACES], present: 0, twins: 0, stocked: 0 };

    #[inline(always)]
    pub fn new(tiles: [[u8; PLACES]; MAX_SPACES], looks: &[u8; 256]) -> Self {
        let mut spaces = Self { tiles, ..Self::EMPTY };
        for (pair, slots) in tiles.as_flattened().as_chunks::<8>().0.iter().enumerate() {
            let (present, twins) = present_and_twins(slots, looks);
            spaces.present |= present << (8 * pair);
            spaces.twins |= twins << (8 * pair);
        }
        spaces.stocked = (0..MAX_SPACES)
            .fold(0, |set, space| set | u8::from(tiles[space] != [0; PLACES]) << space);
        spaces
    }

    /// Ruling 11: the slots whose tile is the first of its look on its space.
    #[inline(always)]
    pub fn offered(&self) -> u32 {
        self.present & !self.twins
    }

    /// Removes a tile, and clears its space if at most `cleared_at` are then left.
    #[inline(always)]
    pub fn take(&mut self, slot: usize, cleared_at: u32, looks: &[u8; 256]) -> u8 {
        let (space, place) = (slot / PLACES % MAX_SPACES, slot % PLACES);
        let (tiles, slots) = (u32::from_le_bytes(self.tiles[space]), 15 << (space * PLACES));
        let cleared = (self.present & slots).count_ones() <= cleared_at + 1;
        let all = all_if(cleared) as u32;
        let gone = 1 << (slot % 32) | slots & all;
        self.tiles[space] = (tiles & !(255 << (8 * place) | all)).to_le_bytes();
        self.present &= !gone;
        self.twins &= !gone;
        if self.twins & slots != 0 {
            self.twins = self.twins & !slots
                | present_and_twins(&self.tiles[space], looks).1 << (space * PLACES);
        }
        self.stocked ^= u8::from(cleared) << space;
        (tiles >> (8 * place)) as u8
    }
}

/// Of the slots of one space or two: those with a tile, and those whose tile is a later twin.
#[inline(always)]
fn present_and_twins<const N: usize>(slots: &[u8; N], looks: &[u8; 256]) -> (u32, u32) {
    let word = slots.iter().rfold(0, |word, &tile| word << 8 | u64::from(looks[usize::from(tile)]));
    let like_earlier =
        |gap: u32, same_space: u8| !nonzero_bytes(word ^ word << (8 * gap)) & same_space;
    let twins = like_earlier(1, 0xee) | like_earlier(2, 0xcc) | like_earlier(3, 0x88);
    (nonzero_bytes(word).into(), (twins & nonzero_bytes(word)).into())
}
