//! What some members have learned so far, as bytes, so that a training can go on later.
//!
//! One walk over the state serves both directions, so reading and writing cannot drift apart. The
//! bytes mean something only to the same release and the same training, which give them their shape.

use crate::Error;

/// The bytes that are being written, or those that are still to be read.
pub enum Tape<'a> {
    Writing(Vec<u8>),
    Reading(&'a [u8]),
}

impl Tape<'_> {
    /// Fails if there are bytes left to read. Otherwise it gives those that were written.
    pub fn finish(self) -> Result<Vec<u8>, Error> {
        match self {
            Self::Writing(bytes) => Ok(bytes),
            Self::Reading([]) => Ok(Vec::new()),
            Self::Reading(_) => Err(misfit()),
        }
    }

    /// Writes these bytes, or gives the next ones in their place.
    fn exchange<const N: usize>(&mut self, own: [u8; N]) -> Result<[u8; N], Error> {
        match self {
            Self::Writing(bytes) => {
                bytes.extend(own);
                Ok(own)
            }
            Self::Reading(bytes) => {
                let (next, rest) = bytes.split_first_chunk().ok_or_else(misfit)?;
                *bytes = rest;
                Ok(*next)
            }
        }
    }
}

pub fn misfit() -> Error {
    Error::Input("the checkpoint is not of this training".to_owned())
}

/// Something that a checkpoint holds.
pub trait Stored {
    /// Writes itself to the tape, or takes its value from there. It fails if the tape ends.
    fn exchange(&mut self, tape: &mut Tape) -> Result<(), Error>;
}

macro_rules! stored_numbers {
    ($($number:ty),*) => {$(
        impl Stored for $number {
            fn exchange(&mut self, tape: &mut Tape) -> Result<(), Error> {
                *self = Self::from_le_bytes(tape.exchange(self.to_le_bytes())?);
                Ok(())
            }
        }
    )*};
}

stored_numbers!(i64, u32, u64, f32, f64);

impl Stored for bool {
    fn exchange(&mut self, tape: &mut Tape) -> Result<(), Error> {
        *self = tape.exchange([u8::from(*self)])? != [0];
        Ok(())
    }
}

impl<T: Stored> Stored for [T] {
    fn exchange(&mut self, tape: &mut Tape) -> Result<(), Error> {
        self.iter_mut().try_for_each(|item| item.exchange(tape))
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn exchange(&mut self, tape: &mut Tape) -> Result<(), Error> {
        self.0.exchange(tape)?;
        self.1.exchange(tape)
    }
}
