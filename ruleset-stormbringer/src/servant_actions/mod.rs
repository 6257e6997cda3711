//! The campaign actions on demons that are bound or owe a service.

mod attributes;
mod desire;
mod general;
mod knowledge;
mod objects;
mod order;
mod possession;
mod protection;
mod travel;

pub(crate) use self::{
    desire::grant_wish,
    general::perform_service,
    order::build_escape_event,
    protection::{allow_retreat, force_door, repel_intruder, strike_demon, warn_intruder},
    travel::{pass_barrier, ride_transporter, teleport_traveller},
};
