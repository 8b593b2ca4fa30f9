//! Weights files: a line of JSON, the members' networks, and the SHA-256 of all before it.
//!
//! [`layout`] and [`members`] describe today's format. The header of [`format_2`] is migrated as it
//! is read, and the networks of format 1 are those of [`format_1_weights`].

mod format_2;
mod layout;
mod members;

use serde_json::{Value as Json, json};
use sha2::{Digest, Sha256};

pub(super) use format_2::NO_NAMES;
use layout::Layout;

use super::net::Net;
use super::{Greedy, Lean, Learnable, Spec, format_1_weights};
use crate::doc::{Fault, Field, Node};
use crate::pack::short_hash;
use crate::{Error, Game};

const FILE_KIND: &str = "meeplesim weights";
/// The format that is written, and the newest that can be read.
const FORMAT: i64 = 3;
const MAX_HEADER_BYTES: usize = 1 << 18;
const DIGEST_BYTES: usize = 32;
pub const MAX_MEMBERS: usize = 64;

/// Independently trained networks, fitted to one pack.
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
    /// The members that an agent plays by. It panics if the spec names one that is not there.
    pub fn members_of(&self, spec: &Spec) -> &[Net] {
        spec.member.map_or(&self.members, |member| &self.members[member..=member])
    }

    /// Each of those members, ready to be asked what it expects.
    pub fn judges<'a, G: Learnable>(&'a self, game: &'a G, spec: &Spec) -> Vec<Greedy<'a, G>> {
        self.members_of(spec).iter().map(|net| Greedy::thorough(game, net)).collect()
    }

    /// Fails if the members can only play, and neither learn nor be written.
    pub fn check_trainable(&self) -> Result<(), Error> {
        if self.members.iter().any(|net| net.format_1.is_some()) {
            return Err(Error::Input(
                "weights of format 1 still play, but cannot be trained or adapted; \
                 start from `greedy` or from nothing instead (see CHANGELOG.md)"
                    .to_owned(),
            ));
        }
        Ok(())
    }

    /// Writes the file. `game` is what the members are fitted to, and `about` says how they
    /// learned, which reading ignores.
    pub fn to_bytes<G: Learnable>(&self, game: &G, about: Json) -> Vec<u8> {
        let mut header = json!({
            "kind": FILE_KIND,
            "format": FORMAT,
            "game": G::SCHEMA.game,
            "pack_hash": self.pack_hash,
            "players": self.players,
            "members": self.members.len(),
            "training": about,
            "layout": Layout::json_of(game),
        });
        if let Some(lean) = &self.members[0].lean {
            header["lean"] = lean.to_json(game);
        }
        let mut bytes = format!("{header}\n").into_bytes();
        members::write(game, &self.members, &mut bytes);
        let digest = Sha256::digest(&bytes);
        bytes.extend(digest);
        bytes
    }

    /// Reads a file of any format, and fits its members to a game.
    ///
    /// It fails if the file is damaged, is for another game, or comes from a later release.
    pub fn from_bytes<G: Learnable>(game: &G, bytes: &[u8]) -> Result<Self, Error> {
        let (root, mut body) = split_header::<G>(bytes)?;
        let header = Header::read::<G>(&Field::root(&root)).map_err(refusal)?;
        let damaged = || Error::Input("these weights are damaged or cut short".to_owned());
        let digest =
            body.split_off(body.len().saturating_sub(DIGEST_BYTES)..).ok_or_else(damaged)?;
        if Sha256::digest(&bytes[..bytes.len() - digest.len()])[..] != *digest {
            return Err(damaged());
        }

        let members =
            read_members(game, &header, &Field::root(&root), &mut body).map_err(refusal)?;
        Ok(Self {
            members: members.filter(|_| body.is_empty()).ok_or_else(damaged)?,
            pack_hash: header.pack_hash,
            players: header.players,
            hash: short_hash(digest),
        })
    }

    /// Joins the files of members that were trained apart, into the file of their whole training.
    pub fn join_files<G: Learnable>(game: &G, files: &[&[u8]]) -> Result<Vec<u8>, Error> {
        let Some((first, others)) = files.split_first() else {
            return Err(Error::Input("there are no weights to join".to_owned()));
        };
        let mut joined = Self::from_bytes(game, first)?;
        for file in others {
            joined.members.extend(Self::from_bytes(game, file)?.members);
        }
        joined.check_trainable()?;
        Ok(joined.to_bytes(game, header_of(first)?.0["training"].take()))
    }

    /// The shipped ensemble for a game's number of players.
    pub fn shipped<G: Learnable>(game: &G) -> Result<Self, Error> {
        let players = game.players();
        for bytes in G::WEIGHTS {
            let (root, _) = split_header::<G>(bytes)?;
            if Header::read::<G>(&Field::root(&root)).map_err(refusal)?.players.contains(&players) {
                return Self::from_bytes(game, bytes);
            }
        }
        Err(Error::Input(format!("no weights are shipped for {players} players; train some")))
    }
}

/// Takes the members off the front of the body. It gives `None` if that is damaged.
fn read_members<G: Learnable>(
    game: &G,
    header: &Header,
    root: &Field,
    body: &mut &[u8],
) -> Result<Option<Vec<Net>>, Fault> {
    if let (1, Some(support)) = (header.format, G::FORMAT_1) {
        let read = |_| format_1_weights::Net::read(body, support.banks).map(Net::of_format_1);
        return Ok((0..header.members).map(read).collect());
    }
    let layout = Layout::read::<G>(&root.get("layout")?)?;
    let lean = root.opt("lean").map(|lean| Lean::read(game, &lean)).transpose()?;
    let mut nets = members::read(game, &layout, header.members, body);
    for net in nets.iter_mut().flatten() {
        net.lean.clone_from(&lean);
    }
    Ok(nets)
}

/// What the first line says in every format.
struct Header {
    format: i64,
    pack_hash: String,
    players: Vec<usize>,
    members: usize,
}

impl Header {
    fn read<G: Game>(header: &Field) -> Result<Self, Fault> {
        let format = header.get("format")?.format(FORMAT)?;
        let game = header.get("game")?;
        let (named, wanted) = (game.text()?, G::SCHEMA.game);
        game.ensure(named == wanted, format_args!("they are for {named}, not {wanted}"))?;
        Ok(Self {
            format,
            pack_hash: header.get("pack_hash")?.text()?.to_owned(),
            players: header.get("players")?.ints(1..=8, G::PLAYERS)?,
            members: header.get("members")?.int(1..=MAX_MEMBERS)?,
        })
    }
}

/// The first line as a document of today's format, and the rest of the file.
fn split_header<G: Learnable>(bytes: &[u8]) -> Result<(Node, &[u8]), Error> {
    let (mut header, rest) = header_of(bytes)?;
    if header["format"] == 2 {
        format_2::migrate(&mut header, G::FORMAT_2_NAMES);
    }
    Ok((Node::from_json(&header, "weights").map_err(refusal)?, rest))
}

/// The first line as plain JSON, and the rest of the file.
fn header_of(bytes: &[u8]) -> Result<(Json, &[u8]), Error> {
    let end = bytes.iter().take(MAX_HEADER_BYTES).position(|&byte| byte == b'\n').unwrap_or(0);
    match serde_json::from_slice::<Json>(&bytes[..end]) {
        Ok(header) if header["kind"] == FILE_KIND => Ok((header, &bytes[end + 1..])),
        _ => Err(Error::Input("this is no weights file of `meeplesim train`".to_owned())),
    }
}

fn refusal(fault: Fault) -> Error {
    Error::Input(fault.to_string())
}
