use std::fmt::Arguments;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde_json::Value as Json;

use super::game::Loaded;
use super::job::BoundJob;
use super::{AgentArg, AnyJob, AnyState, Info, JobSpec, Start};
use crate::agent::net::POINT;
use crate::agent::{Greedy, Learnable, Player, Proceed, Sight};
use crate::cpu::{Cpu, CpuTask, Path, Portable};
use crate::follow::{Dealt, Question, Sighting, questions};
use crate::hidden::Worlds;
use crate::random::{Deal, absorb};
use crate::runner::{Decision, Poll, throttled, win_share};
use crate::{Action, Error, Moves, Numbers, ObservationWriter, Points, Seat, position};

#[derive(Clone)]
enum Beginning<S> {
    Deal(Deal),
    Position(Arc<S>),
}

pub struct Played<G: Learnable> {
    game: Arc<Loaded<G>>,
    state: G::State,
    beginning: Beginning<G::State>,
    history: Vec<Action>,
}

impl<G: Learnable> Played<G> {
    pub fn dealt(game: &Arc<Loaded<G>>, deal: Deal) -> Self {
        let state = game.rules.deal(deal);
        Self { game: game.clone(), state, beginning: Beginning::Deal(deal), history: Vec::new() }
    }

    pub fn at(game: &Arc<Loaded<G>>, state: G::State) -> Self {
        let beginning = Beginning::Position(Arc::new(state));
        Self { game: game.clone(), state, beginning, history: Vec::new() }
    }

    fn at_its_start(&self) -> Self {
        match &self.beginning {
            Beginning::Deal(deal) => Self::dealt(&self.game, *deal),
            Beginning::Position(state) => Self::at(&self.game, **state),
        }
    }

    fn each_move<T>(&self, mut visit: impl FnMut(G::Move) -> T) -> Vec<T> {
        let mut all = Vec::new();
        self.game.rules.moves(&self.state).each(|step| all.push(visit(step)));
        all
    }

    fn legal_move(&self, action: Action) -> Result<G::Move, Error> {
        self.game.rules.find(&self.state, action).ok_or_else(|| self.illegal(action))
    }

    /// Who decides, and with which streams, outside a run. They depend on the seed and on what the
    /// player knows, so that one seed can serve a whole game.
    fn lone_decision(&self, seed: u64) -> Result<(Seat, Deal), Error> {
        let over = || Error::Input("there is nothing to choose: the game is over".to_owned());
        let seat = self.current_player().ok_or_else(over)?;
        let mut digest = Digest(0);
        self.game.rules.observe(&self.state, seat, &mut digest);
        Ok((seat, Deal { seed, index: digest.0 }))
    }

    #[cold]
    fn illegal(&self, action: Action) -> Error {
        const LISTED: usize = 12;
        let names = &self.game.info.action_names;
        let Some(name) = names.get(usize::from(action)) else {
            return self.game.info.no_such_id(action);
        };
        let legal = self.legal_actions();
        let mut listed: Vec<&str> =
            legal.iter().take(LISTED).map(|&id| names[usize::from(id)].as_str()).collect();
        listed.extend((legal.len() > LISTED).then_some("..."));
        Error::IllegalAction(if legal.is_empty() {
            format!("`{name}` ({action}) is not legal: the game is over")
        } else {
            format!("`{name}` ({action}) is not legal now; legal steps: {}", listed.join(", "))
        })
    }
}

struct OneChoice<'a, G: Learnable>(Player<'a, G>, Sight<'a, G>, Proceed<'a>);

impl<G: Learnable> CpuTask for OneChoice<'_, G> {
    type Output = Result<G::Move, Error>;

    fn run(mut self, cpu: impl Cpu) -> Self::Output {
        self.0.choose(&self.1, cpu, self.2)
    }
}

struct Digest(u64);

impl ObservationWriter for Digest {
    fn put(&mut self, _: Arguments<'_>, value: i32) {
        self.0 = absorb(self.0, value as u64);
    }
}

struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.len() as u64
    }
}

impl<G: Learnable> AnyState for Played<G> {
    fn info(&self) -> &Info {
        &self.game.info
    }

    fn duplicate(&self) -> Box<dyn AnyState> {
        Box::new(Self {
            game: self.game.clone(),
            state: self.state,
            beginning: self.beginning.clone(),
            history: self.history.clone(),
        })
    }

    fn current_player(&self) -> Option<Seat> {
        self.game.rules.current_player(&self.state)
    }

    fn legal_actions(&self) -> Vec<Action> {
        self.game.rules.legal_actions(&self.state)
    }

    fn check(&self, action: Action) -> Result<(), Error> {
        self.legal_move(action).map(|_| ())
    }

    fn apply(&mut self, action: Action) -> Result<(), Error> {
        let step = self.legal_move(action)?;
        self.game.rules.play(&mut self.state, step);
        self.history.push(action);
        Ok(())
    }

    /// Replays the history: that takes microseconds, and keeps clones cheap.
    fn undo(&mut self) -> Result<(), Error> {
        let Some((_, kept)) = self.history.split_last() else {
            return Err(Error::Input("there is no step to undo".to_owned()));
        };
        let mut earlier = self.at_its_start();
        kept.iter().try_for_each(|&action| earlier.apply(action))?;
        *self = earlier;
        Ok(())
    }

    fn start(&self) -> Start {
        match &self.beginning {
            Beginning::Deal(deal) => Start::Deal(*deal),
            Beginning::Position(state) => {
                Start::Position(position::write(&self.game.rules, state, None))
            }
        }
    }

    fn history(&self) -> &[Action] {
        &self.history
    }

    fn perft(&self, depth: usize, poll: Poll) -> Result<u64, Error> {
        crate::measure::perft(&self.game.rules, &self.state, depth, poll)
    }

    fn key(&self) -> Vec<u8> {
        let mut bytes = Bytes(Vec::with_capacity(2 * size_of::<G::State>()));
        self.state.hash(&mut bytes);
        bytes.0
    }

    fn points(&self) -> Vec<Points> {
        (0..self.game.info.players).map(|seat| self.game.rules.points(&self.state, seat)).collect()
    }

    fn win_shares(&self) -> Result<Vec<f64>, Error> {
        if self.current_player().is_some() {
            return Err(Error::Input("there are no win shares before the game is over".to_owned()));
        }
        let rules = &self.game.rules;
        let winners = rules.winners(&self.state, &rules.scores(&self.state));
        Ok((0..rules.players()).map(|seat| win_share(winners, seat)).collect())
    }

    fn position(&self, viewer: Option<Seat>) -> Json {
        position::write(&self.game.rules, &self.state, viewer)
    }

    fn position_facts(&self, viewer: Seat) -> Json {
        self.game.rules.position_facts(&self.state, viewer)
    }

    fn observe(&self, viewer: Seat, out: &mut [f32]) {
        self.game.rules.observe(&self.state, viewer, &mut Numbers(out));
    }

    fn sample_world(&self, viewer: Seat, seed: u64) -> Box<dyn AnyState> {
        let worlds = Worlds::new(&self.game.rules, &self.state, viewer);
        Box::new(Self::at(&self.game, worlds.sample(&mut Deal { seed, index: 0 }.world())))
    }

    fn choose(&self, agent: &AgentArg, seed: u64, poll: Poll) -> Result<Action, Error> {
        let ((seat, deal), rules) = (self.lone_decision(seed)?, &self.game.rules);
        let (ensemble, mut poll) = (self.game.ensemble(agent)?, throttled(poll));
        let player = Player::new(rules, &agent.spec, ensemble.as_deref(), seed, deal.agent(seat));
        let sight = Sight::of(rules, &self.state).ok_or(Error::Stopped)?;
        Ok(rules.action(Path::chosen().run(OneChoice(player, sight, &mut || poll(0)))?))
    }

    fn decision(&self, seed: u64) -> Result<Decision<Box<dyn AnyState>>, Error> {
        let (seat, deal) = self.lone_decision(seed)?;
        let Decision { world, key } =
            Decision::new(&self.game.rules, &self.state, seat, deal, &mut deal.agent(seat));
        Ok(Decision { world: Box::new(Self::at(&self.game, world)), key })
    }

    fn job(
        &self,
        order: &JobSpec,
        viewer: Seat,
        first: Option<Action>,
    ) -> Result<Box<dyn AnyJob>, Error> {
        let worlds = Worlds::new(&self.game.rules, &self.state, viewer);
        let first = first.map(|action| self.legal_move(action)).transpose()?;
        Ok(Box::new(BoundJob::new(&self.game, order, Some(worlds), first)?))
    }

    fn turns_played(&self) -> u32 {
        self.game.rules.turns_played(&self.state)
    }

    fn describe(&self) -> Vec<Json> {
        self.each_move(|step| self.game.rules.describe(&self.state, step))
    }

    fn outlooks(&self, agent: &AgentArg) -> Result<Vec<[f64; 2]>, Error> {
        let (rules, member) = (&self.game.rules, agent.spec.member);
        let ensemble = self.game.ensemble(agent)?.map_or_else(|| self.game.shipped(), Ok)?;
        let members =
            member.map_or(&ensemble.members[..], |member| &ensemble.members[member..=member]);
        let Some(sight) = Sight::of(rules, &self.state) else { return Ok(Vec::new()) };
        let mut judges: Vec<_> = members.iter().map(|net| Greedy::new(rules, net)).collect();
        Ok(self.each_move(|step| {
            let opinions = judges.iter_mut().map(|judge| judge.outlook(&sight, step, Portable));
            let sums = opinions.fold([0, 0], |[a, b], [c, d]| [a + c, b + d]);
            sums.map(|sum| sum as f64 / (POINT * members.len() as i64) as f64)
        }))
    }

    fn dealt_face_up(&self) -> Vec<Dealt> {
        self.game.rules.dealt_face_up(&self.state)
    }

    fn unseen_step(&self) -> Option<Action> {
        self.game.rules.unseen_step(&self.state).map(|step| self.game.rules.action(step))
    }

    fn questions(&self, action: Action, viewer: Seat) -> Result<Vec<Question>, Error> {
        Ok(questions(&self.game.rules, &self.state, self.legal_move(action)?, viewer))
    }

    fn followed(
        &self,
        action: Action,
        viewer: Seat,
        names: &[String],
    ) -> Result<Box<dyn AnyState>, Error> {
        self.check(action)?;
        let (start, history) = (self.at_its_start().state, [&self.history[..], &[action]].concat());
        let mut seen = Sighting { game: &self.game.rules, viewer, start, history };
        seen.turn_up(names)?;
        let mut followed = Self::at(&self.game, seen.start);
        seen.history.into_iter().try_for_each(|action| followed.apply(action))?;
        Ok(Box::new(followed))
    }
}
