//! The key, code and English text of each refusal that The Dark Eye's rules give.

rules_core::refusals! { "tde";
    // Campaign actions.
    no_current_service(): Forbidden = "has no current service; order one first";
    not_feigning(): Forbidden = "is not a feigning demon";

    // The check and the creature.
    attribute_not_positive(attribute, modified): Forbidden =
        "{attribute} falls to {modified}, and must stay above 0";
    positive_difficulty(difficulty): OutOfRange =
        "is a penalty, so it is zero or negative as stat blocks print it: write -{difficulty}";

    // A pact and its orders.
    duty_refused(service): Invalid = "is {service}, which the creature refuses";
    guard_with_services(services): Invalid =
        "is guard, which takes all services, so services must be 0, not {services}";
    pact_finished(): Invalid =
        "must be at least 1, since a creature with none, and no duty, has left";
    repeated_improvements(): Repeated = "each may be taken once";
    too_many_improvements(total): Invalid =
        "with quality_to_trade they total {total}, and the best roll gives 6";
    feigning_elemental(kind): Invalid = "only demons feign, and the kind is {kind}";
    improvement_taken(improvement): Repeated = "{improvement} may be taken once";
    no_quality_to_trade(): Forbidden =
        "each costs a quality level, before any service is spent, and none is left to trade";
    creature_busy(name): Forbidden = "{name} is busy; end or abort its service first";
    service_refused(name, service): Forbidden = "{name} refuses {service}";
    too_few_services(cost, name, owed): Forbidden = "costs {cost} services, and {name} owes {owed}";
    services_for_one_enemy(): NotApplicable =
        "is only for several enemies; omit it when enemies is 1";

    // The plan and its cost.
    repeated_modification(modification): Repeated = "{modification} may be taken once";
    opposed_modifications(modification, opposite): Forbidden =
        "{modification} and {opposite} are opposed; choose one";
    too_many_modifications(skill_rating, max, count): Forbidden =
        "a skill rating of {skill_rating} allows {max}, one per full 4 points and any extra, not \
         {count}";
    element_absent(): Forbidden =
        "must be true, since a spirit needs a little of its element, and a djinn a great deal";
    no_fate_points(): Forbidden = "needs summoner.fate_points of at least 1";
    cost_too_low(cost): Forbidden = "brings the cost to {cost}, under 1 AE";
    energy_too_low(cost, available): Forbidden = "must be at least {cost}, not {available}";
}
