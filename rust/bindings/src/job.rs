//! Jobs, and the arrays that they fill. This is where `game.simulate()` enters the engine:
//!
//! 1. Python describes the job, as a [`JobArg`]. `Engine.job` checks that, and gives a [`Job`].
//! 2. Python allocates the [`Arrays`] for the results, and calls [`Job::run`] with them.
//! 3. That releases the GIL, and calls [`AnyJob::run`], which finds the game's own type.
//! 4. [`meeplesim_core::runner`] plays the games, and writes straight into the arrays.

use meeplesim_core::agent::CERTAIN;
use meeplesim_core::erased::{AnyJob, AnyWaiting, JobSpec};
use meeplesim_core::game::study::Ban;
use meeplesim_core::replay::events::{Event, EventKinds};
use meeplesim_core::runner::{Columns, DeniedSeats, Extras, Width};
use meeplesim_core::{Action, MAX_POINT_SOURCES, Seat};
use numpy::{Element, PyArray1, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use crate::agents::{BuiltIn, by_seat};
use crate::args;
use crate::errors::checked;
use crate::external::Asker;
use crate::interrupt::Interruption;
use crate::state::State;

/// Policies play so many games at a time. More would push their observations out of the cache.
const POLICY_LANES: usize = 1024;

/// A [`JobSpec`], which explains each field. It is read from any Python object with these attributes.
#[derive(FromPyObject)]
pub struct JobArg {
    agents: Vec<Option<BuiltIn>>,
    seed: u64,
    repeat: u64,
    /// A chance from 0 to 1.
    explore: f64,
    /// Seats, each with the number of a component that it is denied.
    bans: Vec<(Seat, usize)>,
    drawn_bans: Option<DrawnBansArg>,
    laid_out: Vec<usize>,
    /// The bits of the kinds of event to record.
    events: u16,
    keep_actions: bool,
}

/// [`DeniedSeats`]: any Python object with these attributes.
#[derive(Clone, FromPyObject)]
struct DrawnBansArg {
    first_deal: u64,
    components: Vec<usize>,
    seats: Vec<u8>,
}

impl From<DrawnBansArg> for DeniedSeats {
    fn from(DrawnBansArg { first_deal, components, seats }: DrawnBansArg) -> Self {
        Self { first_deal, components, seats }
    }
}

impl JobArg {
    pub fn spec(&self) -> JobSpec<'_> {
        JobSpec {
            agents: by_seat(&self.agents),
            seed: self.seed,
            repeat: self.repeat,
            explore: (self.explore * f64::from(CERTAIN)).round() as u32,
            bans: self.bans.iter().map(|&(seat, component)| Ban { seat, component }).collect(),
            drawn_bans: self.drawn_bans.clone().map(DeniedSeats::from),
            laid_out: self.laid_out.clone(),
            events: EventKinds::from_bits(self.events),
            keep_actions: self.keep_actions,
        }
    }
}

/// The arrays that a job fills, with a row for each game: any Python object with these attributes.
#[derive(FromPyObject)]
struct Arrays<'py> {
    scores: PyReadwriteArray2<'py, i32>,
    win_shares: PyReadwriteArray2<'py, f64>,
    /// An array for each point source.
    points: Vec<PyReadwriteArray2<'py, i32>>,
    steps: PyReadwriteArray1<'py, i32>,
}

impl Arrays<'_> {
    fn columns(&mut self) -> PyResult<Columns<'_>> {
        let points = self.points.iter_mut().take(MAX_POINT_SOURCES);
        Ok(Columns {
            scores: self.scores.as_slice_mut()?,
            win_shares: self.win_shares.as_slice_mut()?,
            points: points.map(|column| column.as_slice_mut()).collect::<Result<_, _>>()?,
            steps: self.steps.as_slice_mut()?,
        })
    }
}

/// The events of all games end to end, with an array for each field.
#[pyclass(frozen, get_all, module = "meeplesim._core")]
pub struct EventArrays {
    /// How many events each game has.
    per_game: Py<PyArray1<i64>>,
    seat: Py<PyArray1<i8>>,
    round: Py<PyArray1<u8>>,
    kind: Py<PyArray1<u8>>,
    subject: Py<PyArray1<i16>>,
    amount: Py<PyArray1<f32>>,
}

impl EventArrays {
    fn new(py: Python<'_>, games: &[Vec<Event>]) -> Self {
        let per_game = games.iter().map(|events| events.len() as i64);
        Self {
            per_game: PyArray1::from_iter(py, per_game).unbind(),
            seat: event_column(py, games, |event| event.seat),
            round: event_column(py, games, |event| event.round),
            kind: event_column(py, games, |event| event.kind),
            subject: event_column(py, games, |event| event.subject),
            amount: event_column(py, games, |event| event.amount),
        }
    }
}

fn event_column<T: Element>(
    py: Python<'_>,
    games: &[Vec<Event>],
    field: impl Fn(&Event) -> T,
) -> Py<PyArray1<T>> {
    let mut values = Vec::with_capacity(games.iter().map(Vec::len).sum());
    for events in games {
        values.extend(events.iter().map(&field));
    }
    PyArray1::from_vec(py, values).unbind()
}

/// What a job gives besides the arrays that it fills.
#[pyclass(frozen, get_all, module = "meeplesim._core")]
pub struct JobOutput {
    checksum: u64,
    /// How many banned picks were made, for lack of any other step.
    lifted_bans: u64,
    /// The steps of all games end to end. It is empty unless they were to be kept.
    actions: Py<PyArray1<Action>>,
    events: Py<EventArrays>,
}

impl JobOutput {
    fn new(py: Python<'_>, extras: &Extras) -> PyResult<Self> {
        Ok(Self {
            checksum: extras.checksum,
            lifted_bans: extras.lifted_bans,
            actions: PyArray1::from_vec(py, extras.actions.concat()).unbind(),
            events: Py::new(py, EventArrays::new(py, &extras.events))?,
        })
    }
}

/// Agents and a seed, bound to a game.
#[pyclass(frozen, module = "meeplesim._core")]
pub struct Job(pub Box<dyn AnyJob>);

#[pymethods]
impl Job {
    /// Plays a game for each row of the arrays, without the GIL.
    /// Meanwhile `progress` is called with the number of finished games, and Ctrl-C ends the call.
    fn run(
        &self,
        py: Python<'_>,
        first_deal: u64,
        mut arrays: Arrays<'_>,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<JobOutput> {
        let out = arrays.columns()?;
        let extras = py.detach(|| {
            Interruption::watch(progress.as_ref(), |poll| {
                self.0.run(first_deal, out, threads, poll)
            })
        })?;
        JobOutput::new(py, &extras)
    }

    /// Plays the same games, and calls the external agents on this thread.
    fn run_with_external(
        &self,
        py: Python<'_>,
        first_deal: u64,
        mut arrays: Arrays<'_>,
        askers: Vec<Asker>,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<JobOutput> {
        let out = arrays.columns()?;
        // Any other agent may remember a game from step to step, and so gets one game at a time.
        let lanes = if askers.iter().all(|asker| asker.is_policy) { POLICY_LANES } else { 1 };
        let extras = py.detach(|| {
            Interruption::watch_with_callbacks(progress.as_ref(), |interruption, poll| {
                let mut ask = |waiting: &mut dyn AnyWaiting| {
                    let answer =
                        |py: Python| askers.iter().try_for_each(|it| it.answer(py, waiting));
                    interruption.keep(Python::attach(answer))
                };
                self.0.run_with_external(first_deal, out, Width { lanes, threads }, &mut ask, poll)
            })
        })?;
        JobOutput::new(py, &extras)
    }

    /// One game at its end, from its stored actions or else played again.
    fn replay(&self, py: Python<'_>, deal: u64, actions: Option<Vec<Action>>) -> PyResult<State> {
        let replay =
            || Interruption::watch(None, |poll| self.0.replay(deal, actions.as_deref(), poll));
        py.detach(replay).map(State)
    }
}

/// A job whose games start in worlds sampled from a state for one player.
#[pyfunction]
pub fn job_from(
    state: &State,
    job: JobArg,
    player: &Bound<'_, PyAny>,
    first_action: Option<Action>,
) -> PyResult<Job> {
    checked(|| {
        let viewer = args::seat(state.0.info(), player)?;
        state.0.job(&job.spec(), viewer, first_action).map(Job)
    })
}
