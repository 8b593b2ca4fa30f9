//! Agents as text: `search:200:member=3:weights=mine.weights`.

use std::fmt;

use crate::Error;
use crate::doc::{normalize, suggestion};

/// Chances are in millionths.
pub const CERTAIN: u32 = 1_000_000;
const MAX_BUDGET: u32 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Uniform over the legal steps.
    Random,
    Greedy,
    /// With this many more evaluations a decision.
    Search(u32),
    /// With this many playouts a decision.
    Mcts(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    pub kind: Kind,
    /// The chance of a random step instead.
    pub explore: u32,
    pub member: Option<usize>,
    /// The path as typed. The caller reads the file.
    pub weights: Option<String>,
}

impl Spec {
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::read(text)
            .map_err(|message| Error::Input(format!("agent `{}`: {message}", text.trim())))
    }

    fn read(text: &str) -> Result<Self, String> {
        // A path may hold colons, so it comes last and takes the rest.
        let (text, weights) = text
            .split_once(":weights=")
            .map_or((text, None), |(text, path)| (text, Some(path.trim())));
        let mut parts = text.split(':').map(str::trim);
        let name = normalize(parts.next().unwrap_or_default());
        let mut budget = || {
            let number = parts.next().and_then(|part| part.replace('_', "").parse::<f64>().ok());
            let valid =
                number.filter(|n| n.fract() == 0.0 && (1.0..=MAX_BUDGET.into()).contains(n));
            valid
                .map(|n| n as u32)
                .ok_or(format!("expected {name}:N, with N from 1 to {MAX_BUDGET}"))
        };
        let kind = match name.as_str() {
            "random" => Kind::Random,
            "greedy" => Kind::Greedy,
            "search" => Kind::Search(budget()?),
            "mcts" => Kind::Mcts(budget()?),
            _ => {
                return Err(format!(
                    "unknown agent; {}",
                    suggestion(&name, &["random", "greedy", "search:N", "mcts:N"])
                ));
            }
        };
        let mut spec = Self { kind, explore: 0, member: None, weights: weights.map(str::to_owned) };
        for option in parts {
            let (key, value) = option.split_once('=').unwrap_or((option, ""));
            match normalize(key).as_str() {
                "explore" => {
                    let chance = value
                        .trim()
                        .parse::<f64>()
                        .ok()
                        .filter(|chance| (0.0..=1.0).contains(chance));
                    spec.explore = (chance.ok_or("explore is a chance from 0 to 1")?
                        * f64::from(CERTAIN))
                    .round() as u32;
                }
                "member" => {
                    spec.member =
                        Some(value.trim().parse().map_err(|_| "member is a number from 0")?)
                }
                _ => {
                    return Err(format!(
                        "unknown option `{key}`; {}",
                        suggestion(key, &["explore=", "member=", "weights="])
                    ));
                }
            }
        }
        if !spec.is_learned() && (spec.member.is_some() || spec.weights.is_some()) {
            return Err("only greedy and search have a member or weights".to_owned());
        }
        Ok(spec)
    }

    pub fn is_learned(&self) -> bool {
        matches!(self.kind, Kind::Greedy | Kind::Search(_))
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::Random => return f.write_str("random"),
            Kind::Greedy => f.write_str("greedy")?,
            Kind::Search(budget) => write!(f, "search:{budget}")?,
            Kind::Mcts(budget) => write!(f, "mcts:{budget}")?,
        }
        if self.explore > 0 {
            write!(f, ":explore={}", f64::from(self.explore) / f64::from(CERTAIN))?;
        }
        if let Some(member) = self.member {
            write!(f, ":member={member}")?;
        }
        self.weights.iter().try_for_each(|path| write!(f, ":weights={path}"))
    }
}
