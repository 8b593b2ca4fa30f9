//! What the outside sees of the game. Names, ids and keys here are promised, and must not change.
//! Only the facts for pictures are private to the package.

pub mod action_ids;
pub mod actions;
pub mod bounds;
mod earnings;
mod events;
pub mod flags;
mod follow;
pub mod observation;
mod picture;
pub mod position;
mod tensors;
mod wide_entries;

use crate::CaveVsCave;
use crate::model::components::{ROCK, ROCK_ID};
use crate::model::goods::GoodSet;

impl CaveVsCave {
    fn good_ids(&self, goods: GoodSet) -> Vec<&str> {
        goods.iter().map(|good| self.goods[good].id.as_str()).collect()
    }

    /// The id of what lies on a cell or in the pile, which can be plain rock.
    fn room_id(&self, room: u8) -> &str {
        if room == ROCK { ROCK_ID } else { &self.rooms[usize::from(room)].id }
    }
}
