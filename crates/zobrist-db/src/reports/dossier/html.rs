//! A report as one page to print.

use maud::{Markup, html};
use zobrist::Color;

use super::{Report, ReportLine, YearScore};
use crate::{Score, collection::page, reports::prose};

const DIAGRAMS_A_COLOR: usize = 4;

impl Report {
    /// One page that needs no other file, with diagrams and a plot by year.
    pub fn to_html(&self) -> String {
        let name = self.names.first().map_or("No games", String::as_str);
        let page = html! {
            (page::head(name))
            h1 { (name) }
            @if self.names.len() > 1 {
                p.faint { "With the games of " (self.names[1..].join("; ")) }
            }
            h2 { "Results" }
            table {
                thead { tr { th {} (score_headings()) } }
                tbody {
                    @for (label, score) in [("White", self.white), ("Black", self.black), ("All", self.score)] {
                        tr { td.text { (label) } (score_cells(score)) }
                    }
                }
            }
            @if !self.years.is_empty() {
                h2 { "By year" }
                (plot(&self.years))
            }
            @for color in Color::ALL {
                (self.main_lines(color))
            }
            @if let Some(since) = self.new_since.filter(|_| !self.new_lines.is_empty()) {
                h2 { "New since " (since) }
                (diagrams(&self.new_lines))
            }
            @if !self.weak_lines.is_empty() {
                h2 { "Weak lines" }
                (diagrams(&self.weak_lines))
            }
        };
        page.into_string()
    }

    fn main_lines(&self, color: Color) -> Markup {
        let lines = Vec::from_iter(self.openings.iter().filter(|line| line.color == color));
        let is_leaf = |&place: &usize| {
            lines.get(place + 1).is_none_or(|next| next.depth <= lines[place].depth)
        };
        let mut leaves = Vec::from_iter((0..lines.len()).filter(is_leaf).map(|place| lines[place]));
        leaves.sort_by_key(|line| !line.score.games());
        html! {
            @if !lines.is_empty() {
                h2 { "With " (color) }
                table {
                    thead { tr { th.text { "Line" } (score_headings()) th.text { "Opening" } } }
                    tbody {
                        @for line in &lines {
                            tr {
                                td.text style={ "padding-left: " (line.depth + 1) "em" } { (line.own_moves()) }
                                (score_cells(line.score))
                                td.text.faint { (or_blank(line.opening.as_ref())) }
                            }
                        }
                    }
                }
                (diagrams(leaves.into_iter().take(DIAGRAMS_A_COLOR)))
            }
        }
    }
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn score_headings() -> Markup {
    html! { @for heading in ["Games", "Won", "Drawn", "Lost", "Score", "Perf.", "Last"] { th { (heading) } } }
}

fn score_cells(score: Score) -> Markup {
    html! {
        @for games in [score.games(), score.wins, score.draws, score.losses] { td { (games) } }
        td { (or_blank(score.share().map(prose::percent))) }
        td { (or_blank(score.performance())) }
        td { (or_blank(score.last_year)) }
    }
}

fn diagrams<'a>(lines: impl IntoIterator<Item = &'a ReportLine>) -> Markup {
    html! {
        div.diagrams {
            @for ReportLine { color, line, opening, score, expected, .. } in lines {
                figure {
                    (page::diagram(line.position(), line.moves().last().copied(), *color))
                    figcaption {
                        b { (prose::games(score.games())) " with " (color) }
                        @if let Some((share, expected)) = score.share().zip(*expected) {
                            ": " (prose::percent(share)) ", expected " (prose::percent(expected))
                        }
                        br;
                        (line.to_movetext()) " " span.faint { (or_blank(opening.as_ref())) }
                    }
                }
            }
        }
    }
}

/// A bar of wins, draws and losses for each year, and the rating as a line over the bars.
fn plot(years: &[YearScore]) -> Markup {
    const LEFT: f64 = 40.0;
    const WIDTH: f64 = 820.0;
    const BOTTOM: f64 = 200.0;
    const HEIGHT: f64 = 170.0;
    let (first, span) = (years[0].year, years[years.len() - 1].year - years[0].year + 1);
    let (step, most) = (
        WIDTH / f64::from(span.max(8)),
        years.iter().map(|year| year.score.finished()).fold(1, u64::max),
    );
    let x = |year: u16| LEFT + step * (f64::from(year - first) + 0.5);
    let height = |games: u64| HEIGHT * games as f64 / most as f64;
    let rated =
        Vec::from_iter(years.iter().filter_map(|year| Some((year.year, u32::from(year.rating?)))));
    let ratings = rated.iter().map(|&(_, rating)| rating);
    let (low, high) = (
        ratings.clone().min().unwrap_or(0) / 100 * 100,
        ratings.max().unwrap_or(0) / 100 * 100 + 100,
    );
    let y = |rating: u32| BOTTOM - HEIGHT * f64::from(rating - low) / f64::from(high - low);
    let points = String::from_iter(
        rated.iter().map(|&(year, rating)| format!("{:.1},{:.1} ", x(year), y(rating))),
    );
    html! {
        svg.plot viewBox="0 0 900 222" role="img" aria-label="Wins, draws, losses and rating by year" {
            @for (place, label) in (0..).zip(["wins", "draws", "losses"]) {
                rect class=(label) x=(80 + 70 * place) y="2" width="10" height="10" {}
                text x=(94 + 70 * place) y="11" { (label) }
            }
            text x="0" y="11" { "Games" }
            @for games in [0, most] {
                text x=(LEFT - 6.0) y=(BOTTOM - height(games) + 4.0) text-anchor="end" { (games) }
            }
            @for &YearScore { year, score: Score { wins, draws, losses, .. }, .. } in years {
                @for (class, games, top) in [("wins", wins, wins), ("draws", draws, wins + draws), ("losses", losses, wins + draws + losses)] {
                    rect class=(class) x=(x(year) - 0.4 * step) y=(BOTTOM - height(top)) width=(0.8 * step) height=(height(games)) {
                        title { (year) ": +" (wins) " =" (draws) " -" (losses) }
                    }
                }
            }
            @for year in (first..first + span).step_by(usize::from(span.div_ceil(20))) {
                text x=(x(year)) y="216" text-anchor="middle" { (year) }
            }
            @if !rated.is_empty() {
                polyline points=(points) fill="none" stroke="#1d2523" stroke-width="1.5" {}
                @for &(year, rating) in &rated { circle cx=(x(year)) cy=(y(rating)) r="2.5" {} }
                text x=(LEFT + WIDTH + 36.0) y="11" text-anchor="end" { "● Peak rating" }
                @for rating in [low, high] { text x=(LEFT + WIDTH + 6.0) y=(y(rating) + 4.0) { (rating) } }
            }
        }
    }
}
