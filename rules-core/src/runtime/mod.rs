//! Rituals and campaigns chosen at run time, and the requests that analyse them.
//!
//! A front end needs only a [`Registry`] and the requests in [`ask`]. Beneath those, a registry
//! turns an [`Input`], such as a scenario file, into an [`AnyRitual`] or an [`AnyCampaign`], and
//! [`Column`], [`Sweep`] and [`Goal`] compare, sweep and score them. `docs/library.md` in the
//! repository has worked examples.

#[macro_use]
mod json;

mod actions;
mod analysis;
pub mod ask;
mod campaign;
mod dynamic;
mod expression;
mod input;
pub mod messages;
mod registry;
pub(crate) mod schema;
mod workers;

pub use self::{
    actions::{ActionQuery, Field, LegalAction, Understood, Update, messages as action_messages},
    analysis::{
        aspect::Aspect,
        axis::{Axis, MAX_POINTS},
        breakdown::{Breakdown, Headline},
        career_runner::Career,
        column::{Change, Column, Difference},
        grid::{Point, Sweep},
        inert_list::InertList,
    },
    campaign::{AnyCampaign, AnyEvent},
    dynamic::{
        erased::Erased,
        procedure::{AnyBest, AnyOutcome, AnyProcedure, MAX_TIMES, Summarize, Tally},
        ritual::{AnyRitual, HouseRule, Prepared, Rulebook},
    },
    expression::{
        condition::Condition,
        goal::{Goal, Quantity},
        want::Want,
    },
    input::{Input, MAX_FILE, Setting},
    registry::{Listing, Registry},
    schema::{Described, bestiary::Creature},
    workers::{Serial, Workers},
};
