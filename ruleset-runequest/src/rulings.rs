//! Each rule that the crate implements, with its source.

use rules_core::Ruling;

pub(crate) const RULINGS: &[Ruling] = &[
    Ruling::text(
        "ranks",
        "POW is 2d8+8, 3d8+8 and 2d8+12 at ranks 1-3, so rank 3 averages less than rank 2. \
         Binding resistance is 2 at rank 4 and 4 at \
         rank 5. The text calls ranks 4 and 5 placeholders.",
    ),
    Ruling::parent(
        "rank-4",
        "Rank 4 has 4d8+24 POW and 22d8 demon points, from the author's next post. No source \
         gives rank 5's, so they are inputs.",
    ),
    Ruling::text("rank-modifiers", "Summoning is at +20, 0, -20, -40 and -80 by rank.")
        .switched_by("summoning_modifiers"),
    Ruling::ours("summoning", "Summoning is d100 at or under Wizardry plus the rank's modifier."),
    Ruling::parent(
        "automatic-rolls",
        "On a skill roll, 1-5 always succeeds and 96-100 always fails.",
    ),
    Ruling::text(
        "modified-limit",
        "Binding resistance lowers the Manipulation Limit. Under 3, the Primes cannot be \
         enforced. A wizard holds as many demons as the unmodified limit.",
    ),
    Ruling::ours(
        "strictures",
        "Strictures may take what the three Primes leave of the modified limit, and must be \
         fewer than current POW.",
    ),
    Ruling::text(
        "contest-pow",
        "The wizard contests at current POW plus a tenth of Wizardry, rounded down.",
    )
    .switched_by("wizardry_per_pow"),
    Ruling::parent("resistance", "The chance is 50 + 5 x the difference in POW.")
        .switched_by("contest_step"),
    Ruling::parent(
        "contest-limits",
        "It is held from 5 to 95. Other editions let \
         100 or more win and 0 or less fail with no roll.",
    )
    .switched_by("open_contests"),
    Ruling::parent(
        "fumbles",
        "A fumble starts at 96 for a chance up to 10, 97 up to 30, 98 up to 50, 99 up to 70, \
         and else at 100.",
    ),
    Ruling::text(
        "win-and-fumble",
        "A win costs 1 permanent POW per stricture. A fumble frees the demon.",
    ),
    Ruling::text(
        "failure",
        "A plain failure does 1d3 POW damage, which a familiar or other store can take. The \
         wizard may try as often as the modified limit.",
    )
    .switched_by("damage_dice"),
    Ruling::ours(
        "damage",
        "The reserve takes what it can. Personal POW never falls below 0, and only points \
         really lost are counted.",
    ),
    Ruling::ours(
        "forced-dismissal",
        "The wizard must dismiss the demon when the attempts run out, since the text gives no \
         chance for its escape, or when POW is down to the strictures.",
    ),
    Ruling::ours(
        "standing-orders",
        "After a failure the wizard presses on, unless POW is down to dismiss_at_pow.",
    ),
    Ruling::ours(
        "fates",
        "A win is bound and a fumble loose. Damage to personal POW is passing harm; strictures \
         are a price.",
    ),
    Ruling::parent("healing", "POW damage heals at 1 per two hours, or 1 per half hour of rest.")
        .beyond_ritual(),
    Ruling::ours(
        "reserve",
        "The reserve, a crystalline heart and an adept's lent POW refill only when the GM says. \
         An adept can lend all but 1 of its POW, and is no weaker for it. Casting ends a rest.",
    )
    .beyond_ritual(),
    Ruling::text(
        "roster",
        "Demons bound to the wizard, to items or to places all count against the limit until \
         released or relinquished, single services included.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "relinquishing",
        "Only a demon in an item or a place can be relinquished. POW paid never returns.",
    )
    .beyond_ritual(),
    Ruling::text(
        "demon-points",
        "A demon has 8d8, 12d8 or 16d8 demon points by rank, plus Wizardry. A pick costs 5, and \
         a point of armour 2. Only STR, DEX and CHA may be 0. Added POW counts in the binding.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "attribute-cost",
        "One demon point buys one attribute point. Points may move between attributes and \
         armour until the demon is summoned.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "pow-first",
        "A built demon's POW is rolled before it is built. The design holds for every try, \
         until it is bound or gets loose. The GM may set other dice for its POW and points.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "left-open",
        "A demon that was bound without a design gets its attributes and powers when the GM \
         gives or generates them, and keeps its POW. A design whose attributes were never \
         assigned cannot be summoned.",
    )
    .beyond_ritual(),
    Ruling::text(
        "fussy-wizards",
        "A wizard may reject demon after demon, and the GM may then make summoning harder or \
         dearer.",
    )
    .beyond_ritual(),
    Ruling::text(
        "picks",
        "A pick rolls on a table of the demon's rank or lower. Choosing costs two picks, or one \
         from a lower table. A roll once made stays paid for.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "rerolls",
        "A reroll costs a new pick, uses the same table and replaces the power. The \
         Manipulation Limit gives no free ones.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "choice-entries",
        "For a Choice, the current table is the one that was rolled. It is settled before the \
         next roll.",
    )
    .beyond_ritual(),
    Ruling::ours("rank-5-tables", "Rank 5 has no table of its own, so all four count as lower.")
        .beyond_ritual(),
    Ruling::ours(
        "repeats",
        "A power rolled twice is held twice, and its figures are not added together; but two \
         special attacks pool their uses, at the better chance.",
    )
    .beyond_ritual(),
    Ruling::ours("armour-power", "Only a demon with the armour power can buy armour.")
        .beyond_ritual(),
    Ruling::parent(
        "hit-locations",
        "On d20: 1-4 right leg, 5-8 left leg, 9-11 abdomen, 12 chest, 13-15 right arm, 16-18 \
         left arm, 19-20 head.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "extra-locations",
        "An extra leg gives +2 Move and an extra arm one attack, paired or not. The body is the \
         abdomen or chest, and adds one d4 times the rank to SIZ.",
    )
    .beyond_ritual(),
    Ruling::text(
        "chosen-locations",
        "A greater demon's extra location, and the SIZ that it adds, may be chosen.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "unchosen-locations",
        "The SIZ chosen is one that the d4 could give. The pick still rolls its dice, which \
         stand for whatever is not chosen.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "own-dice",
        "A chameleon's d8 is rolled once. The d8s of a disturbing look and of negating or \
         absorbing energy are rolled in play.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "poison-order",
        "A poison's d8 reads STR, CON, SIZ, INT, POW, DEX, CHA, and then free choice.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "doubled-damage",
        "A special attack rolls twice the dice of the base damage, and its ranges are in yards. \
         Damage above rank 5 is the GM's.",
    )
    .beyond_ritual(),
    Ruling::ours("daily-uses", "Uses a day return 24 hours after the first of them.")
        .beyond_ritual(),
    Ruling::text(
        "extendable",
        "An Extension stretches the damage, duration, radius, range or rank of effect of one \
         power.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "extension",
        "A figure that rests on rank counts one rank higher. How far any other damage, radius \
         or range is stretched is the GM's. Any other effect has no rank to extend. A special \
         attack's effect is its chance to hit.",
    )
    .beyond_ritual(),
    Ruling::ours("tutor", "A tutor with INT under 11 keeps the power, but can teach nothing.")
        .beyond_ritual(),
    Ruling::ours("swimming", "Half of CON rounds up.").beyond_ritual(),
    Ruling::text(
        "skills",
        "A skill is the attribute x (5 + rank), and needs an attribute of 11. A lesser demon \
         meets magic at its rank; defensive battle magic does not hinder a greater one.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "attacks-and-contests",
        "A demon attacks and hides with its DEX skill. A power's contest uses its governing \
         attribute, or the better of two.",
    )
    .beyond_ritual(),
    Ruling::parent(
        "hit-points",
        "Hit points are the average of CON and SIZ, rounded up, as in the 3rd edition.",
    )
    .beyond_ritual(),
];
