//! Each engine error gets its Python class here, and no panic gets past.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use meeplesim_core::Error;
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyType};

struct Classes {
    base: Py<PyType>,
    pack: Py<PyType>,
    illegal_action: Py<PyType>,
    input: Py<PyType>,
}

static CLASSES: PyOnceLock<Classes> = PyOnceLock::new();

fn classes(py: Python<'_>) -> PyResult<&Classes> {
    // They are made with `type()`, since PyO3's own exceptions cannot have two bases.
    let class = |name: &str, doc: &str, bases: &[Bound<'_, PyType>]| -> PyResult<Py<PyType>> {
        let namespace = PyDict::new(py);
        namespace.set_item("__module__", "meeplesim")?;
        namespace.set_item("__doc__", doc)?;
        let bases = pyo3::types::PyTuple::new(py, bases)?;
        Ok(py.get_type::<PyType>().call1((name, bases, namespace))?.cast_into::<PyType>()?.unbind())
    };
    CLASSES.get_or_try_init(py, || {
        let base = class(
            "Error",
            "The base of all of meeplesim's errors.",
            &[py.get_type::<PyException>()],
        )?;
        let bases = [base.bind(py).clone(), py.get_type::<PyValueError>()];
        Ok(Classes {
            base,
            pack: class("PackError", "A pack, or a change to one, is not valid.", &bases)?,
            illegal_action: class(
                "IllegalActionError",
                "A step is unknown, or not legal now.",
                &bases,
            )?,
            input: class("InputError", "An argument, position or record is not valid.", &bases)?,
        })
    })
}

/// Adds the error classes to the module.
pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let Classes { base, pack, illegal_action, input } = classes(module.py())?;
    module.add("Error", base)?;
    module.add("PackError", pack)?;
    module.add("IllegalActionError", illegal_action)?;
    module.add("InputError", input)
}

#[cold]
fn raise(pick: impl Fn(&Classes) -> &Py<PyType>, message: String) -> PyErr {
    Python::attach(|py| match classes(py) {
        Ok(classes) => PyErr::from_type(pick(classes).bind(py).clone(), message),
        Err(error) => error,
    })
}

#[cold]
fn to_python(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Pack(_) => raise(|classes| &classes.pack, message),
        Error::IllegalAction(_) => raise(|classes| &classes.illegal_action, message),
        Error::Input(_) => raise(|classes| &classes.input, message),
        Error::Stopped => raise(|classes| &classes.base, message),
    }
}

/// Runs engine code. A panic would arrive as a `BaseException`, so it becomes an ordinary error.
#[inline]
pub fn checked<T>(work: impl FnOnce() -> Result<T, Error>) -> PyResult<T> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.map_err(to_python),
        Err(panic) => Err(report_bug(&*panic)),
    }
}

#[cold]
fn report_bug(panic: &(dyn Any + Send)) -> PyErr {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let literal = panic.downcast_ref::<&str>().copied();
    let cause = formatted.or(literal).unwrap_or("unknown cause");
    raise(|classes| &classes.base, format!("a bug in meeplesim; please report it: {cause}"))
}

/// [`checked`], for code with no errors of its own.
#[inline]
pub fn guarded<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    checked(|| Ok(work()))
}
