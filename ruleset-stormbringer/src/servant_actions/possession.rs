//! Orders to a demon of possession.

use alloc::format;
use core::mem::replace;

use rules_core::{Halt, Stage, ensure, vocabulary};

use super::order::{OrderStatus, roll_test};
use crate::{
    Attributes, Class, Event, Host, Physique, Servant, Sorcerer, messages, rolls::Struggle,
};

vocabulary! {
    /// The result of an attempt to possess a host.
    enum PossessionResult {
        /// The demon wins the struggle, and takes the body.
        Possesses = "possesses",
        /// The host wins the struggle, and the demon is destroyed.
        Resisted = "resisted",
        /// The host has at least the demon's POW, and the demon is destroyed.
        Overmatched = "overmatched",
        /// The demon cannot live in that host, and is destroyed.
        Unsuitable = "unsuitable",
    }
}

impl Sorcerer {
    /// Orders the demon `name` to possess `host`.
    pub(crate) fn possess_host(
        &mut self,
        name: &str,
        host: &Host,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let (is_bound, step) = (self.is_bound(name)?, self.contest_step());
        self.give_order(name, stage, |demon, stage| {
            ensure_can_possess(demon, is_bound, host, "host")?;
            resolve_possession(demon, host, step, stage)
        })
    }

    /// Slays the host of the bound demon `name`, which then tries to possess `host`.
    pub(crate) fn replace_host(
        &mut self,
        name: &str,
        host: &Host,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let (is_bound, step) = (self.is_bound(name)?, self.contest_step());
        self.give_order(name, stage, |demon, stage| {
            ensure_can_possess(demon, is_bound, host, "replacement")?;
            ensure!(is_bound, messages::unbound_host_change("demon"));
            // Clear `host`, so that the slain body is not reported as deserted.
            demon.host.clear();
            resolve_possession(demon, host, step, stage)
        })
    }
}

/// Checks that `demon` may try to possess `host`. `field` is the action's name for `host`.
fn ensure_can_possess(
    demon: &Servant,
    is_bound: bool,
    host: &Host,
    field: &str,
) -> Result<(), Halt> {
    demon.ensure_class(Class::Possession)?;
    ensure!(is_bound || demon.host.is_empty(), messages::unbound_host_change("demon"));
    ensure!(!demon.inhabits_object(), messages::inhabits_object("demon"));
    ensure!(!host.name.trim().is_empty(), messages::blank_name(&format!("{field}.name")));
    ensure!(!host.protected, messages::host_protected(&format!("{field}.protected")));
    Ok(())
}

/// Resolves an attempt to possess `host`, with `step` as the `contest_step`. A demon that fails is
/// destroyed.
fn resolve_possession(
    demon: &mut Servant,
    host: &Host,
    step: i32,
    stage: &mut Stage<'_, Event>,
) -> Result<OrderStatus, Halt> {
    let is_possessed = match host.pow {
        _ if !host.suitable => {
            stage.conclude(PossessionResult::Unsuitable);
            false
        }
        Some(pow) if pow >= demon.pow => {
            stage.conclude(PossessionResult::Overmatched);
            false
        }
        Some(pow) => {
            let struggle = Struggle { active: demon.pow, passive: pow, step };
            roll_test(&struggle, PossessionResult::Possesses, PossessionResult::Resisted, stage)?
        }
        None => true,
    };
    if !is_possessed {
        return Ok(OrderStatus::Destroyed);
    }

    demon.leaves_in = 0;
    if let Some(Physique { str, con, siz, dex }) = host.physique {
        let previous = demon.traits.attributes.unwrap_or_default();
        demon.traits.attributes = Some(Attributes { str, con, siz, dex, ..previous });
    }
    let previous_host = replace(&mut demon.host, host.name.clone());
    stage.emit_event(Event::Possesses { demon: demon.name.clone(), host: host.name.clone() });
    if !previous_host.is_empty() {
        stage.emit_event(Event::Deserted(previous_host));
    }
    Ok(OrderStatus::Continues)
}
