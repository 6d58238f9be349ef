//! Values that go to JavaScript.

use std::fmt::Display;

use zobrist::{Color, Square};

use crate::{Failure, host};

/// A value that JavaScript can be given. A tuple becomes an array, and `None` becomes `null`.
pub trait Answer {
    fn give(self);
}

/// Makes one array of all that `give_items` gives.
pub fn list<R>(give_items: impl FnOnce() -> R) -> R {
    host::begin_list();
    let result = give_items();
    host::end_list();
    result
}

/// An iterator's items, as an array.
pub struct List<I>(pub I);

impl<I: IntoIterator<Item: Answer>> Answer for List<I> {
    fn give(self) {
        list(|| self.0.into_iter().for_each(Answer::give));
    }
}

/// A value as the string that it displays as.
pub struct Shown<T>(pub T);

impl<T: Display> Answer for Shown<T> {
    fn give(self) {
        self.0.to_string().give();
    }
}

impl<T: Answer> Answer for Option<T> {
    fn give(self) {
        self.map_or_else(|| host::give_null(), T::give);
    }
}

impl<T: Answer> Answer for Result<T, Failure> {
    fn give(self) {
        match self {
            Ok(value) => value.give(),
            Err(failure) => {
                host::fail();
                failure.give();
            }
        }
    }
}

macro_rules! answers {
    ($($type:ty: |$value:pat_param| $give:expr;)*) => {$(
        impl Answer for $type {
            #[inline]
            fn give(self) {
                let $value = self;
                $give
            }
        }
    )*};
}

answers! {
    (): |()| ();
    bool: |value| host::give_boolean(value);
    f64: |value| host::give_number(value);
    u8: |value| f64::from(value).give();
    u16: |value| f64::from(value).give();
    i32: |value| f64::from(value).give();
    u32: |value| f64::from(value).give();
    usize: |value| (value as f64).give();
    // A count takes months to pass 2^53, where this would round.
    u64: |value| (value as f64).give();
    &str: |text| host::give_text(text);
    &String: |text| text.as_str().give();
    String: |text| text.as_str().give();
    // JavaScript has tables of the names, which is faster than decoding them each time.
    Color: |color| color.index().give();
    zobrist::Role: |role| role.index().give();
    Square: |square| square.index().give();
}

macro_rules! tuples {
    ($(($($item:ident)+))*) => {$(
        impl<$($item: Answer),+> Answer for ($($item,)+) {
            #[allow(non_snake_case)]
            fn give(self) {
                let ($($item,)+) = self;
                list(|| { $($item.give();)+ });
            }
        }
    )*};
}

tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F));
