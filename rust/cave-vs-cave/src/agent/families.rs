//! The families of components that have traits. Stored weights depend on their names.

pub const FAMILIES: [&str; 9] = [
    "tiles",
    "parts",
    "choices",
    "owned_rooms",
    "rooms_on_offer",
    "round_parts",
    "rules",
    "once_effects",
    "count_levels",
];
// Their places.
pub const TILES: usize = 0;
pub const PARTS: usize = 1;
pub const CHOICES: usize = 2;
/// A room's price and points matter only until it is furnished, so rooms make two families.
pub const OWNED_ROOMS: usize = 3;
pub const ROOMS_ON_OFFER: usize = 4;
pub const ROUND_PARTS: usize = 5;
pub const RULES: usize = 6;
pub const ONCE_EFFECTS: usize = 7;
pub const COUNT_LEVELS: usize = 8;
