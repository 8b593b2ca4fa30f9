//! Agents as text, such as `search:200:member=3:weights=mine.weights`.

use std::fmt;

use crate::Error;
use crate::doc::{normalize, suggestion};

/// The chance of what is certain. Chances are in millionths, so that every CPU draws alike.
pub const CERTAIN: u32 = 1_000_000;
const MAX_BUDGET: u32 = 10_000_000;
const NO_VERSIONS: &str = "the option `version=` is gone, so leave it out; \
    to play the games of the old agents, install meeplesim 0.2.0 (see CHANGELOG.md)";

/// How an agent decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    /// It takes each legal step with the same chance.
    Random,
    /// It plays as `Greedy` does, but misjudges every step by a good deal.
    Beginner,
    /// It misjudges every step a little.
    Casual,
    /// It takes the step that its network rates best.
    Greedy,
    /// It looks further ahead, with this many more evaluations for each decision.
    Search(u32),
    /// It searches a tree, with this many random playouts for each decision.
    Mcts(u32),
}

impl Algorithm {
    /// The first word of a spec.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Beginner => "beginner",
            Self::Casual => "casual",
            Self::Greedy => "greedy",
            Self::Search(_) => "search",
            Self::Mcts(_) => "mcts",
        }
    }
}

/// A built-in agent. It displays in its one standard spelling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    pub algorithm: Algorithm,
    /// The chance that it takes a random step instead of its own, out of [`CERTAIN`].
    pub explore: u32,
    /// The one member of the ensemble that it plays by. Without one, the members take turns.
    pub member: Option<usize>,
    /// Whether its networks are first to be adapted to the pack. The caller does that.
    pub adapt: bool,
    /// The path of its weights file, as it was typed. The caller reads the file.
    pub weights: Option<String>,
}

impl Spec {
    /// Whether it thinks for as long as its budget allows.
    pub fn searches(&self) -> bool {
        matches!(self.algorithm, Algorithm::Search(_) | Algorithm::Mcts(_))
    }

    /// An agent without options.
    pub const fn plain(algorithm: Algorithm) -> Self {
        Self { algorithm, explore: 0, member: None, adapt: false, weights: None }
    }

    /// Reads a spec. The error quotes it, and says what was expected.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::read(text).map_err(|cause| Error::Input(format!("agent `{}`: {cause}", text.trim())))
    }

    fn read(text: &str) -> Result<Self, String> {
        // A path may hold colons, so it comes last and takes the rest.
        let (text, weights) = match text.split_once(":weights=") {
            Some((before, path)) => (before, Some(path.trim().to_owned())),
            None => (text, None),
        };
        let mut parts = text.split(':').map(str::trim);
        let name = normalize(parts.next().unwrap_or_default());
        let algorithm = match name.as_str() {
            "random" => Algorithm::Random,
            "beginner" => Algorithm::Beginner,
            "casual" => Algorithm::Casual,
            "greedy" => Algorithm::Greedy,
            "search" => Algorithm::Search(read_budget(&name, parts.next())?),
            "mcts" => Algorithm::Mcts(read_budget(&name, parts.next())?),
            _ => {
                let known = ["random", "beginner", "casual", "greedy", "search:N", "mcts:N"];
                let hint = suggestion(&name, &known);
                return Err(format!("unknown agent; {hint}"));
            }
        };
        let mut spec = Self { weights, ..Self::plain(algorithm) };
        let mut keys = Vec::new();
        for option in parts {
            let before = spec.clone();
            spec.read_option(option)?;
            let key = normalize(option.split('=').next().unwrap_or_default());
            if keys.contains(&key) && spec != before {
                return Err(format!("{key} is given twice, with different values"));
            }
            keys.push(key);
        }
        if !spec.is_learned() && (spec.member.is_some() || spec.weights.is_some() || spec.adapt) {
            return Err(format!(
                "{name} has no networks, and so no member or weights, and cannot adapt"
            ));
        }
        Ok(spec)
    }

    fn read_option(&mut self, option: &str) -> Result<(), String> {
        let (key, value) = option.split_once('=').unwrap_or((option, ""));
        let value = value.trim();
        match normalize(key).as_str() {
            "explore" => {
                self.explore = read_chance(value).ok_or("explore is a chance from 0 to 1")?;
            }
            "adapt" if option.contains('=') => return Err("adapt takes no value".to_owned()),
            "adapt" => self.adapt = true,
            "version" => return Err(NO_VERSIONS.to_owned()),
            "member" => {
                self.member = Some(value.parse().map_err(|_| "member is a number from 0")?);
            }
            _ => {
                let hint = suggestion(key, &["explore", "member", "adapt", "weights"]);
                return Err(format!("unknown option `{key}`; {hint}"));
            }
        }
        Ok(())
    }

    /// Whether it plays by trained networks.
    pub fn is_learned(&self) -> bool {
        !matches!(self.algorithm, Algorithm::Random | Algorithm::Mcts(_))
    }
}

/// Reads a whole number, which may be written as `2_000` or `2e3`.
fn read_budget(name: &str, text: Option<&str>) -> Result<u32, String> {
    let number = text.and_then(|text| text.replace('_', "").parse::<f64>().ok());
    match number {
        Some(n) if n.fract() == 0.0 && (1.0..=MAX_BUDGET.into()).contains(&n) => Ok(n as u32),
        _ => Err(format!("expected {name}:N, with N from 1 to {MAX_BUDGET}")),
    }
}

fn read_chance(text: &str) -> Option<u32> {
    let chance = text.parse::<f64>().ok().filter(|chance| (0.0..=1.0).contains(chance))?;
    Some((chance * f64::from(CERTAIN)).round() as u32)
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.algorithm.name())?;
        match self.algorithm {
            Algorithm::Random | Algorithm::Beginner | Algorithm::Casual | Algorithm::Greedy => {}
            Algorithm::Search(budget) | Algorithm::Mcts(budget) => write!(f, ":{budget}")?,
        }
        // Exploring changes nothing for an agent that is random already.
        if self.explore > 0 && self.algorithm != Algorithm::Random {
            write!(f, ":explore={}", f64::from(self.explore) / f64::from(CERTAIN))?;
        }
        if let Some(member) = self.member {
            write!(f, ":member={member}")?;
        }
        if self.adapt {
            f.write_str(":adapt")?;
        }
        if let Some(path) = &self.weights {
            write!(f, ":weights={path}")?;
        }
        Ok(())
    }
}
