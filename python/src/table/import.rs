//! Taking columns from other libraries, by Arrow's C interfaces.

#![expect(unsafe_code, reason = "the interfaces hand over pointers")]

use std::sync::{Arc, Mutex, PoisonError};

use arrow_array::{
    ArrayReader, ArrayRef, LargeStringArray,
    ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi},
    ffi_stream::ArrayStreamReader,
    make_array,
};
use arrow_schema::{ArrowError, DataType};
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyCapsule, PyString},
};

pub type Chunks = Box<dyn Iterator<Item = Result<ArrayRef, ArrowError>> + Send>;

/// A column, or a table as one column of structs.
pub struct Imported {
    pub data_type: DataType,
    content: Content,
}

enum Content {
    Array(ArrayRef),
    /// The stream that showed the type serves the first read, since a producer may have only one.
    Stream(Py<PyAny>, Mutex<Option<ArrayStreamReader>>),
}

impl Imported {
    /// The Arrow data of an object, if it has any.
    pub fn of(object: &Bound<'_, PyAny>) -> PyResult<Option<Imported>> {
        if object.hasattr("__arrow_c_stream__")? {
            let stream = import_stream(object)?;
            let data_type = stream.field().data_type().clone();
            let content = Content::Stream(object.clone().unbind(), Mutex::new(Some(stream)));
            return Ok(Some(Imported { data_type, content }));
        }
        let has_array = object.hasattr("__arrow_c_array__")?;
        has_array.then(|| import_array(object).map(Imported::from)).transpose()
    }

    /// The column of an iterable's strings and Nones.
    pub fn of_strings(strings: &Bound<'_, PyAny>) -> PyResult<Imported> {
        if strings.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("expected a column or a list of FENs, not one str"));
        }
        let cells = strings.try_iter()?.map(|cell| cell?.extract::<Option<String>>());
        let array: ArrayRef = Arc::new(cells.collect::<PyResult<LargeStringArray>>()?);
        Ok(array.into())
    }

    pub fn open(&self, py: Python<'_>) -> PyResult<Chunks> {
        Ok(match &self.content {
            Content::Array(array) => Box::new([Ok(array.clone())].into_iter()),
            Content::Stream(object, unread) => {
                let unread = unread.lock().unwrap_or_else(PoisonError::into_inner).take();
                Box::new(unread.map_or_else(|| import_stream(object.bind(py)), Ok)?)
            }
        })
    }
}

impl From<ArrayRef> for Imported {
    fn from(array: ArrayRef) -> Imported {
        Imported { data_type: array.data_type().clone(), content: Content::Array(array) }
    }
}

fn import_stream(object: &Bound<'_, PyAny>) -> PyResult<ArrayStreamReader> {
    let capsule = object.call_method0("__arrow_c_stream__")?.cast_into::<PyCapsule>()?;
    let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
    // SAFETY: By the protocol, a capsule of this name holds a stream, which its consumer may move.
    unsafe { ArrayStreamReader::from_raw(stream.cast().as_ptr()) }.map_err(arrow_error)
}

fn import_array(object: &Bound<'_, PyAny>) -> PyResult<ArrayRef> {
    let capsules: (Bound<'_, PyCapsule>, Bound<'_, PyCapsule>) =
        object.call_method0("__arrow_c_array__")?.extract()?;
    let schema = capsules.0.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
    let array = capsules.1.pointer_checked(Some(c"arrow_array"))?;
    // SAFETY: By the protocol, capsules of these names hold a schema and an array that agree. The
    // array is moved out, and the schema is only read while its capsule lives.
    let data =
        unsafe { from_ffi(FFI_ArrowArray::from_raw(array.cast().as_ptr()), schema.as_ref()) };
    data.map(make_array).map_err(arrow_error)
}

pub fn arrow_error(cause: ArrowError) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
