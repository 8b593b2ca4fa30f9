//! The limits that the engine has, and the rulebook does not.

use meeplesim_core::Error;

use super::state::{Due, Player, State};
use crate::CarpeDiem;
use crate::model::goods::{GOODS, MOST_HELD};

/// The goods of which some player was seen to hold [`MOST_HELD`]. Each is the top bit of its byte.
#[derive(Clone, Copy)]
pub struct FullGoods(u64);

impl FullGoods {
    pub const NONE: Self = Self(0);
    const ONES: u64 = u64::from_le_bytes([1; 8]);

    /// Those of the players in one position.
    #[inline(always)]
    pub fn of(state: &State) -> Self {
        state.players.iter().fold(Self::NONE, Self::with)
    }

    /// The same after a look at one more player.
    #[inline(always)]
    pub fn with(self, player: &Player) -> Self {
        // A full byte loses its top bit when 1 is added.
        let held = u64::from_le_bytes(player.goods);
        Self(self.0 | (held & !held.wrapping_add(Self::ONES)))
    }

    /// Only the first is certain, since a full byte carries into the next.
    #[inline(always)]
    fn first(self) -> Option<usize> {
        let top_bits = self.0 & (Self::ONES << 7);
        (top_bits != 0).then(|| top_bits.trailing_zeros() as usize / 8)
    }
}

impl CarpeDiem {
    /// Fails if a player has held all of a good that the engine counts.
    #[inline(always)]
    pub(crate) fn check_goods(&self, full: FullGoods) -> Result<(), Error> {
        match full.first() {
            Some(good) if !self.constants.limits_are_rules => {
                Err(limit_met(&format!("a player got {MOST_HELD} {}", GOODS[good])))
            }
            _ => Ok(()),
        }
    }

    /// Fails if the player has more sets of the card that is due than the engine counts.
    #[inline(always)]
    pub(crate) fn check_sets(&self, state: &State) -> Result<(), Error> {
        if self.is_extended
            && state.due == Due::Pay
            && !self.constants.limits_are_rules
            && let Some(most) = self.sets_cut_off_at(state)
        {
            let card = &self.cards[usize::from(self.number_of_card_to_settle(state))].id;
            return Err(limit_met(&format!("a player had more than {most} sets of cards.{card}")));
        }
        Ok(())
    }
}

#[cold]
fn limit_met(what: &str) -> Error {
    Error::Pack(format!(
        "in one of these games {what}. The engine counts no further, so the results would be \
         wrong. Let the pack give less, or accept that limit with rules.limits_are_rules = true"
    ))
}
