//! What the agents of version 1 see, and which moves they try. It is frozen: see
//! [`meeplesim_core::version_1`].

mod inputs;
mod offers;
mod outlook;
mod promising;

pub use offers::kinds_shown;

use crate::model::grid::Cells;

/// The cells that are in both for some side.
#[inline(always)]
fn any_side(a: &[Cells; 4], b: &[Cells; 4]) -> Cells {
    a[0] & b[0] | a[1] & b[1] | a[2] & b[2] | a[3] & b[3]
}
