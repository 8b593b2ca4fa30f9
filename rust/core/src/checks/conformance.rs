//! The promises of [`Game`] and its companion traits, as checks for each game's own tests.
//! A check panics when a promise is broken.

use std::fmt::Arguments;

use serde_json::Value as Json;

use crate::agent::{Agent, Ending, LONGEST_LINE, Learnable, MoveList, Purpose, random_move};
use crate::chance::random::Deal;
use crate::cpu::{CpuPath, Portable};
use crate::game::follow::Followable;
use crate::game::hidden::Worlds;
use crate::game::position;
use crate::game::study::Component;
use crate::hot::bits::set_bit;
use crate::pack::{Base, Pack};
use crate::runner::{Job, OwnedColumns, Width, never_stop};
use crate::{Bounds, Game, Moves, ObservationWriter, Seat};

/// Compiles the built-in pack with some changes, given as one JSON object with dotted keys.
/// It panics if the changed pack is refused.
pub fn load<G: Game>(players: usize, changes: Json) -> G {
    let changes: Vec<_> = changes.as_object().cloned().into_iter().flatten().collect();
    let pack = Pack::load(G::SCHEMA, Base::BuiltIn, &changes);
    let compiled = pack.and_then(|pack| G::compile(&pack, players));
    compiled.unwrap_or_else(|fault| panic!("{fault}"))
}

/// Plays one random game, and checks every state and every step on the way.
pub fn check_game<G: Learnable + Followable>(game: &G, deal: Deal) {
    let components = game.components();
    let mut state = game.deal(deal);
    let mut stream = deal.agent_stream(0);
    let mut memo = G::Memo::default();
    let mut unsettled_steps = 0;
    for _ in 0..=game.max_steps() {
        unsettled_steps = if game.is_settled(&state) { 0 } else { unsettled_steps + 1 };
        assert!(unsettled_steps <= LONGEST_LINE);
        check_moves(game, &state);
        check_promising(game, &state);
        check_position(game, &state);
        check_memo(game, &state, &mut memo);
        let viewer = stream.below(game.players() as u32) as usize;
        check_view(game, &state, viewer, deal);
        game.observe(&state, viewer, &mut BoundsCheck);

        if game.current_player(&state).is_none() {
            return;
        }
        let step = random_move(&game.moves(&state), &mut stream, Portable);
        check_offers(game, &state, step, &components);
        assert!(game.describe(&state, step)["verb"].is_string());
        check_last_turn(game, &state);
        let before = state;
        game.play(&mut state, step);
        let mut by_id = before;
        game.play_action(&mut by_id, game.action(step));
        assert_eq!(by_id, state);
        check_step(game, &before, step, &state);
        if game.turns_played(&state) > game.turns_played(&before) {
            check_points_held(game, &state, viewer);
        }
    }
    panic!("the game outlasted max_steps");
}

/// Listing the moves and selecting them one by one agree, and follow the order of the action ids.
fn check_moves<G: Game>(game: &G, state: &G::State) {
    let moves = game.moves(state);
    let listed = game.legal_actions(state);
    let selected: Vec<_> =
        (0..moves.count()).map(|k| game.action(moves.nth(k, Portable))).collect();
    assert_eq!(listed, selected);
    assert!(listed.is_sorted_by(|a, b| a < b), "{listed:?}");
    assert_eq!(listed.is_empty(), game.current_player(state).is_none());

    let mut mask = vec![0; game.action_names().len().div_ceil(64)];
    let mut expected = mask.clone();
    game.write_mask(state, &mut mask, Portable);
    listed.iter().for_each(|&action| set_bit(&mut expected, action.into()));
    assert_eq!(mask, expected);
}

/// Every entry of an observation keeps within its bounds.
struct BoundsCheck;

impl ObservationWriter for BoundsCheck {
    fn put(&mut self, name: Arguments<'_>, value: i32, bounds: Bounds) {
        assert!(bounds.contains(value), "{name} is {value}, which is outside {bounds:?}");
    }
}

/// The promising moves are legal, and there is one for as long as the game goes on.
fn check_promising<G: Learnable>(game: &G, state: &G::State) {
    for purpose in [Purpose::Glancing, Purpose::LookingAhead, Purpose::Deciding, Purpose::Thorough]
    {
        let mut list = MoveList::new();
        game.promising(state, purpose, &mut G::Memo::default(), Portable, &mut list);
        assert_eq!(list.is_empty(), game.current_player(state).is_none());
        assert!(list.iter().all(|&step| game.find(state, game.action(step)) == Some(step)));
    }
}

/// The last turn is the mover's alone, and the moves that a game leaves out of it change nothing.
fn check_last_turn<G: Learnable>(game: &G, state: &G::State) {
    const BUDGET: u32 = 3000;

    let Some(seat) = game.current_player(state).filter(|_| game.is_last_turn(state)) else {
        return;
    };
    game.moves(state).each(|step| {
        let mut next = *state;
        game.play(&mut next, step);
        assert!(game.current_player(&next).is_none_or(|mover| mover == seat));
    });
    let outcome = |mut ending: Ending<G>| Some(ending.solve(state, Portable)?.1);
    if let Some(best) = outcome(Ending::exhaustive(game, scaled(BUDGET, 100 * BUDGET))) {
        assert_eq!(outcome(Ending::new(game, Ending::<G>::THOROUGH)), Some(best));
    }
}

/// A state comes back unchanged from its position. Reading validates the position, and works out
/// afresh all that playing keeps up step by step.
fn check_position<G: Game>(game: &G, state: &G::State) {
    let written = position::write(game, state, None);
    assert_eq!(position::read(game, &written), Ok(*state));
}

/// A memo that has seen other positions gives the same inputs as a new one.
fn check_memo<G: Learnable>(game: &G, state: &G::State, memo: &mut G::Memo) {
    for seat in 0..game.players() {
        let fresh = game.inputs(state, seat, &mut G::Memo::default(), Portable);
        assert_eq!(game.inputs(state, seat, memo, Portable), fresh);
    }
}

/// Between two turns, the points that come with the inputs are the score.
fn check_points_held<G: Learnable>(game: &G, state: &G::State, viewer: Seat) {
    let mut concealed = *state;
    game.conceal(&mut concealed, viewer);
    let (_, points_held) = game.inputs(&concealed, viewer, &mut G::Memo::default(), Portable);
    assert_eq!(points_held, game.scores(state)[viewer]);
}

/// Nothing that a viewer is given tells a sampled world from the true state.
fn check_view<G: Learnable>(game: &G, state: &G::State, viewer: Seat, deal: Deal) {
    let sample = |state: &G::State| Worlds::new(game, state, viewer).sample(&mut deal.world());
    let concealed = |mut state: G::State| {
        game.conceal(&mut state, viewer);
        state
    };
    let view = position::write(game, state, Some(viewer));
    let world = sample(state);
    assert_eq!(position::write(game, &world, Some(viewer)), view);
    assert_eq!(concealed(world), concealed(*state), "concealing leaves a trace of the truth");

    let (guess, _) = position::read_view(game, &view).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(sample(&guess), world);
}

/// A step picks only what is on offer, and only components that are in play are on offer.
fn check_offers<G: Learnable>(game: &G, state: &G::State, step: G::Move, all: &[Component]) {
    let mut offers = Vec::new();
    game.offers(state, |component| offers.push(component));
    game.picks(state, step, |component| assert!(offers.contains(&component), "{step:?}"));
    assert!(offers.iter().all(|&offer| all[offer].role.is_some()));
}

/// A step ends at most one turn, can be rewound, and scores for no more seats than the game says.
fn check_step<G: Learnable>(game: &G, before: &G::State, step: G::Move, after: &G::State) {
    let turns_ended = game.turns_played(after) - game.turns_played(before);
    assert!(turns_ended <= 1, "{step:?} ends several turns");

    let mut rewound = *after;
    G::rewind(&mut rewound, before);
    assert_eq!(rewound, *before, "{step:?} is not rewound");

    if !game.steps_score_for_mover_only() {
        return;
    }
    let mover = game.current_player(before);
    for other in (0..game.players()).filter(|&seat| Some(seat) != mover) {
        assert_eq!(
            game.points(after, other),
            game.points(before, other),
            "{step:?} changes the points of seat {other}, which is not the mover"
        );
    }
}

/// How often a check is repeated: `full` under `MEEPLESIM_FULL_COUNTS=1`, and otherwise `quick`.
pub fn scaled<T>(quick: T, full: T) -> T {
    if std::env::var("MEEPLESIM_FULL_COUNTS").is_ok_and(|value| value == "1") {
        full
    } else {
        quick
    }
}

/// Checks that [`Game::play_out`] plays the same random games as stepping one by one, on every CPU
/// path and with several threads.
pub fn check_loops_agree<G: Learnable>(game: &G, games: usize) {
    // None of these is zero, so that a loop which ignored one would play other games.
    const SEED: u64 = 7;
    const REPEAT: u64 = 2;
    const FIRST_DEAL: u64 = 5;

    let agents = vec![Agent::RANDOM; game.players()];
    let job = Job { repeat: REPEAT, ..Job::new(agents, SEED) };
    let width = Width { lanes: 3, threads: 1 };
    let mut stepped = OwnedColumns::new(game, games);
    let out = stepped.columns();
    let expected =
        job.run_with_external(game, FIRST_DEAL, out, width, &mut |_| Ok(()), &mut never_stop);
    for (cpu_path, threads) in
        [(CpuPath::Portable, 1), (CpuPath::fastest(), 1), (CpuPath::fastest(), 3)]
    {
        let mut fast = OwnedColumns::new(game, games);
        let extras = job.run(game, FIRST_DEAL, fast.columns(), threads, cpu_path, &mut never_stop);
        assert_eq!(extras, expected);
        assert!(fast == stepped, "{cpu_path:?} on {threads} threads played other games");
    }
}
