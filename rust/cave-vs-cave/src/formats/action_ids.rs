//! Turns moves into their action ids, and sets of moves into masks.

use std::collections::HashMap;

use meeplesim_core::agent::WORD;
use meeplesim_core::cpu::Cpu;
use meeplesim_core::hot::bits::set_bit;
use meeplesim_core::hot::index::below;
use meeplesim_core::{Action, Moves};

use crate::model::effects::Effect;
use crate::model::steps::{MAX_ITEMS, Menu, Move, MoveSet, Step};

/// The action id of every move.
pub struct ActionIds {
    by_item: Box<[[Action; MAX_ITEMS]; Menu::ALL.len()]>,
    runs: [Vec<Run>; Menu::ALL.len()],
}

/// Items in one word of a menu, whose ids rise with them and lie in one word of a mask.
struct Run {
    items_word: usize,
    items: u64,
    ids_word: usize,
    ids: u64,
}

impl ActionIds {
    /// Gives each of these steps its place as its id. A move that is none of them is never legal.
    pub fn new(steps: &[Step], parts: &[Effect], choices: &[Effect]) -> Self {
        let ids: HashMap<&Step, Action> = steps.iter().zip(0..).collect();
        let id = |packed: Move| *ids.get(&packed.step(parts, choices)).unwrap_or(&Action::MAX);
        let row = |menu| std::array::from_fn(|item| id(Move { menu, item: item as u8 }));
        let by_item = Box::new(Menu::ALL.map(row));
        Self { runs: by_item.each_ref().map(runs_of), by_item }
    }

    #[inline(always)]
    pub fn get(&self, packed: Move) -> Action {
        self.by_item[packed.menu as usize][below(MAX_ITEMS, packed.item.into())]
    }

    /// Sets the bit of each move's id.
    #[inline(always)]
    pub fn write_mask(&self, moves: MoveSet, mask: &mut [u64], cpu: impl Cpu) {
        let Some(relocate) = cpu.relocation() else {
            return moves.each(|packed| set_bit(mask, self.get(packed).into()));
        };
        // This way no branch depends on how many moves there are.
        let words = [moves.items as u64, (moves.items >> WORD) as u64];
        for run in &self.runs[moves.menu as usize] {
            mask[run.ids_word] |= relocate(words[below(2, run.items_word)], run.items, run.ids);
        }
    }
}

fn runs_of(ids: &[Action; MAX_ITEMS]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (item, &id) in ids.iter().enumerate().filter(|&(_, &id)| id != Action::MAX) {
        let id = usize::from(id);
        let own = Run {
            items_word: item / WORD,
            items: 1 << (item % WORD),
            ids_word: id / WORD,
            ids: 1 << (id % WORD),
        };
        let goes_on = |run: &&mut Run| {
            (run.items_word, run.ids_word) == (own.items_word, own.ids_word) && run.ids < own.ids
        };
        match runs.last_mut().filter(goes_on) {
            Some(run) => (run.items, run.ids) = (run.items | own.items, run.ids | own.ids),
            None => runs.push(own),
        }
    }
    runs
}
