//! The rulebook's sample grimoire entry.

use alloc::vec;

use crate::{Entry, Requirement, Taboo, Terms};

impl Entry {
    /// Returns the rulebook's entry for Valax, the Master of Things Hidden, paraphrased.
    ///
    /// ```
    /// let valax = ruleset_darkcountry::Entry::valax();
    /// assert_eq!(valax.hit_dice, 13);
    /// assert!(valax.terms.drains_levels);
    /// ```
    pub fn valax() -> Self {
        let requirements = [
            ("blood", "A jarful, from a man aged 16 to 30."),
            ("robes", "Plain and black."),
            ("chamber", "Underground, dug or natural. A level floor helps."),
            ("circle", "His name, or true name, painted in the blood twelve times to make a ring."),
            ("darkness", "Every light put out once the ring is drawn."),
            ("litany", "The Litany of Armadeus, twelve times through."),
        ];
        let requirements = requirements
            .map(|(name, words)| Requirement { name: name.into(), words: words.into() });
        let noise = "Any stray sound during the litany. Gag or drug the sacrifices.";
        Self {
            name: "Valax".into(),
            hit_dice: 13,
            basic:
                "Valax keeps a sliver of the memory of Armadeus, the demon lord whom he and two \
                    others serve. He arrives as brimstone smoke during the last recitation, and \
                    settles into a hooded shadow with green eyes. Offer him sacrifices and he will \
                    tell where treasure lies hidden and what is being kept from you. Snakes are \
                    his familiars: he can say where they are or, with your leave, bring them."
                    .into(),
            advanced: "The ring will not hold him, so bring wards of your own. Each hit die \
                       sacrificed pays for one question. He goes on answering after that, at the \
                       price of a level each time unless a ward stops him. Never offer a victim \
                       from inside a ward: it breaks, and he is free."
                .into(),
            requirements: requirements.into(),
            taboos: vec![Taboo { name: "noise".into(), words: noise.into() }],
            terms: Terms { circle_wards: false, drains_levels: true, sacrifice_breaks_wards: true },
        }
    }
}
