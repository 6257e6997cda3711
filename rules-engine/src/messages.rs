//! The key and English text of each refusal that the engine gives.

crate::refusals! { "engine";
    // Validation.
    out_of_range(min, max, value): OutOfRange = "must be from {min} to {max}, not {value}";
    required_for(cases): Missing = "is required for {cases}";
    only_for(cases): NotApplicable = "is only for {cases}";

    // Names.
    unknown_name(name, allowed): Unknown = "{name:?} is unknown. Allowed: {allowed}";
    unknown_name_with_suggestion(name, suggestion, allowed): Unknown =
        "{name:?} is unknown. Did you mean {suggestion}? Allowed: {allowed}";
    unknown_name_truncated(name, allowed): Unknown =
        "{name:?} is unknown. Allowed: {allowed}, and more";
    unknown_name_truncated_with_suggestion(name, suggestion, allowed): Unknown =
        "{name:?} is unknown. Did you mean {suggestion}? Allowed: {allowed}, and more";
    unknown_name_none_allowed(name): Unknown = "{name:?} is unknown. There are none";

    // One for each `DiceError`.
    dice_syntax(): Invalid =
        "write a number, or one kind of die and a constant, as in 3d8+8, d%, 1W6 or 4d6kh3";
    dice_empty(): OutOfRange = "dice cannot be fewer than none, and need at least one side";
    dice_too_many(max_count, max_total): OutOfRange =
        "at most {max_count} dice, whose faces total at most {max_total}";
    dice_bonus_too_large(max): OutOfRange = "the constant may be at most {max} either way";
    dice_kept_out_of_range(): OutOfRange = "keep at least one die, and no more than are rolled";
    dice_too_many_kept(max_total): OverBudget =
        "the kept dice, after the first, may have {max_total} faces in all";
    dice_uncapped(): Invalid = "open-ended dice need a cap or a chart, and this roll has neither";
    dice_cannot_open(): Invalid = "open-ended dice need at least two sides, and are all kept";
    dice_not_a_pool(): Invalid = "hits are counted on dice with no constant, all of them kept";
    dice_sorted_with_constant(): Invalid = "sorted dice take no constant";

    // A `DiceError` in an input's notation or in a rule's roll, with a key for each code. `reason`
    // is one of the messages above, and the extra argument `reason_key` is its key.
    notation_invalid(text, reason): Invalid = "{text:?} cannot be rolled: {reason}";
    notation_out_of_range(text, reason): OutOfRange = "{text:?} cannot be rolled: {reason}";
    notation_over_budget(text, reason): OverBudget = "{text:?} cannot be rolled: {reason}";
    roll_invalid(label, reason): Invalid = "the dice for {label:?}: {reason}";
    roll_out_of_range(label, reason): OutOfRange = "the dice for {label:?}: {reason}";
    roll_over_budget(label, reason): OverBudget = "the dice for {label:?}: {reason}";

    // Rules and generators.
    standing_order_out_of_range(label, index, count): Invalid =
        "the standing order for {label} is not an option: its index must be less than {count}, \
         not {index}";
    invalid_generator_state(): Invalid =
        "a generator's position is 32 hex digits, the last one odd";

    // Typed answers.
    answer_syntax(text): BadAnswer =
        "{text:?} is not a roll; write a total as 14, faces as 6+6+1, a choice by name or as =2, \
         or ?";
    too_many_answers(expected, actual): BadAnswer = "expected {expected} values, got {actual}";
    too_many_answers_one(actual): BadAnswer = "expected 1 value, got {actual}";
    missing_roll(label, dice): BadAnswer = "too few numbers; next comes {label}, {dice}";
    missing_choice(label, options): BadAnswer = "too few numbers; next comes {label} ({options})";
    impossible_roll(answer, label, dice): BadAnswer =
        "{answer} cannot be rolled for {label}, {dice}";
    impossible_roll_faces(answer, label, dice): BadAnswer =
        "{answer} cannot be rolled for {label}, {dice}; give one face for each die, and no \
         constant";
    impossible_roll_zero(label, dice): BadAnswer =
        "0 cannot be rolled for {label}, {dice}; 100 is written 00";
    unknown_option(name, allowed): BadAnswer = "{name:?} is unknown. Allowed: {allowed}";
    unknown_option_with_suggestion(name, suggestion, allowed): BadAnswer =
        "{name:?} is unknown. Did you mean {suggestion}? Allowed: {allowed}";
    option_number_out_of_range(label, options, number, count): BadAnswer =
        "{label} ({options}) has no option {number}; write a number from 1 to {count}";

    // Fractions and odds.
    fraction_syntax(text): Invalid = "{text:?} is not like 3/4, 0.75 or 75%";
    fraction_too_long(max, length): OutOfRange = "may have at most {max} digits, not {length}";
    zero_denominator(): OutOfRange = "must be at least 1, not 0";
    probability_out_of_range(value): OutOfRange =
        "a probability is from 0 to 1, or from 0% to 100%, not {value:?}";
    odds_not_normalized(sum): Invalid = "odds must sum to 1, not {sum:?}";
}
