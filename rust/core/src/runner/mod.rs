//! The one runner: a [`Job`] and a range of deals give [`Columns`] of results.
//!
//! Within a job, a game depends on its deal's index alone. So the results are the same however the
//! range is cut up among threads, calls or processes.
//!
//! Start at [`Job::run`], which cuts the range into chunks, and gives each to one of two loops that
//! play the same games. The *fast loop* is for random agents, and keeps nothing but the results.
//! The *general loop* takes any agents, and keeps each game's steps.

mod columns;
mod drawn_bans;
mod external;
mod fast_loop;
mod general_loop;
mod job;
mod run;
mod threads;

pub(crate) use columns::split_front;
pub use columns::{Columns, OwnedColumns};
pub use drawn_bans::{DeniedSeats, DrawnBans};
pub use external::{Decision, External, Lane, Width, no_external_agent};
pub use job::{Job, Recording};
pub use run::Extras;
pub(crate) use threads::never_stop;
pub use threads::{Control, Poll, all_cores, for_each_at_once, run_on_threads, throttled};
