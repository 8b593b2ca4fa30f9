use meeplesim_core::erased::{AnyState, Start};
use meeplesim_core::follow::{Dealt, Question};
use meeplesim_core::{Action, Seat};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde_json::json;

use crate::args;
use crate::errors::{checked, guarded};
use crate::interrupt::Interruption;
use crate::job::Job;

/// The base of `meeplesim.State`, which inherits the calls of a hot loop from here unwrapped.
#[pyclass(subclass, module = "meeplesim._core")]
pub struct State(pub Box<dyn AnyState>);

#[pymethods]
impl State {
    /// Copies `source`. The game is for the subclass to keep.
    #[new]
    fn new(source: PyRef<'_, Self>, game: &Bound<'_, PyAny>) -> Self {
        let _ = game;
        Self(source.0.duplicate())
    }

    /// The seat that decides now, from 0; None once the game is over.
    #[getter]
    fn current_player(&self) -> Option<Seat> {
        self.0.current_player()
    }

    /// Whether the game is over.
    #[getter]
    fn is_terminal(&self) -> bool {
        self.0.current_player().is_none()
    }

    /// The ids of the steps played since this state was dealt or built, as a new list.
    #[getter]
    fn history(&self) -> &[Action] {
        self.0.history()
    }

    /// The ids of the legal steps, ascending. Empty once the game is over.
    fn legal_actions(&self) -> PyResult<Vec<Action>> {
        guarded(|| self.0.legal_actions())
    }

    /// A new int8 array of `game.num_actions`, with 1 for each legal step.
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i8>>> {
        guarded(|| {
            let mut mask = vec![0; self.0.info().action_names.len()];
            self.0.legal_actions().into_iter().for_each(|action| mask[usize::from(action)] = 1);
            PyArray1::from_slice(py, &mask)
        })
    }

    /// Play a step, by id or by name. An illegal one raises IllegalActionError and changes nothing.
    fn apply(&mut self, action: &Bound<'_, PyAny>) -> PyResult<()> {
        checked(|| self.0.apply(args::action(self.0.info(), action)?))
    }

    /// Take back the last step.
    fn undo(&mut self) -> PyResult<()> {
        checked(|| self.0.undo())
    }

    /// What a player knows, as a new float32 array. `game.observation_names` names its entries.
    fn observation<'py>(&self, player: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        checked(|| {
            let mut values = vec![0.0; self.0.info().observation_size];
            self.0.observe(args::seat(self.0.info(), player)?, &mut values);
            Ok(PyArray1::from_slice(player.py(), &values))
        })
    }

    /// The points that each seat holds now. It sees everything.
    fn scores(&self) -> PyResult<Vec<i32>> {
        guarded(|| self.0.points().iter().map(|points| points.iter().sum()).collect())
    }

    /// Each seat's share of the win: 1/k in a k-way draw, and in solo 1 if the goal is met.
    /// Before the end it raises InputError.
    fn win_shares(&self) -> PyResult<Vec<f64>> {
        checked(|| self.0.win_shares())
    }

    /// Bytes that are equal for equal positions of one game, whatever their histories: a key for
    /// transposition tables. It sees everything, and is not for storing.
    fn key<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.key())
    }

    fn _perft(slf: &Bound<'_, Self>, depth: usize) -> PyResult<u64> {
        // On a copy, so that other threads can go on using this state.
        let state = slf.try_borrow()?.0.duplicate();
        slf.py()
            .detach(|| Interruption::run(|host| state.perft(depth, &mut |_| host.poll(None, 0))))
    }

    fn _points(&self) -> PyResult<Vec<meeplesim_core::Points>> {
        guarded(|| self.0.points())
    }

    fn _position(&self) -> PyResult<String> {
        guarded(|| self.0.position(None).to_string())
    }

    fn _view(&self, player: &Bound<'_, PyAny>) -> PyResult<String> {
        checked(|| Ok(self.0.position(Some(args::seat(self.0.info(), player)?)).to_string()))
    }

    fn _position_facts(&self, player: &Bound<'_, PyAny>) -> PyResult<String> {
        checked(|| Ok(self.0.position_facts(args::seat(self.0.info(), player)?).to_string()))
    }

    /// The `start` of a record, in JSON.
    fn _start(&self) -> PyResult<String> {
        guarded(|| match self.0.start() {
            Start::Deal(deal) => json!({"seed": deal.seed, "deal": deal.index}).to_string(),
            Start::Position(position) => json!({"position": position}).to_string(),
        })
    }

    /// The id of a step, if it is legal.
    fn _legal(&self, action: &Bound<'_, PyAny>) -> PyResult<Action> {
        checked(|| {
            let action = args::action(self.0.info(), action)?;
            self.0.check(action).map(|()| action)
        })
    }

    fn _sample_world(&self, player: &Bound<'_, PyAny>, seed: u64) -> PyResult<Self> {
        checked(|| Ok(Self(self.0.sample_world(args::seat(self.0.info(), player)?, seed))))
    }

    fn _choose(slf: &Bound<'_, Self>, agent: args::Agent, seed: u64) -> PyResult<Action> {
        let state = slf.try_borrow()?.0.duplicate();
        slf.py().detach(|| {
            Interruption::run(|host| {
                state.choose(&agent.asked()?, seed, &mut |_| host.poll(None, 0))
            })
        })
    }

    fn _decision(&self, seed: u64) -> PyResult<(Self, u64)> {
        checked(|| self.0.decision(seed).map(|decision| (Self(decision.world), decision.key)))
    }

    fn _job(
        &self,
        order: args::JobOrder,
        player: &Bound<'_, PyAny>,
        first: Option<Action>,
    ) -> PyResult<Job> {
        checked(|| self.0.job(&order.order()?, args::seat(self.0.info(), player)?, first).map(Job))
    }

    fn _turns_played(&self) -> u32 {
        self.0.turns_played()
    }

    /// The fields of each legal step, in JSON.
    fn _describe(&self) -> PyResult<String> {
        guarded(|| json!(self.0.describe()).to_string())
    }

    fn _outlooks(&self, agent: args::Agent) -> PyResult<Vec<[f64; 2]>> {
        checked(|| self.0.outlooks(&agent.asked()?))
    }

    /// JSON rows of what, places, options and rest.
    fn _dealt_face_up(&self) -> PyResult<String> {
        let row = |dealt: Dealt| json!([dealt.what, dealt.places, dealt.options, dealt.rest]);
        guarded(|| {
            json!(self.0.dealt_face_up().into_iter().map(row).collect::<Vec<_>>()).to_string()
        })
    }

    fn _unseen_step(&self) -> PyResult<Option<Action>> {
        guarded(|| self.0.unseen_step())
    }

    fn _questions(
        &self,
        action: Action,
        viewer: Seat,
    ) -> PyResult<Vec<(String, usize, Vec<String>)>> {
        let row = |question: Question| (question.what, question.count, question.options);
        checked(|| Ok(self.0.questions(action, viewer)?.into_iter().map(row).collect()))
    }

    fn _followed(&self, action: Action, viewer: Seat, names: Vec<String>) -> PyResult<Self> {
        checked(|| self.0.followed(action, viewer, &names).map(Self))
    }
}
