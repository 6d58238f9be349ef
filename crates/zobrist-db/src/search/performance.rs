//! Performance ratings, by the table in FIDE's rating regulations.

/// The rating difference for each score from 50% to 100%. Lower scores mirror these.
const DIFFERENCES: [u16; 51] = [
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158,
    166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366,
    383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
];

/// How far above its opponents a side performs that scores this percentage. Between whole
/// percentages it is interpolated, as on Lichess.
pub(crate) fn rating_difference(percent: f64) -> f64 {
    let lead = (percent - 50.0).abs();
    let [below, above] =
        [lead.floor(), lead.ceil()].map(|row| f64::from(DIFFERENCES[row as usize]));
    (below + (above - below) * lead.fract()).copysign(percent - 50.0)
}

#[test]
fn whole_percentages_come_from_the_table_and_others_lie_between() {
    let differences = [0.0, 5.0, 50.0, 62.5, 99.0, 100.0].map(rating_difference);
    assert_eq!(differences, [-800.0, -470.0, 0.0, 91.0, 677.0, 800.0]);
}
