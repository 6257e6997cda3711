//! The actions of a campaign.

use alloc::{string::String, vec::Vec};

use rules_core::{Call, Dice, variants};

use crate::{
    Binding, Plan, RulingOverrides, Rulings, Skill,
    build::{self, Power},
};

variants! {
    /// An action that a wizard can take in a campaign.
    #[non_exhaustive]
    pub enum Action {
        /// Performs the ritual.
        Cast(Call<Binding>),
        /// Starts building a demon: rolls its POW and its demon points.
        Design {
            /// The demon's rank.
            rank: i32 where 1..=5,
            /// The demon's POW, as a number or dice. Required at rank 5.
            pow: Option<Dice>,
            /// The demon points before Wizardry is added. Required at rank 5.
            points: Option<Dice>,
        },
        /// Takes one step in building the design.
        Build(build::Step),
        /// Summons and binds the design. It is kept for another attempt unless the demon is bound
        /// or gets loose.
        Summon {
            /// The name to give the demon.
            #[serde(default)]
            name: String,
            /// The wizard's decisions before the ritual.
            #[serde(default)]
            plan: Plan,
            /// House rules for this binding.
            #[serde(default)]
            rulings: Rulings,
            /// Values that replace the campaign's house rules, even if they equal the defaults.
            #[serde(default)]
            overrides: RulingOverrides,
        },
        /// Discards the design. The sheet counts discards, since the rulebook lets the GM penalise
        /// them.
        Discard,
        /// Records that a demon bound for a single service has done it.
        Fulfil {
            /// The name of the bound demon.
            demon: String,
        },
        /// Sends a demon home. The POW paid does not return.
        Release {
            /// The name of the bound demon.
            demon: String,
        },
        /// Ritually gives up control of a demon in an item or a place.
        Relinquish {
            /// The name of the bound demon.
            demon: String,
        },
        /// Starts or stops resting. Casting also stops it.
        Rest(bool),
        /// Adds POW to the reserve, at whatever pace the GM allows.
        Replenish {
            /// The POW to add to the reserve.
            pow: i32 where 1..=9999,
            /// The name of the magical adept that lends the POW, if it is not from a familiar or
            /// other store.
            demon: Option<String>,
        },
        /// A demon uses a skill.
        Skill {
            /// The name of the bound demon.
            demon: String,
            /// The skill to roll.
            skill: Skill,
            /// The GM's adjustment to the chance, in percentage points.
            #[serde(default)]
            modifier: i32 where -9999..=9999,
        },
        /// A demon sets a power's governing attribute against a target's.
        Contest {
            /// The name of the bound demon.
            demon: String,
            /// The power whose governing attribute is used.
            power: Power,
            /// The value of the target's attribute.
            against: i32 where 0..=9999,
        },
        /// A demon makes one of the day's special attacks.
        SpecialAttack {
            /// The name of the bound demon.
            demon: String,
        },
        /// A demon heals with its crystalline heart, at 1 POW a point.
        Heal {
            /// The name of the bound demon.
            demon: String,
            /// The hit points to heal.
            hit_points: i32 where 1..=9999,
        },
        /// Spends the design's remaining points, as the generator would.
        Complete {
            /// Whether to favour combat powers and attributes.
            #[serde(default)]
            fighter: bool,
            /// A power that the demon must have.
            power: Option<Power>,
        },
        /// The GM generates attributes and powers for a demon that has none. Its POW stays.
        Generate {
            /// The name of the bound demon.
            demon: String,
            /// Whether to favour combat powers and attributes.
            #[serde(default)]
            fighter: bool,
            /// A power that the demon must have.
            power: Option<Power>,
            /// The demon's rank, if that is not on record.
            rank: Option<i32> where 1..=5,
            /// The demon points before Wizardry is added. Required at rank 5.
            points: Option<Dice>,
        },
        /// The GM gives attributes, and any powers, to a demon that has none.
        Describe {
            /// The name of the bound demon.
            demon: String,
            /// The demon's STR.
            str: i32 where 0..=9999,
            /// The demon's CON.
            con: i32 where 1..=9999,
            /// The demon's SIZ.
            siz: i32 where 1..=9999,
            /// The demon's INT.
            int: i32 where 1..=9999,
            /// The demon's DEX.
            dex: i32 where 0..=9999,
            /// The demon's CHA.
            cha: i32 where 0..=9999,
            /// The demon's powers.
            #[serde(default)]
            powers: Vec<Power>,
            /// The demon's rank, if that is not on record.
            rank: Option<i32> where 1..=5,
            /// The demon's POW, if that is not on record.
            pow: Option<i32> where 1..=9999,
        },
    }
}
