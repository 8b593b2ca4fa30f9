//! Positions and views as JSON: the part of the format that all games share.

use serde_json::{Value as Json, json};

use crate::doc::{Fault, Field, Node};
use crate::{Error, Game, Seat};

pub const FORMAT: i64 = 1;

/// The whole position, or one player's view of it.
pub fn write<G: Game>(game: &G, state: &G::State, viewer: Option<Seat>) -> Json {
    let mut position = json!({"format": FORMAT, "game": G::SCHEMA.game});
    if let Some(seat) = viewer {
        position["viewer"] = seat.into();
    }
    position["current_player"] = game.current_player(state).into();
    if let (Json::Object(all), Json::Object(own)) =
        (&mut position, game.write_position(state, viewer))
    {
        all.extend(own);
    }
    position
}

pub fn read<G: Game>(game: &G, position: &Json) -> Result<G::State, Error> {
    read_as::<G, _>(position, "position", |field| {
        if let Some(viewer) = field.opt("viewer") {
            return viewer.fail("this is one player's view; game.sample_world() takes those");
        }
        read_state(game, field, None)
    })
}

/// A state that fits the view, and its viewer.
pub fn read_view<G: Game>(game: &G, view: &Json) -> Result<(G::State, Seat), Error> {
    read_as::<G, _>(view, "view", |field| {
        let viewer = field.get("viewer")?.int(0..=game.players() - 1)?;
        Ok((read_state(game, field, Some(viewer))?, viewer))
    })
}

fn read_as<G: Game, T>(
    json: &Json,
    label: &str,
    read: impl FnOnce(&Field) -> Result<T, Fault>,
) -> Result<T, Error> {
    let checked = Node::from_json(json, label).and_then(|root| {
        let field = Field::root(&root);
        field.table()?;
        field.get("format")?.format(FORMAT)?;
        field.get("game")?.one_of(&[G::SCHEMA.game])?;
        field
            .only(&[&["format", "game", "viewer", "current_player"], G::POSITION_KEYS].concat())?;
        read(&field)
    });
    checked.map_err(|fault| Error::Input(fault.to_string()))
}

fn read_state<G: Game>(game: &G, field: &Field, viewer: Option<Seat>) -> Result<G::State, Fault> {
    let state = game.read_position(field, viewer)?;
    if let Some(stated) = field.opt("current_player") {
        let actual = game.current_player(&state);
        if Some(stated.int(0..=game.players() - 1)?) != actual {
            let actual = Json::from(actual);
            return stated.fail(format!(
                "the rest of the position makes it {actual}; correct this key or leave it out"
            ));
        }
    }
    Ok(state)
}

/// Counts components as a position places them, so that each is there as often as the pack has it.
pub struct Census<'a> {
    names: Vec<&'a str>,
    left: Vec<usize>,
}

impl<'a> Census<'a> {
    /// From each component's id and copies.
    pub fn new(components: impl Iterator<Item = (&'a str, usize)>) -> Self {
        let (names, left) = components.unzip();
        Self { names, left }
    }

    /// The component that the field names.
    pub fn take(&mut self, field: &Field) -> Result<usize, Fault> {
        let item = field.one_of(&self.names)?;
        if self.left[item] == 0 {
            let name = &self.names[item];
            return field
                .fail(format!("the position holds `{name}` more often than this game does"));
        }
        self.left[item] -= 1;
        Ok(item)
    }

    /// Any component that is still unplaced and passes the test, for a slot that a view hides.
    pub fn take_any(&mut self, fits: impl Fn(usize) -> bool) -> Option<usize> {
        let item = (0..self.left.len()).find(|&item| self.left[item] > 0 && fits(item))?;
        self.left[item] -= 1;
        Some(item)
    }

    /// For a face-down slot: what the field names or, where a view hides it, any that fits.
    /// All that is visible must have been taken before.
    pub fn take_hidden(
        &mut self,
        field: &Field,
        view: bool,
        fits: impl Fn(usize) -> bool,
    ) -> Result<usize, Fault> {
        if view && field.is_null() {
            return self
                .take_any(fits)
                .map_or_else(|| field.fail("nothing is left to lie here"), Ok);
        }
        let item = self.take(field)?;
        field.ensure(fits(item), "this does not belong here")?;
        Ok(item)
    }

    /// Fails if a component is still unplaced.
    pub fn finish(mut self, position: &Field) -> Result<(), Fault> {
        match self.take_any(|_| true) {
            Some(item) => {
                position.fail(format!("`{}` is missing from the position", self.names[item]))
            }
            None => Ok(()),
        }
    }
}
