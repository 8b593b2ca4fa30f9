//! Tensors cross as three flat arrays, which the Python layer gives their shapes.

use meeplesim_core::Error;
use meeplesim_core::game::tensors::{self, Room};
use numpy::{PyArray1, PyArrayMethods, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::errors::checked;

/// The planes, the bytes of the components, and the numbers.
pub type Flat<'py> =
    (Bound<'py, PyArray1<u8>>, Bound<'py, PyArray1<u8>>, Bound<'py, PyArray1<i16>>);
/// The same, lent for writing.
pub type Lent<'py> =
    (PyReadwriteArray1<'py, u8>, PyReadwriteArray1<'py, u8>, PyReadwriteArray1<'py, i16>);

pub fn room_in<'a>((planes, components, numbers): &'a mut Lent) -> PyResult<Room<'a>> {
    Ok(Room {
        planes: planes.as_slice_mut()?,
        components: components.as_slice_mut()?,
        numbers: numbers.as_slice_mut()?,
    })
}

/// New arrays for so many positions, as `write` has filled them.
pub fn written<'py>(
    py: Python<'py>,
    shapes: &tensors::Shapes,
    positions: usize,
    write: impl FnOnce(Room) -> Result<(), Error>,
) -> PyResult<Flat<'py>> {
    let [planes, components, numbers] = shapes.lengths().map(|length| length * positions);
    let flat: Flat = (
        PyArray1::zeros(py, planes, false),
        PyArray1::zeros(py, components, false),
        PyArray1::zeros(py, numbers, false),
    );
    let mut lent = (flat.0.readwrite(), flat.1.readwrite(), flat.2.readwrite());
    let room = room_in(&mut lent)?;
    checked(|| write(room))?;
    drop(lent);
    Ok(flat)
}

/// See [`tensors::Shapes`].
#[pyclass(frozen, get_all, module = "meeplesim._core")]
pub struct TensorShapes {
    planes: Vec<String>,
    board: [usize; 2],
    action_cells: Vec<Option<[usize; 2]>>,
    columns: Vec<String>,
    table: Vec<Vec<i32>>,
    rows: Vec<String>,
    is_int16: bool,
    numbers: Vec<String>,
}

impl From<&tensors::Shapes> for TensorShapes {
    fn from(shapes: &tensors::Shapes) -> Self {
        let tensors::Shapes { layout, numbers, table, columns, is_int16 } = shapes;
        Self {
            planes: layout.planes.clone(),
            board: layout.board,
            action_cells: layout.action_cells.clone(),
            columns: columns.clone(),
            table: table.clone(),
            rows: layout.rows.iter().map(|(name, _)| name.clone()).collect(),
            is_int16: *is_int16,
            numbers: numbers.clone(),
        }
    }
}
