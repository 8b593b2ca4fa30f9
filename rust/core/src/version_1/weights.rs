//! The body of a weights file of format 1: the members' networks.
//!
//! Each bank of each member is its offset (`i32`), bias and output rows, a bit for each input, and
//! a row for each bit that is set. A row is 48 `i16`. All is little-endian.

use super::Learnable;
use super::net::{Bank, HIDDEN, INPUTS, Net, Row};

/// The version of the inputs, which the header of each file states.
pub const INPUTS_REVISION: i64 = 1;

pub fn write_member(bytes: &mut Vec<u8>, net: &Net) {
    let write_row = |bytes: &mut Vec<u8>, row: &Row| {
        bytes.extend(row.0.iter().flat_map(|weight| weight.to_le_bytes()));
    };
    let used =
        |rows: &[Row]| rows.iter().rfold(0, |set, row| set << 1 | u8::from(*row != Row::ZERO));
    for bank in &net.0 {
        bytes.extend(bank.offset.to_le_bytes());
        write_row(bytes, &bank.bias);
        write_row(bytes, &bank.output);
        bytes.extend(bank.rows.chunks(8).map(used));
        for row in bank.rows.iter().filter(|row| **row != Row::ZERO) {
            write_row(bytes, row);
        }
    }
}

/// Takes one member off the front of the bytes. It gives `None` if they are too few.
pub fn read_member<G: Learnable>(rest: &mut &[u8]) -> Option<Net> {
    (0..G::BANKS).map(|_| read_bank(rest)).collect::<Option<_>>().map(Net)
}

fn read_bank(rest: &mut &[u8]) -> Option<Bank> {
    let row = |rest: &mut &[u8]| {
        let pairs = rest.split_off(..2 * HIDDEN)?.as_chunks().0;
        Some(Row(std::array::from_fn(|unit| i16::from_le_bytes(pairs[unit]))))
    };
    let offset = i32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
    let (bias, output, used) = (row(rest)?, row(rest)?, rest.split_off(..INPUTS / 8)?);
    let rows = (0..INPUTS).map(|input| {
        if used[input / 8] >> (input % 8) & 1 == 0 { Some(Row::ZERO) } else { row(rest) }
    });
    Some(Bank { rows: rows.collect::<Option<_>>()?, bias, output, offset })
}
