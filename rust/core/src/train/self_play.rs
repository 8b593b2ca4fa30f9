//! One game of self-play, and what each seat saw in it.

use super::forcing::Forcing;
use super::trace::{Sample, Trace};
use crate::agent::net::{Net, POINT, POINTS_PER_OUTPUT};
use crate::agent::{CERTAIN, Greedy, Learnable, Sight, draw_value, play, random_move};
use crate::chance::random::{Deal, Stream};
use crate::cpu::{Cpu, CpuPath, CpuTask};
use crate::{MAX_PLAYERS, Seat};

/// A step hardly changes what the other seats see, so they learn from one step in this many.
const ONLOOKERS: u32 = 4;
/// Each step's value is raised by chance by up to so many points. Without that, a member often
/// settles on a poor plan, since it never tries the steps that look only a little worse.
const WOBBLE: f32 = 1.0;
/// One game in so many has a seat that goes for a component which is to be tried.
const GAMES_PER_FORCING: u32 = 3;
/// A seat seldom has more in one game.
const USUAL_SAMPLES: usize = 160;

/// One game of self-play.
#[derive(Clone, Default)]
pub struct Playout {
    pub seats: Vec<Trace>,
}

/// How a game of self-play strays from the best steps, in order to learn about the others.
pub struct Exploring<'a> {
    /// The chance of a random step, out of [`CERTAIN`].
    pub chance: u32,
    /// The components that are to be tried on purpose.
    pub tries: &'a [usize],
}

/// Rules of any type, so that one training can use both widths of a game.
pub trait SelfPlay: Sync {
    /// Plays one game, and notes each seat's inputs as the mover saw them, but with its own secrets.
    fn self_play(&self, net: &Net, deal: Deal, exploring: &Exploring) -> Playout;
}

impl<G: Learnable> SelfPlay for G {
    fn self_play(&self, net: &Net, deal: Deal, exploring: &Exploring) -> Playout {
        CpuPath::chosen().run(OneGame { game: self, net, deal, exploring })
    }
}

struct OneGame<'a, G> {
    game: &'a G,
    net: &'a Net,
    deal: Deal,
    exploring: &'a Exploring<'a>,
}

impl<G: Learnable> CpuTask for OneGame<'_, G> {
    type Output = Playout;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Playout {
        play_game(self.game, self.net, self.deal, self.exploring, cpu)
    }
}

fn play_game<G: Learnable>(
    game: &G,
    net: &Net,
    deal: Deal,
    exploring: &Exploring,
    cpu: impl Cpu,
) -> Playout {
    let mut samples: Vec<Vec<Sample>> =
        (0..game.players()).map(|_| Vec::with_capacity(USUAL_SAMPLES)).collect();
    let mut state = game.deal(deal);
    let stream = &mut deal.agent_stream(0);
    let mut greedy = Greedy::thorough(game, net);
    let mut forcing = draw_forced_seat(game.players(), exploring.tries, stream);
    let wobble = greedy.scale.points(WOBBLE);
    let per_output = POINTS_PER_OUTPUT * greedy.scale.factor();
    let in_outputs =
        |points: i32, bonus: i64| (points as f32 + bonus as f32 / POINT as f32) / per_output;
    let mut bonus_for_steps = [0; MAX_PLAYERS];
    while let Some(sight) = Sight::of(game, &state) {
        let stray_step = match &mut forcing {
            _ if stream.below(CERTAIN) < exploring.chance => {
                Some(random_move(&sight.moves(), stream, cpu))
            }
            Some((seat, forcing)) if *seat == sight.seat() => {
                forcing.step(&mut greedy, &sight, cpu)
            }
            _ => None,
        };
        if stray_step.is_some() {
            greedy.drop_plan();
            for last in samples.iter_mut().filter_map(|samples| samples.last_mut()) {
                last.is_cut = true;
            }
        }
        let step = match stray_step {
            Some(step) => step,
            None => greedy.best_with_errors(&sight, cpu, &mut || draw_value(stream, wobble), 0),
        };

        let mut after = sight.concealed();
        bonus_for_steps[sight.seat()] += greedy.bonus_for(&after, step);
        play(game, &mut after, step, cpu);
        if game.is_settled(&after) && game.current_player(&after).is_some() {
            for (seat, samples) in samples.iter_mut().enumerate() {
                if seat != sight.seat() && stream.below(ONLOOKERS) != 0 {
                    continue;
                }
                let mut seen = after;
                if seat != sight.seat() {
                    game.show_own_secrets(&mut seen, &state, seat);
                }
                let (inputs, held) = greedy.inputs(&seen, seat, cpu);
                if samples.last().is_none_or(|last| last.inputs != inputs) {
                    let bonus = bonus_for_steps[seat] + greedy.bonus_held(&seen, seat);
                    let held = in_outputs(held, bonus);
                    samples.push(Sample { inputs, held, is_cut: false });
                }
            }
        }
        play(game, &mut state, step, cpu);
    }
    let scores = game.scores(&state);
    let trace = |(seat, samples): (Seat, &Vec<Sample>)| {
        let bonus = bonus_for_steps[seat] + greedy.bonus_held(&state, seat);
        cpu.enabled(
            #[inline(always)]
            || Trace::new::<G>(samples, scores[seat], in_outputs(scores[seat], bonus)),
        )
    };
    Playout { seats: samples.iter().enumerate().map(trace).collect() }
}

/// In some games, one seat goes for one of the components that are to be tried.
fn draw_forced_seat(
    players: usize,
    tries: &[usize],
    stream: &mut Stream,
) -> Option<(Seat, Forcing)> {
    if tries.is_empty() || stream.below(GAMES_PER_FORCING) != 0 {
        return None;
    }
    let seat = stream.below(players as u32) as usize;
    let component = tries[stream.below(tries.len() as u32) as usize];
    Some((seat, Forcing::new(component)))
}
