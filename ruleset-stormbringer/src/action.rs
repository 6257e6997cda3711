//! The actions of a campaign, and their parameters.

use alloc::string::String;

use rules_core::{Call, record, variants, vocabulary};

use crate::{Barrier, Physique, Servant, Summoning, elemental, lord};

variants! {
    /// An action in a sorcerer's campaign.
    ///
    /// `demon` is the name of a demon that is bound or owes a service. One that owes a service
    /// leaves when it has done it, except that a protector serves out its day.
    #[non_exhaustive]
    pub enum Action {
        /// Summons a lesser demon.
        Cast(Call<Summoning>),
        /// Summons an elemental.
        CastElemental(Call<elemental::Summoning>),
        /// Summons a lord.
        CastLord(Call<lord::Summoning>),
        /// Calls on a Lord of Chaos through a bond, with no rite.
        CallLord {
            /// The lord's name.
            lord: String,
            /// The percentage chance that the lord comes. No source gives it.
            chance: i32 where 0..=100,
        },
        /// Calls on a bound elemental. The fourth call in an hour releases it.
        CallElemental {
            /// The elemental's name.
            elemental: String,
        },
        /// Sets a bound elemental against its opposite, which destroys both.
        Neutralise {
            /// The elemental's name.
            elemental: String,
            /// The element of the opposing elemental.
            against: elemental::Element,
        },
        /// A bound elemental's object is destroyed, or the sorcerer lets it go.
        FreeElemental {
            /// The elemental's name.
            elemental: String,
        },

        /// Gives a binding object to a retainer, who must win a struggle.
        GiveToRetainer {
            /// The demon's name.
            demon: String,
            /// The retainer's name.
            retainer: String,
            /// The retainer's POW.
            pow: i32 where 1..=999,
        },
        /// Gives a binding object to another bound demon.
        GiveToDemon {
            /// The demon's name.
            demon: String,
            /// The name of the bound demon that is to hold the object.
            keeper: String,
        },
        /// Takes a binding object back. From a retainer, this needs a struggle.
        TakeBack {
            /// The demon's name.
            demon: String,
        },
        /// Takes up a binding object that another has given or died holding. This needs a struggle.
        Inherit(Servant),
        /// Sends a demon home. A faithless one does not go.
        Release {
            /// The demon's name.
            demon: String,
        },
        /// A demon's body is slain, or a transporter is ridden to death.
        Slay {
            /// The demon's name.
            demon: String,
            /// A body that is ready for a bound demon of possession, which otherwise goes home.
            #[serde(default)]
            replacement: Option<Host>,
        },
        /// The GM has a faithless demon break its word now.
        Betray {
            /// The demon's name.
            demon: String,
        },
        /// Begs an attacking demon for mercy, at twice an attribute.
        Plead {
            /// The attribute that the plea uses.
            with: Appeal,
            /// The demon's INT, which must be over 5.
            demon_int: i32 where 0..=9999,
        },

        /// Has a demon do a service that needs no roll, such as fighting or opening a gate.
        Serve {
            /// The demon's name.
            demon: String,
        },
        /// Has a shapeshifter, or intelligent armour, take another form.
        Shift {
            /// The demon's name.
            demon: String,
            /// The new form.
            form: String,
            /// Whether the armour becomes a wall or a door. Omit it for any other form.
            barrier: Option<Barrier>,
        },
        /// Puts a question to a demon of knowledge.
        Ask {
            /// The demon's name.
            demon: String,
        },
        /// Makes a wish of a demon of desire.
        Wish {
            /// The demon's name.
            demon: String,
            /// The kind of wish.
            wish: Wish,
        },
        /// Rides a transporter at its top speed. The clock does not move: wait for the time that it takes.
        Ride {
            /// The demon's name.
            demon: String,
            /// The rider's SIZ.
            rider_siz: i32 where 1..=9999,
            /// The distance in kilometres.
            km: i32 where 1..=999999,
        },
        /// Has a transporter struggle past a demon barrier.
        PassBarrier {
            /// The demon's name.
            demon: String,
            /// The barrier's POW.
            barrier_pow: i32 where 1..=9999,
        },
        /// Has a teleporter carry someone.
        Teleport {
            /// The demon's name.
            demon: String,
            /// The percentage chance of arriving wrongly put together. No source gives it.
            mishap_chance: i32 where 0..=100,
            /// The CON that the trip costs the demon. No source gives it.
            con_loss: i32 where 1..=9999,
            /// The POW of a demon barrier in the way.
            barrier_pow: Option<i32> where 1..=9999,
        },
        /// Has a demon of possession take a new body.
        Possess {
            /// The demon's name.
            demon: String,
            /// The body to possess.
            host: Host,
        },

        /// A protector warns off an intruder, as it must before it harms one.
        Warn {
            /// The demon's name.
            demon: String,
        },
        /// The intruder retreats, and must be let go.
        Retreat {
            /// The protector's name.
            demon: String,
        },
        /// A guardian or spirit ward falls on an intruder who has been warned.
        Repel {
            /// The demon's name.
            demon: String,
        },
        /// An intruder who has been warned tries a demon door. The loser of a struggle is destroyed.
        ForceDoor {
            /// The door's name.
            demon: String,
            /// The intruder's POW.
            intruder_pow: i32 where 1..=9999,
            /// The POW that the door takes from the intruder if it wins. No source gives it.
            pow_gain: i32 where 0..=9999,
        },
        /// Someone hits a demon. This settles whether the weapon can hurt it, and whether it survives.
        Strike {
            /// The demon's name.
            demon: String,
            /// The class of weapon, to be matched with a wardpact.
            weapon: String,
            /// Whether the weapon is a demon weapon.
            #[serde(default)]
            magical: bool,
        },

        /// The GM gives a demon its attributes.
        Describe {
            /// The demon's name.
            demon: String,
            /// The demon's STR.
            str: i32 where 0..=9999,
            /// The demon's CON.
            con: i32 where 0..=9999,
            /// The demon's SIZ.
            siz: i32 where 0..=9999,
            /// The demon's INT.
            int: i32 where 0..=9999,
            /// The demon's DEX.
            dex: i32 where 0..=9999,
            /// The demon's CHA.
            cha: i32 where 0..=9999,
        },
        /// The GM shares the usual total evenly among the attributes that a demon lacks.
        Generate {
            /// The demon's name.
            demon: String,
            /// The total of the demon's seven attributes. By default the sorcerer's, if they have a
            /// physique.
            total: Option<i32> where 7..=9999,
        },
    }
}

vocabulary! {
    /// The attribute on which a plea rests.
    pub enum Appeal {
        /// Reasoning with it.
        Int = "int",
        /// Overawing it.
        Pow = "pow",
        /// Charming it.
        Cha = "cha",
    }
}

variants! {
    /// A wish made of a demon of desire. Each costs the demon CON permanently.
    pub enum Wish {
        /// Ordinary things, or coming when called: 1 CON each.
        Things {
            /// The number of kinds of thing. Each is a wish, and one service is one wish.
            count: i32 where 1..=9999,
        },
        /// Healing: 1 CON a point.
        Healing {
            /// The number of points to heal.
            points: i32 where 1..=9999,
        },
        /// A stolen magical object: 3 CON. One of greater POW destroys the demon.
        MagicItem {
            /// The object's POW.
            pow: i32 where 1..=9999,
        },
        /// A change to someone's shape.
        Reshaping {
            /// The cost in CON, which must be more than an ordinary wish's 1. No source gives it.
            con: i32 where 1..=9999,
        },
    }
}

record! {
    /// A body for a demon of possession.
    pub struct Host {
        /// The host's name.
        name: String,
    } optional {
        /// The POW of a free host. A sacrifice, who cannot resist, has none.
        pow: Option<i32> where 1..=9999 = None,
        /// Whether the host wears a charm against possession, or holds the demon's binding object.
        protected: bool = false,
        /// Whether the demon can live in the host. A demon that enters an unsuitable host is
        /// destroyed.
        suitable: bool = true,
        /// The host's physical attributes, which become the demon's.
        physique: Option<Physique> = None,
    }
}
