//! Lists of moves without an allocation for each.
//!
//! A `Move` can be changed, so no two lists may share one. But an object that only the pool still refers to is nobody's,
//! and can become any move.

use std::sync::Mutex;
use zobrist::{Move, Position};

use pyo3::{prelude::*, types::PyList};

use super::{MoveObject, PyMove};

/// This is more than the moves at all the plies of a search, and still fits the processor's first cache.
const SIZE: usize = 512;

struct Pool {
    objects: Vec<Py<MoveObject>>,
    /// The same objects. Python slices a list far faster than the stable ABI can fill one.
    list: Py<PyList>,
    next: usize,
}

static POOL: Mutex<Option<Pool>> = Mutex::new(None);

/// The objects for some legal moves of a position.
pub fn move_list<'py>(
    py: Python<'py>,
    position: &Position,
    moves: &[Move],
) -> PyResult<Bound<'py, PyList>> {
    let new = || Py::new(py, MoveObject::of(PyMove::NULL));
    // Making a list may collect garbage, whose finalizers may list moves too.
    let Ok(mut pool) = POOL.try_lock() else {
        return PyList::new(py, moves.iter().map(|&mv| PyMove::played_in(position, mv)));
    };
    let Pool { objects, list, next } = match &mut *pool {
        Some(pool) => pool,
        None => {
            let objects = (0..SIZE).map(|_| new()).collect::<PyResult<Vec<_>>>()?;
            pool.insert(Pool { list: PyList::new(py, &objects)?.unbind(), objects, next: 0 })
        }
    };
    let start = if *next + moves.len() <= SIZE { *next } else { 0 };
    *next = start + moves.len();
    for ((place, object), &mv) in (start..).zip(&mut objects[start..]).zip(moves) {
        if !is_unused(object) {
            std::mem::replace(object, new()?).drop_ref(py);
            list.bind(py).set_item(place, &*object)?;
        }
        object.get().set_listed(position, mv);
    }
    Ok(list.bind(py).get_slice(start, *next))
}

#[inline]
#[expect(unsafe_code, reason = "PyO3 has no safe way to count references")]
fn is_unused(object: &Py<MoveObject>) -> bool {
    // SAFETY: The object is alive, and the caller holds the GIL, which the stable ABI always has.
    unsafe { pyo3::ffi::Py_REFCNT(object.as_ptr()) == 2 }
}
