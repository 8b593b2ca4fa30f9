//! Following a game on a real table. The state's unseen slots hold guesses. When something turns up,
//! two unseen slots of the *start* are swapped so that it does, which keeps the record whole.

use serde_json::Value as Json;

use crate::doc::{normalize, suggestion};
use crate::hidden::Slot;
use crate::{Action, Error, Game, Seat};

/// Something that set-up lays face up.
pub struct Dealt {
    pub what: String,
    /// Where the answers stand in a view, as JSON pointers.
    pub places: Vec<String>,
    /// With each copy.
    pub options: Vec<Json>,
    /// The list that holds the options which were not dealt.
    pub rest: Option<&'static str>,
}

/// Something that a step turns up, in the slots where it lies before.
pub struct Reveal {
    pub what: String,
    pub slots: Vec<Slot>,
}

/// What a game adds so that people and other programs can follow it.
pub trait Followable: Game {
    /// An object with the step's `verb`, and what it acts on.
    fn describe(&self, state: &Self::State, step: Self::Move) -> Json;
    /// All that differs between the views of two new deals, such as this one.
    fn dealt_face_up(&self, state: &Self::State) -> Vec<Dealt>;
    fn turns_up(&self, state: &Self::State, step: Self::Move, viewer: Seat) -> Vec<Reveal>;
    /// The id of what lies in a slot.
    fn item_name(&self, slot: Slot, item: u8) -> &str;
    /// If only the mover sees which step is made here: one that takes the first of its unseen things.
    fn unseen_step(&self, state: &Self::State) -> Option<Self::Move>;
}

pub struct Question {
    pub what: String,
    pub count: usize,
    pub options: Vec<String>,
}

fn item<G: Game>(state: &G::State, slot: Slot) -> u8 {
    *G::slot(&mut { *state }, slot)
}

fn pool_of<G: Game>(game: &G, state: &G::State, viewer: Seat, slot: Slot) -> Vec<Slot> {
    game.unseen(state, viewer).into_iter().find(|pool| pool.contains(&slot)).unwrap_or_default()
}

/// What the viewer must say before this step can be followed.
pub fn questions<G: Followable>(
    game: &G,
    state: &G::State,
    step: G::Move,
    viewer: Seat,
) -> Vec<Question> {
    let ask = |Reveal { what, slots }| {
        let name = |slot| game.item_name(slot, item::<G>(state, slot)).to_owned();
        let mut options: Vec<_> =
            pool_of(game, state, viewer, slots[0]).into_iter().map(name).collect();
        options.sort_unstable();
        Question { what, count: slots.len(), options }
    };
    game.turns_up(state, step, viewer).into_iter().map(ask).collect()
}

/// A game so far, as one seat has seen it.
pub struct Sighting<'a, G: Followable> {
    pub game: &'a G,
    pub viewer: Seat,
    pub start: G::State,
    pub history: Vec<Action>,
}

/// The state before the last step, that step's slots, and all that the earlier ones turned up.
struct Replayed<G: Game> {
    state: G::State,
    slots: Vec<Slot>,
    seen: Vec<u8>,
    history: Vec<Action>,
}

impl<G: Followable> Sighting<'_, G> {
    fn replay(&self, start: &G::State) -> Option<Replayed<G>> {
        let game = self.game;
        let mut so_far = Replayed { state: *start, slots: vec![], seen: vec![], history: vec![] };
        let mut state = *start;
        for &action in &self.history {
            so_far.seen.extend(so_far.slots.iter().map(|&slot| *G::slot(&mut so_far.state, slot)));
            let unseen = game
                .unseen_step(&state)
                .filter(|_| game.current_player(&state) != Some(self.viewer));
            let step = unseen.or_else(|| game.find(&state, action))?;
            let reveals = game.turns_up(&state, step, self.viewer);
            so_far.slots = reveals.into_iter().flat_map(|reveal| reveal.slots).collect();
            so_far.state = state;
            so_far.history.push(game.action(step));
            game.play(&mut state, step);
        }
        Some(so_far)
    }

    /// Changes the guesses so that the last step turns up these things, and the others what they did.
    pub fn turn_up(&mut self, names: &[String]) -> Result<(), Error> {
        let impossible = |text: &str| Error::Input(format!("{text}, given what was seen before"));
        let mut now =
            self.replay(&self.start).ok_or_else(|| impossible("this cannot be followed"))?;
        if names.len() != now.slots.len() {
            let (due, given) = (now.slots.len(), names.len());
            return Err(Error::Input(format!("this step turns up {due} things, not {given}")));
        }
        let mut wanted = Vec::new();
        for (name, slot) in names.iter().zip(now.slots.clone()) {
            wanted.push(self.item_named(&now.state, slot, name)?);
            let (lying, due) = (item::<G>(&now.state, slot), wanted[wanted.len() - 1]);
            if lying != due {
                let fits = |other: &Replayed<G>| {
                    let shown = other.slots.iter().map(|&slot| item::<G>(&other.state, slot));
                    other.seen == now.seen && shown.take(wanted.len()).eq(wanted.iter().copied())
                };
                let tries =
                    self.swaps(lying, due).filter_map(|start| Some((start, self.replay(&start)?)));
                let found = { tries }.find(|(_, other)| fits(other));
                (self.start, now) =
                    found.ok_or_else(|| impossible(&format!("`{name}` cannot turn up")))?;
            }
        }
        self.history = now.history;
        Ok(())
    }

    fn item_named(&self, state: &G::State, slot: Slot, name: &str) -> Result<u8, Error> {
        let pool = pool_of(self.game, state, self.viewer, slot);
        let mut items: Vec<_> = pool.into_iter().map(|slot| item::<G>(state, slot)).collect();
        items.sort_unstable();
        items.dedup();
        let names: Vec<_> = items.iter().map(|&item| self.game.item_name(slot, item)).collect();
        match names.iter().position(|known| normalize(known) == normalize(name)) {
            Some(place) => Ok(items[place]),
            None => Err(Error::Input(format!(
                "`{name}` cannot turn up here; {}",
                suggestion(name, &names)
            ))),
        }
    }

    /// Each start with one of these items in the place of the other.
    fn swaps(&self, a: u8, b: u8) -> impl Iterator<Item = G::State> + use<G> {
        let (start, mut pairs) = (self.start, Vec::new());
        for pool in self.game.unseen(&start, self.viewer) {
            let with =
                |sought: u8| pool.iter().filter(move |&&slot| item::<G>(&start, slot) == sought);
            // What has turned up lay early in its pool, so the later copies are the likelier.
            pairs.extend(
                with(b).rev().flat_map(|&second| with(a).map(move |&first| (first, second))),
            );
        }
        pairs.into_iter().map(move |(first, second)| {
            let mut swapped = start;
            *G::slot(&mut swapped, first) = b;
            *G::slot(&mut swapped, second) = a;
            swapped
        })
    }
}
