//! The values of one column in one batch.

use std::sync::Arc;

use arrow_array::{
    ArrayRef, BooleanArray, FixedSizeListArray, Int64Array, UInt64Array,
    builder::{
        BooleanBuilder, FixedSizeBinaryBuilder, Float64Builder, Int32Builder, LargeStringBuilder,
        ListBuilder,
    },
};
use arrow_buffer::BooleanBufferBuilder;
use arrow_schema::DataType;

pub enum Values {
    /// Counted from the start of the batch, whose place is not known until it is finished.
    GameNumbers(Vec<i64>),
    Keys(Vec<u64>),
    Numbers(Int32Builder),
    Seconds(Float64Builder),
    Flags(BooleanBuilder),
    Bytes(FixedSizeBinaryBuilder),
    Text(LargeStringBuilder),
    Lists(ListBuilder<Int32Builder>),
    Masks(BooleanBufferBuilder),
}

impl Values {
    /// A list of a fixed size is held as its items.
    pub fn new(data_type: &DataType) -> Values {
        match data_type {
            DataType::Int64 => Values::GameNumbers(Vec::new()),
            DataType::UInt64 => Values::Keys(Vec::new()),
            DataType::Int32 => Values::Numbers(Int32Builder::new()),
            DataType::Float64 => Values::Seconds(Float64Builder::new()),
            DataType::Boolean => Values::Flags(BooleanBuilder::new()),
            DataType::FixedSizeBinary(size) => Values::Bytes(FixedSizeBinaryBuilder::new(*size)),
            DataType::List(_) => Values::Lists(ListBuilder::new(Int32Builder::new())),
            DataType::FixedSizeList(item, _) => match item.data_type() {
                DataType::Boolean => Values::Masks(BooleanBufferBuilder::new(0)),
                other => Values::new(other),
            },
            _ => Values::Text(LargeStringBuilder::new()),
        }
    }

    pub fn finish(self, data_type: DataType, games_before: i64) -> ArrayRef {
        let values: ArrayRef = match self {
            Values::GameNumbers(numbers) => {
                Arc::new(Int64Array::from_iter_values(numbers.iter().map(|n| games_before + n)))
            }
            Values::Keys(keys) => Arc::new(UInt64Array::from(keys)),
            Values::Numbers(mut builder) => Arc::new(builder.finish()),
            Values::Seconds(mut builder) => Arc::new(builder.finish()),
            Values::Flags(mut builder) => Arc::new(builder.finish()),
            Values::Bytes(mut builder) => Arc::new(builder.finish()),
            Values::Text(mut builder) => Arc::new(builder.finish()),
            Values::Lists(mut builder) => Arc::new(builder.finish()),
            Values::Masks(mut bits) => Arc::new(BooleanArray::new(bits.finish(), None)),
        };
        match data_type {
            DataType::FixedSizeList(item, size) => {
                Arc::new(FixedSizeListArray::new(item, size, values, None))
            }
            _ => values,
        }
    }

    pub fn push_null(&mut self) {
        match self {
            Values::Numbers(builder) => builder.append_null(),
            Values::Seconds(builder) => builder.append_null(),
            Values::Text(builder) => builder.append_null(),
            Values::Lists(builder) => builder.append_null(),
            Values::Flags(builder) => builder.append_null(),
            _ => mismatch(),
        }
    }
}

pub fn mismatch() -> ! {
    unreachable!("the values were made for this column")
}
