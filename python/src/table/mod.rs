//! Games and FENs as Arrow tables.

mod builder;
mod cells;
mod columns;
pub mod functions;
mod import;
mod producer;
mod stream;
mod values;

use std::{ops::RangeInclusive, sync::Arc};

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_schema::{SchemaRef, ffi::FFI_ArrowSchema};
use cells::Layout;
use columns::{Column, Rows};
use import::{Imported, arrow_error};
use pyo3::{prelude::*, types::PyCapsule};
use stream::Stream;
use zobrist_analysis::Store;
use zobrist_db::{Collection, GameFilter, PositionQuery};
use zobrist_variants::Variant;

use crate::reading::Watch;

/// Rows that are read only when a consumer asks, and afresh each time.
///
/// Hand it to anything that takes the Arrow C stream interface: polars.DataFrame(table),
/// pyarrow.table(table), pandas.DataFrame.from_arrow(table), or its name in a DuckDB query.
#[pyclass(module = "zobrist", frozen)]
pub struct Table {
    plan: Arc<Plan>,
    watch: Watch,
}

struct Plan {
    origin: Origin,
    rows: Rows,
    plies: RangeInclusive<usize>,
    columns: Vec<Column>,
    schema: SchemaRef,
    filter: GameFilter,
    variant: Variant,
    /// Whether FENs are of Chess960.
    chess960: bool,
    threads: usize,
}

enum Origin {
    Games(Collection),
    /// The query's filter and plies are those of the plan.
    Distinct(Collection, Box<PositionQuery>, Store),
    Cells(Imported, Layout),
}

#[pymethods]
impl Table {
    /// The names of the columns.
    #[getter]
    fn columns(&self) -> Vec<&str> {
        self.plan.columns.iter().map(|column| column.name.as_str()).collect()
    }

    /// The first 1,000 bad games of the latest read.
    #[getter]
    fn skipped<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.watch.skipped().first(py)
    }

    /// How many bad games the latest read has met.
    #[getter]
    fn skipped_count(&self) -> u64 {
        self.watch.skipped().count()
    }

    /// Starts a read. As the protocol allows, a requested schema is left to the consumer to cast to.
    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        #[expect(unused_variables)] requested_schema: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        let stream = Box::new(Stream::new(self.plan.clone(), self.watch.clone()));
        PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(stream), c"arrow_array_stream")
    }

    /// The names and types of the columns.
    fn __arrow_c_schema__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let schema = FFI_ArrowSchema::try_from(&*self.plan.schema).map_err(arrow_error)?;
        PyCapsule::new_with_value(py, schema, c"arrow_schema")
    }

    fn __repr__(&self) -> String {
        format!("<zobrist.Table of {}: {}>", self.plan.rows.name(), self.columns().join(", "))
    }
}
