//! The coverage of a run of the kit that found no failure.

/// What a passing run of the kit covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Passed {
    /// Whether the odds were compared with an enumeration of every sequence of dice. If not, they
    /// were compared one roll at a time, along some seeded runs.
    pub brute_forced: bool,
    /// Whether [`Check::Best`](super::Check::Best) was run, or why it was skipped.
    pub best_play: BestPlayStatus,
}

/// Whether the kit checked a rule's best play. A correct rule may have any status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BestPlayStatus {
    /// The check passed for each of the kit's goals.
    Checked,
    /// The check was skipped for at least one goal, because best play exceeds the work budget.
    OverBudget,
    /// The check was skipped, because best play is not defined for the rule, as when a choice
    /// follows a secret roll.
    Undefined,
    /// The rule was checked as a plain procedure, which has no fates from which to form a goal.
    NotApplicable,
}
