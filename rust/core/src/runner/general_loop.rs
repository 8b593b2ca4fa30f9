//! The general loop. It plays one game with any agents, and keeps its steps.

use super::Job;
use crate::agent::{Agent, CERTAIN, Learnable, Player, Proceed, Sight, random_move};
use crate::chance::random::{Deal, Stream};
use crate::cpu::{Cpu, CpuPath, CpuTask};
use crate::game::study::Ban;
use crate::{Error, MAX_PLAYERS};

/// Most games have fewer steps than this, so their list takes one allocation.
const USUAL_STEPS: usize = 512;

/// One game of a job. It pauses wherever an external seat has to move.
pub struct Playing<'a, G: Learnable> {
    job: &'a Job<G>,
    pub(super) game: &'a G,
    pub(super) deal: Deal,
    /// An external seat has none.
    players: Vec<Option<Player<'a, G>>>,
    /// An external seat's stream samples the worlds that it is shown, and draws its random steps.
    pub(super) external_streams: [Stream; MAX_PLAYERS],
    /// The step that an external seat has chosen, until it is played.
    pub(super) answer: Option<G::Move>,
    pub(super) state: G::State,
    /// The steps that the agents have made, from [`Job::start`] on.
    pub(super) steps: Vec<G::Move>,
    /// See [`Extras::lifted_bans`](super::Extras::lifted_bans).
    pub(super) lifted_bans: u64,
    /// The first failure of [`Game::check_limits`](crate::Game::check_limits).
    pub(super) limits: Result<(), Error>,
}

impl<'a, G: Learnable> Playing<'a, G> {
    pub(super) fn new(job: &'a Job<G>, game: &'a G, deal: Deal) -> Self {
        let agents_deal = job.deal_for_agents(deal);
        let seated = |(seat, agent): (usize, &'a Agent)| match agent {
            Agent::BuiltIn(spec, ensemble) => {
                let stream = agents_deal.agent_stream(seat);
                Some(Player::new(game, spec, ensemble.as_deref(), job.member(deal), stream))
            }
            Agent::External => None,
        };
        Self {
            job,
            game,
            deal,
            players: job.agents.iter().enumerate().map(seated).collect(),
            external_streams: std::array::from_fn(|seat| agents_deal.agent_stream(seat)),
            answer: None,
            state: job.start(game, deal),
            steps: Vec::with_capacity(USUAL_STEPS),
            lifted_bans: 0,
            limits: Ok(()),
        }
    }

    /// The deal that its agents take their streams from.
    pub(super) fn agents_deal(&self) -> Deal {
        self.job.deal_for_agents(self.deal)
    }

    pub(super) fn is_over(&self) -> bool {
        self.game.current_player(&self.state).is_none()
    }

    /// Plays until the game is over, or an external seat has yet to answer.
    /// It fails only if `proceed` does.
    pub(super) fn advance(&mut self, cpu_path: CpuPath, proceed: Proceed) -> Result<(), Error> {
        // This calls `Advancing::run` below, as it was compiled for this CPU.
        cpu_path.run(Advancing { playing: self, proceed })
    }
}

struct Advancing<'call, 'proceed, 'a, G: Learnable> {
    playing: &'call mut Playing<'a, G>,
    proceed: Proceed<'proceed>,
}

impl<G: Learnable> CpuTask for Advancing<'_, '_, '_, G> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Self::Output {
        let Self { playing, proceed } = self;
        let Playing { job, game, .. } = *playing;
        while let Some(sight) = Sight::of(game, &playing.state) {
            let seat = sight.seat();
            let stream = &mut playing.external_streams[seat];
            let step = if let Some(player) = &mut playing.players[seat] {
                player.choose(&sight, cpu, proceed)?
            } else if let Some(answer) = playing.answer.take() {
                answer
            } else if job.explore != 0 && stream.below(CERTAIN) < job.explore {
                random_move(&sight.moves(), stream, cpu)
            } else {
                return Ok(());
            };
            if !job.bans.is_empty() {
                game.picks(&playing.state, step, |component| {
                    if job.bans.contains(&Ban { seat, component }) {
                        playing.lifted_bans += 1;
                    }
                });
            }
            playing.steps.push(step);
            game.play(&mut playing.state, step);
            if playing.limits.is_ok() {
                playing.limits = game.check_limits(&playing.state);
            }
        }
        // The search of a last turn can take megabytes, and other games may have long to go.
        playing.players.clear();
        Ok(())
    }
}
