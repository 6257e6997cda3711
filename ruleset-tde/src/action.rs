//! The actions of a campaign.

use alloc::string::String;

use rules_core::{Call, variants};

use crate::{Improvement, Invocation, Order};

variants! {
    /// An action in a mage's campaign.
    #[non_exhaustive]
    pub enum Action {
        /// Performs the ritual.
        Cast(Call<Invocation>),
        /// Trades a quality level for an improvement, before any service is spent.
        Improve {
            /// The creature's name.
            demon: String,
            /// The improvement to apply.
            improvement: Improvement,
        },
        /// Orders a service.
        Order {
            /// The creature's name.
            demon: String,
            /// The service to order.
            order: Order,
        },
        /// Ends the current service early: the foe is slain, the thing is found, or the guard has
        /// had its first fight.
        End {
            /// The creature's name.
            demon: String,
        },
        /// Calls off the current service, with no refund.
        Abort {
            /// The creature's name.
            demon: String,
        },
        /// The GM has a feigning demon stop pretending to obey.
        Turn {
            /// The demon's name.
            demon: String,
        },
    }
}
