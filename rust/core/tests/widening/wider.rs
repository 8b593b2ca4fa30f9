//! A game as a later release might have it: with the same rules, and more of everything to learn.

use std::ops::RangeInclusive;

use meeplesim_core::agent::format_1_weights::Support;
use meeplesim_core::agent::{
    BitField, ComponentTraits, Family, Foreseeable, Inputs, Learnable, MoveList, Places, Purpose,
    Traits, Tuning, WORD, Words, lay_out,
};
use meeplesim_core::chance::random::Deal;
use meeplesim_core::cpu::Cpu;
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::game::hidden::Slot;
use meeplesim_core::game::study::{Component, Earning, Studied};
use meeplesim_core::pack::{Pack, Schema};
use meeplesim_core::{Action, Game, ObservationWriter, Points, Seat, Stock};
use serde_json::Value as Json;

pub struct Wider<G>(G);

pub const ADDED_UNITS: usize = 32;
/// Room for the fields of any game.
const ROOM: usize = 128;
const NEW_INPUT: BitField = BitField { name: "NEW_INPUT", width: 3, offset: 0, family: Some(0) };
const NEW_TRAIT: BitField = BitField { name: "NEW_TRAIT", width: 9, offset: 0, family: None };

/// Puts a new field in the middle, and gives each other one a further bit if a word has room.
/// The new family comes first, so each other one has the next number.
const fn widen(fields: &[BitField], new: BitField) -> [BitField; ROOM] {
    let mut wider = [BitField { width: 0, ..new }; ROOM];
    wider[fields.len() / 2] = new;
    let mut place = 0;
    while place < fields.len() {
        let mut field = fields[place];
        if field.width < WORD {
            field.width += 1;
        }
        if let Some(family) = &mut field.family {
            *family += 1;
        }
        wider[if place < fields.len() / 2 { place } else { place + 1 }] = field;
        place += 1;
    }
    lay_out(wider)
}

/// Moves each bit to its place among the wider fields, and turns on all that are new.
fn move_bits(old_fields: &[BitField], old: &[u64], fields: &[BitField], words: &mut [u64]) {
    for field in fields {
        let was = old_fields.iter().find(|old| old.name == field.name);
        for bit in 0..field.width {
            let old_place = was.filter(|was| bit < was.width).map(|was| was.offset + bit);
            let is_on = old_place.map_or(1, |place| old[place / WORD] >> (place % WORD) & 1);
            let place = field.offset + bit;
            words[place / WORD] |= is_on << (place % WORD);
        }
    }
}

impl<G: Learnable> Wider<G> {
    const ALL_FIELDS: [BitField; ROOM] = widen(G::FIELDS, NEW_INPUT);
    const ALL_TRAITS: [BitField; ROOM] = widen(G::TRAITS, NEW_TRAIT);
    const ALL_FAMILIES: [&str; ROOM] = {
        let mut names = ["new_family"; ROOM];
        names.split_at_mut(1).1.split_at_mut(G::FAMILIES.len()).0.copy_from_slice(G::FAMILIES);
        names
    };
}

/// Passes each of these methods on to the game within.
macro_rules! unchanged {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $output:ty)?;)*) => {$(
        fn $name(&self, $($argument: $type),*) $(-> $output)? {
            self.0.$name($($argument),*)
        }
    )*};
}

impl<G: Learnable> Learnable for Wider<G> {
    type Memo = G::Memo;

    const FIELDS: &'static [BitField] = Self::ALL_FIELDS.split_at(G::FIELDS.len() + 1).0;
    const TRAITS: &'static [BitField] = Self::ALL_TRAITS.split_at(G::TRAITS.len() + 1).0;
    const FAMILIES: &'static [&'static str] = Self::ALL_FAMILIES.split_at(G::FAMILIES.len() + 1).0;
    const UNITS: usize = G::UNITS + ADDED_UNITS;
    const BANKS: usize = G::BANKS + 1;
    const HEADS: usize = G::HEADS + 1;
    const WEIGHTS: &'static [&'static [u8]] = G::WEIGHTS;
    const TUNING: Tuning = G::TUNING;
    const FORMAT_2_NAMES: &'static str = G::FORMAT_2_NAMES;
    const FORMAT_1: Option<Support<Self>> = Some(Support {
        banks: G::FORMAT_1.unwrap().banks,
        inputs: |game, state, seat| (G::FORMAT_1.unwrap().inputs)(&game.0, state, seat),
    });

    fn parent_bank(_: usize) -> usize {
        0
    }

    fn parent_head(head: usize) -> usize {
        if head < G::HEADS { G::parent_head(head) } else { 0 }
    }

    /// The new bank and the new head take over some turns from the first ones.
    fn inputs(
        &self,
        state: &G::State,
        seat: Seat,
        memo: &mut G::Memo,
        cpu: impl Cpu,
    ) -> (Inputs, i32) {
        let (old, held) = self.0.inputs(state, seat, memo, cpu);
        let turn = self.turns_played(state);
        let bank = if old.bank == 0 && turn % 3 == 1 { G::BANKS } else { old.bank };
        let head = if old.head == 0 && turn % 2 == 1 { G::HEADS } else { old.head };
        let mut words = Words::default();
        move_bits(G::FIELDS, &old.words, Self::FIELDS, &mut words);
        (Inputs { bank, head, words }, held)
    }

    fn families(&self) -> Vec<Family> {
        let new_family = vec![ComponentTraits { id: "new".to_owned(), traits: Traits::default() }];
        let mut families = [vec![new_family], self.0.families()].concat();
        for component in families.iter_mut().flatten() {
            let old = std::mem::take(&mut component.traits);
            move_bits(G::TRAITS, &old, Self::TRAITS, &mut component.traits);
        }
        families
    }

    fn needs_playing_through(&self, step: G::Move, unfamiliar: &[Places]) -> bool {
        assert_eq!(unfamiliar[0], 0, "a new family makes nothing unfamiliar");
        self.0.needs_playing_through(step, &unfamiliar[1..])
    }

    unchanged! {
        fn point_scale() -> f32;
        fn is_settled(state: &G::State) -> bool;
        fn overlooked_points(state: &G::State, seat: Seat) -> i32;
        fn is_last_turn(state: &G::State) -> bool;
        fn steps_for_a_quick_ending() -> u32;
        fn is_contested(state: &G::State, purpose: Purpose) -> bool;
        fn looks_again(state: &G::State, purpose: Purpose) -> bool;
        fn promising(state: &G::State, purpose: Purpose, memo: &mut G::Memo, cpu: impl Cpu, list: &mut MoveList<G::Move>);
    }
}

impl<G: Foreseeable> Foreseeable for Wider<G> {
    const SOLO_POINTS: Option<f64> = G::SOLO_POINTS;

    fn rewind(state: &mut G::State, earlier: &G::State) {
        G::rewind(state, earlier);
    }

    unchanged! {
        fn conceal(state: &mut G::State, viewer: Seat);
        fn turns_played(state: &G::State) -> u32;
    }
}

impl<G: Studied> Studied for Wider<G> {
    fn yields(&self) -> Vec<String> {
        self.0.yields()
    }

    fn ban(&mut self, seat: Seat, component: usize) {
        self.0.ban(seat, component);
    }

    fn clear_bans(&mut self) {
        self.0.clear_bans();
    }

    unchanged! {
        fn components() -> Vec<Component>;
        fn round(state: &G::State) -> u8;
        fn dealt(state: &G::State, visit: impl FnMut(Option<Seat>, usize));
        fn offers(state: &G::State, visit: impl FnMut(usize));
        fn picks(state: &G::State, step: G::Move, visit: impl FnMut(usize));
        fn earnings(before: &G::State, step: G::Move, after: &G::State, visit: impl FnMut(Seat, usize, Earning));
    }
}

impl<G: Game> Game for Wider<G> {
    type State = G::State;
    type Move = G::Move;
    type Moves = G::Moves;

    const SCHEMA: Schema = G::SCHEMA;
    const PLAYERS: RangeInclusive<usize> = G::PLAYERS;
    const DEFAULT_PLAYERS: usize = G::DEFAULT_PLAYERS;
    const POSITION_KEYS: &'static [&'static str] = G::POSITION_KEYS;
    const BENCH_KERNELS: &'static [&'static str] = G::BENCH_KERNELS;

    fn point_sources(&self) -> &[&'static str] {
        self.0.point_sources()
    }

    fn compile(pack: &Pack, players: usize) -> Result<Self, Fault> {
        G::compile(pack, players).map(Self)
    }

    fn slot(state: &mut G::State, slot: Slot) -> &mut u8 {
        G::slot(state, slot)
    }

    unchanged! {
        fn rules_revision() -> u32;
        fn warnings() -> Vec<String>;
        fn inventory() -> Vec<Stock>;
        fn players() -> usize;
        fn steps_score_for_mover_only() -> bool;
    fn action_names() -> &[String];
        fn max_steps() -> usize;
        fn deal(deal: Deal) -> G::State;
        fn current_player(state: &G::State) -> Option<Seat>;
        fn moves(state: &G::State) -> G::Moves;
        fn action(step: G::Move) -> Action;
        fn play(state: &mut G::State, step: G::Move);
        fn points(state: &G::State, seat: Seat) -> Points;
        fn winners(state: &G::State, scores: &[i32]) -> u8;
        fn unseen(state: &G::State, viewer: Seat) -> Vec<Vec<Slot>>;
        fn write_position(state: &G::State, viewer: Option<Seat>) -> Json;
        fn read_position(position: &Field, viewer: Option<Seat>) -> Result<G::State, Fault>;
        fn observe(state: &G::State, viewer: Seat, writer: &mut impl ObservationWriter);
        fn bench_kernel(place: usize, state: &G::State, cpu: impl Cpu) -> u32;
    }
}
