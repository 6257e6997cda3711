//! The actions of a campaign.

use alloc::{string::String, vec::Vec};

use rules_core::{Call, record, variants};

use crate::{Conjuring, Lore, Plan, Research, RulingOverrides, Rulings};

variants! {
    /// An action that a conjurer can take in a campaign.
    #[non_exhaustive]
    pub enum Action {
        /// Performs the ritual, with its requirements left to the GM.
        Cast(Call<Conjuring>),
        /// The GM adds an entry to the grimoire.
        AddEntry(Lore),
        /// The GM adds the rulebook's entry for Valax, at the given level of research.
        AddValax(Research),
        /// Researches an entry.
        Research {
            /// The demon's name.
            demon: String,
            /// The new level of research, which must be above the current one.
            research: Research,
        },
        /// Performs the ritual of a researched entry.
        Conjure(Rite),
        /// Puts a ward between the conjurer and the demon that is here.
        Ward,
        /// Offers victims to the demon that is here.
        Sacrifice {
            /// The total hit dice of the victims.
            hit_dice: i32 where 1..=999,
            /// Whether the victims are inside the conjurer's ward.
            #[serde(default)]
            inside_ward: bool,
        },
        /// Puts one question to the demon that is here.
        Ask,
        /// Dismisses the demon that is here.
        Dismiss,
        /// The GM lifts one curse.
        LiftCurse {
            /// The name of the demon that laid the curse.
            demon: String,
        },
    }
}

record! {
    /// One performance of an entry's ritual.
    pub struct Rite {
        /// The demon's name.
        demon: String,
        /// The name of each requirement, or `all`. Every one must be met.
        provided: Vec<String>,
    } optional {
        /// The name of each taboo that the GM finds was broken.
        broken: Vec<String> = Vec::new(),
        /// Whether a ward is ready before the demon comes.
        warded: bool = false,
        /// How the rite is performed.
        plan: Plan = Plan::default(),
        /// House rules for this rite.
        rulings: Rulings = Rulings::default(),
        /// Values that replace the campaign's house rules, even if they equal the defaults.
        overrides: RulingOverrides = RulingOverrides::default(),
    }
}
