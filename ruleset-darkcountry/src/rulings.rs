//! Each rule that the crate implements, with its source.

use rules_core::Ruling;

pub(crate) const RULINGS: &[Ruling] = &[
    Ruling::text(
        "formula",
        "The conjurer rolls d20 + level + Charisma bonus + wickedness + favour - hit dice.",
    )
    .switched_by("conjuring_dice"),
    Ruling::text("target", "The demon comes on 20 or more.").switched_by("target"),
    Ruling::text("natural-rolls", "A natural 20 succeeds and a natural 1 fails.")
        .switched_by("natural_rolls"),
    Ruling::text(
        "level",
        "Clerics, cultists and magic-users add their level, and other classes half.",
    ),
    Ruling::parent("classes", "The other classes are those of Labyrinth Lord."),
    Ruling::ours("half-level", "Half a level rounds down."),
    Ruling::parent(
        "charisma-table",
        "The Charisma bonus is -3 at 3, -2 to 5, -1 to 8, 0 to 12, +1 to 15, +2 to 17 and +3 at \
         18.",
    ),
    Ruling::ours(
        "charisma-choice",
        "The text names no table for Charisma, so we use the parent game's for other abilities.",
    ),
    Ruling::text(
        "wickedness",
        "Lawful is +5, neutral 0 and chaotic +3; pious is +5 and wicked +2.",
    ),
    Ruling::ours("wickedness-adds", "The wickedness modifiers add up."),
    Ruling::text("true-name", "The true name always brings the demon."),
    Ruling::text("noise", "Noise during Valax's litany always spoils the rite."),
    Ruling::ours("spoiled", "A spoiled rite fails even with the true name."),
    Ruling::text("reaction", "The reaction is rolled whether or not the demon came."),
    Ruling::parent("reaction-dice", "It is rolled on 2d6.").switched_by("reaction_dice"),
    Ruling::parent(
        "reaction-table",
        "A total of 2 or less is friendly, 3-5 indifferent, 6-8 neutral, 9-11 unfriendly and 12 or \
         more hostile.",
    )
    .switched_by("reaction_bands"),
    Ruling::ours(
        "reaction-unadjusted",
        "The reaction is not adjusted, since Charisma 13 or more could then never be cursed.",
    )
    .switched_by("reaction_uses_charisma"),
    Ruling::parent(
        "reaction-adjustment",
        "When switched on, the adjustment is +2 at Charisma 3, +1 to 8, 0 to 12, -1 to 17 and \
         -2 at 18.",
    )
    .switched_by("reaction_uses_charisma"),
    Ruling::text(
        "consequences",
        "A hostile demon attacks if it came and curses if it did not. A friendly one answers if \
         it came, and if not gives +2 on later attempts.",
    )
    .switched_by("favour"),
    Ruling::ours("favour-once", "Favour does not stack."),
    Ruling::ours(
        "fates",
        "Hostile is loose, friendly serving and the rest parley. A curse is lasting harm.",
    ),
    Ruling::text(
        "entries",
        "An entry has basic and advanced information. The conjurer is not told whether more \
         exists.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "requirements",
        "A rite that lacks one of its entry's requirements is refused. Any entry may have \
         taboos that spoil it, as noise does Valax's.",
    )
    .beyond_ritual(),
    Ruling::text(
        "valax",
        "Valax's circle is no ward. He answers a question per hit die sacrificed, then drains a \
         level for each unless warded. A sacrifice inside a ward destroys it and frees him.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "valax-always",
        "His terms hold whenever he comes, researched or not, unless the GM has put another entry \
         under his name.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "drain-at-once",
        "Each level is drained as its question is answered, whatever the reaction, and down to \
         level 0.",
    )
    .beyond_ritual(),
    Ruling::ours("one-audience", "One demon is here at a time, until it is dismissed.")
        .beyond_ritual(),
];
