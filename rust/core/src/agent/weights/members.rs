//! The networks in a weights file, which follow its header in the order of its [`Layout`].
//!
//! A member is its stretch (`f32`), its unfamiliar components (a `u128` for each family), and its
//! banks. A bank is each head's offset (`i32`) and output row, and then the rows of each field: one
//! for each bit, and for a family's field `trait_rows` more. Each of these rows is a byte, which is
//! 0 if the row is all zero, and otherwise 1 and followed by the row. A row is an `i16` for each
//! hidden unit. All is little-endian.
//!
//! What a file lacks is filled in so that no rating changes. The weights of further inputs, traits
//! and units are zero, and a further bank or head is a copy of the one that it was split from.

use super::layout::Layout;
use crate::agent::Learnable;
use crate::agent::families::Places;
use crate::agent::net::{Bank, LANES, Net, Vector, row_of, row_of_mut};

/// Adds the members to a file that has the layout of this release.
pub fn write<G: Learnable>(game: &G, members: &[Net], bytes: &mut Vec<u8>) {
    let rows = Layout::of(game).rows::<G>();
    for net in members {
        bytes.extend(net.stretch.to_le_bytes());
        bytes.extend(net.unfamiliar.iter().flat_map(|places| places.to_le_bytes()));
        for bank in &net.banks {
            for (head, offset) in bank.offsets.iter().enumerate() {
                bytes.extend(offset.to_le_bytes());
                write_row(bytes, row_of::<G>(&bank.outputs, head));
            }
            for &number in rows.iter().flatten() {
                let row = row_of::<G>(&bank.rows, number);
                let is_used = row.iter().any(|vector| *vector != Vector::default());
                bytes.push(is_used.into());
                if is_used {
                    write_row(bytes, row);
                }
            }
        }
    }
}

fn write_row(bytes: &mut Vec<u8>, row: &[Vector]) {
    bytes.extend(row.iter().flat_map(|vector| vector.0).flat_map(i16::to_le_bytes));
}

/// Takes the members off the front of the bytes, and fits them to a game.
/// It gives `None` if the bytes are too few, or make no sense.
pub fn read<G: Learnable>(
    game: &G,
    layout: &Layout,
    count: usize,
    rest: &mut &[u8],
) -> Option<Vec<Net>> {
    let rows = layout.rows::<G>();
    let [as_learned, families] = layout.families_then_and_now(game.families());
    let mut members = Vec::new();
    for _ in 0..count {
        let stretch = Some(f32::from_le_bytes(take(rest)?)).filter(|stretch| *stretch > 0.0)?;
        let mut unfamiliar = vec![0; families.len()];
        for &(family, _) in &layout.families {
            unfamiliar[family] = Places::from_le_bytes(take(rest)?);
        }
        let mut banks = Vec::new();
        for _ in 0..layout.banks {
            banks.push(read_bank::<G>(layout, &rows, rest)?);
        }
        for bank in layout.banks..G::BANKS {
            banks.push(banks[G::parent_bank(bank)].clone());
        }
        let mut net = Net { banks, stretch, unfamiliar, lean: None, format_1: None };
        net.refit::<G>(&as_learned, &families);
        members.push(net);
    }
    Some(members)
}

fn read_bank<G: Learnable>(
    layout: &Layout,
    rows: &[Option<usize>],
    rest: &mut &[u8],
) -> Option<Bank> {
    let stored_vectors = layout.units / LANES;
    let mut bank = Bank::zero::<G>();
    for head in 0..layout.heads {
        bank.offsets[head] = i32::from_le_bytes(take(rest)?);
        read_row(rest, &mut row_of_mut::<G>(&mut bank.outputs, head)[..stored_vectors])?;
    }
    for head in layout.heads..G::HEADS {
        let parent = G::parent_head(head);
        let outputs = row_of::<G>(&bank.outputs, parent).to_vec();
        row_of_mut::<G>(&mut bank.outputs, head).copy_from_slice(&outputs);
        bank.offsets[head] = bank.offsets[parent];
    }
    for &row in rows {
        let is_stored = take(rest)? != [0];
        if is_stored {
            read_row(rest, &mut row_of_mut::<G>(&mut bank.rows, row?)[..stored_vectors])?;
        }
    }
    Some(bank)
}

fn read_row(rest: &mut &[u8], row: &mut [Vector]) -> Option<()> {
    for vector in row {
        let bytes: [u8; 2 * LANES] = take(rest)?;
        let (pairs, _) = bytes.as_chunks();
        vector.0 = std::array::from_fn(|lane| i16::from_le_bytes(pairs[lane]));
    }
    Some(())
}

/// Takes some bytes off the front.
fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}
