//! Pack files, as editors really save them.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::doc::{Fault, Field, Node, Origin, normalize, suggestion};

const MAX_BYTES: usize = 1 << 20;
const MAX_EXTENDS: usize = 8;

pub fn parse(text: &str, label: &str) -> Result<Node, Fault> {
    if text.len() > MAX_BYTES {
        return Err(too_large(label));
    }
    Node::from_toml(text, label)
}

fn too_large(label: &str) -> Fault {
    Origin::named(label).fault("", "a pack is at most 1 MiB")
}

pub fn read(path: &Path) -> Result<Node, Fault> {
    let label = path.display().to_string();
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| {
            Origin::named(&label).fault("", format!("cannot read this pack: {error}"))
        })?;
    if bytes.len() > MAX_BYTES {
        return Err(too_large(&label));
    }
    let text = decode(&bytes).map_err(|line| {
        let origin = Origin { line, ..Origin::named(&label) };
        origin.fault("", "this is neither UTF-8 nor UTF-16 text; save the file as UTF-8")
    })?;
    parse(&text.replace("\r\n", "\n").replace('\r', "\n"), &label)
}

/// Fails with the line of the first bad byte, where that is known.
fn decode(bytes: &[u8]) -> Result<String, Option<usize>> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, rest) = bytes.as_chunks();
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok().filter(|_| rest.is_empty()).ok_or(None)
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match std::str::from_utf8(rest) {
            Ok(text) => Ok(text.to_owned()),
            Err(error) => Err(Some(rest[..error.valid_up_to()].split(|&b| b == b'\n').count())),
        },
    }
}

/// What `extends` names.
pub enum Parent {
    Game(usize),
    File(PathBuf),
}

/// Resolves `extends` in the file at `path`, which `depth` files already extend.
pub fn parent(extends: &Field, path: &Path, games: &[&str], depth: usize) -> Result<Parent, Fault> {
    let name = extends.text()?.trim();
    if let Some(game) = games.iter().position(|game| normalize(game) == normalize(name)) {
        return Ok(Parent::Game(game));
    }
    let file = path.parent().unwrap_or(Path::new("")).join(name);
    if !file.is_file() {
        let hint = suggestion(name, games);
        return extends
            .fail(format!("`{name}` is neither the game being loaded nor a pack file; {hint}"));
    }
    extends.ensure(
        depth < MAX_EXTENDS,
        format_args!("packs extend each other in a circle, or more than {MAX_EXTENDS} deep"),
    )?;
    Ok(Parent::File(file))
}

/// The place among `games` of the game that a pack file is for.
pub fn game_of(path: &Path, games: &[&str]) -> Result<usize, Fault> {
    let (mut path, mut depth) = (path.to_owned(), 0);
    loop {
        let root = read(&path)?;
        let root = Field::root(&root);
        let Some(extends) = root.opt("extends") else {
            return stated_game(&root, games);
        };
        match parent(&extends, &path, games, depth)? {
            Parent::Game(game) => return Ok(game),
            Parent::File(file) => (path, depth) = (file, depth + 1),
        }
    }
}

pub fn stated_game(root: &Field, games: &[&str]) -> Result<usize, Fault> {
    let Some(game) = root.opt("game") else {
        return root.fail(format!(
            "a pack begins with `extends = \"GAME\"` if it holds changes, or with `game = \"GAME\"` if it is whole, above any [section]; GAME is {}",
            games.join(" or ")
        ));
    };
    let name = game.text()?;
    game.one_of(games)
        .or_else(|_| game.fail(format!("this pack is for `{name}`; {}", suggestion(name, games))))
}
