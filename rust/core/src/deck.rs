//! Components before and after they are shuffled.

use crate::random::Stream;

/// What set-up shuffles, in pack order. Components that are out of the game are shuffled too and
/// dropped afterwards, so that disabling one leaves the rest of a deal as it was.
#[derive(Clone, Debug, Default)]
pub struct Deck {
    items: Vec<u8>,
    dropped: usize,
    /// How many items at the end are copies that an edit has added.
    extra: usize,
}

/// Stands for a component that is out of the game. No component has this number.
pub const DROPPED: u8 = 254;

impl Deck {
    pub fn add(&mut self, item: u8, copies: usize, in_play: bool) {
        self.add_edited(item, copies, if in_play { copies } else { 0 });
    }

    /// For a component that had `before` copies. Further ones go last, like a new component.
    pub fn add_edited(&mut self, item: u8, before: usize, copies: usize) {
        let (place, extra) = (self.items.len() - self.extra, copies.saturating_sub(before));
        self.items.splice(
            place..place,
            (0..before).map(|copy| if copy < copies { item } else { DROPPED }),
        );
        self.items.extend(std::iter::repeat_n(item, extra));
        self.dropped += before.saturating_sub(copies);
        self.extra += extra;
    }

    /// With those that are dropped.
    pub fn shuffled_len(&self) -> usize {
        self.items.len()
    }

    pub fn in_play(&self) -> usize {
        self.items.len() - self.dropped
    }

    /// The components in play, in the buffer, the top one first.
    #[inline(always)]
    pub fn shuffled<'a>(&self, mut stream: Stream, buffer: &'a mut [u8; 256]) -> &'a mut [u8] {
        stream.shuffle_into(&self.items, buffer);
        let mut items = &mut buffer[..self.items.len()];
        for _ in 0..self.dropped {
            if let Some(hole) = items.iter().rposition(|&item| item == DROPPED) {
                let last = items.len() - 1;
                items.swap(hole, last);
                items = &mut items[..last];
            }
        }
        items
    }
}

/// Up to `N` components, with the top one last. Unused places are zero, so equal stacks are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stack<const N: usize> {
    len: u8,
    items: [u8; N],
}

impl<const N: usize> Stack<N> {
    pub const EMPTY: Self = Self { len: 0, items: [0; N] };

    #[inline(always)]
    pub fn items(&self) -> &[u8] {
        &self.items[..usize::from(self.len)]
    }

    #[inline(always)]
    pub fn items_mut(&mut self) -> &mut [u8] {
        &mut self.items[..usize::from(self.len)]
    }

    /// Replaces the contents with these, the top one first.
    #[inline(always)]
    pub fn fill(&mut self, items: &[u8]) {
        self.len = items.len() as u8;
        self.items_mut()
            .iter_mut()
            .zip(items.iter().rev())
            .for_each(|(place, &item)| *place = item);
    }

    #[inline(always)]
    pub fn push(&mut self, item: u8) {
        self.items[usize::from(self.len)] = item;
        self.len += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<u8> {
        self.len = self.len.checked_sub(1)?;
        Some(std::mem::take(&mut self.items[usize::from(self.len)]))
    }

    /// There is room for it.
    #[inline(always)]
    pub fn put_under(&mut self, item: u8) {
        self.items.copy_within(..N - 1, 1);
        self.items[0] = item;
        self.len += 1;
    }

    #[inline(always)]
    pub fn remove(&mut self, place: usize) {
        self.items.copy_within(place + 1.., place);
        self.items[N - 1] = 0;
        self.len -= 1;
    }
}

/// Up to `N` components, with the top one first, for dealing many at once. Unused places are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Queue<const N: usize> {
    items: [u8; N],
    len: u8,
}

impl<const N: usize> Queue<N> {
    pub const EMPTY: Self = Self { items: [0; N], len: 0 };

    #[inline(always)]
    pub fn items(&self) -> &[u8] {
        &self.items[..usize::from(self.len)]
    }

    #[inline(always)]
    pub fn items_mut(&mut self) -> &mut [u8] {
        &mut self.items[..usize::from(self.len)]
    }

    /// Puts these into an empty queue.
    #[inline(always)]
    pub fn fill(&mut self, items: &[u8]) {
        self.len = items.len() as u8;
        self.items_mut().copy_from_slice(items);
    }

    /// Removes `count` items, at most 32. They come back first, followed by others.
    #[inline(always)]
    pub fn draw(&mut self, count: usize) -> [u8; 40] {
        let mut padded = [[0; N]; 2];
        padded[0] = self.items;
        self.items.copy_from_slice(&padded.as_flattened()[count.min(32)..][..N]);
        self.len -= count as u8;
        std::array::from_fn(|place| padded[0][place])
    }
}
