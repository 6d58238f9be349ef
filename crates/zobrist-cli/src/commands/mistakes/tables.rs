//! The mistakes of some games, for people.

use std::{
    cmp::Reverse,
    io::{self, Write},
};

use zobrist_analysis::{CLOCK_BANDS, Mistake, Mistakes, Phase, Rates, Repeated};

use crate::{
    found_game::cell,
    output::{self, BOLD, grouped, numbered, or_blank},
    table::{Left, Right, write_fitted},
};

pub fn write(
    out: &mut impl Write,
    found: &Mistakes,
    puzzles: Option<u64>,
    limit: usize,
) -> io::Result<()> {
    let (total, mut fields) = (found.total, vec![("Games", grouped(found.games))]);
    fields.push(("Moves judged", grouped(total.moves)));
    fields.extend(
        ["Inaccuracies", "Mistakes", "Blunders"].into_iter().zip(total.errors.map(grouped)),
    );
    let accuracy = total.accuracy().zip(total.centipawn_loss());
    fields.extend(accuracy.map(|(accuracy, loss)| {
        ("Accuracy", format!("{accuracy:.1}%, losing {loss:.0} centipawns a move"))
    }));
    fields.extend(puzzles.map(|puzzles| ("Puzzles", grouped(puzzles))));
    output::write_fields(out, &fields)?;

    let columns = [
        Right("Id"),
        Left("Move"),
        Right("Before"),
        Right("After"),
        Left("Best"),
        Right("Clock"),
        Left("Game"),
    ];
    write_section(
        out,
        "The worst moves",
        &columns,
        found.worst().into_iter().take(limit).map(worst_row).collect(),
    )?;
    let columns = [
        Right("Games"),
        Left("Move"),
        Right("Before"),
        Right("After"),
        Left("Best"),
        Left("Ids"),
        Left("Position"),
    ];
    write_section(
        out,
        "Repeated",
        &columns,
        found.repeated().iter().take(limit).map(repeated_row).collect(),
    )?;

    let mut openings =
        Vec::from_iter(found.by_opening.iter().map(|(name, &rates)| (cell(name, 40), rates)));
    openings.sort_by_key(|(_, rates)| Reverse(rates.moves));
    openings.truncate(limit);
    let phases = Phase::ALL.map(|phase| phase.to_string()).into_iter().zip(found.by_phase);
    let clocks = (0..CLOCK_BANDS.len()).rev().map(|band| (clock_label(band), found.by_clock[band]));
    for (title, groups) in [
        ("By phase", phases.collect()),
        ("By opening", openings),
        ("By time left", clocks.collect()),
    ] {
        let columns =
            [Left(""), Right("Moves"), Right("?!"), Right("?"), Right("??"), Right("Accuracy")];
        write_section(
            out,
            title,
            &columns,
            groups.into_iter().filter(|(_, rates)| rates.moves > 0).map(rates_row).collect(),
        )?;
    }
    Ok(())
}

fn write_section(
    out: &mut impl Write,
    title: &str,
    columns: &[crate::table::Column],
    rows: Vec<Vec<String>>,
) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{BOLD}{title}{BOLD:#}")?;
    write_fitted(out, columns, rows, &["Clock", "Ids", "Best"])
}

fn move_cells(&Mistake { position, mv, verdict, best, .. }: &Mistake) -> [String; 4] {
    let [before, after] = [verdict.before, verdict.after].map(|score| format!("{score:+}"));
    [
        numbered(position, &[mv]) + verdict.judgement.sign(),
        before,
        after,
        or_blank(best.map(|best| position.san(best))),
    ]
}

fn worst_row(mistake: &Mistake) -> Vec<String> {
    let [white, black] = mistake.game.players.each_ref().map(|name| cell(name, 24));
    let date = or_blank(mistake.game.date.map(|date| format!(", {date}").replace(".??", "")));
    let clock = or_blank(mistake.clock.map(|clock| minutes(clock.as_secs())));
    [
        &[mistake.id.to_string()][..],
        &move_cells(mistake),
        &[clock, format!("{white} - {black}{date}")],
    ]
    .concat()
}

fn repeated_row(Repeated { first, ids, .. }: &Repeated<'_>) -> Vec<String> {
    const IDS_SHOWN: usize = 3;
    let shown = Vec::from_iter(ids.iter().take(IDS_SHOWN).map(u64::to_string)).join(",");
    let ids_cell = shown + if ids.len() > IDS_SHOWN { ",…" } else { "" };
    [&[grouped(ids.len() as u64)][..], &move_cells(first), &[ids_cell, first.position.to_string()]]
        .concat()
}

fn rates_row((label, rates): (String, Rates)) -> Vec<String> {
    let shares =
        rates.errors.map(|errors| format!("{:.1}%", 100.0 * errors as f64 / rates.moves as f64));
    let accuracy = or_blank(rates.accuracy().map(|accuracy| format!("{accuracy:.1}%")));
    [&[label, grouped(rates.moves)][..], &shares, &[accuracy]].concat()
}

fn clock_label(band: usize) -> String {
    match (minutes(CLOCK_BANDS[band]), CLOCK_BANDS.get(band + 1).copied().map(minutes)) {
        (_, Some(end)) if band == 0 => format!("Under {end}"),
        (start, Some(end)) => format!("{start} to {end}"),
        (start, None) => format!("{start} or more"),
    }
}

fn minutes(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
