//! Weights files: a line of JSON, and then the members' networks.
//!
//! Each bank of each member is its offset (`i32`), bias and output rows, a bit for each input, and
//! a row for each bit that is set. A row is 48 `i16`. All is little-endian, and the file ends with
//! the SHA-256 of all before it.

use serde_json::{Value as Json, json};
use sha2::{Digest, Sha256};

use super::Learnable;
use super::net::{Bank, HIDDEN, INPUTS, Net, Row};
use crate::Error;
use crate::doc::{Fault, Field, Node};
use crate::pack::short_hash;

const KIND: &str = "meeplesim weights";
const FORMAT: i64 = 1;
pub const MAX_MEMBERS: usize = 64;

/// Independently trained evaluators.
#[derive(Clone, Debug, PartialEq)]
pub struct Ensemble {
    pub members: Vec<Net>,
    /// The hash of the pack, and the numbers of players, that they learned on last.
    pub pack_hash: String,
    pub players: Vec<usize>,
    /// Sixteen hex digits that name the file that it was read from.
    pub hash: String,
}

impl Ensemble {
    /// `about` holds further keys for the header, which reading ignores.
    pub fn to_bytes<G: Learnable>(&self, about: Json) -> Vec<u8> {
        let header = json!({
            "kind": KIND,
            "format": FORMAT,
            "game": G::SCHEMA.game,
            "inputs_revision": G::INPUTS_REVISION,
            "pack_hash": self.pack_hash,
            "players": self.players,
            "members": self.members.len(),
            "training": about,
        });
        let mut bytes = format!("{header}\n").into_bytes();
        for bank in self.members.iter().flat_map(|net| &net.0) {
            let write = |bytes: &mut Vec<u8>, row: &Row| {
                bytes.extend(row.0.iter().flat_map(|w| w.to_le_bytes()))
            };
            bytes.extend(bank.offset.to_le_bytes());
            write(&mut bytes, &bank.bias);
            write(&mut bytes, &bank.output);
            let used = |rows: &[Row]| {
                rows.iter().rfold(0, |set, row| set << 1 | u8::from(*row != Row::ZERO))
            };
            bytes.extend(bank.rows.chunks(8).map(used));
            bank.rows
                .iter()
                .filter(|row| **row != Row::ZERO)
                .for_each(|row| write(&mut bytes, row));
        }
        let digest = Sha256::digest(&bytes);
        bytes.extend(digest);
        bytes
    }

    pub fn from_bytes<G: Learnable>(bytes: &[u8]) -> Result<Self, Error> {
        let (mut ensemble, members, mut rest) = read_header::<G>(bytes)?;
        let damaged = || Error::Input("these weights are damaged or cut short".to_owned());
        let digest = rest.split_off(rest.len().saturating_sub(32)..).ok_or_else(damaged)?;
        if Sha256::digest(&bytes[..bytes.len() - digest.len()])[..] != *digest {
            return Err(damaged());
        }
        ensemble.hash = short_hash(digest);
        for _ in 0..members {
            let banks = (0..G::BANKS).map(|_| read_bank(&mut rest)).collect::<Option<_>>();
            ensemble.members.push(Net(banks.ok_or_else(damaged)?));
        }
        if rest.is_empty() { Ok(ensemble) } else { Err(damaged()) }
    }

    /// The shipped ensemble for a number of players.
    pub fn shipped<G: Learnable>(players: usize) -> Result<Self, Error> {
        let covers = |bytes: &&&[u8]| {
            read_header::<G>(bytes).is_ok_and(|(ensemble, ..)| ensemble.players.contains(&players))
        };
        let missing =
            || Error::Input(format!("no weights are shipped for {players} players; train some"));
        Self::from_bytes::<G>(G::WEIGHTS.iter().find(covers).ok_or_else(missing)?)
    }
}

/// The ensemble without its members, their number, and the rest of the file.
fn read_header<G: Learnable>(bytes: &[u8]) -> Result<(Ensemble, usize, &[u8]), Error> {
    let line = bytes.iter().take(1 << 16).position(|&byte| byte == b'\n').unwrap_or(0);
    let header =
        serde_json::from_slice::<Json>(&bytes[..line]).ok().filter(|header| header["kind"] == KIND);
    let header = header
        .ok_or_else(|| Error::Input("this is no weights file of `meeplesim train`".to_owned()))?;
    let read = || -> Result<_, Fault> {
        let root = Node::from_json(&header, "weights")?;
        let header = Field::root(&root);
        header.get("format")?.format(FORMAT)?;
        let (game, wanted) = (header.get("game")?, G::SCHEMA.game);
        game.ensure(
            game.text()? == wanted,
            format_args!("they are for {}, not {wanted}", game.text()?),
        )?;
        header.get("inputs_revision")?.format(G::INPUTS_REVISION.into())?;
        let ensemble = Ensemble {
            members: Vec::new(),
            hash: String::new(),
            pack_hash: header.get("pack_hash")?.text()?.to_owned(),
            players: header.get("players")?.ints(1..=8, G::PLAYERS)?,
        };
        Ok((ensemble, header.get("members")?.int(1..=MAX_MEMBERS)?, &bytes[line + 1..]))
    };
    read().map_err(|fault| Error::Input(fault.to_string()))
}

fn read_bank(rest: &mut &[u8]) -> Option<Bank> {
    let row = |rest: &mut &[u8]| {
        let pairs = rest.split_off(..2 * HIDDEN)?.as_chunks().0;
        Some(Row(std::array::from_fn(|unit| i16::from_le_bytes(pairs[unit]))))
    };
    let offset = i32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
    let (bias, output, used) = (row(rest)?, row(rest)?, rest.split_off(..INPUTS / 8)?);
    let rows = (0..INPUTS).map(|input| {
        if used[input / 8] >> (input % 8) & 1 == 0 { Some(Row::ZERO) } else { row(rest) }
    });
    Some(Bank { rows: rows.collect::<Option<_>>()?, bias, output, offset })
}
