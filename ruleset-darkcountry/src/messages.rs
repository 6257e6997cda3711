//! The key and English text of each refusal that this ruleset gives.
//!
//! Players can see these, so none lists an entry's taboos or terms, which may be secret.

rules_core::refusals! { "darkcountry";
    // The ritual and its house rules.
    blank_name(): Missing = "may not be blank; give the demon's name";
    audience_in_progress(): Forbidden = "a demon is here already; dismiss it first";
    constant_conjuring_dice(dice): Invalid =
        "{dice} has one total, so it has no natural_rolls; use other dice, or set natural_rolls \
         to false";

    // The grimoire.
    duplicate_entry(name): Repeated = "has two entries for {name:?}; each demon may have one";
    research_not_increased(current, value): Forbidden = "must go beyond {current}, but is {value}";
    missing_requirements(requirements): Forbidden = "lacks {requirements}";
    unknown_taboo(name): Unknown = "{name:?} is no taboo of this entry";

    // An audience.
    hostile_audience(): Invalid = "a hostile demon does not talk; give any other reaction";
    no_audience(): Forbidden = "no demon is here; conjure one first";
    no_ward(): Forbidden = "there is no ward; set inside_ward to false, or use the ward action";
    no_level_to_drain(): Forbidden = "no level is left to drain";
}
