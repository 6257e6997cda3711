//! The manual's Rust examples, run as doctests.
#![cfg(doctest)]

#[doc = include_str!("../../README.md")]
mod readme {}

#[doc = include_str!("../../docs/concepts.md")]
mod concepts {}

#[doc = include_str!("../../docs/library.md")]
mod library {}

#[doc = include_str!("../../docs/requests.md")]
mod requests {}

#[doc = include_str!("../../docs/campaigns.md")]
mod campaigns {}

#[doc = include_str!("../../docs/best-play.md")]
mod best_play {}

#[doc = include_str!("../../docs/house-rules.md")]
mod house_rules {}

#[doc = include_str!("../../docs/testing.md")]
mod testing {}
