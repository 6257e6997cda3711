//! A creature in service: its improvements, its orders and the passing of time.

use alloc::{format, vec::Vec};

use rules_core::{Clock, DemonTemplate, Passage, Refusal, Sheet, Span, ensure, record};

use crate::{
    Creature, Duty, Event, Improvement, Order, Service, messages,
    service::{MINUTES_PER_DAY, Terms},
};

record! {
    /// A creature that owes services.
    pub struct Pact {
        /// The creature, with its improvements applied.
        creature: Creature,
        /// The number of services that the creature still owes.
        services: i32 where 0..=999,
    } optional {
        /// The number of those services that can still be traded for improvements.
        quality_to_trade: i32 where 0..=6 = 0,
        /// The improvements that the creature has.
        improvements: Vec<Improvement> = Vec::new(),
        /// The current service.
        duty: Option<Duty> = None,
        /// Whether the creature only pretends to obey. A secret.
        feigning: bool = false,
    } checked by Pact::check_consistency
}

impl Pact {
    /// Checks that the rules could produce this combination of fields.
    fn check_consistency(&self) -> Result<(), Refusal> {
        self.creature.check_consistency().map_err(|refusal| refusal.under("creature"))?;
        ensure!(!self.is_finished(), messages::pact_finished("services"));
        let max_quality = (self.services - 1).max(0);
        Refusal::check_range("quality_to_trade", self.quality_to_trade, 0..=max_quality)?;
        if let Some(Duty { service, minutes_left }) = self.duty {
            Refusal::check_range("duty.minutes_left", minutes_left, 0..=service.max_minutes())?;
            ensure!(
                !self.creature.refuses.contains(&service),
                messages::duty_refused("duty", service)
            );
            ensure!(
                service != Service::Guard || self.services == 0,
                messages::guard_with_services("duty", self.services)
            );
        }
        let improvements = &self.improvements;
        let are_distinct = improvements
            .iter()
            .enumerate()
            .all(|(index, improvement)| !improvements[..index].contains(improvement));
        ensure!(are_distinct, messages::repeated_improvements("improvements"));
        let total_quality = self.quality_to_trade + improvements.len() as i32;
        ensure!(
            total_quality <= 6 || self.quality_to_trade == 0,
            messages::too_many_improvements("improvements", total_quality)
        );
        ensure!(
            self.creature.kind.is_demon() || !self.feigning,
            messages::feigning_elemental("feigning", self.creature.kind)
        );
        Ok(())
    }

    /// Whether the creature has nothing left to do, and so leaves.
    pub(crate) fn is_finished(&self) -> bool {
        self.services == 0 && self.duty.is_none()
    }

    /// Trades one quality level, and so one service, for `improvement`.
    pub(crate) fn apply_improvement(&mut self, improvement: Improvement) -> Result<(), Refusal> {
        let is_new = !self.improvements.contains(&improvement);
        ensure!(is_new, messages::improvement_taken("improvement", improvement));
        ensure!(self.quality_to_trade > 0, messages::no_quality_to_trade("improvement"));
        if let Some(stats) = &mut self.creature.stats {
            **stats = stats.improved(improvement)?;
        }
        self.improvements.push(improvement);
        self.quality_to_trade -= 1;
        self.services -= 1;
        Ok(())
    }

    /// Starts `order` at the time on `clock`, deducts its cost, and returns the event that reports
    /// it.
    pub(crate) fn accept_order(&mut self, order: &Order, clock: Clock) -> Result<Event, Refusal> {
        let (name, owed) = (&self.creature.name, self.services);
        let Terms { service, cost, minutes: minutes_left } = order.compute_terms(owed, clock)?;
        ensure!(self.duty.is_none(), messages::creature_busy("order", name));
        ensure!(
            !self.creature.refuses.contains(&service),
            messages::service_refused("order", name, service)
        );
        ensure!(cost <= owed, messages::too_few_services("order", cost, name, owed));
        self.spend_services(cost);
        self.duty = (minutes_left > 0).then_some(Duty { service, minutes_left });
        Ok(Event::Ordered {
            demon: self.creature.name.clone(),
            service,
            services_left: self.services,
        })
    }

    /// Deducts `services`, after which no quality level can be traded.
    fn spend_services(&mut self, services: i32) {
        self.services -= services;
        self.quality_to_trade = 0;
    }

    /// Advances through the first `minutes` of `passage`, and returns the minute at which the pact
    /// finishes, if it does. Each iteration ends the duty or deducts a service, so the cost does
    /// not grow with `minutes`.
    pub(crate) fn advance_time(
        &mut self,
        minutes: i32,
        passage: &mut Passage<Event>,
    ) -> Option<i32> {
        let (mut now, mut sunrise) = (0, passage.start().minutes_to_sunrise());
        while !self.is_finished() {
            let duty_end = self.duty.as_ref().map(|duty| now + duty.minutes_left);
            // A sunrise costs a service only if one is left, so it does not end a guard's duty.
            let next_charge = (self.services > 0).then_some(sunrise);
            let next_event = duty_end.into_iter().chain(next_charge).min()?;
            if let Some(duty) = &mut self.duty {
                duty.minutes_left -= next_event.min(minutes) - now;
            }
            if next_event > minutes {
                return None;
            }
            now = next_event;
            let demon = self.creature.name.clone();
            if let Some(Duty { service, .. }) = self.duty.take_if(|duty| duty.minutes_left == 0) {
                passage.emit_event(now, Event::Ended { demon, service });
            } else {
                self.spend_services(1);
                sunrise += MINUTES_PER_DAY;
                passage.emit_event(now, Event::Sunrise { demon, services_left: self.services });
            }
        }
        Some(now)
    }

    /// The creature's stat block and the state of its pact.
    pub(crate) fn sheet(&self) -> Sheet {
        self.creature
            .sheet()
            .number("services", self.services)
            .nonzero("quality to trade", self.quality_to_trade)
            .list("improvements", &self.improvements)
            .list(
                "duty",
                self.duty.iter().map(|duty| {
                    format!(
                        "{}, for {} more",
                        duty.service,
                        Span::minutes(duty.minutes_left as u32)
                    )
                }),
            )
            .flag("feigning", self.feigning)
    }
}
