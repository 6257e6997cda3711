//! The key, code and English text of each refusal that Stormbringer's rules give.

rules_core::refusals! { "stormbringer";
    // A demon and its traits.
    pow_dice_out_of_range(pow): OutOfRange =
        "must always come to between 1 and 9999, which {pow} does not";
    variety_of_other_class(variety, expected, class): NotApplicable =
        "{variety} is only for {expected}, and the class is {class}";
    only_for_variety(expected): NotApplicable = "is only for the variety {expected}";
    shapeshifting_desire(): Forbidden = "must be false, since a demon of desire keeps its shape";
    spirit_ward_attributes(): Forbidden = "a spirit ward has only INT and POW";
    barrier_without_int(): Forbidden =
        "a barrier needs INT, to give its warning; set int to at least 1";
    shapeshifter_without_int(): Forbidden =
        "a demon of combat needs INT to change shape; set int to at least 1";
    not_bound(): Forbidden = "is not bound, so it has no binding object";

    // The ritual of a lesser demon.
    sacrifice_required(class, usual): Forbidden =
        "must be something for a demon of {class}, such as {usual}, not none";
    wrong_sacrifice(expected, class, actual): Forbidden =
        "must be {expected} for a demon of {class}, not {actual}";
    hours_with_impromptu(): NotApplicable =
        "is only for a prepared rite; omit it, or set impromptu to false";
    physique_required(): Missing = "is required to budget a demon's attributes";
    gateway_opener_bound(): Forbidden =
        "no mortal can bind a gateway opener; it can only be bargained with";
    only_for_binding(): NotApplicable = "is only for a binding; omit it, or set intent to bind";
    unbound_weapon(): Forbidden = "only a bound demon serves as a weapon";
    int_too_low_to_bargain(low_int, int): Forbidden =
        "a demon of INT {low_int} or less cannot be bargained with, and this has {int}";

    // The sorcerer's skills, rank and limits.
    skill_required(): Missing = "is required, as a percentage, to summon one";
    int_too_low(min, int): Forbidden = "a sorcerer needs at least {min}, not {int}";
    rank_too_low(rank, required, total): Forbidden =
        "rank {rank} needs int + pow of {required}, not {total}";
    demon_limit_reached(cha, limit): Forbidden =
        "a cha of {cha} controls at most {limit} demons; release one, or give one to a retainer";
    second_knowledge_demon(): Forbidden = "may hold only one demon of knowledge";
    too_many_demons(cha, limit, count): Forbidden =
        "a cha of {cha} controls at most {limit}, not {count}";

    // Elementals.
    not_opposite_element(element, opposite, other): Forbidden =
        "{element} only destroys {opposite}, not {other}";
    element_absent(element): Forbidden = "there must be {element} to summon from";
    only_for_command(): NotApplicable = "is only for a command; omit it, or set intent to command";

    // Lords.
    blank_name(): Missing = "may not be blank";
    only_for_law_lord(kind): NotApplicable = "is only for a Lord of Law, and the kind is {kind}";
    rune_unknown(): Forbidden = "must be true, since a Beast Lord hears only its own rune";

    // Actions on a demon in service.
    attribute_unset(attribute): Missing =
        "has no {attribute} on record; the GM's describe or generate gives it traits.attributes";
    total_required(): Missing = "is required, as the sorcerer has no physique on record";
    wrong_class(expected, actual): Forbidden =
        "only a demon of {expected} does that, and this is a demon of {actual}";
    wrong_variety(expected): Forbidden = "only the variety {expected} does that";
    attributes_complete(): Forbidden = "has all its attributes; use describe to change them";
    total_too_low(min, total): Missing =
        "must be given, as at least {min}; {total} leaves an attribute at 0";
    too_many_wishes(count): Forbidden =
        "each thing is a wish, and the demon owes only one, so it must be 1, not {count}";
    reshaping_cost_too_low(con): Forbidden =
        "must be more than the 1 of an ordinary wish, not {con}";
    int_too_low_to_answer(low_int): Forbidden =
        "a demon of INT {low_int} or less has no answers to give; an INT that was left out counts \
         as 0 until the GM describes it";
    service_has_own_action(): Forbidden =
        "serves only by answering or teleporting, which are actions of their own; use ask or \
         teleport";
    host_required(): Forbidden = "can do nothing until it has a body; use possess first";
    con_too_low(con, cost): Forbidden = "has {con} CON, and this costs {cost}";
    not_faithless(): Forbidden = "is not a faithless demon";
    int_too_low_to_plead(low_int, int): Forbidden =
        "a demon of INT {low_int} or less cannot be reasoned with, and this has {int}";
    not_shapeshifter(): Forbidden =
        "cannot change shape; only a shapeshifter, or armour with INT, can";
    bound_teleporter_shift(): Forbidden = "a bound teleporter keeps its shape";
    barrier_required(): Forbidden =
        "must be wall or door, since a barrier that is set up cannot be moved";
    holds_other_object(): Forbidden = "holds another demon's object; take that back first";
    invalid_keeper(): Forbidden =
        "the sorcerer must hold two different demons, one as demon and one as keeper";
    already_held(): Forbidden = "the sorcerer holds it already";
    unbound_host_change(): Forbidden = "only a bound demon changes bodies on command";
    inhabits_object(): Forbidden = "is bound into an object, and takes no body";
    host_protected(): Forbidden = "a charm or the binding object keeps the demon out";
    warning_required(): Forbidden = "must warn the intruder first";
    armour_cannot_attack(): Forbidden = "armour, walls and doors do not attack";
    not_door(): Forbidden = "is not a door; its traits.barrier must be door";
    rider_too_large(siz, rider_siz): Forbidden =
        "may be at most the demon's SIZ of {siz}, not {rider_siz}";
    barrier_too_strong(pow, barrier_pow): Forbidden =
        "it will only try a barrier under its POW of {pow}, not {barrier_pow}";
}
