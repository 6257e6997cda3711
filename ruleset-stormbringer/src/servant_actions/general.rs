//! The actions that apply to demons of several classes.

use rules_core::{Halt, Stage, ensure, roster, vocabulary};

use super::order::{Loss, OrderStatus, roll_test};
use crate::{
    Appeal, Barrier, Class, Event, Servant, Sorcerer, Variety, demon::LOW_INT, messages,
    rolls::Chance,
};

vocabulary! {
    /// The result of a plea.
    enum Plea {
        /// The demon spares the sorcerer.
        Spared = "spared",
        /// The demon goes on with its attack.
        Unmoved = "unmoved",
    }
}

/// Performs a service that needs no roll.
pub(crate) fn perform_service(
    demon: &mut Servant,
    is_bound: bool,
    stage: &mut Stage<'_, Event>,
) -> Result<OrderStatus, Halt> {
    let needs_no_roll =
        demon.class != Class::Knowledge && demon.variety != Some(Variety::Teleporter);
    ensure!(needs_no_roll, messages::service_has_own_action("demon"));
    ensure!(is_bound || demon.variety != Some(Variety::Weapon), messages::unbound_weapon("demon"));
    let awaits_host = demon.class == Class::Possession && demon.leaves_in > 0;
    ensure!(!awaits_host || demon.inhabits_object(), messages::host_required("demon"));
    let name = demon.name.clone();
    stage.emit_event(if demon.variety == Some(Variety::GatewayOpener) {
        Event::GateOpened(name)
    } else {
        Event::Served(name)
    });
    Ok(if demon.class == Class::Protection { OrderStatus::Continues } else { OrderStatus::Served })
}

impl Sorcerer {
    /// Slays the body of the demon `name`. A demon of possession departs, and any other is
    /// destroyed.
    pub(crate) fn slay_demon(
        &mut self,
        name: &str,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let demon = self.find_servant(name)?;
        demon.host.clear();
        let survives = demon.class == Class::Possession;
        stage.conclude(if survives { Loss::Disembodied } else { Loss::Slain });
        self.remove_with_event(
            name,
            if survives { Event::Departed } else { Event::Destroyed },
            stage,
        )
    }

    /// Releases the demon `name`. A faithless demon breaks its word instead.
    pub(crate) fn release_demon(
        &mut self,
        name: &str,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        if self.is_faithless(roster::find(name, self.demon_names())?) {
            return self.break_word(name, stage);
        }
        self.remove_with_event(name, Event::Departed, stage)
    }

    /// Makes the demon `name` break its word, and refuses if it is not faithless.
    pub(crate) fn betray_sorcerer(
        &mut self,
        name: &str,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let is_faithless = self.is_faithless(roster::find(name, self.demon_names())?);
        ensure!(is_faithless, messages::not_faithless("demon"));
        self.break_word(name, stage)
    }

    /// Rolls a plea to an attacking demon of `demon_int`, at twice the attribute `appeal`.
    pub(crate) fn plead_for_mercy(
        &self,
        appeal: Appeal,
        demon_int: i32,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        ensure!(
            demon_int > LOW_INT,
            messages::int_too_low_to_plead("demon_int", LOW_INT, demon_int)
        );
        let attribute = match appeal {
            Appeal::Int => self.int,
            Appeal::Pow => self.current_pow(),
            Appeal::Cha => self.cha,
        };
        let plea = Chance { label: "plea", percent: 2 * attribute };
        roll_test(&plea, Plea::Spared, Plea::Unmoved, stage).map(drop)
    }

    /// Orders the demon `name` to take `form`, which is a wall or a door if `barrier` is given.
    pub(crate) fn shift_form(
        &mut self,
        name: &str,
        form: &str,
        barrier: Option<Barrier>,
        stage: &mut Stage<'_, Event>,
    ) -> Result<(), Halt> {
        let is_bound = self.is_bound(name)?;
        self.give_order(name, stage, |demon, stage| {
            let (traits, variety) = (&mut demon.traits, demon.variety);
            let has_int = traits.attributes.is_some_and(|attributes| attributes.int > 0);
            ensure!(
                traits.shapeshifter || (variety == Some(Variety::Armour) && has_int),
                messages::not_shapeshifter("demon")
            );
            ensure!(
                !is_bound || variety != Some(Variety::Teleporter),
                messages::bound_teleporter_shift("demon")
            );
            ensure!(
                traits.barrier.is_none() || barrier.is_some(),
                messages::barrier_required("barrier")
            );
            (traits.form, traits.barrier) = (form.into(), barrier);
            traits.check_consistency(demon.class, variety)?;
            stage.emit_event(Event::Served(demon.name.clone()));
            Ok(OrderStatus::Continues)
        })
    }
}
