//! What the [`Game`] trait promises, as checks for each game's own tests. They panic.

use std::ops::ControlFlow;

use crate::agent::{Agent, LONGEST_LINE, Learnable, MoveList, random_move};
use crate::cpu::{Path, Portable};
use crate::hidden::Worlds;
use crate::pack::{Base, Pack};
use crate::random::Deal;
use crate::runner::{Job, OwnedColumns};
use crate::{Error, Game, Moves, position};

/// The built-in pack with changes, given as one JSON object.
pub fn load<G: Game>(players: usize, changes: serde_json::Value) -> G {
    let changes: Vec<_> =
        changes.as_object().into_iter().flatten().map(|(k, v)| (k.clone(), v.clone())).collect();
    let compiled =
        Pack::load(G::SCHEMA, Base::BuiltIn, &changes).and_then(|pack| G::compile(&pack, players));
    compiled.unwrap_or_else(|fault| panic!("{fault}"))
}

/// Plays one random game, and checks every state on the way.
pub fn check_game<G: Learnable>(game: &G, deal: Deal) {
    let (mut state, mut memo) = (game.deal(deal), G::Memo::default());
    let components = game.components();
    let (mut stream, mut unsettled) = (deal.agent(0), 0);
    for _ in 0..=game.max_steps() {
        check_moves(game, &state);
        check_promising(game, &state);
        unsettled = if game.is_settled(&state) { 0 } else { unsettled + 1 };
        assert!(unsettled <= LONGEST_LINE);
        // Reading validates the position, and rebuilds all that the state keeps up step by step.
        assert_eq!(position::read(game, &position::write(game, &state, None)), Ok(state));
        // A memo that has seen other positions gives what a new one gives.
        for seat in 0..game.players() {
            let fresh = game.inputs(&state, seat, &mut G::Memo::default());
            assert_eq!(game.inputs(&state, seat, &mut memo), fresh);
        }
        check_view(game, &state, stream.below(game.players() as u32) as usize, deal);
        if game.current_player(&state).is_none() {
            return;
        }
        let step = random_move(&game.moves(&state), &mut stream, Portable);
        let mut offers = Vec::new();
        game.offers(&state, |component| offers.push(component));
        game.picks(&state, step, |component| assert!(offers.contains(&component), "{step:?}"));
        assert!(offers.iter().all(|&offer| components[offer].role.is_some()));
        assert!(game.describe(&state, step)["verb"].is_string());
        let before = state;
        game.play(&mut state, step);
        let turns = game.turns_played(&state) - game.turns_played(&before);
        let mut rewound = state;
        G::rewind(&mut rewound, &before);
        assert!(rewound == before && turns <= 1, "{step:?}");
    }
    panic!("the game outlasted max_steps");
}

fn check_moves<G: Game>(game: &G, state: &G::State) {
    let (moves, listed) = (game.moves(state), game.legal_actions(state));
    let selected: Vec<_> =
        (0..moves.count()).map(|k| game.action(moves.nth(k, Portable))).collect();
    assert_eq!(listed, selected);
    assert!(listed.is_sorted_by(|a, b| a < b), "{listed:?}");
    assert_eq!(listed.is_empty(), game.current_player(state).is_none());
}

fn check_promising<G: Learnable>(game: &G, state: &G::State) {
    for deciding in [false, true] {
        let mut list = MoveList::new();
        game.promising(state, deciding, Portable, &mut list);
        assert_eq!(list.is_empty(), game.current_player(state).is_none());
        assert!(list.iter().all(|&step| game.find(state, game.action(step)) == Some(step)));
    }
}

fn check_view<G: Learnable>(game: &G, state: &G::State, viewer: usize, deal: Deal) {
    let view = position::write(game, state, Some(viewer));
    let world = Worlds::new(game, state, viewer).sample(&mut deal.world());
    assert_eq!(position::write(game, &world, Some(viewer)), view);
    let concealed = |mut state: G::State| {
        game.conceal(&mut state, viewer);
        state
    };
    assert_eq!(concealed(world), concealed(*state), "concealing leaves a trace of the truth");
    let (_, held) = game.inputs(&concealed(world), viewer, &mut G::Memo::default());
    assert_eq!(held, game.scores(state)[viewer]);
    let (guess, _) = position::read_view(game, &view).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(Worlds::new(game, &guess, viewer).sample(&mut deal.world()), world);
}

/// The tuned loop on every CPU path and thread count, and stepping one by one, give the same games.
pub fn check_loops_agree<G: Learnable>(game: &G, games: usize) {
    let job = Job { repeat: 2, ..Job::new(vec![Agent::RANDOM; game.players()], 7) };
    let go_on = &mut |_| ControlFlow::Continue(());
    let mut stepped = OwnedColumns::new(game, games);
    let stepwise =
        job.run_stepwise(game, 5, stepped.columns(), &mut |_| Err(Error::Stopped), go_on);
    for (path, threads) in [(Path::Portable, 1), (Path::fastest(), 1), (Path::fastest(), 3)] {
        let mut tuned = OwnedColumns::new(game, games);
        assert_eq!(job.run(game, 5, tuned.columns(), threads, path, go_on), stepwise);
        assert!(tuned == stepped, "{path:?} on {threads} threads played other games");
    }
}
