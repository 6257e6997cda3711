//! The key and English text of each refusal that this ruleset gives.

rules_core::refusals! { "psy";
    sacrifice_too_large(max, value): Forbidden =
        "may be at most {max}, since 1 CON must remain, but is {value}";
    con_lost_too_large(con, value): OutOfRange =
        "must leave at least 1 of {con} CON, but is {value}";
    duplicate_special_sacrifice(con): Repeated = "has {con} CON twice; list each amount once";
}
