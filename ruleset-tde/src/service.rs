//! The services that a creature can be ordered to perform, and their costs.

use rules_core::{Clock, Refusal, ensure, record, variants, vocabulary};

use crate::messages;

const MINUTES_PER_HOUR: i32 = 60;
pub(crate) const MINUTES_PER_DAY: i32 = 24 * MINUTES_PER_HOUR;
const MINUTES_PER_YEAR: i32 = 365 * MINUTES_PER_DAY;

vocabulary! {
    /// The seven kinds of service.
    pub enum Service {
        /// Simple work until the next sunrise.
        Labour = "labour",
        /// Advice, within its wits.
        Advice = "advice",
        /// One use of an ability or spell.
        Ability = "ability",
        /// A fight of at most an hour, travel included.
        Combat = "combat",
        /// Watching a target, for up to a day per service.
        Espionage = "espionage",
        /// Looking for something known, for an hour per service. A flyer covers 2 square miles
        /// in that time.
        Search = "search",
        /// Guarding, for a year or until its first fight.
        Guard = "guard",
    }
}

variants! {
    /// An order for one kind of service. Its cost is in services owed.
    pub enum Order {
        /// Costs 1.
        Labour,
        /// Costs 1, and is done at once.
        Advice,
        /// Costs 1, and is done at once.
        Ability,
        /// Costs 1 against one enemy, and at least 2 against more.
        Combat {
            /// The number of enemies.
            enemies: i32 where 1..=9999,
            /// The cost in services that the GM sets for several enemies. By default 2.
            services: Option<i32> where 2..=999,
        },
        /// Costs 1 for each day or part of one.
        Espionage {
            /// The hours until the creature reports.
            hours: i32 where 1..=9999,
        },
        /// Costs 1 for each hour.
        Search {
            /// The duration of the search, in hours.
            hours: i32 where 1..=9999,
        },
        /// Needs 2, and takes all that remain.
        Guard,
    }
}

record! {
    /// The service that a creature is performing.
    pub struct Duty {
        /// The kind of service.
        service: Service,
        /// The minutes until the service ends.
        minutes_left: i32 where 1..=525600,
    }
}

impl Service {
    /// The maximum duration of this service, in minutes.
    pub(crate) fn max_minutes(self) -> i32 {
        match self {
            Self::Advice | Self::Ability => 0,
            Self::Labour => MINUTES_PER_DAY,
            Self::Combat => MINUTES_PER_HOUR,
            Self::Espionage | Self::Search | Self::Guard => MINUTES_PER_YEAR,
        }
    }
}

/// The service that an [`Order`] starts, with its cost and duration.
pub(crate) struct Terms {
    pub service: Service,
    /// The number of services to deduct.
    pub cost: i32,
    /// The duration in minutes, or 0 if the service is done at once.
    pub minutes: i32,
}

impl Order {
    /// Computes the terms of this order for a creature that owes `owed` services, at the time on
    /// `clock`.
    pub(crate) fn compute_terms(&self, owed: i32, clock: Clock) -> Result<Terms, Refusal> {
        let (service, cost, minutes) = match *self {
            Self::Labour => (Service::Labour, 1, clock.minutes_to_sunrise()),
            Self::Advice => (Service::Advice, 1, 0),
            Self::Ability => (Service::Ability, 1, 0),
            Self::Combat { enemies: 1, services } => {
                ensure!(services.is_none(), messages::services_for_one_enemy("order.services"));
                (Service::Combat, 1, MINUTES_PER_HOUR)
            }
            Self::Combat { services, .. } => {
                (Service::Combat, services.unwrap_or(2), MINUTES_PER_HOUR)
            }
            Self::Espionage { hours } => {
                (Service::Espionage, (hours + 23) / 24, hours * MINUTES_PER_HOUR)
            }
            Self::Search { hours } => (Service::Search, hours, hours * MINUTES_PER_HOUR),
            Self::Guard => (Service::Guard, owed.max(2), MINUTES_PER_YEAR),
        };
        Ok(Terms { service, cost, minutes })
    }
}
