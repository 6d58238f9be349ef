//! Steering a search from another thread.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

/// A handle on one search. Clones steer the same search.
///
/// ```
/// use zobrist::Game;
/// use zobrist_engine::{Control, Engine, Limits};
///
/// let control = Control::new();
/// let report = Engine::new(1)?.search_with(&Game::new(), &Limits::new(), &control, |report| {
///     if report.depth() == 3 {
///         control.stop();
///     }
/// });
/// assert_eq!(report.depth(), 3);
/// # Ok::<(), zobrist::TableSizeError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Flags>);

#[derive(Debug, Default)]
struct Flags {
    is_stopped: AtomicBool,
    is_pondering: AtomicBool,
    is_answered: AtomicBool,
}

impl Control {
    /// A handle for an ordinary search.
    pub fn new() -> Control {
        Control::default()
    }

    /// A handle for a search on the opponent's time, which ignores its time limits until
    /// [`Control::ponder_hit`].
    pub fn pondering() -> Control {
        Control(Arc::new(Flags { is_pondering: true.into(), ..Flags::default() }))
    }

    /// Ends the search within about a millisecond.
    pub fn stop(&self) {
        self.0.is_stopped.store(true, Relaxed);
    }

    /// Ends the search when the guard is dropped, as by an early return or a panic.
    #[must_use]
    pub fn stop_on_drop(&self) -> impl Send + use<> {
        struct Guard(Control);
        impl Drop for Guard {
            fn drop(&mut self) {
                self.0.stop();
            }
        }
        Guard(self.clone())
    }

    /// Says that the opponent played the expected move. The time spent so far counts as thought.
    pub fn ponder_hit(&self) {
        self.0.is_pondering.store(false, Relaxed);
    }

    /// Whether [`Control::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.is_stopped.load(Relaxed)
    }

    pub(crate) fn is_pondering(&self) -> bool {
        self.0.is_pondering.load(Relaxed)
    }

    /// Notes that the search's result is on its way to whoever asked.
    pub(crate) fn mark_answered(&self) {
        self.0.is_answered.store(true, Relaxed);
    }

    pub(crate) fn is_answered(&self) -> bool {
        self.0.is_answered.load(Relaxed)
    }
}
