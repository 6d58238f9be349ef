//! Errors for JavaScript to throw.

use std::fmt::Display;

use zobrist::MoveError;

use crate::{Answer, List, list};

/// An error, with the name of its class in `errors.js`, and any further properties.
pub struct Failure {
    class: &'static str,
    message: String,
    properties: Vec<Box<dyn FnOnce() + Send>>,
}

impl Failure {
    pub fn new(class: &'static str, message: impl Display) -> Failure {
        Failure { class, message: message.to_string(), properties: Vec::new() }
    }

    /// `meant` has the moves that the text comes close to.
    pub fn of_move(cause: MoveError, text: &str, fen: &str, meant: Vec<String>) -> Failure {
        let class = match cause {
            MoveError::Illegal => "IllegalMoveError",
            MoveError::Ambiguous => "AmbiguousMoveError",
            _ => "InvalidMoveError",
        };
        let hint = if meant.is_empty() {
            String::new()
        } else {
            format!("; did you mean {}?", meant.join(" or "))
        };
        Failure::new(class, format_args!("{cause} {} in {fen}{hint}", Failure::quote(text)))
            .with("suggestions", List(meant))
    }

    pub fn with(mut self, property: &'static str, value: impl Answer + Send + 'static) -> Failure {
        self.properties.push(Box::new(move || (property, value).give()));
        self
    }

    /// The start of a user's text, in quotes and with control characters escaped.
    pub fn quote(text: &str) -> String {
        const LONGEST: usize = 120;
        match text.char_indices().nth(LONGEST) {
            Some((cut, _)) => format!("{:?}…", &text[..cut]),
            None => format!("{text:?}"),
        }
    }
}

impl Answer for Failure {
    fn give(self) {
        list(|| {
            self.class.give();
            self.message.give();
            List(self.properties.into_iter().map(|give| give())).give();
        });
    }
}
