//! What the pages to print share. Each is one file that loads nothing and runs nothing.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use zobrist::{Color, SvgBoard};
use zobrist_variants::{VariantMove, VariantPosition};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// All that comes before a page's content. HTML needs no closing tags after it.
pub(crate) fn head(title: &str) -> Markup {
    html! {
        (DOCTYPE)
        (PreEscaped("<html lang=en>"))
        meta charset="utf-8";
        meta http-equiv="Content-Security-Policy" content=(POLICY);
        meta name="viewport" content="width=device-width, initial-scale=1";
        title { (title) }
        style { (PreEscaped(include_str!("page.css"))) }
        div.artwork aria-hidden="true" { (PreEscaped(SvgBoard::PIECES)) }
    }
}

/// It uses the pieces that [`head`] defines, so that a page has them only once.
pub(crate) fn diagram(
    position: &VariantPosition,
    last_move: Option<VariantMove>,
    viewer: Color,
) -> Markup {
    PreEscaped(position.svg(last_move).seen_by(viewer).to_string().replacen(
        SvgBoard::PIECES,
        "",
        1,
    ))
}
