//! The limits that the engine has, and the rulebook does not.

use meeplesim_core::Error;

use super::state::{Due, State};
use crate::CarpeDiem;
use crate::model::goods::{GOODS, MOST_HELD, any_at_the_limit};

impl CarpeDiem {
    #[inline(always)]
    pub(crate) fn ensure_within_limits(&self, state: &State) -> Result<(), Error> {
        if self.constants.limits_are_rules {
            return Ok(());
        }
        for player in &state.players[..self.players] {
            if any_at_the_limit(player.goods)
                && let Some(good) = player.goods.iter().position(|&held| held == MOST_HELD)
            {
                return Err(limit_met(&format!("a player got {MOST_HELD} {}", GOODS[good])));
            }
        }
        if self.is_extended
            && state.due == Due::Pay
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
