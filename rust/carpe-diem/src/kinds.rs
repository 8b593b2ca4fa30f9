//! Kinds of feature, and what players hold.

use std::ops::Range;

/// What a side shows, or a building. Observations use these numbers.
pub type Kind = usize;

pub const KINDS: [&str; 13] = [
    "grass",
    "villa",
    "vineyard",
    "pond",
    "farm",
    "garden",
    "merchant",
    "baker",
    "administrator",
    "craftsman",
    "market",
    "bakery",
    "fountain",
];
pub const FEATURES: &[&str] = KINDS.split_at(1).1;
pub const GRASS: Kind = 0;
pub const VILLA: Kind = 1;
pub const LANDSCAPES: Range<Kind> = 2..6;
pub const DWELLINGS: Range<Kind> = 6..10;
pub const BUILDINGS: Range<Kind> = 10..13;
pub const MERCHANT: Kind = 6;
pub const CRAFTSMAN: Kind = 9;
pub const FOUNTAIN: Kind = 12;
/// Grass and the features that have sides.
pub const SIDE_KINDS: usize = 10;

/// What a green card can count. A feature has the place of its kind.
pub const OWNABLE: [&str; 15] = {
    let mut names = ["chimneys"; 15];
    let mut kind = VILLA;
    while kind < KINDS.len() {
        names[kind] = KINDS[kind];
        kind += 1;
    }
    (names[ANY_LANDSCAPE], names[ANY_DWELLING]) = ("landscapes", "dwellings");
    names
};
pub const CHIMNEYS: usize = 0;
pub const ANY_LANDSCAPE: usize = 13;
pub const ANY_DWELLING: usize = 14;

pub const GOODS: [&str; 6] = ["grapes", "fish", "chickens", "herbs", "coins", "bread"];
pub const WARES: usize = 4;
pub const COINS: usize = 4;
pub const BREAD: usize = 5;

/// By [`GOODS`]; the last two places stay zero. More than 255 of one is lost.
pub type Goods = [u8; 8];

#[derive(Clone, Copy, Debug, Default)]
pub struct Reward {
    pub goods: Goods,
    pub steps: u8,
    pub points: i32,
}

impl Reward {
    #[inline(always)]
    pub fn add_goods(&self, goods: &mut Goods, times: u32) {
        let times = times.min(255) as u16;
        for (held, amount) in goods.iter_mut().zip(self.goods) {
            *held = (u16::from(*held) + u16::from(amount) * times).min(255) as u8;
        }
    }
}
