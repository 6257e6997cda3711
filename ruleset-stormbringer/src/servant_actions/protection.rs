//! Orders to a demon of protection, and blows against any demon.

use rules_core::{Halt, Refusal, Stage, engine::names::same_name, ensure, vocabulary};

use super::order::{OrderStatus, roll_test};
use crate::{
    Barrier, Class, Event, Servant, Variety, messages,
    rolls::{Chance, Struggle},
};

vocabulary! {
    /// The result of the struggle at a demon door.
    enum DoorResult {
        /// The intruder wins, and the door is destroyed.
        Forced = "forced",
        /// The door wins, and the intruder is destroyed.
        Held = "held",
    }
}

vocabulary! {
    /// The effect on a weapon of striking a demon.
    enum WeaponResult {
        /// The weapon breaks.
        Breaks = "breaks",
        /// The weapon holds.
        Holds = "holds",
        /// The wardpact destroys the weapon, and the demon is unhurt.
        Warded = "warded",
    }
}

/// Warns an intruder, which a protector must do before it harms one.
pub(crate) fn warn_intruder(
    demon: &mut Servant,
    stage: &mut Stage<'_, Event>,
) -> Result<OrderStatus, Halt> {
    demon.ensure_class(Class::Protection)?;
    demon.has_warned = true;
    stage.emit_event(Event::Warns(demon.name.clone()));
    Ok(OrderStatus::Continues)
}

/// Clears `has_warned` at the end of an encounter, and refuses if it was not set.
fn consume_warning(demon: &mut Servant) -> Result<(), Refusal> {
    ensure!(demon.has_warned, messages::warning_required("demon"));
    demon.has_warned = false;
    Ok(())
}

/// Lets an intruder who has been warned retreat.
pub(crate) fn allow_retreat(
    demon: &mut Servant,
    stage: &mut Stage<'_, Event>,
) -> Result<OrderStatus, Halt> {
    consume_warning(demon)?;
    stage.emit_event(Event::LetsGo(demon.name.clone()));
    Ok(OrderStatus::Continues)
}

/// Attacks an intruder who has been warned.
pub(crate) fn repel_intruder(
    demon: &mut Servant,
    stage: &mut Stage<'_, Event>,
) -> Result<OrderStatus, Halt> {
    ensure!(demon.variety != Some(Variety::Armour), messages::armour_cannot_attack("demon"));
    consume_warning(demon)?;
    stage.emit_event(Event::Repels(demon.name.clone()));
    Ok(OrderStatus::Continues)
}

/// Rolls an intruder's struggle against `door`, with `step` as the `contest_step`. The loser is
/// destroyed, and a door that wins gains `pow_gain`.
pub(crate) fn force_door(
    door: &mut Servant,
    intruder_pow: i32,
    pow_gain: i32,
    step: i32,
    stage: &mut Stage<'_, Event>,
) -> Result<OrderStatus, Halt> {
    ensure!(door.traits.barrier == Some(Barrier::Door), messages::not_door("demon"));
    // Check before the roll that the door's POW would stay in range, so no refusal depends on dice.
    Refusal::check_range("pow_gain", pow_gain, 0..=intruder_pow.min(9999 - door.pow))?;
    consume_warning(door)?;
    let struggle = Struggle { active: intruder_pow, passive: door.pow, step };
    if roll_test(&struggle, DoorResult::Forced, DoorResult::Held, stage)? {
        return Ok(OrderStatus::Destroyed);
    }
    door.pow += pow_gain;
    stage.emit_event(Event::IntruderDestroyed(door.pow));
    Ok(OrderStatus::Continues)
}

/// Resolves whether a blow with `weapon` can hurt `demon`, and whether the weapon breaks.
pub(crate) fn strike_demon(
    demon: &Servant,
    is_bound: bool,
    weapon: &str,
    is_magical: bool,
    stage: &mut Stage<'_, Event>,
) -> Result<(), Halt> {
    let wardpact = &demon.traits.wardpact;
    let (hurts, breaks) = match demon.variety {
        _ if !wardpact.is_empty() && same_name(wardpact, weapon) => {
            stage.conclude(WeaponResult::Warded);
            (false, true)
        }
        Some(Variety::SpiritWard) => (false, false),
        Some(Variety::Teleporter) if !is_bound => (false, false),
        _ if is_magical => (true, false),
        _ if demon.traits.barrier.is_some() => {
            let breaking = Chance { label: "breaking", percent: 50 };
            let breaks = roll_test(&breaking, WeaponResult::Breaks, WeaponResult::Holds, stage)?;
            (demon.traits.barrier == Some(Barrier::Door), breaks)
        }
        Some(Variety::Weapon) if is_bound => (false, false),
        Some(Variety::Armour) => (false, false),
        _ => (true, false),
    };
    let name = demon.name.clone();
    stage.emit_event(if hurts { Event::Hurt(name) } else { Event::Unhurt(name) });
    if breaks {
        stage.emit_event(Event::WeaponBroken);
    }
    Ok(())
}
