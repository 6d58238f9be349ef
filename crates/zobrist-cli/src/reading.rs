//! What every command that reads PGN shows meanwhile: progress, warnings and rejected games.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, ensure};
use zobrist_db::{Collection, IndexError, Progress};
use zobrist_pgn::{Batch, MissingTags, Reader, Summary, Warning};
use zobrist_variants::Variant;

use crate::{
    args::{EncodingArg, Threads},
    output::{counted, grouped, print_note, print_warning},
    output_file::OutputPath,
    progress::Bar,
    rejects::Rejects,
};

const MAX_WARNINGS: u64 = 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct ReadArgs {
    #[command(flatten)]
    pub threads: Threads,

    #[command(flatten)]
    pub encoding: EncodingArg,

    /// Exit with status 1 if any game is skipped
    #[arg(long)]
    strict: bool,

    /// Save the skipped games unchanged in this file, to be mended
    #[arg(long, value_name = "FILE")]
    rejects: Option<OutputPath>,

    /// Only some commands have a flag for this.
    #[arg(skip)]
    pub variations: bool,
}

impl ReadArgs {
    /// The games, to be read as the flags say, and the monitor that must see their progress.
    pub fn start(&self, games: Collection) -> Result<(Collection, Monitor)> {
        self.start_variant(games, None)
    }

    /// As [`ReadArgs::start`], for a command that takes `--variant`.
    pub fn start_variant(
        &self,
        games: Collection,
        variant: Option<Variant>,
    ) -> Result<(Collection, Monitor)> {
        let (games, mut monitor) = self.start_for(games, variant)?;
        monitor.left_out.extend(games.variants().into_iter().filter(|_| variant.is_none()));
        Ok((games, monitor))
    }

    /// As [`ReadArgs::start_variant`], for a command that leaves out no variant of an index.
    pub fn start_for(
        &self,
        games: Collection,
        variant: Option<Variant>,
    ) -> Result<(Collection, Monitor)> {
        let games = self.apply(games);
        let monitor = self.monitor(games.bytes(), variant)?;
        Ok((games, monitor))
    }

    /// Has a collection read as the flags say.
    pub fn apply(&self, games: Collection) -> Collection {
        let games = games.threads(self.threads.get()).variations(self.variations);
        self.encoding.get().into_iter().fold(games, Collection::encoding)
    }

    /// A reader, for work that takes only PGN, and the monitor that must see each of its batches.
    pub fn start_reader(
        &self,
        games: Collection,
        variant: Option<Variant>,
    ) -> Result<(Reader, Monitor)> {
        const EXPORT: &str = "`games --match any --pgn --db INDEX` prints its games";
        let (games, monitor) = self.start_variant(games, variant)?;
        let reader = games.reader().map_err(|error| match error {
            IndexError::NotPgn { .. } => anyhow!("{error}; {EXPORT}"),
            _ => error.into(),
        })?;
        Ok((reader, monitor))
    }

    fn monitor(&self, total_bytes: Option<u64>, variant: Option<Variant>) -> Result<Monitor> {
        let rejects = |path| Rejects::create(path, self.encoding.get(), self.variations, variant);
        Ok(Monitor {
            bar: Bar::of_bytes(total_bytes),
            rejects: self.rejects.as_ref().map(rejects).transpose()?,
            skipped: 0,
            left_out: BTreeMap::new(),
            doubts: 0,
            bad_variations: 0,
            summary: Summary::default(),
            strict: self.strict,
        })
    }
}

/// Says how many games the filters dropped because their tags do not say.
pub fn report_missing_tags(missing: MissingTags) {
    if !missing.is_empty() {
        print_warning(missing);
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
        "left out {}; `--variant {example}` selects such games in scan, explore, games, serve and index add",
        counts.collect::<Vec<_>>().join(", ")
    ));
}

pub struct Monitor {
    bar: Bar,
    rejects: Option<Rejects>,
    skipped: u64,
    /// How many games of each variant were not asked for.
    left_out: BTreeMap<Variant, u64>,
    doubts: u64,
    bad_variations: u64,
    /// Of the reader whose batches it sees, if there is one.
    summary: Summary,
    strict: bool,
}

impl Monitor {
    pub fn watch<T>(&mut self, batch: &Batch<T>) -> Result<()> {
        self.summary = batch.summary;
        self.show(batch.into())
    }

    pub fn show(&mut self, progress: Progress<'_>) -> Result<()> {
        self.bar.reach(progress.bytes);
        for game in progress.skipped {
            self.skipped += 1;
            if let Some(variant) = game.error().variant() {
                *self.left_out.entry(variant).or_default() += 1;
            }
            if self.skipped <= MAX_WARNINGS {
                self.suspend(|| print_warning(game));
            }
        }
        for warning in progress.warnings {
            self.doubts += u64::from(!warning.is_about_file());
            self.bad_variations += u64::from(warning.is_bad_variation());
            if warning.is_about_file() || self.doubts <= MAX_WARNINGS {
                self.suspend(|| print_input_warning(warning));
            }
        }
        if let Some(rejects) = &mut self.rejects {
            rejects.add(progress.rejected_text)?;
        }
        Ok(())
    }

    /// Shows the faults of an input that the bar does not measure.
    pub fn show_aside(&mut self, mut progress: Progress<'_>) -> Result<()> {
        progress.bytes = 0;
        self.show(progress)
    }

    /// Takes the bar away for good.
    pub fn hide(&mut self) {
        self.bar.hide();
    }

    /// Runs `print` with the bar out of its way.
    pub fn suspend<R>(&self, print: impl FnOnce() -> R) -> R {
        self.bar.suspend(print)
    }

    /// Ends the read. The verdict is kept apart, so that a command can print its result first.
    pub fn finish(mut self) -> Result<Verdict> {
        self.hide();
        if self.skipped > MAX_WARNINGS {
            let hint = if self.rejects.is_some() { "" } else { "; --rejects FILE saves them all" };
            let more = grouped(self.skipped - MAX_WARNINGS);
            print_warning(format_args!(
                "{more} more skipped, {} in all{hint}",
                grouped(self.skipped)
            ));
        }
        if self.doubts > MAX_WARNINGS {
            print_warning(counted(self.doubts - MAX_WARNINGS, "more warning"));
        }
        explain_variants(&self.left_out);
        report_missing_tags(self.summary.missing_tags);
        let [games, variations] =
            if self.strict { [self.skipped, self.bad_variations] } else { [0, 0] };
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
