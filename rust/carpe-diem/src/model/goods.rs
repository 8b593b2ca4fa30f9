//! Wares, coins and bread, and the rewards that give them.

pub const GOODS: [&str; 6] = ["grapes", "fish", "chickens", "herbs", "coins", "bread"];
/// The first so many of [`GOODS`] are the wares.
pub const WARES: usize = 4;
pub const COINS: usize = 4;
pub const BREAD: usize = 5;

/// An amount of each of [`GOODS`]. Two more bytes stay zero, so that the whole is one machine word.
pub type Goods = [u8; 8];
pub const NO_GOODS: Goods = [0; 8];
/// A player holds at most this much of one good, and loses any more.
pub const MOST_HELD: u8 = u8::MAX;

/// What a completed feature gives, or one set of a scoring card.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reward {
    pub goods: Goods,
    /// How far the player's disc moves. A pack calls this `steps`.
    pub track_spaces: u8,
    pub points: i32,
}
