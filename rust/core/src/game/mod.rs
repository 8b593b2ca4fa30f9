//! The [`Game`] trait, which is all that the engine knows of a game's rules, and the further traits
//! that a game has for studies, real tables, pictures and tensors.

pub mod follow;
pub mod hidden;
pub(crate) mod observation;
pub mod picture;
pub mod position;
pub mod study;
pub mod tensors;

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Range, RangeInclusive};

use serde_json::Value as Json;

use crate::chance::random::Deal;
use crate::cpu::{Cpu, Portable};
use crate::doc::{Fault, Field};
use crate::game::hidden::Slot;
use crate::hot::bits::set_bit;
use crate::pack::{Base, Pack, Schema};
use crate::{Error, ObservationWriter, Seat};

/// The most names that [`Game::point_sources`] may hold.
pub const MAX_POINT_SOURCES: usize = 8;

/// The public id of a step: its place in [`Game::action_names`].
pub type Action = u16;
/// One player's points, in the order of [`Game::point_sources`]. The places left over are zero.
pub type Points = [i32; MAX_POINT_SOURCES];

/// The rules of one game, compiled for one pack and one number of players.
///
/// A value of this type holds the tables that no step changes, and all threads share it. Whatever a
/// step changes is in the [`Game::State`]. A whole game is played like this:
///
/// ```
/// use meeplesim_core::cpu::Portable;
/// use meeplesim_core::chance::random::Deal;
/// use meeplesim_core::{Game, Moves};
///
/// fn play_first_moves<G: Game>(game: &G, deal: Deal) -> Vec<i32> {
///     let mut state = game.deal(deal);
///     while game.current_player(&state).is_some() {
///         let step = game.moves(&state).nth(0, Portable);
///         game.play(&mut state, step);
///     }
///     game.scores(&state)
/// }
/// ```
///
/// # What a game promises
///
/// - **All chance is in the deal.** [`Game::deal`] shuffles everything that will ever be drawn, so
///   [`Game::play`] needs no random stream, and a deal and its actions are a whole record.
/// - **Hidden things lie in slots.** The engine hides them from the agents by rearranging the slots
///   of [`Game::unseen`]. No other part of the state may give them away.
/// - **One player moves at a time**, and has at least one legal step.
/// - **Stored games replay for good.** Deals and action ids never change. A component that is added
///   to a pack appends its action ids and observation entries, and moves none.
///
/// # Adding a game
///
/// 1. Implement this trait in a crate of its own.
/// 2. Implement the traits that make it [`Playable`](crate::erased::Playable). Among
///    them are [`Studied`](crate::game::study::Studied), [`Followable`](crate::game::follow::Followable),
///    [`Pictured`](crate::game::picture::Pictured) and [`Tensored`](crate::game::tensors::Tensored).
/// 3. Call the checks of [`conformance`](crate::checks::conformance) from the crate's tests.
/// 4. Add a [`Registration`](crate::erased::Registration) to the bindings' list of games.
///
/// Mark what a step calls as `#[inline(always)]`. A loop is compiled once for each kind of CPU, and
/// only the code that is inlined into it gets that CPU's instructions: see [`cpu`](crate::cpu).
pub trait Game: Sized + Send + Sync + 'static {
    /// A position without its history.
    ///
    /// Equal positions must be equal values, so a field that is not in use is reset to zero.
    /// Agents copy states all the time, so it pays to keep them small.
    type State: Copy + Debug + Eq + Hash + Send + Sync + 'static;
    /// One step, in whatever form [`Game::play`] handles fastest.
    type Move: Copy + Debug + PartialEq + Send + Sync;
    /// The set of the steps that are legal in one state.
    type Moves: Moves<Move = Self::Move>;

    /// The game's id, its built-in pack, and the sections that its packs have.
    const SCHEMA: Schema;
    /// The numbers of players that the game is for, up to [`MAX_PLAYERS`](crate::MAX_PLAYERS).
    const PLAYERS: RangeInclusive<usize>;
    /// The number of players when the user names none.
    const DEFAULT_PLAYERS: usize;
    /// The keys that [`Game::write_position`] writes. A position with an unknown key is refused.
    const POSITION_KEYS: &'static [&'static str];
    /// The most games that [`Game::play_out`] takes at once.
    const LANES: usize = 1;
    /// The names of the game's own hot spots, which the benchmarks time one by one.
    const BENCH_KERNELS: &'static [&'static str];

    /// Reads a pack into tables, for a number of players that is within [`Game::PLAYERS`].
    ///
    /// It fails if a value is malformed or beyond the game's limits. The hot path checks nothing,
    /// so every pack that passes must be safe to play.
    fn compile(pack: &Pack, players: usize) -> Result<Self, Fault>;

    /// Reads a pack, and compiles it. It fails if the pack or the number of players is not valid.
    fn load(base: Base, players: usize) -> Result<Self, Error> {
        check_players::<Self>(players as i64)?;
        let pack = Pack::load(Self::SCHEMA, base, &[])?;
        Ok(Self::compile(&pack, players).map_err(|fault| pack.blame(fault))?)
    }

    /// The oldest revision of the rules that plays just as these do, counted from 1.
    ///
    /// A correction that changes how a stored game would go raises it, for the numbers of players
    /// that it touches. The older rule stays as a key of the pack, which is set when such a game is
    /// opened.
    fn rules_revision(&self) -> u32;

    /// Returns a sentence for each thing that the pack allows, but that no game can ever reach.
    fn warnings(&self) -> Vec<String>;

    /// Counts the pack's components of each kind, against those in the published box.
    fn inventory(&self) -> Vec<Stock>;

    /// The number of players that these rules were compiled for.
    fn players(&self) -> usize;

    /// The names of the parts of a score, such as `rooms` and `gold`. Each is a column of results.
    fn point_sources(&self) -> &[&'static str];

    /// Whether a step changes the points of no seat but its mover's, which makes recording quicker.
    /// The conformance checks hold a game to this.
    fn steps_score_for_mover_only(&self) -> bool;

    /// Fails if this position has met a limit that the engine has, and the rules do not.
    /// Play can go on from there, but a run would count games that the rules do not give.
    #[inline(always)]
    fn check_limits(&self, _state: &Self::State) -> Result<(), Error> {
        Ok(())
    }

    /// The readable name of every step, in the order of the action ids.
    fn action_names(&self) -> &[String];

    /// A number of steps that no game with this pack can exceed.
    fn max_steps(&self) -> usize;

    /// Sets up a new game. Each shuffle takes a stream of its own from [`Deal::stream`].
    fn deal(&self, deal: Deal) -> Self::State;

    /// [`Game::deal`] in the place of another state. A game with a large state can spare its copies.
    #[inline(always)]
    fn deal_into(&self, deal: Deal, state: &mut Self::State) {
        *state = self.deal(deal);
    }

    /// The seat that has to move, or `None` once the game is over.
    fn current_player(&self, state: &Self::State) -> Option<Seat>;

    /// The legal steps. They must depend only on what the player to move can see.
    fn moves(&self, state: &Self::State) -> Self::Moves;

    /// The public id of a step.
    fn action(&self, step: Self::Move) -> Action;

    /// Plays a step, and all that follows from it until somebody has to decide again.
    ///
    /// The step must be one of [`Game::moves`]. That is not checked: any other step may panic or
    /// corrupt the state. [`Game::find`] turns an untrusted action into a legal step.
    fn play(&self, state: &mut Self::State, step: Self::Move);

    /// The points that a seat would have if the game ended now.
    fn points(&self, state: &Self::State, seat: Seat) -> Points;

    /// The winners of a finished game with these [`Game::scores`], as a bit for each seat.
    ///
    /// Several winners share the win. A solo player wins by meeting the game's goal.
    fn winners(&self, state: &Self::State, scores: &[i32]) -> u8;

    /// The slots whose contents `viewer` cannot see, grouped into pools.
    ///
    /// For all that the viewer knows, the contents of one pool could lie in its slots in any order.
    /// A pool has at most [`MAX_SHUFFLED`](crate::chance::random::MAX_SHUFFLED) slots.
    fn unseen(&self, state: &Self::State, viewer: Seat) -> Vec<Vec<Slot>>;

    /// The byte of the state that holds a slot's contents. It may panic for a slot that is not one
    /// of [`Game::unseen`].
    fn slot(state: &mut Self::State, slot: Slot) -> &mut u8;

    /// Writes a state as an object with the [`Game::POSITION_KEYS`].
    ///
    /// Given a viewer, it writes `null` for whatever that seat cannot see.
    fn write_position(&self, state: &Self::State, viewer: Option<Seat>) -> Json;

    /// Reads what [`Game::write_position`] wrote, or what a user wrote in the same form.
    ///
    /// Given a viewer, it fills the unseen slots with the components that are left, in any order.
    /// It fails if the position is malformed, or breaks anything that [`Game::play`] relies on.
    fn read_position(&self, position: &Field, viewer: Option<Seat>) -> Result<Self::State, Fault>;

    /// Writes what `viewer` knows, as numbers.
    ///
    /// The names, the bounds and the order of the entries must be the same for every state and
    /// viewer.
    fn observe(&self, state: &Self::State, viewer: Seat, writer: &mut impl ObservationWriter);

    /// Runs the hot spot that has this place in [`Game::BENCH_KERNELS`].
    ///
    /// It returns how many things it found, so that the compiler cannot drop the work.
    fn bench_kernel(&self, place: usize, state: &Self::State, cpu: impl Cpu) -> u32;

    /// Plays up to [`Game::LANES`] games to their ends. Each *lane* is a state and its chooser, and
    /// all of them stand at the same point of the game. Once they are over, it fails if one has met
    /// a [limit](Game::check_limits).
    ///
    /// A game may override this for speed, by spelling out which kind of step follows which, so
    /// that each is compiled on its own. It must play the same games as the loop below, which
    /// [`check_loops_agree`](crate::checks::conformance::check_loops_agree) tests.
    #[inline(always)]
    fn play_out(&self, lanes: &mut [(Self::State, impl Chooser)]) -> Result<(), Error> {
        let mut limits = Ok(());
        for (state, chooser) in lanes {
            while let Some(seat) = self.current_player(state) {
                let step = chooser.choose(seat, &self.moves(state));
                self.play(state, step);
                limits = limits.and_then(|()| self.check_limits(state));
            }
        }
        limits
    }

    /// Plays the step with this id, which must be legal. A game may override this for speed.
    #[inline(always)]
    fn play_action(&self, state: &mut Self::State, action: Action) {
        let step = self.find(state, action).expect("the action is legal");
        self.play(state, step);
    }

    /// Sets the bit of each legal step's id, in words that are all zero. A game may override this
    /// for speed.
    #[inline(always)]
    fn write_mask(&self, state: &Self::State, mask: &mut [u64], _cpu: impl Cpu) {
        self.moves(state).each(|step| set_bit(mask, self.action(step).into()));
    }

    /// Starts to fetch what the next step is likely to need of a state.
    #[inline(always)]
    fn prefetch(state: &Self::State, cpu: impl Cpu) {
        cpu.prefetch(state);
    }

    /// The same for what can be found only once that has come.
    #[inline(always)]
    fn prefetch_further(_state: &Self::State, _cpu: impl Cpu) {}

    /// The step with this id, or `None` if it is not legal in this state.
    fn find(&self, state: &Self::State, action: Action) -> Option<Self::Move> {
        let mut found = None;
        self.moves(state).each(|step| {
            if self.action(step) == action {
                found = Some(step);
            }
        });
        found
    }

    /// The ids of the legal steps, in rising order.
    fn legal_actions(&self, state: &Self::State) -> Vec<Action> {
        /// Most lists are shorter than this, and so take one allocation.
        const USUAL_LENGTH: usize = 32;

        let mut actions = Vec::with_capacity(USUAL_LENGTH);
        self.moves(state).each(|step| actions.push(self.action(step)));
        actions
    }

    /// Each seat's score, which is the sum of its [`Game::points`].
    fn scores(&self, state: &Self::State) -> Vec<i32> {
        (0..self.players()).map(|seat| self.points(state, seat).iter().sum()).collect()
    }
}

/// Fails unless the game is for so many players.
pub(crate) fn check_players<G: Game>(asked: i64) -> Result<usize, Error> {
    let players = usize::try_from(asked).ok().filter(|players| G::PLAYERS.contains(players));
    players.ok_or_else(|| {
        let (game, least, most) = (G::SCHEMA.game, G::PLAYERS.start(), G::PLAYERS.end());
        Error::Input(format!("{game} is for {least} to {most} players, not {asked}"))
    })
}

/// The legal steps of one state, as a set.
///
/// A set is usually a bit mask, so a random step can be drawn without listing the others.
pub trait Moves: Copy + Send + Sync {
    /// The same type as [`Game::Move`].
    type Move: Copy + Debug + PartialEq;

    /// The number of steps. It is zero only once the game is over.
    fn count(&self) -> u32;

    /// The `k`-th step in the order of the action ids. `k` must be below [`Moves::count`].
    fn nth(&self, k: u32, cpu: impl Cpu) -> Self::Move;

    /// Every step, in the order of the action ids.
    fn iter(&self) -> MovesIter<Self> {
        MovesIter { moves: *self, places: 0..self.count() }
    }

    /// Visits the steps of [`Moves::iter`], which a game can do more quickly.
    fn each(&self, visit: impl FnMut(Self::Move)) {
        self.iter().for_each(visit);
    }
}

/// What [`Moves::iter`] gives.
#[derive(Clone)]
pub struct MovesIter<M> {
    moves: M,
    places: Range<u32>,
}

impl<M: Moves> Iterator for MovesIter<M> {
    type Item = M::Move;

    fn next(&mut self) -> Option<M::Move> {
        self.places.next().map(|place| self.moves.nth(place, Portable))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.places.size_hint()
    }
}

impl<M: Moves> ExactSizeIterator for MovesIter<M> {}

/// Chooses the steps of all seats in one lane of [`Game::play_out`].
pub trait Chooser {
    /// See [`Chooser::cpu`].
    type Cpu: Cpu;

    /// The instructions that the surrounding loop was compiled for.
    fn cpu(&self) -> Self::Cpu;

    /// Chooses one of the moves, which must not be empty.
    ///
    /// Call it once for every step, even a forced one: it counts the steps, and each call advances
    /// a random stream.
    fn choose<M: Moves>(&mut self, seat: Seat, moves: &M) -> M::Move;
}

/// One line of [`Game::inventory`].
pub struct Stock {
    /// The kind of component, as the user reads it.
    pub kind: String,
    /// How many the pack has.
    pub in_pack: usize,
    /// How many the rulebook lists.
    pub in_box: usize,
}

impl Stock {
    /// Makes the line for one kind of component.
    pub fn new(kind: &str, in_pack: usize, in_box: usize) -> Self {
        Self { kind: kind.to_owned(), in_pack, in_box }
    }
}
