#![doc = include_str!("../README.md")]

mod book;
mod declared;
mod field;
mod functions;
mod host;
mod lint;
mod program;
mod redaction;
mod ritual;
mod sandbox;
mod script;
mod state;

pub use crate::script::Script;

macro_rules! gallery {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../gallery/", $name, ".rhai")))),*] };
}

/// Scripts to start from, each by name. The first explains the language as it goes.
pub const GALLERY: &[(&str, &str)] = gallery!(
    "starter",
    "hit-pool",
    "kept-die",
    "push-your-luck",
    "opposed",
    "open-ended",
    "betrayal"
);
