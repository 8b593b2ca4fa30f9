//! Mistakes in documents, and the places that they point to.

use std::fmt;
use std::sync::Arc;

use super::names::{normalize, printable};

/// Where a value was written.
#[derive(Clone, Debug)]
pub struct Origin {
    /// The file's path, or a label such as `changes` for a document that is no file.
    pub file: Arc<str>,
    /// The line, counted from 1, if it is known.
    pub line: Option<usize>,
}

impl Origin {
    /// The origin of a whole document, which has no line.
    pub fn named(label: &str) -> Self {
        Self { file: label.into(), line: None }
    }

    /// Makes a fault at this place. `key` is empty if no single key is to blame.
    pub fn fault(&self, key: &str, message: impl Into<String>) -> Fault {
        Fault {
            origin: self.clone(),
            key: key.to_owned(),
            message: message.into(),
            unknown_word: None,
        }
    }
}

/// The words with which every message suggests a name.
pub const DID_YOU_MEAN: &str = "did you mean";

/// A mistake in a document. It is displayed as `FILE, line N: KEY: MESSAGE`.
#[derive(Clone, Debug)]
pub struct Fault {
    /// Where the user should look.
    pub origin: Origin,
    /// The dotted key of the value that is wrong. It is empty for the document as a whole.
    pub key: String,
    /// What is wrong.
    pub message: String,
    /// The key or the name that is not known, if that is what is wrong.
    pub unknown_word: Option<Box<str>>,
}

impl Fault {
    /// Whether it suggests the name that a slip of the finger has missed.
    pub fn is_a_slip(&self) -> bool {
        self.message.contains(DID_YOU_MEAN)
    }

    /// Notes the word that has caused this fault.
    pub fn at_word(self, word: &str) -> Self {
        Self { unknown_word: Some(printable(&normalize(word)).into()), ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.origin.file)?;
        if let Some(line) = self.origin.line {
            write!(f, ", line {line}")?;
        }
        if !self.key.is_empty() {
            write!(f, ": {}", printable(&self.key))?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for Fault {}
