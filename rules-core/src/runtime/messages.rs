//! The key and English text of each refusal that the run-time layer gives.

use rules_engine::{Code, Refusal, template::Message};

rules_engine::refusals! { "runtime";
    // Files and syntax.
    file_too_large(max_mebibytes): OutOfRange = "a file may hold at most {max_mebibytes} MiB";
    invalid_encoding(encoding): Syntax = "is not valid {encoding}; save it as UTF-8";
    too_many_toml_tokens(max): OutOfRange = "TOML may hold at most {max} tokens; use JSON";
    toml_syntax(line_number, line, reason): Syntax =
        "line {line_number}, {line:?}, is not TOML: {reason}. Text, and a key with a space, go in \
         straight quotes";
    toml_markdown_fence(line_number, line, reason): Syntax =
        "line {line_number}, {line:?}, is not TOML: {reason}. Remove the Markdown fence around it";
    toml_carriage_return(line_number, line, reason): Syntax =
        "line {line_number}, {line:?}, is not TOML: {reason}. Save it with LF or CRLF line ends";
    toml_no_break_space(line_number, line, reason): Syntax =
        "line {line_number}, {line:?}, is not TOML: {reason}. Use a plain space in place of the \
         no-break space";
    json_syntax(reason): Syntax = "not JSON: {reason}";
    json_comment(reason): Syntax = "not JSON: {reason}. JSON has no comments";
    json_markdown_fence(reason): Syntax = "not JSON: {reason}. Remove the Markdown fence around it";
    json_carriage_return(reason): Syntax = "not JSON: {reason}. Save it with LF or CRLF line ends";
    json_no_break_space(reason): Syntax =
        "not JSON: {reason}. Use a plain space in place of the no-break space";
    value_syntax(value, reason): Syntax = "{value:?} is neither JSON nor TOML: {reason}";

    // Paths and settings.
    invalid_setting(text): Invalid =
        "{text:?} has no value; write PATH=VALUE, as in summoner.pow=21";
    invalid_path(path): Invalid = "{path:?} is not a path such as summoner.pow";
    field_of_scalar(key): Unknown = "a plain value has no field {key:?}";
    no_such_item(key, length): Unknown =
        "the list has no item {key:?}, counting from 0; its length is {length}";
    increment_of_non_number(): Invalid = "holds no number to change; set it with = instead";

    // Deserialization.
    missing_field(): Missing = "is required";
    missing_saved_field(): Missing = "is missing from the save";
    repeated_field(): Repeated = "is given twice";
    misplaced_field(path): Unknown = "is unknown here. Did you mean {path}?";
    invalid_type(expected, value): Invalid = "must be {expected}, not {value}";
    invalid_value(expected, value): OutOfRange = "must be {expected}, not {value}";
    expected_bool(value): Invalid = "must be true or false, not {value}";
    expected_text(value): Invalid = "must be text, not {value}";
    expected_list(value): Invalid = "must be a list, not {value}";
    expected_tuple(length, value): Invalid = "must be a list of {length}, not {value}";
    expected_table(value): Invalid = "must be a table, not {value}";
    expected_fields(fields, value): Invalid = "must be a table of {fields}, not {value}";
    expected_variant(variants, value): Invalid = "must be just one of {variants}, not {value}";
    expected_empty(value): Invalid = "must be empty, not {value}";
    wrong_length(expected, length): Invalid = "must list {expected} values, not {length}";
    invalid_seed(value): Invalid = "must be a whole number from 0 to 2^64 - 1, not {value:?}";

    // The registry.
    missing_name(allowed): Missing = "is required, and is one of {allowed}";
    missing_name_among_keys(allowed, keys): Missing =
        "is required, and is one of {allowed}; found only {keys}";
    missing_save_version(): Missing = "is required; this is not a saved campaign";
    example_refused(ritual): Forbidden = "the rules of {ritual} refuse its own example";

    // Conditions, goals and wants.
    expression_too_long(max, length): OutOfRange = "may hold at most {max} bytes, not {length}";
    expression_too_deep(max, count): OutOfRange =
        "may hold at most {max} brackets and nots, not {count}";
    invalid_condition(text, names): Invalid =
        "{text:?} is not like not bound, or attempts>=2 and loose. Names: {names}";
    invalid_goal(text, names): Invalid =
        "{text:?} is not like control - 5*loose - 0.5*MEASURE. Names: {names}";
    invalid_want(text, names): Invalid =
        "{text:?} is not like control>=80% and mean(MEASURE)<2. Names: {names}";
    impossible_condition(condition): Invalid = "{condition} cannot happen";

    // Sweeps.
    invalid_axis(text): Invalid = "{text:?} is not like PATH=1..9 or PATH=a,b,c";
    invalid_range(text): Invalid =
        "a range is like 1..9, or 0..100:10 with a step, in whole numbers of at most 9 digits, \
         not {text:?}";
    descending_range(min, max): Invalid = "a range runs upwards, as in {min}..{max}";
    too_many_points(max, count): OutOfRange = "a sweep has at most {max} points, not {count}";
    point_count_out_of_range(max, count): OutOfRange =
        "a sweep has from 1 to {max} points, not {count}";
    axis_count_out_of_range(count): OutOfRange = "takes one or two fields, not {count}";
    several_axes_and_scenarios(count): OutOfRange =
        "takes one field, not {count}, if there are several scenarios";
    overlapping_axes(other_path): Repeated = "is varied twice, since it overlaps {other_path}";
    set_and_varied(): Repeated = "is both set and varied; remove one of the two";
    sweep_over_budget(point_count): OverBudget =
        "needs more work in all than a sweep may have; use fewer points than {point_count}, or \
         fewer rounds or dice";
    missing_want(): Missing = "is required, unless there is something to maximise or minimise";

    // Comparisons.
    set_and_matched(): Repeated = "is both set and matched; remove one of the two";
    target_not_equality(target): Invalid = "takes =, as in comes=70%, not {target:?}";
    no_modifier(ritual): NotApplicable =
        "works by changing plan.modifier, and {ritual} declares no such number";
    all_modifiers_refused(): Forbidden = "the rules refuse every modifier";
    searched_modifiers_refused(min, max, max_count): OverBudget =
        "the rules refuse every modifier from {min} to {max}, and a search tries at most \
         {max_count}";
    no_house_rules(): NotApplicable = "no scenario has a house rule to set against the book";

    // Careers.
    no_career(ritual, allowed): NotApplicable =
        "{ritual} has no campaign, which a career needs. These have: {allowed}";
    career_too_long(max_years, years): OutOfRange =
        "must come to under {max_years} years in all, not {years}";
    career_over_budget(budget): OverBudget =
        "the career would need more than {budget} units of work, which grows with runs, rites and \
         the size of the summoner; use fewer runs or rites, or release the demons";
    unknown_summoner_field(): Unknown = "is not a field of the summoner";
    missing_restore_field(path): Invalid = "takes a field, such as summoner.pow, not {path:?}";

    // Campaigns.
    unused_setting(): NotApplicable =
        "would not be used; a campaign takes only the summoner and the rulings";
    redacted_save_error(): Invalid = "cannot be used; only the GM may be told why";
}

/// `runtime.redacted_save_error` with the `code` of the refusal that it replaces.
pub(crate) fn redact_save_error(code: Code) -> Refusal {
    let refusal = redacted_save_error("");
    match MESSAGES.iter().find(|message| message.key == refusal.key()) {
        Some(message) => Refusal::from_message(&Message { code, ..*message }, "", &[]),
        None => refusal,
    }
}

/// A prefix of user input that bounds the size of an argument. It is one character longer than a
/// `{name:?}` placeholder shows, so that the message still marks the truncation.
pub(crate) fn truncate(text: &str) -> &str {
    const MAX_CHARACTERS: usize = 61;
    text.char_indices().nth(MAX_CHARACTERS).map_or(text, |(end, _)| &text[..end])
}
