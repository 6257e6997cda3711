//! A function that builds the [`Page`](crate::Page) for each reply. [`Presented`](crate::Presented)
//! calls the right one for a request. Some are public, to be called directly.

mod about;
mod campaign;
mod career;
mod compare;
mod fixed_inputs;
mod measures;
mod odds;
mod roll;
mod solve;
mod sweep;

pub use self::{
    about::{
        build_bestiary_page, build_check_page, build_introduction_page, build_list_page,
        build_note_page, build_prose_page, build_rulings_page,
    },
    campaign::{build_brief_odds_page, build_campaign_page},
    roll::{build_play_page, build_roll_page},
};
pub(crate) use self::{
    career::build_career_page,
    compare::build_compare_page,
    odds::{build_best_page, build_odds_page},
    solve::build_solve_page,
    sweep::{PointSummaries, build_sweep_page, summarize_point},
};
