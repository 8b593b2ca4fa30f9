//! The random draws of which expansions are made.

use meeplesim_core::chance::random::Stream;
use serde_json::{Map, Value as Json};

pub struct Dice<'a>(pub &'a mut Stream);

impl Dice<'_> {
    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.0.below((most - least + 1) as u32) as i32
    }

    pub fn one_in(&mut self, cases: u32) -> bool {
        self.0.below(cases) == 0
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.0.below(items.len() as u32) as usize].clone()
    }

    /// A table with from `fewest` to `most` draws of a key, each with a number up to `largest`.
    pub fn table(&mut self, keys: &[&str], [fewest, most]: [i32; 2], largest: i32) -> Json {
        let mut table = Map::new();
        for _ in 0..self.between(fewest, most) {
            let number = self.between(1, largest);
            table.insert(self.pick(keys).to_owned(), number.into());
        }
        table.into()
    }
}
