//! Games on a page to print, each with a diagram.

use maud::{Markup, html};
use zobrist::Color;
use zobrist_variants::{VariantMove, VariantPosition};

use super::{Content, page};

pub(crate) fn head(title: &str) -> String {
    html! { (page::head(title)) h1 { (title) } }.into_string()
}

/// The content must have its PGN.
pub(crate) fn game(
    content: &Content,
    position: &VariantPosition,
    last_move: Option<VariantMove>,
) -> String {
    let tags = &content.tags;
    let known = |name| tags.known(name);
    let player = |color| {
        let rating = tags.rating(color).map(|rating| format!(" ({rating})"));
        tags.player(color).unwrap_or("?").to_owned() + &rating.unwrap_or_default()
    };
    let date = tags.date().map(|date| date.to_string().replace(".??", ""));
    let facts = [known("Event"), known("Site"), date.as_deref(), known("ECO"), known("Opening")];
    let movetext = content.pgn.split_once("\n\n").map_or("", |(_, movetext)| movetext);
    let section = html! {
        section.game {
            figure {
                (page::diagram(position, last_move, Color::White))
                figcaption { "Move " (position.fullmove_number()) ", " (position.turn()) " to play" }
            }
            div {
                h3 { (player(Color::White)) " – " (player(Color::Black)) }
                p.faint { (Vec::from_iter(facts.into_iter().flatten()).join(" · ")) }
                p { (moves(movetext)) }
            }
        }
    };
    section.into_string() + "\n"
}

/// Sets movetext in export format as a book would: the main line bold, glyphs as symbols, and no braces.
fn moves(mut rest: &str) -> Markup {
    let (mut runs, mut depth) = (Vec::<(&str, String)>::new(), 0);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '{' => rest.find('}').map(|end| end + 1),
            ';' => rest.find('\n'),
            '(' | ')' | ' ' | '\n' => Some(1),
            _ => rest.find([' ', '\n', ')']),
        };
        let token;
        (token, rest) = rest.split_at(length.unwrap_or(rest.len()));
        depth += usize::from(first == '(');
        let class = if matches!(first, '{' | ';') {
            "comment"
        } else if depth > 0 {
            "variation"
        } else {
            "moves"
        };
        depth -= usize::from(first == ')');
        if runs.last().is_none_or(|&(last, _)| last != class) {
            runs.push((class, String::new()));
        }
        let text = &mut runs.last_mut().expect("there is a run").1;
        match first {
            '{' => text.push_str(token[1..].trim_end_matches('}').trim()),
            ';' => text.push_str(&token[1..]),
            '$' => *text = text.trim_end().to_owned() + symbol(token),
            '\n' => text.push(' '),
            _ => text.push_str(token),
        }
    }
    html! { @for (class, text) in runs { span class=(class) { (text) } } }
}

fn symbol(glyph: &str) -> &'static str {
    const FIRST: [&str; 20] = [
        "", "!", "?", "!!", "??", "!?", "?!", " □", "", "", " =", " =", " =", " ∞", " ⩲", " ⩱",
        " ±", " ∓", " +−", " −+",
    ];
    match glyph[1..].parse::<usize>() {
        Ok(146) => " N",
        number => number.ok().and_then(|number| FIRST.get(number)).unwrap_or(&""),
    }
}
