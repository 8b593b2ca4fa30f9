//! What all games share. Nothing here knows a particular game.
//!
//! Data flows one way: a [`pack`] is compiled into a [`Game`], the game deals states, [`agent`]s
//! play them, and the [`runner`] writes the results into columns.
//!
//! Each module imports only from those above it in this table.
//!
//! | Module | What it is for |
//! |---|---|
//! | [`hot`], [`cpu`] | Tools for the hot loops. |
//! | [`chance`] | Random streams and decks. |
//! | [`doc`], [`pack`] | Reading what users write, with errors that name the place. |
//! | [`language`] | The counts, amounts and conditions of which a pack's effects are made. |
//! | [`game`] | The traits of a game: its rules, hidden things, positions and observations. |
//! | [`agent`] | The built-in agents, and their weights. |
//! | [`replay`] | The events and the training data of finished games. |
//! | [`runner`] | Playing many whole games. |
//! | [`batch`], [`train`] | Playing many games a step at a time, and learning from self-play. |
//! | [`checks`] | Checks and measurements that suit any game. |
//! | [`erased`] | All games behind one type, for the Python bindings. |
//!
//! To add a game, begin with the documentation of [`Game`].
//!
//! # Words
//!
//! - A variable `game` holds the rules for one pack. One game in progress is a `state`.
//! - A *step* is one move of one player. A turn is a few steps. In code, a [`Game::Move`] is the
//!   game's own form of a step, and an [`Action`] is its public id.
//! - A *seat* is a player's place in turn order.
//! - A *deal* is one game's share of chance: see [`chance::random::Deal`].
//! - A *position* is a state written as JSON. A *view* is a position without what one seat cannot
//!   see, and a *world* is any state that fits a view.
//! - An *ensemble* is a set of independently trained networks, which are its *members*.
//! - A seat is *external* if it is played from outside the engine.

pub mod agent;
pub mod batch;
pub mod chance;
pub mod checks;
pub mod cpu;
pub mod doc;
pub mod erased;
mod error;
pub mod game;
pub mod hot;
pub mod language;
pub mod pack;
pub mod replay;
pub mod runner;
mod seats;
pub mod train;

pub use error::Error;
pub use game::observation::{Bounds, Dtype, Numbers, ObservationWriter, SparseFlags};
pub use game::{Action, Chooser, Game, MAX_POINT_SOURCES, Moves, MovesIter, Points, Stock};
pub use seats::{MAX_PLAYERS, SPECTATOR, Seat, leaders, win_share};
