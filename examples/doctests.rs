//! Makes `cargo test` run the Rust code in the README and the docs.

#![cfg_attr(doctest, doc = include_str!("../README.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/any-game.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/boards.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/books.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/guide.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/tablebases.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/variants.md"))]
