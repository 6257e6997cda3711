//! The key and English text of each refusal that this ruleset gives.

rules_core::refusals! { "runequest";
    // The ritual's inputs.
    dice_out_of_range(min, max, dice): OutOfRange =
        "must always come to between {min} and {max}, which {dice} does not";
    required_at_rank_5(): Missing =
        "is required at rank 5, for which no source gives it; give a number or dice";
    manipulation_limit_too_low(min, resistance, value): Forbidden =
        "must be at least {min}: 3 for the Primes and {resistance} for binding resistance, but is \
         {value}";
    roster_full(limit): Forbidden =
        "a manipulation_limit of {limit} holds no more demons; release one first";
    roster_over_limit(limit, count): Forbidden =
        "exceeds the manipulation_limit of {limit}, with {count} demons";
    strictures_over_limit(max, value): Forbidden =
        "the manipulation_limit leaves room for {max}, not {value}";
    strictures_over_pow(pow): Forbidden = "must be fewer than current POW, which is {pow}";
    too_much_wording(line_count, strictures): Invalid =
        "has {line_count} lines for {strictures} strictures; give at most one line for each";
    generated_with_build(): Repeated = "cannot be given beside build; give only one of them";
    invalid_seed(value): Invalid = "must be a whole number from 0, not {value:?}";
    demon_build_mismatch(rank, pow, bonus_pow): Invalid =
        "has rank {rank}, pow {pow} and bonus_pow {bonus_pow}; the demon's own fields must match";

    // Bound demons.
    bound_build_mismatch(rank, pow): Invalid =
        "has rank {rank} and POW {pow}; the demon's own rank and pow must match";
    not_on_record(): Missing = "is required, as it is not on record";
    already_built(): Forbidden = "has its attributes already";
    not_built(): Missing =
        "has no attributes or powers on record; the GM's generate or describe gives it them";
    no_single_service(term): Forbidden = "owes no single service; its term is {term}";
    service_fulfilled(): Forbidden =
        "has done its one service, so it takes no more orders; release it";
    bound_to_wizard(): Forbidden = "is bound to the wizard; release it";
    power_not_held(power): Forbidden = "does not have the power {power}";
    attribute_too_low(attribute, value): Forbidden =
        "needs an attribute of 11 or more, but {attribute} is {value}";
    no_special_attacks_left(count): Forbidden =
        "has made all {count} of the day's special attacks; they return 24 hours after the first";
    healing_too_large(max, value): Forbidden =
        "the heart has {max} POW left, so it cannot heal {value}";
    loan_too_large(max, value): Forbidden = "the demon can spare {max}, not {value}";

    // The design in a campaign.
    design_in_progress(): Forbidden = "summon or discard the last design first";
    no_design(): Forbidden = "no demon is being built; design one first";
    no_points_left(): Forbidden = "the design has no points left; summon it or discard it";
    attributes_not_assigned(points): Forbidden =
        "the design has STR 0 and {points} points unspent; assign its attributes, or complete it";

    // Demon points and picks.
    too_few_points(value): Forbidden =
        "CON, SIZ and INT need 1 each, so the lowest total with Wizardry must be at least 3, not \
         {value}";
    points_overspent(excess, points): Forbidden =
        "the design needs {excess} more than its {points}";
    step_too_costly(cost, points_left): Forbidden = "this costs {cost}, and {points_left} are left";
    too_few_picks_paid(min, value): Invalid = "the powers cost at least {min}, not {value}";
    too_many_picks(max): OutOfRange = "the list is full; it holds at most {max}";
    unknown_pick(count, index): Unknown =
        "there are {count}, counted from 0, so none has the index {index}";
    armour_without_power(value): Forbidden =
        "needs the armour power; without it, must be 0, not {value}";
    table_above_rank(rank, table): Forbidden =
        "is above the demon's rank of {rank}; must be from 1 to {rank}, not {table}";
    choice_above_rank(rank, table): Invalid =
        "is above the rank; must be at most {rank}, not {table}";
    choice_pending(): Forbidden = "a Choice has come up; choose a power first";
    choice_as_power(power): Forbidden =
        "a Choice only stands for another power; name that power, not {power}";
    power_above_table(power, max_table): Forbidden =
        "{power} is above table {max_table}; choose from that table or a lower one";
    power_above_rank(power, rank, table): Forbidden =
        "{power} is above rank {rank}; it needs rank {table}";

    // The dice, enhancements and details of one pick.
    too_many_enhancements(power, enhancement, max, count): Forbidden =
        "this {power} may have {enhancement} {max} times, not {count}";
    body_die_out_of_range(value): OutOfRange =
        "an extra body rolls a d4, so it must be from 1 to 4, not {value}";
    body_die_required(): Missing = "is required for an extra body";
    subject_not_applicable(power): NotApplicable = "{power} has none; leave it out";
    blind_needs_hearing(value): Forbidden =
        "at rank 2 a blind demon relies on hearing, not {value:?}";
    form_not_applicable(power, form): NotApplicable = "{power} has no such form as {form}";
    attribute_not_choosable(): Forbidden = "is chosen only on a poison's 8";
    location_not_choosable(): Forbidden = "is chosen only for a greater demon's extra one";
    siz_not_choosable(): Forbidden = "is chosen only for a greater demon's extra body";
    extension_not_applicable(power): NotApplicable = "is only for an Extension, not for {power}";
    extended_power_not_held(power): Forbidden =
        "the demon lacks {power}; name a power that it has";
    aspect_not_extendable(power, aspect): Forbidden = "{power} has no {aspect} to extend";
}
