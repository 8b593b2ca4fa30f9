//! Playing in every row of a batch: the caller's step, and then the built-in agents' replies.

use super::{Batch, Row, Setting, masks};
use crate::agent::{Agent, Learnable, Player, Proceed, Sight};
use crate::cpu::{Cpu, CpuPath, CpuTask};
use crate::runner::{Control, Poll, split_front};
use crate::{Action, Error, Game, win_share};

/// While a row is played, the states so many and twice so many rows further on are fetched.
const AHEAD: usize = 4;

/// Room for the results of one step of a batch, lent by the caller.
pub struct Outcomes<'a> {
    /// For each row: whether its game is over.
    pub done: &'a mut [bool],
    /// For each row and seat: the final score, or zero while the game goes on.
    pub scores: &'a mut [i32],
    /// For each row and seat: the share of the win, or zero while the game goes on.
    pub win_shares: &'a mut [f64],
}

impl<'a> Outcomes<'a> {
    /// Splits off the room for the first rows.
    fn split_front(&mut self, rows: usize, players: usize) -> Outcomes<'a> {
        Outcomes {
            done: split_front(&mut self.done, rows),
            scores: split_front(&mut self.scores, rows * players),
            win_shares: split_front(&mut self.win_shares, rows * players),
        }
    }

    /// Stores the scores and win shares of a finished game.
    #[inline(always)]
    fn write_result<G: Game>(&mut self, row: usize, game: &G, end: &G::State) {
        let first = row * game.players();
        let scores = game.scores(end);
        let winners = game.winners(end, &scores);
        for (seat, score) in scores.into_iter().enumerate() {
            self.scores[first + seat] = score;
            self.win_shares[first + seat] = win_share(winners, seat);
        }
    }
}

impl<G: Learnable> Batch<G> {
    /// Plays each row's chosen step, if it has one, and brings the row to the caller's next move.
    /// Without `out`, no result is reported and no finished game is replaced.
    pub(super) fn play(
        &mut self,
        game: &G,
        mut chosen: &[Option<Action>],
        mut out: Option<Outcomes>,
        poll: Poll,
    ) -> Result<(), Error> {
        let setting = &self.setting;
        let mut rows = &mut self.rows[..];
        let (mut masks, width) = (&mut self.masks.words[..], self.masks.width);
        let split = move |count: usize| Part {
            rows: split_front(&mut rows, count),
            masks: split_front(&mut masks, count * width),
            chosen: chosen.split_off(..count).unwrap_or_default(),
            out: out.as_mut().map(|out| out.split_front(count, game.players())),
        };
        let work = |part: Part<G>, control: &Control| {
            CpuPath::chosen().run(Stepping { game, setting, part, control })
        };
        if setting.has_thinking_agent() {
            setting.share_thinking(poll, split, work)
        } else {
            setting.share_quick_work(split, work)
        }
    }
}

/// The rows that one thread plays, and the room for their results.
struct Part<'a, 'out, G: Game> {
    rows: &'a mut [Row<G>],
    masks: &'a mut [u64],
    chosen: &'a [Option<Action>],
    out: Option<Outcomes<'out>>,
}

struct Stepping<'a, 'out, G: Game> {
    game: &'a G,
    setting: &'a Setting<G>,
    part: Part<'a, 'out, G>,
    control: &'a Control,
}

impl<G: Learnable> CpuTask for Stepping<'_, '_, G> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Self::Output {
        let Self { game, setting, part: Part { rows, masks, chosen, mut out }, control } = self;
        let proceed = &mut || control.proceed();
        if let Some(out) = &mut out {
            out.scores.fill(0);
            out.win_shares.fill(0.0);
        }
        for (number, mask) in masks.chunks_exact_mut(masks.len() / rows.len()).enumerate() {
            if let Some(later) = rows.get(number + 2 * AHEAD) {
                G::prefetch(&later.state, cpu);
                G::prefetch_further(&rows[number + AHEAD].state, cpu);
            }
            let row = &mut rows[number];
            if let Some(action) = chosen[number] {
                game.play_action(&mut row.state, action);
            } else if let Some(out) = &mut out
                && game.current_player(&row.state).is_some()
            {
                // The caller has left this row out.
                out.done[number] = false;
                continue;
            }
            // The agents play after the caller's step, and once more if a new deal begins. This is
            // a loop of at most two passes so that their code is inlined only once.
            let mut unreported = out.as_mut();
            loop {
                let_agents_play(game, &setting.job.agents, row, cpu, proceed)?;
                let Some(out) = unreported.take() else { break };
                let is_over = game.current_player(&row.state).is_none();
                out.done[number] = is_over;
                if !is_over {
                    break;
                }
                out.write_result(number, game, &row.state);
                if setting.auto_reset {
                    setting.begin_next_deal(game, row);
                }
            }
            masks::renew(game, &row.state, mask, cpu);
        }
        Ok(())
    }
}

/// Lets the built-in agents play, until it is the caller's move or the game is over.
#[inline(always)]
fn let_agents_play<G: Learnable>(
    game: &G,
    agents: &[Agent],
    row: &mut Row<G>,
    cpu: impl Cpu,
    proceed: Proceed,
) -> Result<(), Error> {
    while let Some(seat) = game.current_player(&row.state)
        && let Agent::BuiltIn(spec, ensemble) = &agents[seat]
    {
        let mut player = Player::new(game, spec, ensemble.as_deref(), row.deal, row.streams[seat]);
        while let Some(sight) = Sight::of(game, &row.state)
            && sight.seat() == seat
        {
            let step = player.choose(&sight, cpu, proceed)?;
            game.play(&mut row.state, step);
        }
        row.streams[seat] = player.into_stream();
    }
    Ok(())
}
