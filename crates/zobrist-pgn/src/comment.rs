//! The white space in a comment. A blank line parts two paragraphs, and any other only parts words,
//! since a single line end may come from wrapping.

use std::iter;

use crate::encoding::count_line_ends;

/// Each word, with whether it starts a further paragraph.
pub(crate) fn words(comment: &str) -> impl Iterator<Item = (&str, bool)> {
    let mut rest = comment.trim_ascii_start();
    iter::from_fn(move || {
        let next = rest.trim_ascii_start();
        let gap = &rest.as_bytes()[..rest.len() - next.len()];
        let word = next.split_ascii_whitespace().next()?;
        rest = &next[word.len()..];
        Some((word, gap.len() > 1 && count_line_ends(gap) > 1))
    })
}

/// The comment with `\n\n` between its paragraphs, and one space between other words.
pub(crate) fn normalize(comment: &str) -> String {
    let mut text = String::with_capacity(comment.len());
    for (word, starts_paragraph) in words(comment) {
        if starts_paragraph {
            text.push_str("\n\n");
        } else if !text.is_empty() {
            text.push(' ');
        }
        text.push_str(word);
    }
    text
}
