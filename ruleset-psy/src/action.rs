//! The actions of a campaign.

use alloc::string::String;

use rules_core::{Call, variants};

use crate::Summoning;

variants! {
    /// An action that a caster can take in a campaign.
    #[non_exhaustive]
    pub enum Action {
        /// Performs the ritual.
        Cast(Call<Summoning>),
        /// Releases a bound demon, or removes one that has been slain.
        Release {
            /// The name of the bound demon.
            demon: String,
        },
    }
}
