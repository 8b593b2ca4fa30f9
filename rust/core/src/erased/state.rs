//! A game in progress: a position, and the steps that led to it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde_json::Value as Json;

use super::game::TypedGame;
use super::job::TypedJob;
use super::{AgentArg, AnyJob, Info, JobSpec, Playable, account};
use crate::agent::asking::{SeededAgent, decider};
use crate::agent::net::POINT;
use crate::agent::search::Gaps;
use crate::agent::{Ending, Sight};
use crate::chance::random::Deal;
use crate::cpu::Portable;
use crate::game::follow::{Dealt, Question, Sighting, questions};
use crate::game::hidden::Worlds;
use crate::game::position;
use crate::game::tensors::{Room, Shapes};
use crate::runner::{Decision, Poll, throttled};
use crate::{Action, Error, Moves, Numbers, Points, Seat, win_share};

/// Where a state's history begins.
pub enum Start {
    Deal(Deal),
    Position(Json),
}

/// What the mover may expect after one step, in victory points.
pub struct Outlook {
    /// The mover's final score.
    pub score: f64,
    /// That score, less the mean of the opponents' scores.
    pub lead: f64,
}

/// A position of any game, with its history. The caller checks that each seat is in the game.
pub trait AnyState: Send + Sync {
    fn info(&self) -> &Info;
    /// An independent copy, with the same history and the same hidden things.
    fn duplicate(&self) -> Box<dyn AnyState>;

    /// The seat that decides now, or `None` once the game is over.
    fn current_player(&self) -> Option<Seat>;
    /// The ids of the legal steps, ascending.
    fn legal_actions(&self) -> Vec<Action>;
    /// The verb and further fields of each legal step, in the order of their ids.
    fn describe_steps(&self) -> Vec<Json>;
    /// Fails unless the step is legal now. The error lists the legal ones.
    fn check(&self, action: Action) -> Result<(), Error>;
    /// Plays a step. An illegal one fails, and changes nothing.
    fn apply(&mut self, action: Action) -> Result<(), Error>;
    /// Takes back the last step. It fails if the history is empty.
    fn undo(&mut self) -> Result<(), Error>;

    fn start(&self) -> Start;
    /// The steps played since the start.
    fn history(&self) -> &[Action];
    /// A count that rises by one with each turn that ends.
    fn turns_played(&self) -> u32;
    /// The number of sequences of exactly `depth` steps from here.
    fn perft(&self, depth: usize, poll: Poll) -> Result<u64, Error>;
    /// Bytes that are equal for equal positions, whatever their histories.
    fn key(&self) -> Vec<u8>;

    /// The points that each seat holds now.
    fn points(&self) -> Vec<Points>;
    /// The same, as far as one seat can see them.
    fn points_in_sight(&self, viewer: Seat) -> Vec<Points>;
    /// What a step picks, and what each component then brings. It fails if the step is not legal.
    fn effects(&self, action: Action) -> Result<Json, Error>;
    /// For each step of the history: its `seat`, its `action` unless the viewer could not see that,
    /// and the ids that it `turned_up` for the viewer.
    fn seen_steps(&self, viewer: Seat) -> Result<Json, Error>;
    /// Whether a step shows any seat something hidden. It fails if the step is not legal.
    fn turns_something_up(&self, action: Action) -> Result<bool, Error>;
    /// Each seat's share of the win. It fails before the game is over.
    fn win_shares(&self) -> Result<Vec<f64>, Error>;

    /// The whole position, or one seat's view of it.
    fn position(&self, viewer: Option<Seat>) -> Json;
    /// See [`Pictured::position_facts`](crate::game::picture::Pictured::position_facts).
    fn position_facts(&self, viewer: Seat) -> Json;
    /// Writes what a seat knows. `out` has [`Info::observation_size`] entries.
    fn observe(&self, viewer: Seat, out: &mut [f32]);
    fn tensor_shapes(&self) -> &Shapes;
    /// See [`Tensors::write`](crate::game::tensors::Tensors::write).
    fn tensors(&self, viewer: Seat, out: Room) -> Result<(), Error>;
    /// A random state that a seat cannot tell from this one. It has no history.
    fn sample_world(&self, viewer: Seat, seed: u64) -> Box<dyn AnyState>;

    /// What a built-in agent plays here. It fails once the game is over.
    fn choose(&self, agent: &AgentArg, seed: u64, poll: Poll) -> Result<Action, Error>;
    /// The same choice, with the gaps that the agent's search has found.
    fn search_gaps(
        &self,
        agent: &AgentArg,
        seed: u64,
        poll: Poll,
    ) -> Result<(Action, Gaps<Action>), Error>;
    /// What an external agent is given here. It fails once the game is over.
    fn decision(&self, seed: u64) -> Result<Decision<Box<dyn AnyState>>, Error>;
    /// The outlook after each legal step, as the mean over an agent's members. An agent that has
    /// not learned borrows the shipped ones.
    fn outlooks(&self, agent: &AgentArg) -> Result<Vec<Outlook>, Error>;
    /// The final score that such an agent expects for each seat, by what `viewer` can see.
    /// Without a viewer, each seat is judged by what it can see itself.
    fn forecast(&self, agent: &AgentArg, viewer: Option<Seat>) -> Result<Vec<f64>, Error>;
    /// A job whose games start in worlds sampled for `viewer`, and then with `first_action`.
    fn job(
        &self,
        spec: &JobSpec,
        viewer: Seat,
        first_action: Option<Action>,
    ) -> Result<Box<dyn AnyJob>, Error>;

    /// What set-up lays face up, and so must be told before a real table can be followed.
    fn dealt_face_up(&self) -> Vec<Dealt>;

    /// See [`Followable::finish_set_up`](crate::game::follow::Followable::finish_set_up).
    fn finish_set_up(&self, view: &mut Json);
    /// If only the mover sees which step is made here, a step that can stand in for it.
    fn unseen_step(&self) -> Option<Action>;
    /// What a step would turn up for a seat. It fails if the step is not legal.
    fn questions(&self, action: Action, viewer: Seat) -> Result<Vec<Question>, Error>;
    /// This game after one more step, which showed a seat the things with these names.
    /// It fails if that contradicts what the seat has seen before.
    fn followed(
        &self,
        action: Action,
        viewer: Seat,
        names: &[String],
    ) -> Result<Box<dyn AnyState>, Error>;
}

/// A [`Start`] in the form that is cheap to clone.
#[derive(Clone)]
enum Beginning<S> {
    Deal(Deal),
    Position(Arc<S>),
}

/// The [`AnyState`] of one game.
pub struct TypedState<G: Playable> {
    game: Arc<TypedGame<G>>,
    /// The rules with a job's bans, if this is a world of that job.
    banning: Option<Arc<G>>,
    state: G::State,
    beginning: Beginning<G::State>,
    history: Vec<Action>,
}

impl<G: Playable> TypedState<G> {
    /// The start of a deal.
    pub fn dealt(game: &Arc<TypedGame<G>>, deal: Deal) -> Self {
        let state = game.rules.deal(deal);
        let beginning = Beginning::Deal(deal);
        Self { game: game.clone(), banning: None, state, beginning, history: Vec::new() }
    }

    /// A position with no history.
    pub fn at(game: &Arc<TypedGame<G>>, state: G::State) -> Self {
        let beginning = Beginning::Position(Arc::new(state));
        Self { game: game.clone(), banning: None, state, beginning, history: Vec::new() }
    }

    /// The same under some bans, which also bind its copies and its worlds.
    pub fn under(self, banning: Option<&Arc<G>>) -> Self {
        Self { banning: banning.cloned(), ..self }
    }

    #[inline(always)]
    fn rules(&self) -> &G {
        self.banning.as_deref().unwrap_or(&self.game.rules)
    }

    /// Another position of the same game, under the same bans.
    fn beside(&self, state: G::State) -> Self {
        Self::at(&self.game, state).under(self.banning.as_ref())
    }

    /// Plays steps in turn, and stops at the first that is illegal.
    pub fn apply_all(&mut self, actions: &[Action]) -> Result<(), Error> {
        actions.iter().try_for_each(|&action| self.apply(action))
    }

    fn at_its_start(&self) -> Self {
        match &self.beginning {
            Beginning::Deal(deal) => Self::dealt(&self.game, *deal),
            Beginning::Position(state) => self.beside(**state),
        }
    }

    fn map_moves<T>(&self, visit: impl FnMut(G::Move) -> T) -> Vec<T> {
        self.rules().moves(&self.state).iter().map(visit).collect()
    }

    fn legal_move(&self, action: Action) -> Result<G::Move, Error> {
        self.rules().find(&self.state, action).ok_or_else(|| self.illegal(action))
    }

    /// The step that a built-in agent plays here. See [`SeededAgent::choose`].
    fn ask(
        &self,
        agent: &AgentArg,
        seed: u64,
        gaps: Option<&mut Gaps<G::Move>>,
        poll: Poll,
    ) -> Result<Action, Error> {
        let game = self.rules();
        let ensemble = self.game.ensemble_of(agent)?;
        let asked = SeededAgent { game, spec: agent.spec, ensemble: ensemble.as_deref(), seed };
        let mut poll = throttled(poll);
        Ok(game.action(asked.choose(&self.state, gaps, &mut || poll(0))?))
    }

    #[cold]
    fn illegal(&self, action: Action) -> Error {
        const MOST_LISTED: usize = 12;
        let names = &self.game.info.action_names;
        let Some(name) = names.get(usize::from(action)) else {
            return self.game.info.no_such_id(action);
        };
        let legal = self.legal_actions();
        if legal.is_empty() {
            return Error::IllegalAction(format!(
                "`{name}` ({action}) is not legal: the game is over"
            ));
        }
        let mut listed: Vec<&str> =
            legal.iter().take(MOST_LISTED).map(|&id| names[usize::from(id)].as_str()).collect();
        if legal.len() > MOST_LISTED {
            listed.push("...");
        }
        let listed = listed.join(", ");
        Error::IllegalAction(format!("`{name}` ({action}) is not legal now; legal steps: {listed}"))
    }
}

/// Keeps all that a state gives to be hashed, so that two different states never share a key.
struct KeyBytes(Vec<u8>);

impl Hasher for KeyBytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// Only the bytes are used.
    fn finish(&self) -> u64 {
        self.0.len() as u64
    }
}

impl<G: Playable> AnyState for TypedState<G> {
    fn info(&self) -> &Info {
        &self.game.info
    }

    fn duplicate(&self) -> Box<dyn AnyState> {
        Box::new(Self {
            game: self.game.clone(),
            banning: self.banning.clone(),
            state: self.state,
            beginning: self.beginning.clone(),
            history: self.history.clone(),
        })
    }

    fn current_player(&self) -> Option<Seat> {
        self.rules().current_player(&self.state)
    }

    fn legal_actions(&self) -> Vec<Action> {
        self.rules().legal_actions(&self.state)
    }

    fn describe_steps(&self) -> Vec<Json> {
        self.map_moves(|step| self.rules().describe(&self.state, step))
    }

    fn check(&self, action: Action) -> Result<(), Error> {
        self.legal_move(action).map(|_| ())
    }

    fn apply(&mut self, action: Action) -> Result<(), Error> {
        let step = self.legal_move(action)?;
        // Bans only narrow the legal steps, so any rules play a step alike.
        self.game.rules.play(&mut self.state, step);
        self.history.push(action);
        Ok(())
    }

    /// This replays the history, which takes microseconds. Keeping old states would slow clones.
    fn undo(&mut self) -> Result<(), Error> {
        let Some((_, kept)) = self.history.split_last() else {
            return Err(Error::Input("there is no step to undo".to_owned()));
        };
        let mut earlier = self.at_its_start();
        earlier.apply_all(kept)?;
        *self = earlier;
        Ok(())
    }

    fn start(&self) -> Start {
        match &self.beginning {
            Beginning::Deal(deal) => Start::Deal(*deal),
            Beginning::Position(state) => {
                Start::Position(position::write(self.rules(), state, None))
            }
        }
    }

    fn history(&self) -> &[Action] {
        &self.history
    }

    fn turns_played(&self) -> u32 {
        self.rules().turns_played(&self.state)
    }

    fn perft(&self, depth: usize, poll: Poll) -> Result<u64, Error> {
        crate::checks::perft(self.rules(), &self.state, depth, poll)
    }

    fn key(&self) -> Vec<u8> {
        let mut bytes = KeyBytes(Vec::with_capacity(2 * size_of::<G::State>()));
        self.state.hash(&mut bytes);
        bytes.0
    }

    fn points(&self) -> Vec<Points> {
        (0..self.game.info.players).map(|seat| self.rules().points(&self.state, seat)).collect()
    }

    fn points_in_sight(&self, viewer: Seat) -> Vec<Points> {
        account::points_in_sight(self.rules(), &self.state, viewer)
    }

    fn effects(&self, action: Action) -> Result<Json, Error> {
        Ok(account::effects(self.rules(), &self.state, self.legal_move(action)?))
    }

    fn seen_steps(&self, viewer: Seat) -> Result<Json, Error> {
        let mut earlier = self.at_its_start();
        let see = |&action: &Action| {
            let step = earlier.legal_move(action)?;
            let seen = account::seen_step(self.rules(), &earlier.state, step, viewer);
            self.rules().play(&mut earlier.state, step);
            Ok(seen)
        };
        self.history.iter().map(see).collect()
    }

    fn turns_something_up(&self, action: Action) -> Result<bool, Error> {
        let rules = self.rules();
        let step = self.legal_move(action)?;
        Ok((0..rules.players()).any(|seat| !rules.turns_up(&self.state, step, seat).is_empty()))
    }

    fn win_shares(&self) -> Result<Vec<f64>, Error> {
        if self.current_player().is_some() {
            return Err(Error::Input("there are no win shares before the game is over".to_owned()));
        }
        let rules = self.rules();
        let winners = rules.winners(&self.state, &rules.scores(&self.state));
        Ok((0..rules.players()).map(|seat| win_share(winners, seat)).collect())
    }

    fn position(&self, viewer: Option<Seat>) -> Json {
        position::write(self.rules(), &self.state, viewer)
    }

    fn position_facts(&self, viewer: Seat) -> Json {
        self.rules().position_facts(&self.state, viewer)
    }

    fn observe(&self, viewer: Seat, out: &mut [f32]) {
        self.rules().observe(&self.state, viewer, &mut Numbers::new(out));
    }

    fn tensor_shapes(&self) -> &Shapes {
        &self.game.tensors(false).shapes
    }

    fn tensors(&self, viewer: Seat, out: Room) -> Result<(), Error> {
        self.game.tensors(false).write(&mut [(self.rules(), &self.state, viewer)].into_iter(), out)
    }

    fn sample_world(&self, viewer: Seat, seed: u64) -> Box<dyn AnyState> {
        let worlds = Worlds::new(self.rules(), &self.state, viewer);
        let mut stream = Deal { seed, index: 0 }.world();
        Box::new(self.beside(worlds.sample(&mut stream)))
    }

    fn choose(&self, agent: &AgentArg, seed: u64, poll: Poll) -> Result<Action, Error> {
        self.ask(agent, seed, None, poll)
    }

    fn search_gaps(
        &self,
        agent: &AgentArg,
        seed: u64,
        poll: Poll,
    ) -> Result<(Action, Gaps<Action>), Error> {
        let mut gaps = Gaps::new();
        let chosen = self.ask(agent, seed, Some(&mut gaps), poll)?;
        let by_action = gaps.into_iter().map(|(step, gap)| (self.rules().action(step), gap));
        Ok((chosen, by_action.collect()))
    }

    fn decision(&self, seed: u64) -> Result<Decision<Box<dyn AnyState>>, Error> {
        let (seat, deal) = decider(self.rules(), &self.state, seed)?;
        let Decision { world, key } =
            Decision::new(self.rules(), &self.state, seat, deal, &mut deal.agent_stream(seat));
        Ok(Decision { world: Box::new(self.beside(world)), key })
    }

    fn outlooks(&self, agent: &AgentArg) -> Result<Vec<Outlook>, Error> {
        let rules = self.rules();
        let ensemble = self.game.judging_ensemble(agent)?;
        let Some(sight) = Sight::of(rules, &self.state) else {
            return Ok(Vec::new());
        };
        let mut judges = ensemble.judges(rules, agent.spec);
        let members = judges.len() as i64;
        let mean_points = |sum: i64| sum as f64 / (POINT * members) as f64;
        let ending = &mut Ending::new(rules, Ending::<G>::THOROUGH);
        Ok(self.map_moves(|step| {
            let mut score_sum = 0;
            let mut lead_sum = 0;
            for judge in &mut judges {
                let [score, lead] = judge.outlook(&sight, step, ending, Portable);
                score_sum += score;
                lead_sum += lead;
            }
            Outlook { score: mean_points(score_sum), lead: mean_points(lead_sum) }
        }))
    }

    fn forecast(&self, agent: &AgentArg, viewer: Option<Seat>) -> Result<Vec<f64>, Error> {
        let rules = self.rules();
        let ensemble = self.game.judging_ensemble(agent)?;
        let judges = &mut ensemble.judges(rules, agent.spec);
        let of = |seat| account::forecast(rules, &self.state, judges, seat, viewer.unwrap_or(seat));
        Ok((0..rules.players()).map(of).collect())
    }

    fn job(
        &self,
        spec: &JobSpec,
        viewer: Seat,
        first_action: Option<Action>,
    ) -> Result<Box<dyn AnyJob>, Error> {
        let worlds = Worlds::new(self.rules(), &self.state, viewer);
        let first_step = first_action.map(|action| self.legal_move(action)).transpose()?;
        Ok(Box::new(TypedJob::new(&self.game, spec, Some(worlds), first_step)?))
    }

    fn dealt_face_up(&self) -> Vec<Dealt> {
        self.rules().dealt_face_up(&self.state)
    }

    fn finish_set_up(&self, view: &mut Json) {
        self.rules().finish_set_up(view);
    }

    fn unseen_step(&self) -> Option<Action> {
        let rules = self.rules();
        rules.unseen_step(&self.state).map(|step| rules.action(step))
    }

    fn questions(&self, action: Action, viewer: Seat) -> Result<Vec<Question>, Error> {
        let step = self.legal_move(action)?;
        Ok(questions(self.rules(), &self.state, step, viewer))
    }

    fn followed(
        &self,
        action: Action,
        viewer: Seat,
        names: &[String],
    ) -> Result<Box<dyn AnyState>, Error> {
        self.check(action)?;
        let mut seen = Sighting {
            game: self.rules(),
            viewer,
            start: self.at_its_start().state,
            history: [&self.history[..], &[action]].concat(),
        };
        seen.turn_up(names)?;
        let mut followed = Self::at(&self.game, seen.start);
        followed.apply_all(&seen.history)?;
        Ok(Box::new(followed))
    }
}
