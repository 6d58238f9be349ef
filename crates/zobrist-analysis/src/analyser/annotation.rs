//! Adding what the engine has found to a game.

use zobrist::Game;
use zobrist_pgn::{DeepEvaluation, Evaluation, GameTree, Line, Node};

use super::walk::{History, WAS_BEST, walk};
use crate::{Analysed, Analyser, Analysis, Error, Store, judgement::Scores};

/// The results of an analysis that has ended.
pub(super) struct Source<'a> {
    pub analyser: &'a Analyser,
    pub analysed: &'a Analysed,
    pub store: &'a Store,
}

impl Source<'_> {
    pub fn annotate(&self, tree: &mut GameTree) -> Result<(), Error> {
        walk(tree, self.analyser.variations, |line, before, node| {
            self.annotate_move(line, before, node)
        })
    }

    /// What the user or an earlier run has said of a move stays, and is not said again.
    fn annotate_move(
        &self,
        line: &mut Game,
        own_before: Option<DeepEvaluation>,
        node: &mut Node,
    ) -> Result<(), Error> {
        let (next, after) = (*line.position(), self.analysis(line)?);
        line.pop();
        let (position, before) = (*line.position(), self.analysis(line)?);
        line.push_unchecked(node.mv);

        let (own_after, found) = (
            node.deep_evaluation(position.turn()),
            [&before, &after].map(|found| found.as_ref().map(Analysis::deep_evaluation)),
        );
        let stalemate = next.is_stalemate().then_some((Evaluation::Centipawns(0), None));
        if let Some((evaluation, depth)) = found[1].or(stalemate).filter(|_| own_after.is_none()) {
            node.comments.push(evaluation.to_command(depth));
        }
        let scores = Scores::of([&position, &next], [own_before, own_after], |_, is_next| {
            Ok(found[usize::from(is_next)])
        })?;
        let Some(verdict) = scores.and_then(Scores::verdict).filter(|_| !node.mv.is_null()) else {
            return Ok(());
        };
        if !node.glyphs.iter().any(|glyph| (1..=6).contains(glyph)) {
            node.glyphs.push(verdict.judgement.glyph());
        }
        let better = self
            .store
            .extend_line(&position, before.map(|before| before.line).unwrap_or_default())?;
        let is_shown = |mv| {
            node.variations
                .iter()
                .any(|line| line.nodes.first().is_some_and(|first| first.mv == mv))
        };
        let has_advice = node.comments.iter().any(|comment| comment.ends_with(WAS_BEST));
        if let Some(&best) =
            better.first().filter(|&&best| best != node.mv && !is_shown(best) && !has_advice)
        {
            node.comments.push(format!("{}. {}{WAS_BEST}", verdict.judgement, position.san(best)));
            node.variations.push(Line::from_moves(&better));
        }
        Ok(())
    }

    fn analysis(&self, line: &Game) -> Result<Option<Analysis>, Error> {
        match History::of(line) {
            Some(history) => Ok(self.analysed.histories.get(&history).cloned()),
            None => {
                self.store.reusable(line.position(), &self.analysed.engine, self.analyser.limit)
            }
        }
    }
}
