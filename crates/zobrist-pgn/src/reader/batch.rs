//! Parsing one chunk, and putting the results of many in order.

use std::{mem, sync::Arc};

use zobrist::{Key, Rules};
use zobrist_variants::{Variant, VariantPosition};

use super::chunker::{Chunk, Content};
use crate::{
    GameError, GameErrorKind, ReadError, Record, SkippedGame, Warning,
    encoding::{count_line_ends, decode, skip_blanks},
    lexer::starts_with_tag,
    parser::{Checks, Entry, GameParser, Parser, TagFilter, variants},
    tree,
    warning::WarningKind,
};

/// How many games a read has met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Summary {
    /// The good games.
    pub games: u64,
    /// If a variant is read, the games that are not of it, and those that were [dropped](crate::Reader::dropping).
    pub filtered: u64,
    /// The bad games.
    pub skipped: u64,
}

impl Summary {
    fn total(self) -> u64 {
        self.games + self.filtered + self.skipped
    }
}

/// What was made of some consecutive games. Where one batch ends and the next begins depends on the
/// chunk size, but nothing else does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch<T> {
    /// The value that the visitor built up.
    pub output: T,
    /// The name of the input that the games are from.
    pub input: Arc<str>,
    /// How many games were visited before this batch, in all the inputs.
    pub games_before: u64,
    /// The totals of the read, up to the end of this batch.
    pub summary: Summary,
    /// The bad games.
    pub skipped: Vec<SkippedGame>,
    /// The reason for each game that was [dropped](crate::Reader::dropping).
    pub dropped: Vec<u32>,
    /// What is doubtful in games that were not skipped, and in inputs.
    pub warnings: Vec<Warning>,
    /// The bytes of the bad games as they stood, with a blank line after each, to save and repair.
    /// UTF-16, or a named [`Encoding`](crate::Encoding), has become UTF-8.
    /// A game over the size limit comes in pieces, over several batches.
    pub rejected_text: Vec<u8>,
    /// Only with [`Reader::salvage`](crate::Reader::salvage): the text before each visited game, and
    /// then that after the last. With the games' own texts, that is all of the input.
    pub other_text: Vec<String>,
    /// How much of the inputs has been read, on the scale of [`Input::size`](crate::Input::size).
    pub bytes_read: u64,
}

impl Batch<()> {
    pub(super) fn with_output<T>(self, output: T) -> Batch<T> {
        Batch {
            output,
            input: self.input,
            games_before: self.games_before,
            summary: self.summary,
            skipped: self.skipped,
            dropped: self.dropped,
            warnings: self.warnings,
            rejected_text: self.rejected_text,
            other_text: self.other_text,
            bytes_read: self.bytes_read,
        }
    }
}

/// A good game, in the type that it was read as.
pub(super) enum Visited<'a, P: Rules> {
    Wanted(&'a Record<P>),
    OfVariant(&'a Record<VariantPosition>),
}

/// A batch whose lines and games are still counted from the start of its chunk.
pub(super) struct Parsed {
    batch: Batch<()>,
    ends_input: bool,
    summary: Summary,
    /// The line ends in the first `counted` bytes.
    lines: u64,
    counted: usize,
    last_game_end: usize,
    evidence: Evidence,
    variant: Variant,
}

/// What the warnings and errors about a whole input rest on. Other text can look like bad games here and there.
#[derive(Default)]
struct Evidence {
    /// A good game, or a bad one with tags.
    saw_game: bool,
    saw_prose: bool,
    /// A game, good or bad, that may be of the variant that is read.
    saw_wanted: bool,
    /// A game that is not UTF-8.
    saw_other_encoding: bool,
}

impl Parsed {
    /// `visit` is also told how many of the chunk's games have been skipped so far.
    pub fn new<P: Rules + Into<VariantPosition>>(
        chunk: Chunk,
        parser: GameParser<P>,
        variant: Variant,
        (checks, filter): (Checks, Option<&TagFilter>),
        takes_variants: bool,
        visit: &mut dyn FnMut(Visited<'_, P>, usize),
    ) -> Parsed {
        let Chunk { input, text, content, ends_input, bytes_read } = chunk;
        let batch = Batch {
            output: (),
            input,
            games_before: 0,
            summary: Summary::default(),
            skipped: Vec::new(),
            dropped: Vec::new(),
            warnings: Vec::new(),
            rejected_text: Vec::new(),
            other_text: Vec::new(),
            bytes_read,
        };
        let (summary, lines, counted, last_game_end, evidence) = Default::default();
        let mut parsed =
            Parsed { batch, ends_input, summary, lines, counted, last_game_end, evidence, variant };
        match content {
            Content::Games => {
                parsed.read_games(&text, parser, (checks, filter), takes_variants, visit)
            }
            Content::Unread(reason) => parsed.warn(WarningKind::Unread(reason)),
            Content::Oversized { is_first, is_last } => {
                parsed.keep_other_text(&text, checks);
                parsed.reject_piece(text, is_first, is_last);
            }
        }
        parsed
    }

    fn read_games<P: Rules + Into<VariantPosition>>(
        &mut self,
        text: &[u8],
        parser: GameParser<P>,
        (checks, filter): (Checks, Option<&TagFilter>),
        takes_variants: bool,
        visit: &mut dyn FnMut(Visited<'_, P>, usize),
    ) {
        let usual_start = self.variant.start().key();
        self.evidence.saw_prose = parser(self.variant, text, checks, filter, &mut |game| {
            self.batch.dropped.extend(game.as_ref().and_then(|(entry, _)| entry.dropped_for));
            let Some((entry, record)) = game.filter(|(entry, _)| entry.dropped_for.is_none())
            else {
                self.evidence.saw_game = true;
                return self.summary.filtered += 1;
            };
            let other = entry.outcome.as_ref().err().and_then(GameError::variant);
            match other.filter(|_| takes_variants) {
                Some(variant) => {
                    self.read_variant(text, entry, variant, checks, &mut |record, skipped| {
                        visit(Visited::OfVariant(record), skipped)
                    })
                }
                None if self.take(text, entry, record, usual_start, checks) => {
                    visit(Visited::Wanted(record), self.batch.skipped.len())
                }
                None => {}
            }
        });
        self.count_lines_to(text, text.len());
        self.keep_other_text(&text[self.last_game_end..], checks);
    }

    /// Reads a game again by the rules that its tag names.
    #[cold]
    fn read_variant(
        &mut self,
        text: &[u8],
        entry: Entry,
        variant: Variant,
        checks: Checks,
        visit: &mut dyn FnMut(&Record<VariantPosition>, usize),
    ) {
        let (span, mut read) = (entry.span, Vec::new());
        variants::for_each_game(variant, &text[span.clone()], checks, None, &mut |game| {
            read.push(game.map(|(entry, record)| (entry.outcome, record.clone())));
        });
        let (outcome, record) = match read.pop() {
            Some(Some((outcome, record))) if read.is_empty() => (
                outcome.map_err(|error| error.clone().at_offset(span.start + error.offset())),
                record,
            ),
            _ => (entry.outcome, Record::without_text(variant.start().into())),
        };
        if self.take(
            text,
            Entry { span, outcome, dropped_for: None },
            &record,
            variant.start().key(),
            checks,
        ) {
            visit(&record, self.batch.skipped.len());
        }
    }

    /// Counts a game, and reports what is wrong with it. Returns whether it is good.
    #[inline]
    fn take<P: Rules + Into<VariantPosition>>(
        &mut self,
        text: &[u8],
        Entry { span, outcome, .. }: Entry,
        record: &Record<P>,
        usual_start: Key,
        checks: Checks,
    ) -> bool {
        self.evidence.saw_wanted = true;
        self.evidence.saw_game |= outcome.is_ok() || starts_with_tag(&text[span.clone()]);
        let is_utf8 = match outcome {
            Ok(()) => record.was_utf8(),
            Err(_) => str::from_utf8(&text[span.clone()]).is_ok(),
        };
        if !is_utf8 && !mem::replace(&mut self.evidence.saw_other_encoding, true) {
            self.warn(WarningKind::NotUtf8);
        }
        if let Err(error) = outcome {
            self.count_lines_to(text, error.offset());
            self.skip(error);
            self.batch.rejected_text.extend([&text[span], b"\n\n"].concat());
            return false;
        }
        self.summary.games += 1;
        if record.game().start().key() != usual_start
            && let Some(fen) = record.tags().get("FEN")
            && let Some(dropped) = record.game().start().dropped_rights(fen)
        {
            self.count_lines_to(text, span.start);
            self.warn_at(self.lines + 1, WarningKind::DroppedRights(dropped));
        }
        if checks == Checks::Salvage && record.text().contains('(') {
            self.count_lines_to(text, span.start);
            self.warn_of_variations(record);
        }
        if record.result_conflict().is_some() || record.ignores_mate(record.likely_result()) {
            self.count_lines_to(text, span.end);
            self.warn_of_result(record);
        }
        self.keep_other_text(&text[self.last_game_end..span.start], checks);
        self.last_game_end = span.end;
        true
    }

    fn count_lines_to(&mut self, text: &[u8], end: usize) {
        self.lines += count_line_ends(&text[mem::replace(&mut self.counted, end)..end]);
    }

    #[inline]
    fn keep_other_text(&mut self, text: &[u8], checks: Checks) {
        if checks == Checks::Salvage {
            self.batch.other_text.push(decode(text).into_owned());
        }
    }

    fn warn(&mut self, kind: WarningKind) {
        self.batch.warnings.push(Warning { input: self.batch.input.clone(), place: None, kind });
    }

    /// Warns about the latest game.
    fn warn_at(&mut self, line: u64, kind: WarningKind) {
        let (input, place) = (self.batch.input.clone(), Some((line, self.summary.total())));
        self.batch.warnings.push(Warning { input, place, kind });
    }

    #[cold]
    fn warn_of_result(&mut self, record: &Record<impl Rules + Into<VariantPosition>>) {
        if let Some(results) = record.result_conflict() {
            self.warn_at(self.lines + 1, WarningKind::TwoResults(results));
        }
        if record.ignores_mate(record.result()) {
            let mated = record.game().position().turn();
            self.warn_at(self.lines + 1, WarningKind::ResultIgnoresMate(mated, record.result()));
        }
    }

    fn warn_of_variations(&mut self, record: &Record<impl Rules + Into<VariantPosition>>) {
        let (mut line, mut counted) = (self.lines + 1, 0);
        tree::salvage(record, |error| {
            line += count_line_ends(&record.text().as_bytes()[counted..error.offset()]);
            counted = error.offset();
            self.warn_at(line, WarningKind::BadVariation(error.at_offset(0)));
        });
    }

    fn reject_piece(&mut self, mut text: Vec<u8>, is_first: bool, is_last: bool) {
        if is_first {
            let start = text.len() - skip_blanks(&text).len();
            self.skip(GameError::new(GameErrorKind::TooLong, &text, start..text.len()));
            let mut parser = Parser::new(&text, Checks::MainLine);
            let saw_game = parser.next_entry().is_some();
            self.evidence = Evidence {
                saw_game,
                saw_prose: parser.saw_prose,
                saw_wanted: true,
                ..self.evidence
            };
        }
        self.lines = count_line_ends(&text);
        if is_last && !text.ends_with(b"\n") {
            text.extend(b"\n\n");
        }
        self.batch.rejected_text = text;
    }

    fn skip(&mut self, error: GameError) {
        self.summary.skipped += 1;
        let (input, line, number) =
            (self.batch.input.clone(), self.lines + 1, self.summary.total());
        self.batch.skipped.push(SkippedGame { input, line, number, error: error.at_offset(0) });
    }
}

/// Takes parsed chunks in their order, and numbers their lines and games.
#[derive(Default)]
pub(super) struct Tally {
    pub summary: Summary,
    input: InputTally,
}

#[derive(Default)]
struct InputTally {
    lines: u64,
    games: u64,
    evidence: Evidence,
}

impl Tally {
    pub fn add(&mut self, parsed: Parsed) -> Result<Batch<()>, ReadError> {
        let Parsed { mut batch, ends_input, summary, lines, evidence, variant, .. } = parsed;
        batch.games_before = self.summary.games;
        for skipped in &mut batch.skipped {
            skipped.line += self.input.lines;
            skipped.number += self.input.games;
        }
        for (line, number) in batch.warnings.iter_mut().flat_map(|warning| &mut warning.place) {
            (*line, *number) = (*line + self.input.lines, *number + self.input.games);
        }
        if self.input.evidence.saw_other_encoding {
            batch.warnings.retain(|warning| !warning.is_about_encoding());
        }
        self.summary.games += summary.games;
        self.summary.filtered += summary.filtered;
        self.summary.skipped += summary.skipped;
        batch.summary = self.summary;
        self.input.lines += lines;
        self.input.games += summary.total();
        self.input.evidence.saw_game |= evidence.saw_game;
        self.input.evidence.saw_prose |= evidence.saw_prose;
        self.input.evidence.saw_wanted |= evidence.saw_wanted;
        self.input.evidence.saw_other_encoding |= evidence.saw_other_encoding;

        if ends_input {
            let input = batch.input.clone();
            let InputTally { games, evidence, .. } = mem::take(&mut self.input);
            if evidence.saw_prose && !evidence.saw_game {
                let reason = "it holds text, but no game";
                return Err(ReadError::NotPgn { input: input.to_string(), reason });
            }
            let lacking =
                variant.nonstandard().filter(|_| !evidence.saw_wanted).map(WarningKind::NoGamesOf);
            let kind = if games == 0 { Some(WarningKind::NoGames) } else { lacking };
            batch.warnings.extend(kind.map(|kind| Warning { input, place: None, kind }));
        }
        Ok(batch)
    }
}
