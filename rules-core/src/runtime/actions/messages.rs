//! The key and English text of each refusal about an action that is listed or typed as words.

crate::refusals! { "actions";
    unknown_action(text): Unknown = "{text:?} is none of the actions that can be done now";
    no_eligible_name(field_name): Forbidden = "there is no {field_name} to whom this applies";
    ambiguous_action(labels): Invalid = "is ambiguous; write one of these in full: {labels}";
    unexpected_word(word): Unknown = "there is no place for {word:?}; write FIELD=VALUE";
    missing_value(field_name, help): Missing = "is required, as {field_name}=VALUE. {help}";
    too_many_candidates(count, max): OverBudget =
        "there are {count} to try, and at most {max} can be listed; give the action in words";
    invalid_wait(text): Invalid =
        "takes a time, such as 8 hours, 1 day 30 min, until sunrise, sunset or 21:30, not {text:?}";
    invalid_edit(text): Invalid = "takes FIELD=VALUE, as in level+=1, not {text:?}";
    no_report(): OutOfTurn = "has nothing to report";
    save_too_large(max_mib): OutOfRange = "a save may hold at most {max_mib} MiB";
}
