//! Orders to a demon of travel.

use rules_core::{Halt, Stage, ensure, vocabulary};

use super::order::{OrderStatus, roll_test, spend_con};
use crate::{
    Event, Servant, Variety, messages,
    rolls::{Chance, Struggle},
};

vocabulary! {
    /// The result of a teleport.
    enum Arrival {
        /// The traveller arrives whole.
        Whole = "whole",
        /// The traveller arrives wrongly put together.
        Mishap = "mishap",
        /// The traveller arrives whole, and the demon, out of CON, is destroyed.
        LastTrip = "last-trip",
        /// The traveller arrives wrongly put together, and the demon, out of CON, is destroyed.
        LastTripMishap = "last-trip-mishap",
        /// The barrier destroys the demon, and the traveller is lost in limbo.
        Limbo = "limbo",
    }
}

vocabulary! {
    /// The result of a transporter's struggle at a barrier.
    enum Crossing {
        /// The demon carries its rider past the barrier.
        Passes = "passes",
        /// The barrier holds, and the demon is destroyed.
        Destroyed = "destroyed",
    }
}

/// Reports the speed and duration of a journey of `km` on a transporter, at 20 km/h for each point
/// of STR.
pub(crate) fn ride_transporter(
    demon: &mut Servant,
    rider_siz: i32,
    km: i32,
    stage: &mut Stage<'_, Event>,
) -> Result<OrderStatus, Halt> {
    demon.ensure_variety(Variety::Transporter)?;
    let siz = *demon.get_attribute("SIZ", |attributes| &mut attributes.siz)?;
    let km_per_hour = 20 * *demon.get_attribute("STR", |attributes| &mut attributes.str)?;
    ensure!(rider_siz <= siz, messages::rider_too_large("rider_siz", siz, rider_siz));
    let minutes = (km * 60 + km_per_hour - 1) / km_per_hour;
    stage.emit_event(Event::Rode { demon: demon.name.clone(), km_per_hour, minutes });
    Ok(OrderStatus::Served)
}

/// Rolls a transporter's struggle against `barrier_pow`, with `step` as the `contest_step`. A demon
/// that loses is destroyed.
pub(crate) fn pass_barrier(
    demon: &mut Servant,
    barrier_pow: i32,
    step: i32,
    stage: &mut Stage<'_, Event>,
) -> Result<OrderStatus, Halt> {
    demon.ensure_variety(Variety::Transporter)?;
    ensure!(
        demon.pow > barrier_pow,
        messages::barrier_too_strong("barrier_pow", demon.pow, barrier_pow)
    );
    let struggle = Struggle { active: demon.pow, passive: barrier_pow, step };
    let has_passed = roll_test(&struggle, Crossing::Passes, Crossing::Destroyed, stage)?;
    Ok(if has_passed { OrderStatus::Continues } else { OrderStatus::Destroyed })
}

/// Teleports a traveller at a cost of `con_loss`, and rolls `mishap_chance`. A `barrier_pow` of at
/// least the demon's POW destroys the demon instead.
pub(crate) fn teleport_traveller(
    demon: &mut Servant,
    mishap_chance: i32,
    con_loss: i32,
    barrier_pow: Option<i32>,
    stage: &mut Stage<'_, Event>,
) -> Result<OrderStatus, Halt> {
    demon.ensure_variety(Variety::Teleporter)?;
    if barrier_pow.is_some_and(|barrier| demon.pow <= barrier) {
        stage.conclude(Arrival::Limbo);
        stage.emit_event(Event::Limbo);
        return Ok(OrderStatus::Destroyed);
    }
    let status = spend_con(demon, con_loss, stage)?;
    let (on_mishap, on_no_mishap) = match status {
        OrderStatus::Destroyed => (Arrival::LastTripMishap, Arrival::LastTrip),
        OrderStatus::Served | OrderStatus::Continues => (Arrival::Mishap, Arrival::Whole),
    };
    roll_test(&Chance { label: "mishap", percent: mishap_chance }, on_mishap, on_no_mishap, stage)?;
    Ok(status)
}
