//! Reading games. Each one goes to JavaScript as soon as it has been replayed.

use std::sync::Mutex;

use bridge::{Answer, Failure, List, Moves, Shown, Stream, export, list};
use zobrist::Rules;
use zobrist_pgn::{Batch, Input, ReadError, Reader, Record, SkippedGame, Tags, Warning};
use zobrist_query::{Pattern, PatternError};
use zobrist_variants::{Variant, VariantPosition};

use crate::tree::give_tree;

export! {
    /// Gives the games, and then the bad games and the warnings.
    fn read_games(
        variant: Option<Result<Variant, Failure>>,
        settings: Settings,
        source: Stream,
    ) -> Result<(), Failure> {
        let reader = settings.reader(source);
        match variant.transpose()?.unwrap_or_default() {
            Variant::Standard => settings.read(reader, &|record| give_record(record, |mv| mv.to_bits())),
            variant => settings.read(reader.variant(variant), &|record| give_record(record, |mv| mv.to_bits())),
        }
    }

    /// As `read_games`, for the games that match a query, each with its ply.
    fn find_games(query: String, either_color: bool, settings: Settings, source: Stream) -> Result<(), Failure> {
        let pattern: Pattern = query.parse().map_err(bad_query)?;
        let matcher = Mutex::new(if either_color { pattern.either_color() } else { pattern }.matcher());
        settings.read(settings.reader(source), &|record| {
            if let Some(ply) = matcher.lock().ok().and_then(|mut matcher| matcher.find(record.game())) {
                list(|| {
                    ply.give();
                    give_record(record, |mv| mv.to_bits());
                });
            }
        })
    }

    /// As `read_games`, with a tree for each game.
    fn read_trees(
        variant: Option<Result<Variant, Failure>>,
        salvage: bool,
        settings: Settings,
        source: Stream,
    ) -> Result<(), Failure> {
        let reader = settings.reader(source).variations(!salvage).salvage(salvage);
        let reader = reader.variant(variant.transpose()?.unwrap_or_default());
        settings.read(reader, &|record| give_tree(&record.salvaged_tree()))
    }
}

/// What all the ways of reading have in common.
struct Settings {
    name: String,
    is_strict: bool,
    /// Otherwise the first bad game ends the read.
    skips_bad_games: bool,
}

impl bridge::Argument for Settings {
    fn take() -> Settings {
        Settings { name: String::take(), is_strict: bool::take(), skips_bad_games: bool::take() }
    }
}

impl Settings {
    fn reader(&self, source: Stream) -> Reader {
        Reader::new([Input::from_reader(&self.name, source)]).strict(self.is_strict)
    }

    /// `visit` is `dyn` so that the module holds one copy of the reader for each type of position.
    fn read<P: Rules + Into<VariantPosition> + TryFrom<VariantPosition>>(
        &self,
        reader: Reader<P>,
        visit: &(dyn Fn(&Record<P>) + Sync),
    ) -> Result<(), Failure> {
        let (mut skipped, mut warnings) = (Vec::new(), Vec::new());
        list(|| {
            let finish = |mut batch: Batch<()>| {
                skipped.append(&mut batch.skipped);
                warnings.append(&mut batch.warnings);
                let fatal = skipped.first().filter(|_| !self.skips_bad_games);
                fatal.map_or(Ok(()), |game| Err(ReadError::Skipped(game.clone())))
            };
            list(|| reader.run(|| (), |(), record| visit(record), finish)).map_err(bad_input)?;
            List(skipped.iter().map(bad_game)).give();
            List(warnings.iter().map(|warning| Shown(with_hint(warning)))).give();
            Ok(())
        })
    }
}

fn give_record<P: Rules + Answer>(record: &Record<P>, to_bits: fn(&P::Move) -> u16) {
    let game = record.game();
    let moves = Moves(game.moves().iter().map(to_bits).collect());
    let (tags, result) = (joined(record.tags()), record.result().as_str());
    (tags, result, record.text(), *game.start(), moves, *game.position()).give();
}

/// Each name and value on a line of its own, since every text that crosses has a price.
pub fn joined(tags: &Tags) -> String {
    let mut text = String::with_capacity(512);
    text.extend(tags.iter().flat_map(|(name, value)| [name, "\n", value, "\n"]));
    text
}

fn with_hint(warning: &Warning) -> String {
    const HINT: &str = "; if its letters look wrong, decode it with a TextDecoder first";
    format!("{warning}{}", if warning.is_about_encoding() { HINT } else { "" })
}

fn bad_input(error: ReadError) -> Failure {
    match error {
        ReadError::Skipped(game) => bad_game(&game),
        other => Failure::new("PgnError", other),
    }
}

fn bad_game(game: &SkippedGame) -> Failure {
    let variant = game.error().variant().map(Variant::name);
    let hint = variant.map(|name| format!("; the option variant: \"{name}\" reads it"));
    Failure::new("PgnError", format_args!("{game}{}", hint.unwrap_or_default()))
        .with("line", game.line())
        .with("number", game.number())
        .with("variant", variant)
}

fn bad_query(error: PatternError) -> Failure {
    Failure::new(
        "PatternError",
        format_args!("bad query: {}\n{}", error.message(), error.excerpt()),
    )
}
