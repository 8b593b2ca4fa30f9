//! Bans that differ from one game to the next, so that each game tells of many components.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Error;
use crate::game::study::{Ban, Studied};

/// Which seat is denied each of some components, in each game of a range of deals.
#[derive(Clone)]
pub struct DeniedSeats {
    pub first_deal: u64,
    pub components: Vec<usize>,
    /// A row for each deal, with a seat for each component. A number that is no seat denies nobody.
    pub seats: Vec<u8>,
}

/// The drawn bans, and copies of the rules to apply them to.
pub struct DrawnBans<G> {
    denied: DeniedSeats,
    compile: Box<dyn Fn() -> Result<G, Error> + Send + Sync>,
    /// Compiling takes longer than a game, so each copy is used again.
    spare: Mutex<Vec<Arc<G>>>,
}

impl<G: Studied> DrawnBans<G> {
    /// `compile` makes another copy of the rules. A seat must be able to choose every component.
    pub fn new(
        denied: DeniedSeats,
        compile: impl Fn() -> Result<G, Error> + Send + Sync + 'static,
    ) -> Self {
        Self { denied, compile: Box::new(compile), spare: Mutex::default() }
    }

    /// The rules of one deal: those with its own bans, and with the `fixed` bans.
    pub(super) fn rules_of(&self, deal: u64, fixed: &[Ban]) -> Result<Arc<G>, Error> {
        let seats = self.denied.seats_in(deal)?;
        // An external agent may have kept a world, and with it the rules.
        let used_before = self.spare().pop().filter(|rules| Arc::strong_count(rules) == 1);
        let mut shared = used_before.map_or_else(|| (self.compile)().map(Arc::new), Ok)?;
        let rules = Arc::get_mut(&mut shared).expect("nobody else holds them");
        rules.clear_bans();
        for ban in fixed {
            rules.ban(ban.seat, ban.component);
        }
        for (&seat, &component) in seats.iter().zip(&self.denied.components) {
            if usize::from(seat) < rules.players() {
                rules.ban(seat.into(), component);
            }
        }
        Ok(shared)
    }

    pub(super) fn spare(&self) -> MutexGuard<'_, Vec<Arc<G>>> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl DeniedSeats {
    fn seats_in(&self, deal: u64) -> Result<&[u8], Error> {
        let row = deal.checked_sub(self.first_deal).and_then(|row| usize::try_from(row).ok());
        let mut rows = self.seats.chunks_exact(self.components.len().max(1));
        let seats = row.and_then(|row| rows.nth(row));
        seats.ok_or_else(|| Error::Input(format!("no bans were drawn for deal {deal}")))
    }
}
