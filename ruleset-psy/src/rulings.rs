//! Each rule that the crate implements, with its source.

use rules_core::Ruling;

pub(crate) const RULINGS: &[Ruling] = &[
    Ruling::text("score", "The score is 4 x PSY + level + CON sacrificed.")
        .switched_by("psy_multiplier"),
    Ruling::text("ranks", "It is 20 less for a greater demon, and 40 less for a major one.")
        .switched_by("rank_modifiers"),
    Ruling::text("holy-number", "Exactly 8 CON counts as 32. Any other amount counts as itself.")
        .switched_by("special_sacrifices"),
    Ruling::text(
        "calamity",
        "A 100 brings the demon unbound at any score. Otherwise a d100 at or under the score \
         binds it.",
    )
    .switched_by("calamity_from"),
    Ruling::ours(
        "no-automatic-rolls",
        "No roll but 100 is automatic: a score of 0 or less cannot succeed.",
    ),
    Ruling::ours("con-always-spent", "The CON is spent whatever happens."),
    Ruling::ours("one-con-remains", "At least 1 CON must remain."),
    Ruling::ours(
        "fates",
        "Success is bound, the calamity loose and failure absent. CON is a price, not harm.",
    ),
    Ruling::text(
        "casting-time",
        "Casting takes 1d3, 1d6+1 or 2d6 rounds by rank, or a commenter's 1, 1d4 or 2d4.",
    )
    .switched_by("quick_casting")
    .beyond_ritual(),
    Ruling::text("con-returns", "Sacrificed CON returns at 1 point per 24 hours.").beyond_ritual(),
    Ruling::ours(
        "con-in-turn",
        "Points return one after another; a new sacrifice does not restart the day in progress.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "demons-stay",
        "The text sets no limit or term, so any number of demons stay bound until released.",
    )
    .beyond_ritual(),
];
