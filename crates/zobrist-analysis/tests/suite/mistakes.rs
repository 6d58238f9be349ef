//! Judging moves, and summing them up.

use zobrist_analysis::{Evaluation::*, Judgement, Mistakes, Store};
use zobrist_db::{Collection, GameFilter};

use crate::support::{after, dump_line, import};

#[test]
fn the_rule_changes_at_lichesss_limits() {
    use Judgement::*;
    // From level, the chances fall by 0.1, 0.2 and 0.3 at ln(11/9), ln(3/2) and ln(13/7) over 0.00368208.
    for (loss, judgement) in [
        (54, None),
        (55, Some(Inaccuracy)),
        (110, Some(Inaccuracy)),
        (111, Some(Mistake)),
        (168, Some(Mistake)),
        (169, Some(Blunder)),
    ] {
        assert_eq!(Judgement::of(Centipawns(0), Centipawns(-loss)), judgement);
    }
    for (margin, judgement) in [(700, Blunder), (701, Mistake), (999, Mistake), (1000, Inaccuracy)]
    {
        assert_eq!(Judgement::of(Centipawns(-margin), Mate(-3)), Some(judgement));
        assert_eq!(Judgement::of(Mate(3), Centipawns(margin)), Some(judgement));
    }
    let mates = [(3, -3), (3, 9), (-3, -1), (-3, 1)]
        .map(|(before, after)| Judgement::of(Mate(before), Mate(after)));
    assert_eq!(mates, [Some(Blunder), None, None, None]);
}

#[test]
fn both_scores_come_from_the_game_or_both_from_the_store() {
    let folder = tempfile::tempdir().unwrap();
    import(
        folder.path(),
        dump_line(&after("e4 e5"), 20, 300) + &dump_line(&after("e4 e5 Nf3"), 20, 290),
    );
    let pgn = "[Opening \"King's Pawn: Any\"] 1. e4 {[%eval -3] [%clk 0:00:09]} e5 {[%eval -3]} 2. Nf3 Nc6 *";
    let store = Store::open(&folder).unwrap();
    let found =
        Mistakes::find(&Collection::from_pgn("game", pgn), &GameFilter::new(), &store).unwrap();
    assert_eq!((found.total.moves, found.total.errors, found.unjudged), (3, [0, 0, 1], 1));
    assert_eq!(
        (found.by_clock[0].moves, found.by_phase[0].moves, found.by_opening["King's Pawn"].moves),
        (1, 3, 3)
    );
    assert_eq!(found.total.centipawn_loss(), Some((315.0 + 10.0) / 3.0));
}

#[test]
fn stalemating_from_a_won_position_is_a_blunder() {
    let (folder, fen) = (tempfile::tempdir().unwrap(), "k7/8/8/1Q6/8/8/8/K7 w - - 0 1");
    import(folder.path(), dump_line(&fen.parse().unwrap(), 20, 900));
    let games = Collection::from_pgn("game", format!("[FEN \"{fen}\"] 1. Qb6 1/2-1/2"));
    let found = Mistakes::find(&games, &GameFilter::new(), &Store::open(&folder).unwrap()).unwrap();
    assert_eq!(found.total.errors, [0, 0, 1]);
}
