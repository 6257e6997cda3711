//! The kinds of lord, and the lords that the text names.

use rules_core::vocabulary;

vocabulary! {
    /// The four kinds of lord. None can be bound.
    pub enum Kind {
        /// The ruler of an element; needs rank 3.
        ElementalRuler = "elemental-ruler",
        /// The archetype of a kind of animal; needs rank 4.
        BeastLord = "beast-lord",
        /// A Lord of Law; needs rank 5.
        LawLord = "law-lord",
        /// A Lord of Chaos; needs rank 5.
        ChaosLord = "chaos-lord",
    }
}

/// A lord that the text names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedLord {
    /// The lord's name.
    pub name: &'static str,
    /// The lord's sphere or title.
    pub sphere: &'static str,
}

impl Kind {
    /// The lords of this kind that the text names. Where our copy spells a name two ways, this has
    /// the usual one. The Elemental Rulers are in the order air, earth, fire, water.
    pub fn roll_call(self) -> &'static [NamedLord] {
        match self {
            Self::ElementalRuler => &[
                NamedLord { name: "Lassa", sphere: "air" },
                NamedLord { name: "Grome", sphere: "earth" },
                NamedLord { name: "Kakatal", sphere: "fire" },
                NamedLord { name: "Straasha", sphere: "water" },
            ],
            Self::BeastLord => &[
                NamedLord { name: "Nnuuurrrr'c'c", sphere: "insects" },
                NamedLord { name: "Haaashaastaak", sphere: "lizards" },
                NamedLord { name: "Fileet", sphere: "birds" },
                NamedLord { name: "Meerclaw", sphere: "cats" },
                NamedLord { name: "Roofdrak", sphere: "dogs" },
                NamedLord { name: "Jaanumaarh", sphere: "apes" },
                NamedLord { name: "P!p!pp'hhhh'p", sphere: "fish" },
                NamedLord { name: "Skweeeeeee", sphere: "rodents" },
                NamedLord { name: "Uurr-Rzzzrr", sphere: "bears" },
                NamedLord { name: "Hhaabar'mmpa", sphere: "frogs and toads" },
                NamedLord { name: "Shwa-Shwaa", sphere: "spiders" },
                NamedLord { name: "Kehehee", sphere: "turtles" },
                NamedLord { name: "Sssss''sss'ssaan", sphere: "snakes" },
                NamedLord { name: "Vvwyy'hunnh'", sphere: "horses" },
                NamedLord { name: "Muru'ah", sphere: "cattle" },
            ],
            Self::LawLord => &[
                NamedLord { name: "Donblas", sphere: "justice" },
                NamedLord { name: "Arkyn", sphere: "natural law" },
                NamedLord { name: "Goldar", sphere: "trade" },
            ],
            Self::ChaosLord => &[
                NamedLord { name: "Pyaray", sphere: "secrets and the fleet of the dead" },
                NamedLord { name: "Arioch", sphere: "Knight of the Swords" },
                NamedLord { name: "Orunlu", sphere: "the Keeper" },
                NamedLord { name: "Chardhros", sphere: "the Reaper" },
                NamedLord { name: "Balo", sphere: "the Jester" },
                NamedLord { name: "Narjhan", sphere: "beggars" },
                NamedLord { name: "Checkalakh", sphere: "the Burning God" },
                NamedLord { name: "Xiombarg", sphere: "Queen of the Swords" },
                NamedLord { name: "Mabelrode", sphere: "King of the Swords" },
                NamedLord { name: "Vezhan", sphere: "wings" },
                NamedLord { name: "Hionhurn", sphere: "the Executioner" },
                NamedLord { name: "Eequor", sphere: "the Unholy Fortress" },
                NamedLord { name: "Darnizhaan", sphere: "the Dead God" },
                NamedLord { name: "Balan", sphere: "a Duke of Hell" },
                NamedLord { name: "Maluk", sphere: "a Duke of Hell" },
                NamedLord { name: "Malchin", sphere: "a Duke of Hell" },
                NamedLord { name: "Zhorta", sphere: "a Duke of Hell" },
                NamedLord { name: "Slortar", sphere: "the eldest" },
                NamedLord { name: "Urleh", sphere: "Arioch's vassal" },
                NamedLord { name: "Teer", sphere: "Mabelrode's vassal" },
            ],
        }
    }
}
