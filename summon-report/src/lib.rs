#![doc = include_str!("../README.md")]
#![warn(missing_debug_implementations)]

mod chart;
mod context;
mod escape;
mod formats;
mod labels;
mod look;
pub mod messages;
mod page;
pub mod pages;
mod present;
mod stream;
mod table;

pub use crate::{
    escape::escape_unsafe,
    formats::{Format, write_json, write_json_line},
    look::{Look, PageOutputs, View},
    page::Page,
    present::Presented,
    stream::stream_sweep,
};
