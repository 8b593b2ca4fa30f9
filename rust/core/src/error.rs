//! The one type of error.

use crate::doc::Fault;

/// Everything that can go wrong, by who has to act on it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A pack that cannot be read or played.
    #[error("{0}")]
    Pack(String),
    /// A step that the rules do not allow now, or that does not exist.
    #[error("{0}")]
    IllegalAction(String),
    /// Any other bad argument or position.
    #[error("{0}")]
    Input(String),
    /// The host ended a run, and knows why.
    #[error("the run was stopped")]
    Stopped,
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Pack(fault.to_string())
    }
}
