//! Progress bars, which show on a terminal once the work has gone on for a moment.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use zobrist_db::{Error, Work};

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(500);

pub struct Bar {
    bar: ProgressBar,
    hidden_until: Option<Instant>,
}

impl Bar {
    pub fn of_bytes(total: Option<u64>) -> Bar {
        let template = match total {
            Some(_) => "{wide_bar} {percent:>3}%  {binary_bytes_per_sec:>12}  {eta:>3} left",
            None => "{spinner} {binary_bytes} read  {binary_bytes_per_sec}",
        };
        Bar::new(total, template)
    }

    pub fn of_searches(total: u64) -> Bar {
        Bar::new(Some(total), "{wide_bar} {human_pos} of {human_len} positions  {eta:>3} left")
    }

    fn new(total: Option<u64>, template: &'static str) -> Bar {
        let style = ProgressStyle::with_template(template).expect("the templates are well formed");
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        Bar {
            bar: bar.with_style(style).with_finish(ProgressFinish::AndClear),
            hidden_until: Some(Instant::now() + DELAY),
        }
    }

    pub fn reach(&mut self, position: u64) {
        if self.hidden_until.take_if(|until| Instant::now() > *until).is_some() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_position(position);
    }

    /// Takes the bar away for good.
    pub fn hide(&mut self) {
        self.hidden_until = None;
        self.bar.finish_and_clear();
    }

    /// Runs `print` with the bar out of its way.
    pub fn suspend<R>(&self, print: impl FnOnce() -> R) -> R {
        self.bar.suspend(print)
    }
}

/// Shows each task on an index with a bar of its own, which goes when the task is done.
pub fn watch_work() -> impl FnMut(Work) -> Result<(), Error> + Send + Sync + 'static {
    let mut current = None;
    move |Work { task, done, total, .. }| {
        current.take_if(|(shown, _)| *shown != task);
        let (_, bar) = current.get_or_insert_with(|| {
            let bar = Bar::new(Some(total), "{msg} {wide_bar} {percent:>3}%  {eta:>3} left");
            bar.bar.set_message(task.to_string());
            (task, bar)
        });
        bar.reach(done);
        current.take_if(|_| done >= total);
        Ok(())
    }
}
