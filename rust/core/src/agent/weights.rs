//! Weights files: a line of JSON, the members' networks, and the SHA-256 of all before it.
//!
//! The networks of format 1 are laid out as [`version_1::weights`] says, and those of format 2 as
//! [`layout`](super::layout) says.

use serde_json::{Value as Json, json};
use sha2::{Digest, Sha256};

use super::layout::Layout;
use super::net::Net;
use super::{Lean, Learnable, Playable, Version};
use crate::doc::{Fault, Field, Node};
use crate::pack::short_hash;
use crate::{Error, Game, version_1};

const KIND: &str = "meeplesim weights";
const MAX_HEADER_BYTES: usize = 1 << 18;
const DIGEST_BYTES: usize = 32;
pub const MAX_MEMBERS: usize = 64;

/// Independently trained networks, fitted to one pack.
#[derive(Clone, Debug, PartialEq)]
pub struct Ensemble {
    pub members: Members,
    /// The hash of the pack, and the numbers of players, that they learned on last.
    pub pack_hash: String,
    pub players: Vec<usize>,
    /// Sixteen hex digits that name the file that it was read from.
    pub hash: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Members {
    Newest(Vec<Net>),
    Version1(Vec<version_1::Net>),
}

impl Members {
    pub fn count(&self) -> usize {
        match self {
            Self::Newest(nets) => nets.len(),
            Self::Version1(nets) => nets.len(),
        }
    }

    /// The version of the agents that play by them, which is also the format of their file.
    pub fn version(&self) -> Version {
        match self {
            Self::Newest(_) => Version::NEWEST,
            Self::Version1(_) => Version::One,
        }
    }
}

impl Ensemble {
    /// Writes the file. `game` is what the members are fitted to, and `about` says how they
    /// learned, which reading ignores.
    pub fn to_bytes<G: Learnable>(&self, game: &G, about: Json) -> Vec<u8> {
        let mut header = json!({
            "kind": KIND,
            "format": self.members.version().number(),
            "game": G::SCHEMA.game,
        });
        if let Members::Version1(_) = self.members {
            header["inputs_revision"] = version_1::weights::INPUTS_REVISION.into();
        }
        header["pack_hash"] = self.pack_hash.clone().into();
        header["players"] = self.players.clone().into();
        header["members"] = self.members.count().into();
        header["training"] = about;

        let mut body = Vec::new();
        match &self.members {
            Members::Newest(nets) => {
                let layout = Layout::of(game);
                header["layout"] = layout.to_json::<G>();
                if let Some(lean) = &nets[0].lean {
                    header["lean"] = lean.to_json(game);
                }
                nets.iter().for_each(|net| layout.write_member::<G>(&mut body, net));
            }
            Members::Version1(nets) => {
                nets.iter().for_each(|net| version_1::weights::write_member(&mut body, net));
            }
        }
        let mut bytes = format!("{header}\n").into_bytes();
        bytes.extend(body);
        let digest = Sha256::digest(&bytes);
        bytes.extend(digest);
        bytes
    }

    /// Reads a file of either format, and fits its members to a game.
    ///
    /// It fails if the file is damaged, is for another game, or comes from a later release.
    pub fn from_bytes<G: Playable>(game: &G, bytes: &[u8]) -> Result<Self, Error> {
        let (root, mut body) = split_header(bytes)?;
        let header = Header::read::<G>(&Field::root(&root)).map_err(refusal)?;
        let damaged = || Error::Input("these weights are damaged or cut short".to_owned());
        let digest =
            body.split_off(body.len().saturating_sub(DIGEST_BYTES)..).ok_or_else(damaged)?;
        if Sha256::digest(&bytes[..bytes.len() - digest.len()])[..] != *digest {
            return Err(damaged());
        }

        let each_member = 0..header.members;
        let members = match header.version {
            Version::One => {
                let nets = each_member.map(|_| version_1::weights::read_member::<G>(&mut body));
                nets.collect::<Option<_>>().map(Members::Version1)
            }
            Version::Two => {
                let layout = Layout::read::<G>(game, &Field::root(&root)).map_err(refusal)?;
                let families = game.families();
                let lean = Field::root(&root).opt("lean").map(|lean| Lean::read(game, &lean));
                let lean = lean.transpose().map_err(refusal)?;
                let nets = each_member.map(|_| {
                    let net = layout.read_member::<G>(&mut body, &families)?;
                    Some(Net { lean: lean.clone(), ..net })
                });
                nets.collect::<Option<_>>().map(Members::Newest)
            }
        };
        Ok(Self {
            members: members.filter(|_| body.is_empty()).ok_or_else(damaged)?,
            pack_hash: header.pack_hash,
            players: header.players,
            hash: short_hash(digest),
        })
    }

    /// Joins the files of members that were trained apart, into the file of their whole training.
    pub fn join_files<G: Playable>(game: &G, files: &[&[u8]]) -> Result<Vec<u8>, Error> {
        let unlike = || Error::Input("these weights are not of one training".to_owned());
        let (first, others) = files.split_first().ok_or_else(unlike)?;
        let mut joined = Self::from_bytes(game, first)?;
        let mut about = header_of(first)?.0["training"].take();
        for file in others {
            match (&mut joined.members, Self::from_bytes(game, file)?.members) {
                (Members::Newest(nets), Members::Newest(more)) => nets.extend(more),
                (Members::Version1(nets), Members::Version1(more)) => nets.extend(more),
                _ => return Err(unlike()),
            }
            // Only the matches differ from member to member.
            let (mut header, _) = header_of(file)?;
            if let (Some(all), Some(more)) =
                (matches_in(&mut about), matches_in(&mut header["training"]))
            {
                all.append(more);
            }
        }
        Ok(joined.to_bytes(game, about))
    }

    /// The shipped ensemble of a version, for a game's number of players.
    pub fn shipped<G: Playable>(game: &G, version: Version) -> Result<Self, Error> {
        let players = game.players();
        let files = match version {
            Version::One => <G as version_1::Learnable>::WEIGHTS,
            Version::Two => <G as Learnable>::WEIGHTS,
        };
        for bytes in files {
            let (root, _) = split_header(bytes)?;
            if Header::read::<G>(&Field::root(&root)).map_err(refusal)?.players.contains(&players) {
                return Self::from_bytes(game, bytes);
            }
        }
        Err(Error::Input(format!("no weights are shipped for {players} players; train some")))
    }
}

/// What the first line says in every format.
struct Header {
    version: Version,
    pack_hash: String,
    players: Vec<usize>,
    members: usize,
}

impl Header {
    fn read<G: Game>(header: &Field) -> Result<Self, Fault> {
        let format = header.get("format")?.format(Version::NEWEST.number().into())?;
        let version = if format == 1 { Version::One } else { Version::Two };
        let game = header.get("game")?;
        let (named, wanted) = (game.text()?, G::SCHEMA.game);
        game.ensure(named == wanted, format_args!("they are for {named}, not {wanted}"))?;
        if version == Version::One {
            header.get("inputs_revision")?.format(version_1::weights::INPUTS_REVISION)?;
        }
        Ok(Self {
            version,
            pack_hash: header.get("pack_hash")?.text()?.to_owned(),
            players: header.get("players")?.ints(1..=8, G::PLAYERS)?,
            members: header.get("members")?.int(1..=MAX_MEMBERS)?,
        })
    }
}

/// The first line as a document, and the rest of the file.
fn split_header(bytes: &[u8]) -> Result<(Node, &[u8]), Error> {
    let (header, rest) = header_of(bytes)?;
    Ok((Node::from_json(&header, "weights").map_err(refusal)?, rest))
}

/// The first line as plain JSON, and the rest of the file.
fn header_of(bytes: &[u8]) -> Result<(Json, &[u8]), Error> {
    let end = bytes.iter().take(MAX_HEADER_BYTES).position(|&byte| byte == b'\n').unwrap_or(0);
    match serde_json::from_slice::<Json>(&bytes[..end]) {
        Ok(header) if header["kind"] == KIND => Ok((header, &bytes[end + 1..])),
        _ => Err(Error::Input("this is no weights file of `meeplesim train`".to_owned())),
    }
}

fn matches_in(training: &mut Json) -> Option<&mut Vec<Json>> {
    training.get_mut("matches")?.as_array_mut()
}

fn refusal(fault: Fault) -> Error {
    Error::Input(fault.to_string())
}
