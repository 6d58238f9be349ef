//! Ctrl-C, at which no destructor runs.

use std::{
    fs,
    path::{Path, PathBuf},
    process,
    sync::{
        Mutex, Once, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

pub const EXIT_STATUS: u8 = 130;
/// How long a command that polls gets to end by itself.
const GRACE: Duration = Duration::from_secs(3);

static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static IS_POLLED: AtomicBool = AtomicBool::new(false);
static HAS_COME: AtomicBool = AtomicBool::new(false);

/// Has a temporary file or folder removed if the user interrupts.
pub fn remove_on_interrupt(path: &Path) {
    TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner).push(path.to_owned());
    install_handler();
}

/// For a command that has something to save or to stop first, and will ask [`has_come`] often.
pub fn expect_polling() {
    IS_POLLED.store(true, Relaxed);
    install_handler();
}

pub fn has_come() -> bool {
    HAS_COME.load(Relaxed)
}

fn install_handler() {
    static HANDLER: Once = Once::new();
    // Without the handler, an interrupt only leaves a hidden file behind.
    HANDLER.call_once(|| {
        drop(ctrlc::set_handler(|| {
            HAS_COME.store(true, Relaxed);
            if IS_POLLED.load(Relaxed) {
                thread::sleep(GRACE);
            }
            for path in &*TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner) {
                drop(fs::remove_file(path).or_else(|_| fs::remove_dir_all(path)));
            }
            process::exit(EXIT_STATUS.into());
        }));
    });
}
