//! The four power tables.

use rules_core::{Named, vocabulary};

use super::Attribute;

vocabulary! {
    /// An entry of the four power tables, in the tables' order.
    pub enum Power {
        /// Looks like a beast, wholly or in part.
        AnimalisticFeatures = "animalistic-features",
        /// Charms at first meeting, and wins small favours.
        Appeal = "appeal",
        /// May buy armour with demon points.
        Armour = "armour",
        /// Its hide blends into whatever is behind it.
        Chameleonic = "chameleonic",
        /// Sees in the dark as a cat does.
        DarkVision = "dark-vision",
        /// So foul to look at that foes are slow to act when they first meet it.
        DisturbingAppearance = "disturbing-appearance",
        /// Has one more of a body part, as tough as the first.
        ExtraLocation = "extra-location",
        /// Sees distant things as if they were close.
        FarVision = "far-vision",
        /// Its stench drives off those who lose a CON contest.
        FoulSmelling = "foul-smelling",
        /// One of its attacks hits as a demon of the next rank.
        ImprovedDamage = "improved-damage",
        /// Hits more often with every attack.
        ImprovedFighting = "improved-fighting",
        /// Jumps far, and can pounce into melee on an Athletics roll.
        Leaping = "leaping",
        /// Helps with magic as an apprentice would, and lends its POW.
        MagicalAdept = "magical-adept",
        /// Takes on the illusion of a living thing that it has touched or studied.
        Mimic = "mimic",
        /// Lacks one body part.
        MissingLocation = "missing-location",
        /// Cancels some damage each turn from one source.
        NegateEnergy = "negate-energy",
        /// Takes half harm from one element per rank.
        Resistance = "resistance",
        /// Moves much faster on foot.
        Running = "running",
        /// Swims.
        Swimming = "swimming",
        /// Hard to hit.
        Wily = "wily",
        /// Soaks up some damage each turn from one source, and regains spent POW by it.
        AbsorbEnergy = "absorb-energy",
        /// Its grip or slap burns with acid, which eats armour too.
        AcidicTouch = "acidic-touch",
        /// Needs no eyes, so sights cannot affect it; at rank 2 it relies on hearing.
        Blind = "blind",
        /// The wizard chooses a power.
        Choice2 = "choice-2",
        /// Walks on walls and ceilings.
        Clinging = "clinging",
        /// Whatever wounds it is damaged in turn.
        Corrosive = "corrosive",
        /// Sees warmth, often even of the invisible.
        HeatVision = "heat-vision",
        /// Has a missile or a cone that it can loose a few times a day.
        SpecialAttack = "special-attack",
        /// Follows a trail.
        Tracking = "tracking",
        /// Digs through earth and rock.
        Tunnelling = "tunnelling",
        /// Walks on liquids, though they can still hurt it.
        Waterwalking = "waterwalking",
        /// Flies while its wings are whole.
        Wings = "wings",
        /// The wizard chooses a power.
        Choice3 = "choice-3",
        /// Its heart holds POW that heals a hit point each, even after its death.
        CrystallineHeart = "crystalline-heart",
        /// Its touch rots flesh and other organic matter, whatever the armour.
        CorruptingTouch = "corrupting-touch",
        /// With INT 11 or more, trains a pupil in any skill up to its own.
        DemonicTutor = "demonic-tutor",
        /// Senses one kind of thing nearby; better rolls tell more.
        Detect = "detect",
        /// Travels in one unnatural way, and can take others along.
        EldritchMovement = "eldritch-movement",
        /// Vanishes at will, until it attacks, is hit or is found.
        Invisible = "invisible",
        /// A wound from its bite or sting damages one attribute.
        Poison = "poison",
        /// Heals every round, spread evenly from the head down.
        Regenerative = "regenerative",
        /// Perceives all near it, magic and the invisible included, and cannot be surprised from there.
        SupernaturalSense = "supernatural-sense",
        /// Turns a victim to stone on POW against CON; a simple cure exists.
        Petrification = "petrification",
        /// Crosses miles in an instant, and can take others along.
        Teleportation = "teleportation",
        /// The wizard chooses a power.
        Choice4 = "choice-4",
        /// Wears another creature's shape for as long as it likes, and keeps its own powers.
        BeguilingForm = "beguiling-form",
        /// Gives one limited order to a creature of its kind that loses a POW contest.
        CommandOwnKind = "command-own-kind",
        /// Harms all around it with one element.
        ElementalRadiation = "elemental-radiation",
        /// Stretches one figure of another of its powers.
        Extension = "extension",
        /// Its blows steal CON or POW, which heals it.
        LifeDrain = "life-drain",
        /// Knows nearly everything in one field, even what is lost or undiscovered.
        MasterOfLore = "master-of-lore",
        /// Holds victims still on a POW contest, until dispelled, let go or resisted.
        ParalysingGaze = "paralysing-gaze",
        /// Breathes out a cloud that damages one attribute on a CON contest.
        PoisonCloud = "poison-cloud",
        /// Changes shape, and moves points among STR, CON, SIZ and DEX; its powers stay the same.
        Shapeshifting = "shapeshifting",
    }
}

vocabulary! {
    /// One of the ways in which a power can work. Each power has its own forms, and most have none.
    pub enum Form {
        /// It strikes one target at range.
        Missile = "missile",
        /// It fills a cone.
        Cone = "cone",
        /// It fills a circle around the demon.
        Radius = "radius",
        /// It moves at a speed, as mist does.
        Steady = "steady",
        /// It steps from place to place at once.
        Instant = "instant",
        /// It needs a wound.
        Scratch = "scratch",
        /// It needs each to see the other.
        Glance = "glance",
        /// It drains CON.
        Blood = "blood",
        /// It drains POW.
        LifeForce = "life-force",
    }
}

/// The index in [`Power::ALL`] at which each table starts, and then the length of the list.
const TABLE_OFFSETS: [usize; 5] = [0, 20, 32, 44, 54];

impl Power {
    /// Returns the entries of `table` in the order of its die, or none if it is not from 1 to 4.
    pub fn on_table(table: i32) -> &'static [Self] {
        match table {
            1..=4 => &Self::ALL[TABLE_OFFSETS[table as usize - 1]..TABLE_OFFSETS[table as usize]],
            _ => &[],
        }
    }

    /// Returns the number of the table that lists the power, from 1 to 4.
    pub fn table(self) -> i32 {
        TABLE_OFFSETS.partition_point(|start| *start <= self as usize) as i32
    }

    /// Returns whether this entry is a Choice, which stands for another power.
    pub fn is_choice(self) -> bool {
        matches!(self, Self::Choice2 | Self::Choice3 | Self::Choice4)
    }

    /// Returns the power's governing attributes. Most have one, Eldritch Movement has two, and the
    /// Choices of tables 3 and 4 have none.
    pub fn governed_by(self) -> &'static [Attribute] {
        use Power::*;
        match self {
            AnimalisticFeatures | DarkVision | FarVision | MagicalAdept | Mimic | Blind
            | HeatVision | DemonicTutor | Detect | SupernaturalSense | Teleportation
            | Extension | MasterOfLore | Shapeshifting => &[Attribute::Int],
            Appeal | DisturbingAppearance | BeguilingForm => &[Attribute::Cha],
            Armour | FoulSmelling | Resistance | Swimming | Corrosive | CorruptingTouch
            | Poison | Regenerative | LifeDrain | PoisonCloud => &[Attribute::Con],
            Chameleonic | ImprovedFighting | Running | Wily | AcidicTouch | Clinging
            | Waterwalking | Wings | Invisible => &[Attribute::Dex],
            ExtraLocation | MissingLocation => &[Attribute::Siz],
            ImprovedDamage | Leaping | Tunnelling => &[Attribute::Str],
            NegateEnergy | AbsorbEnergy | Choice2 | SpecialAttack | Tracking | CrystallineHeart
            | Petrification | CommandOwnKind | ElementalRadiation | ParalysingGaze => {
                &[Attribute::Pow]
            }
            Choice3 | Choice4 => &[],
            EldritchMovement => &[Attribute::Str, Attribute::Siz],
        }
    }

    /// Returns the forms from which the wizard chooses. It is empty for most powers.
    pub fn forms(self) -> &'static [Form] {
        match self {
            Self::SpecialAttack => &[Form::Missile, Form::Cone],
            Self::EldritchMovement => &[Form::Steady, Form::Instant],
            Self::Petrification => &[Form::Scratch, Form::Glance],
            Self::LifeDrain => &[Form::Blood, Form::LifeForce],
            Self::PoisonCloud => &[Form::Radius, Form::Cone],
            _ => &[],
        }
    }

    /// Returns the kind of subject that the wizard must name, such as `element`, if there is one.
    pub fn subject(self) -> Option<&'static str> {
        Some(match self {
            Self::AnimalisticFeatures => "beast",
            Self::ImprovedDamage | Self::SpecialAttack => "attack",
            Self::NegateEnergy | Self::AbsorbEnergy => "source",
            Self::Resistance => "elements",
            Self::ElementalRadiation => "element",
            Self::Blind => "sense",
            Self::Detect => "quarry",
            Self::EldritchMovement => "manner",
            Self::Petrification => "cure",
            Self::CommandOwnKind => "kind",
            Self::MasterOfLore => "lore",
            _ => return None,
        })
    }
}
