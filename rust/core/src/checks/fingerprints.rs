//! Checksums of what every kind of agent does, by which two machines can be compared.

use sha2::{Digest, Sha256};

use crate::agent::{Ensemble, Learnable, Player, Sight, Spec, play};
use crate::chance::random::{Deal, absorb};
use crate::checks::conformance::load;
use crate::cpu::{Cpu, CpuPath, CpuTask};
use crate::runner::Control;
use crate::train::{Leg, Start, Training};
use crate::{Error, pack};

const SEED: u64 = 1;
/// Each agent, with the number of its games.
const AGENTS: [(&str, u64); 5] =
    [("random", 2000), ("mcts:20", 2), ("casual", 8), ("greedy", 40), ("search:200", 2)];
const TRAINING_GAMES: u64 = 32;

/// A line for each number of players and each agent, and one for a short training.
pub fn fingerprints<G: Learnable>() -> Result<Vec<String>, Error> {
    let mut lines = Vec::new();
    for players in G::PLAYERS {
        let game: G = load(players, serde_json::Value::Null);
        let checksums = CpuPath::chosen().run(Fingerprints(&game))?;
        lines.extend(checksums.iter().map(|it| format!("{} {players}p {it}", G::SCHEMA.game)));
    }
    Ok(lines)
}

struct Fingerprints<'a, G>(&'a G);

impl<G: Learnable> CpuTask for Fingerprints<'_, G> {
    type Output = Result<Vec<String>, Error>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Self::Output {
        let mut lines = Vec::new();
        for (agent, games) in AGENTS {
            let checksum = checksum_of_games(self.0, &Spec::parse(agent)?, games, cpu)?;
            lines.push(format!("{agent}: {checksum:016x}"));
        }
        lines.push(format!("training: {}", hash_of_training(self.0)?));
        Ok(lines)
    }
}

/// It covers every step of every game.
fn checksum_of_games<G: Learnable>(
    game: &G,
    spec: &Spec,
    games: u64,
    cpu: impl Cpu,
) -> Result<u64, Error> {
    let shipped = Ensemble::shipped(game)?;
    let ensemble = spec.is_learned().then_some(&shipped);
    let mut checksum = 0;
    for index in 0..games {
        let deal = Deal { seed: SEED, index };
        let seat = |seat| Player::new(game, spec, ensemble, index, deal.agent_stream(seat));
        let mut players: Vec<_> = (0..game.players()).map(seat).collect();
        let mut state = game.deal(deal);
        while let Some(sight) = Sight::of(game, &state) {
            let step = players[sight.seat()].choose(&sight, cpu, &mut || Ok(()))?;
            checksum = absorb(checksum, game.action(step).into());
            play(game, &mut state, step, cpu);
        }
    }
    Ok(checksum)
}

fn hash_of_training<G: Learnable>(game: &G) -> Result<String, Error> {
    let training = Training {
        setups: std::slice::from_ref(game),
        games: TRAINING_GAMES,
        seed: SEED,
        members: 0..2,
        start: Start::Nothing,
        stretch: 1.0,
        tries: &[],
        edits: None,
        lean: None,
        leg: Leg::default(),
        threads: 1,
        control: &Control::default(),
    };
    let ensemble = Ensemble {
        members: training.run()?.nets,
        pack_hash: String::new(),
        players: vec![game.players()],
        hash: String::new(),
    };
    let file = ensemble.to_bytes(game, serde_json::Value::Null);
    Ok(pack::short_hash(&Sha256::digest(file)))
}
