//! The key and English text of each refusal that a campaign gives.

crate::refusals! { "campaign";
    action_in_progress(): OutOfTurn = "another is in progress; finish or cancel it first";
    no_action_in_progress(): OutOfTurn = "none is in progress; begin one first";
    waiting_for_gm(): OutOfTurn = "waits on the GM";
    no_answer_to_remove(): OutOfTurn = "has no roll to take back";
    nothing_to_undo(): OutOfTurn = "there is nothing to undo";
    history_mismatch(): Invalid =
        "cannot go back further: the save was changed by hand, or by another release";
    secret_reason(): Forbidden = "this cannot be done; only the GM may be told why";
    too_many_prospects(max): OverBudget = "has more than {max} possible results";
    impure_action(): Invalid =
        "Campaigner::act drew different dice when replayed with the same answers";
    needless_recovery(value): Invalid = "must be 0 when there is nothing to regain, not {value}";

    newer_save(version, max): NewerSave =
        "this save is version {version}, and this release reads up to {max}; upgrade to open it";
    wrong_game(game, expected): Invalid = "this save is of {game:?}, not {expected}";
    missing_key(): Missing = "is missing from the save";

    invalid_span(text): Invalid = "{text:?} is no length of time, such as 8 hours";
    invalid_time_of_day(text): Invalid =
        "{text:?} is no time of day; write sunrise, sunset, or a time from 00:00 to 23:59";
    time_too_late(value): OutOfRange = "may be at most 1,000 years, not {value}";
    span_too_long(value): OutOfRange = "may not take the clock past 1,000 years, as {value} would";
    not_before_midnight(value): OutOfRange = "must come before midnight, not at {value}";
    not_before_sunset(value, sunset): OutOfRange =
        "must come before sunset, at {sunset}, not at {value}";
}
