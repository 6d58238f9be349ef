//! What every command that reads PGN shows meanwhile: progress, warnings and rejected games.

use std::{
    collections::BTreeMap,
    io,
    sync::{Arc, Mutex, PoisonError},
};

use anyhow::{Result, ensure};
use zobrist_db::{Collection, Error, MissingTags, Progress, Variant};
use zobrist_pgn::Warning;

use crate::{
    args::{EncodingArg, OpeningsArg, Threads},
    output::{counted, grouped, print_note, print_warning},
    output_file::OutputPath,
    progress::Bar,
    rejects::Rejects,
};

pub const MAX_WARNINGS: u64 = 20;
pub const HOW_TO_NAME_OPENINGS: &str = "a list can name the openings: download the .tsv files of \
    https://github.com/lichess-org/chess-openings, and give their folder with --openings, here or once to `index add`";

#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct ReadArgs {
    #[command(flatten)]
    pub threads: Threads,

    #[command(flatten)]
    pub encoding: EncodingArg,

    #[command(flatten)]
    openings: OpeningsArg,

    /// Exit with status 1 if any game is skipped
    #[arg(long)]
    pub strict: bool,

    /// Save the skipped games unchanged in this file, to be repaired
    #[arg(long, value_name = "FILE")]
    rejects: Option<OutputPath>,

    /// Only some commands have a flag for this.
    #[arg(skip)]
    pub variations: bool,
}

impl ReadArgs {
    /// The games of one variant, to be read as the flags say, and the monitor that observes them.
    pub fn start(&self, games: Collection, variant: Variant) -> Result<(Collection, Monitor)> {
        let (games, monitor) = self.observe(games.variant(variant), variant)?;
        if variant == Variant::Standard {
            monitor.with(|state| state.left_out.extend(games.variants()));
        }
        Ok((games, monitor))
    }

    /// As [`ReadArgs::start`], for a command that sets the variant of its games itself.
    pub fn observe(
        &self,
        mut games: Collection,
        variant: Variant,
    ) -> Result<(Collection, Monitor)> {
        self.openings.add_to(&mut games, &self.encoding)?;
        let rejects = |path| Rejects::create(path, self.encoding.label, self.variations, variant);
        let monitor = Monitor(Arc::new(Mutex::new(Some(State {
            bar: Bar::of_bytes(games.bytes()),
            rejects: self.rejects.as_ref().map(rejects).transpose()?,
            skipped: 0,
            of_variants: 0,
            left_out: BTreeMap::new(),
            warnings: 0,
            bad_variations: 0,
            strict: self.strict,
        }))));
        Ok((monitor.observe(self.apply(games), true), monitor))
    }

    /// Has a collection read as the flags say.
    pub fn apply(&self, games: Collection) -> Collection {
        let games = games
            .threads(self.threads.get())
            .variations(self.variations)
            .check_filtered(self.strict || self.rejects.is_some());
        match self.encoding.label {
            Some(encoding) => games.encoding(encoding),
            None => games,
        }
    }
}

pub fn print_input_warning(warning: &Warning) {
    const HINT: &str =
        "; if its letters look wrong, name the encoding, as in --encoding windows-1251";
    print_warning(format_args!("{warning}{}", if warning.is_about_encoding() { HINT } else { "" }));
}

fn explain_variants(left_out: &BTreeMap<Variant, u64>) {
    let Some((example, _)) = left_out.iter().max_by_key(|&(_, games)| games) else { return };
    let counts =
        left_out.iter().map(|(variant, &games)| format!("{} of {variant}", counted(games, "game")));
    print_note(format_args!(
        "left out {}; `--variant {example}` selects such games, in the commands that take it",
        counts.collect::<Vec<_>>().join(", ")
    ));
}

/// Shows what a collection reports. It is silent once it has finished.
#[derive(Clone)]
pub struct Monitor(Arc<Mutex<Option<State>>>);

impl Monitor {
    /// Shows the faults of some games, and their progress too if they are those that the bar measures.
    pub fn observe(&self, games: Collection, moves_bar: bool) -> Collection {
        let monitor = Arc::downgrade(&self.0);
        games.observer(move |mut progress| {
            progress.bytes = if moves_bar { progress.bytes } else { 0 };
            let shown = monitor
                .upgrade()
                .and_then(|state| Monitor(state).with(|state| state.show(progress)));
            shown.unwrap_or(Ok(())).map_err(Error::stopped)
        })
    }

    /// Takes the bar away for good.
    pub fn hide(&self) {
        self.with(|state| state.bar.hide());
    }

    /// Runs `print` with the bar out of its way.
    pub fn suspend(&self, print: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        self.with(|state| state.bar.suspend(print)).unwrap_or(Ok(()))
    }

    /// Ends the read. The verdict is kept apart, so that a command can print its result first.
    pub fn finish(self, missing_tags: MissingTags) -> Result<Verdict> {
        let state = self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        state.expect("only this method takes the state").finish(missing_tags)
    }

    fn with<R>(&self, use_state: impl FnOnce(&mut State) -> R) -> Option<R> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).as_mut().map(use_state)
    }
}

struct State {
    bar: Bar,
    rejects: Option<Rejects>,
    /// The bad games, and those that were skipped only for their variant.
    skipped: u64,
    of_variants: u64,
    /// How many games of each variant were not asked for.
    left_out: BTreeMap<Variant, u64>,
    warnings: u64,
    bad_variations: u64,
    strict: bool,
}

impl State {
    fn show(&mut self, progress: Progress<'_>) -> Result<()> {
        self.bar.reach(progress.bytes);
        for game in progress.skipped {
            // The games of variants get one note at the end.
            if let Some(variant) = game.error().variant() {
                *self.left_out.entry(variant).or_default() += 1;
                self.of_variants += 1;
                continue;
            }
            self.skipped += 1;
            if self.skipped <= MAX_WARNINGS {
                self.bar.suspend(|| print_warning(game));
            }
        }
        for warning in progress.warnings {
            self.warnings += u64::from(!warning.is_about_file());
            self.bad_variations += u64::from(warning.is_bad_variation());
            if warning.is_about_file() || self.warnings <= MAX_WARNINGS {
                self.bar.suspend(|| print_input_warning(warning));
            }
        }
        if let Some(rejects) = &mut self.rejects {
            rejects.add(progress.rejected_text)?;
        }
        Ok(())
    }

    fn finish(mut self, missing_tags: MissingTags) -> Result<Verdict> {
        self.bar.hide();
        if self.skipped > MAX_WARNINGS {
            let hint = if self.rejects.is_some() { "" } else { "; --rejects FILE saves them all" };
            let more = grouped(self.skipped - MAX_WARNINGS);
            print_warning(format_args!(
                "{more} more skipped, {} in all{hint}",
                grouped(self.skipped)
            ));
        }
        if self.warnings > MAX_WARNINGS {
            print_warning(counted(self.warnings - MAX_WARNINGS, "more warning"));
        }
        explain_variants(&self.left_out);
        if !missing_tags.is_empty() {
            print_warning(missing_tags);
        }
        if missing_tags.lacks_openings() {
            print_note(HOW_TO_NAME_OPENINGS);
        }
        let [games, variations] = if self.strict {
            [self.skipped + self.of_variants, self.bad_variations]
        } else {
            [0, 0]
        };
        self.rejects.map(|rejects| rejects.finish(games > 0)).transpose()?;
        Ok(Verdict { games, variations })
    }
}

/// What `--strict` refuses.
#[must_use]
pub struct Verdict {
    games: u64,
    variations: u64,
}

impl Verdict {
    /// Fails if games were skipped, or variations cut short, under `--strict`.
    pub fn check(self) -> Result<()> {
        let Verdict { games, variations } = self;
        ensure!(games == 0, "skipped {}, which --strict forbids", counted(games, "game"));
        ensure!(
            variations == 0,
            "cut {} short, which --strict forbids",
            counted(variations, "variation")
        );
        Ok(())
    }
}
