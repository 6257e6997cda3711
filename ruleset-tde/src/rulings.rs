use rules_core::Ruling;

pub(crate) const RULINGS: &[Ruling] = &[
    Ruling::text(
        "difficulty",
        "The check takes the creature's invocation difficulty as a penalty.",
    ),
    Ruling::ours(
        "difficulty-sign",
        "Difficulty is written zero or negative, as stat blocks print it. A positive one is \
         refused.",
    ),
    Ruling::parent(
        "modifiers",
        "Difficulty and all modifiers move the three attributes, not the rating. With any at 0 \
         or less the ritual cannot be tried.",
    ),
    Ruling::parent(
        "check",
        "Each d20 over its attribute takes the excess from the rating. With 0 or more points \
         left, QL is a third of them, rounded up, from 1 to 6.",
    )
    .switched_by("points_per_quality"),
    Ruling::parent(
        "critical",
        "Two or more 1s are a critical success at half cost, and add 1d6 points.",
    )
    .switched_by("critical_bonus_die"),
    Ruling::ours("critical-floor", "On a critical success, the points left count as at least 0."),
    Ruling::parent("botch", "Two or more 20s are a botch, whatever is left."),
    Ruling::parent(
        "cost-and-time",
        "Lesser demons and spirits cost 16 AE and take 30 minutes; horned demons and djinn 32 \
         AE and 8 hours. Halves round up.",
    ),
    Ruling::ours("full-cost-at-hand", "The full cost must be at hand."),
    Ruling::text("failure-cost", "A failure costs half the AE."),
    Ruling::parent(
        "modifications",
        "One modification per full 4 rating, each once and no opposed pair: force (+1, double \
         cost), reduce-cost (-1, half), longer-time (+1), shorter-time (-1), longer-range (-1).",
    ),
    Ruling::parent(
        "time-steps",
        "The steps of casting time are 5 minutes, 30 minutes, 2 hours, 8 hours and 16 hours.",
    )
    .beyond_ritual(),
    Ruling::text(
        "preparation",
        "Protective circles may be skipped. An elemental needs its element at hand.",
    ),
    Ruling::text("services", "A success is owed 1 service, and 1 more for each QL.")
        .switched_by("base_services"),
    Ruling::text(
        "failure-roll",
        "A failed demon summoning rolls a d20 in secret. A failed elemental does not.",
    )
    .switched_by("failure_dice"),
    Ruling::text("botch-shift", "A botch adds 15 to it.").switched_by("botch_shift"),
    Ruling::text(
        "failure-table",
        "The failure table's rows end at 14, 18, 21, 23, 25, 27, 29 and 32. The last has no end.",
    )
    .switched_by("failure_bands"),
    Ruling::parent(
        "fate-points",
        "A mage who has seen the three d20 may spend a fate point to reroll any of them, once. The \
         new dice stand. A botch cannot be rerolled.",
    ),
    Ruling::ours(
        "fate-standing-order",
        "Under plan.fate_point, the point is spent only on a plain failure, to reroll each die \
         that is over its attribute.",
    ),
    Ruling::ours("lesser-horns", "A lesser demon has 0 horns."),
    Ruling::ours(
        "special-abilities",
        "The parent game's special abilities are inputs. They add to a success's services, to \
         the modifications allowed, and to the cost, after modifications and before any \
         halving. A cost under 1 is refused.",
    ),
    Ruling::ours(
        "fates",
        "Success is serving. Uncontrolled and feigning demons are loose. Flame and gas are \
         passing harm, and an archdemon's notice lasting.",
    ),
    Ruling::ours(
        "feigning",
        "A feigning demon passes for one serving at QL 1 until the GM has it turn. If those \
         services run out first, it only seems to leave, unless 1,000 are lurking already.",
    )
    .beyond_ritual(),
    Ruling::text("feigning-sunset", "A feigning demon stays until the next sunset.")
        .beyond_ritual(),
    Ruling::ours(
        "loose-look-alike",
        "Players are not told which of the three uncontrolled demons has come.",
    )
    .beyond_ritual(),
    Ruling::text(
        "improvements",
        "Each of the seven improvements costs 1 QL and may be taken once. The first service \
         cannot be traded.",
    )
    .beyond_ritual(),
    Ruling::ours("improve-first", "Improvements are chosen before any service is spent.")
        .beyond_ritual(),
    Ruling::text(
        "service-terms",
        "Labour lasts until sunrise, combat an hour, espionage a day a service and search an \
         hour a service. Several enemies cost at least 2. Guarding needs 2, takes all, and \
         lasts a year or one fight.",
    )
    .beyond_ritual(),
    Ruling::text(
        "sunrise",
        "Each sunrise costs a service, except on guard. A creature may refuse kinds of service, \
         and a service can be aborted.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "one-service",
        "A creature does one service at a time. Espionage and search are paid for when ordered, \
         and nothing is refunded.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "last-service",
        "With no services left, a creature leaves once the one in hand ends.",
    )
    .beyond_ritual(),
    Ruling::ours("instant-services", "Advice and the use of an ability take no time.")
        .beyond_ritual(),
    Ruling::ours(
        "not-tracked",
        "AE returns only when the GM says. A demon that is loose from the start is the GM's to \
         keep track of.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "calendar",
        "A year is 365 days. The hours of sunrise and sunset are the campaign's; by default \
         06:00 and 18:00.",
    )
    .beyond_ritual(),
    Ruling::parent(
        "known-creatures",
        "From one source: Gotongi 0, Heshthot -3, Irrhalk -4, fire spirit -1 and fire djinn -3.",
    )
    .beyond_ritual(),
];
