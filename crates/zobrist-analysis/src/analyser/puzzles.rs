//! Positions from a player's own games in which only one move was good.

use foldhash::HashSet;
use zobrist::Game;
use zobrist_pgn::{GameTree, Line};

use super::engines::Engines;
use crate::{Analyser, Error, Judgement, Mistake, Mistakes, ScoredLine};

/// Nobody learns from finding the slowest way to lose.
const LOST_CENTIPAWNS: i32 = -200;

/// A position in which a game went wrong, and the engine finds exactly one good move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Puzzle<'a> {
    /// What was played.
    pub mistake: &'a Mistake,
    /// The good move, and what follows it.
    pub solution: ScoredLine,
}

impl Analyser {
    /// Searches the position before each mistake and blunder for its two best moves. It is a puzzle if the best does not
    /// lose, and the second would be a mistake or worse.
    ///
    /// # Errors
    ///
    /// If the engine fails, or has no option `MultiPV`.
    pub fn puzzles<'a>(&self, mistakes: &'a Mistakes) -> Result<Vec<Puzzle<'a>>, Error> {
        let mut seen = HashSet::default();
        let candidates = Vec::from_iter(mistakes.errors.iter().filter(
            |Mistake { position, verdict, .. }| {
                verdict.judgement >= Judgement::Mistake
                    && position.legal_move_count() > 1
                    && seen.insert(position.canonical())
            },
        ));
        let (game_of, mut puzzles) =
            (|job: usize| Game::from(candidates[job].position), Vec::new());
        Engines::start(self)?.search_all(candidates.len(), &game_of, 2, &mut |result| {
            if let Some((job, lines)) = result
                && let ([best, second], mistake) = (&lines[..lines.len().min(2)], candidates[job])
                && let [score, other] =
                    [best, second].map(|line| line.evaluation.relative_to(mistake.position.turn()))
                && best.moves[0] != mistake.mv
                && score.centipawns() > LOST_CENTIPAWNS
                && Judgement::of(score, other) >= Some(Judgement::Mistake)
            {
                puzzles.push(Puzzle { mistake, solution: best.clone() });
            }
            Ok(())
        })?;
        puzzles.sort_by_key(|puzzle| (puzzle.mistake.id, puzzle.mistake.ply));
        Ok(puzzles)
    }
}

impl Puzzle<'_> {
    /// A chapter for a Lichess study, which opens as an interactive lesson. Only the first move is asked for, since later
    /// ones may have rivals.
    pub fn to_pgn(&self) -> String {
        const SHOWN_PLIES: usize = 7;
        let (Mistake { game, position, mv, verdict, .. }, ScoredLine { evaluation, moves, .. }) =
            (self.mistake, &self.solution);
        let mut tree = GameTree::from_moves(*position, &moves[..1]);
        let [white, black] = &game.players;
        let title = format!("{white} - {black}, move {}", position.fullmove_number());
        tree.tags.extend([
            ("Event", &title),
            ("ChapterName", &title),
            ("White", white),
            ("Black", black),
        ]);
        tree.tags.extend([
            ("ChapterMode", "gamebook"),
            ("Orientation", position.turn().pick("white", "black")),
        ]);
        tree.tags.extend(game.site.iter().map(|site| ("Site", site)));
        tree.tags.extend(game.date.map(|date| ("Date", date.to_string())));
        tree.add_comment(0, format!("{} to play. Only one move is good.", position.turn()));

        let mut line = Game::from(*position);
        moves.iter().take(SHOWN_PLIES).for_each(|&mv| line.push_unchecked(mv));
        let mut played = Line::from_moves(&[*mv]);
        played.nodes[0].glyphs.push(verdict.judgement.glyph());
        played.nodes[0].comments.push(format!("This was played, and gives {:+}.", verdict.after));
        let node = &mut tree.main_line.nodes[0];
        node.glyphs.push(1);
        node.comments
            .push(format!("The engine gives {evaluation:+} after {}.", line.to_movetext()));
        node.variations.push(played);
        tree.to_pgn().expect("the moves have been checked")
    }
}
