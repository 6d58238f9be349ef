//! Passes values between JavaScript and WebAssembly. The other end is `js/src/bridge.js`.
//!
//! An exported function has no parameters and no result. It pulls each [`Argument`] from JavaScript,
//! and pushes its [`Answer`] there. So JavaScript never holds an address, has nothing to free, and can
//! throw an instance away at any time.

mod answer;
mod argument;
mod failure;
#[allow(unsafe_code)]
mod host;
mod position;

pub use answer::{Answer, List, Shown, list};
pub use argument::{Argument, Stream};
pub use failure::Failure;
pub use position::{Moves, Words};

/// Exports functions whose parameters are [`Argument`]s, and whose result is an [`Answer`].
#[macro_export]
macro_rules! export {
    ($($(#[$doc:meta])* fn $name:ident($($parameter:ident: $type:ty),* $(,)?) -> $answer:ty $body:block)*) => {$(
        $(#[$doc])*
        #[allow(unsafe_code)]
        #[unsafe(no_mangle)]
        extern "C" fn $name() {
            fn answer($($parameter: $type),*) -> $answer $body
            $crate::Answer::give(answer($(<$type as $crate::Argument>::take()),*));
        }
    )*};
}

export! {
    /// Runs once in each instance. A panic is a trap, which says nothing, so its message goes ahead.
    fn prepare() -> () {
        std::panic::set_hook(Box::new(|panic| host::panicked(&panic.to_string())));
    }
}
