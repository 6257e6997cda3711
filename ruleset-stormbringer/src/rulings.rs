use rules_core::Ruling;

const RANKS: Ruling = Ruling::parent(
    "ranks",
    "Sorcerer ranks 1-5 need INT + POW of 32, 36, 40, 44 and 48, and INT 16.",
);
const RANK_HOLDS: Ruling = Ruling::ours(
    "rank-holds",
    "Rank, an avatar's POW and the gain from a critical rest on permanent POW. Rolls use \
     POW as it stands.",
);
const HUNDRED: Ruling = Ruling::ours("hundred-fails", "A 100 fails every roll.");

pub(crate) const RULINGS: &[Ruling] = &[
    RANKS,
    RANK_HOLDS,
    HUNDRED,
    Ruling::parent(
        "summoning",
        "Summoning is d100 at or under the skill for that class. A demon has 3d8 POW.",
    ),
    Ruling::text(
        "impromptu",
        "An impromptu summoning has half the chance. An interruption brings nothing.",
    ),
    Ruling::ours(
        "impromptu-figures",
        "Skill and modifiers are summed, then halved and rounded down. The text's 2 to 20 \
         minutes are 2d10.",
    ),
    Ruling::text(
        "sacrifices",
        "Combat needs a human, protection a domestic animal and knowledge a work of art. Travel \
         needs some sacrifice, and prefers a bird. Possession takes the body offered, or waits \
         a day for one.",
    ),
    Ruling::ours(
        "usual-sacrifices",
        "Desire needs an innocent, which stands for the text's virgin of an intelligent \
         species. Possession is offered a human unless the plan says otherwise.",
    ),
    Ruling::ours("wrong-sacrifice", "A wrong sacrifice is refused."),
    Ruling::parent(
        "bargain",
        "A bargain is kept on a secret d100 at or under 5 x CHA, as in the 4th edition.",
    )
    .switched_by("bargain_multiplier"),
    Ruling::text(
        "low-int",
        "A demon of low INT cannot be bargained with, and gives no information.",
    ),
    Ruling::ours(
        "low-int-figure",
        "Low is 5 or less, the 4th edition's figure for a plea. A demon with no attributes on \
         record is taken to have more.",
    ),
    Ruling::text("bound-weapons", "Only a bound demon serves as a weapon."),
    Ruling::parent(
        "struggle",
        "A POW struggle's chance is 50 + 5 x (active - passive). In a binding the sorcerer is \
         active.",
    )
    .switched_by("contest_step"),
    Ruling::ours(
        "struggle-limits",
        "That chance is held from 5 to 95, after any adjustment to a binding.",
    ),
    Ruling::text("pow-gain", "A critical binding against equal or greater POW can gain POW."),
    Ruling::parent(
        "critical",
        "A critical is a tenth of the chance, rounded down, and at least 1. The gain is 1d4-1.",
    ),
    Ruling::text(
        "failed-binding",
        "After a failed binding, combat attacks, possession tries to possess, and protection, \
         travel and desire flee. Then every demon already bound struggles to break free.",
    ),
    Ruling::ours("knowledge-flees", "A demon of knowledge flees too."),
    Ruling::ours(
        "possession",
        "A possession demon needs more POW than the sorcerer and a won struggle, as for any \
         host, or it is destroyed. A charm destroys it with no roll.",
    ),
    Ruling::ours(
        "revolt",
        "Each demon that counts against the limit is active against the sorcerer's full POW. \
         Winners flee or attack by class with no further roll.",
    ),
    Ruling::text(
        "pow-loss",
        "POW then drops to 1, and returns at 1 an hour to one less than before.",
    ),
    Ruling::ours(
        "pow-loss-always",
        "That happens whether or not anything attacked, and never leaves less than 1.",
    ),
    Ruling::text("triangle", "The triangle of Law keeps attackers from reaching the sorcerer."),
    Ruling::ours("triangle-and-pow", "It does not stop POW struggles."),
    Ruling::text(
        "limits",
        "No one controls more bound demons than half their CHA, or binds a gateway opener. A \
         demon with a retainer counts against no one; one held by another demon still counts.",
    ),
    Ruling::ours(
        "second-councillor",
        "Binding a second demon of knowledge is refused; in the text, trying it silences both.",
    ),
    Ruling::text(
        "budget",
        "A demon's attributes usually total the summoner's. A stronger one is harder to summon, \
         by a penalty that is an input.",
    ),
    Ruling::ours(
        "left-open",
        "Attributes that were left open are the GM's to give later, or are even shares of the \
         usual total. A demon of travel with no variety takes the one that its first journey \
         needs.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "budget-pow",
        "Attributes are set before the rite, so POW counts towards the total at its average, \
         rounded down.",
    ),
    Ruling::ours(
        "fates",
        "A kept bargain is serving and a broken one loose. The fate is the new demon's alone. A \
         failed binding is lasting harm.",
    ),
    Ruling::text(
        "traits",
        "Shapeshifting and a wardpact are chosen at the summoning. A spirit ward has only INT \
         and POW, and guards at most 100 square metres. Barriers, and combat demons that change \
         shape, need INT. Armour with INT can change its form.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "desire-keeps-shape",
        "The text lets any demon be a shapeshifter, but says that demons of desire are not. We \
         follow the second.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "betrayal",
        "A faithless demon breaks its word at its first order or when sent away, or sooner if \
         the GM chooses.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "bargains-wait",
        "Bargains have no limit, and wait until their service is asked. A demon of possession \
         that is not bound takes only one body.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "unnamed-objects",
        "A binding is taken to have its object, whether or not the plan names it.",
    )
    .beyond_ritual(),
    Ruling::text(
        "possessed-objects",
        "A demon of possession can be put into a lifeless object. It is then far harder to \
         bind, by an adjustment that is an input.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "object-for-body",
        "Naming an object in the plan puts a demon of possession into it. It stays there, and \
         takes no body, not even the sacrifice's.",
    )
    .beyond_ritual(),
    Ruling::text(
        "pleading",
        "A sorcerer whom a demon threatens may plead with it, unless its INT is low.",
    )
    .beyond_ritual(),
    Ruling::parent(
        "pleading-figures",
        "The chance is twice an attribute, and low is 5 or less, as in the 4th edition.",
    )
    .beyond_ritual(),
    Ruling::text(
        "new-master",
        "A binding object's new master must win a struggle, or the demon goes free, to attack, \
         possess or flee by class.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "handing-over",
        "Taking an object back from a retainer needs a struggle too. Giving one to a bound \
         demon does not. A lost struggle, an heir's too, starts no revolt and drains no POW. An \
         order to a retainer's demon is taken to be the retainer's.",
    )
    .beyond_ritual(),
    Ruling::text(
        "questions",
        "A demon of knowledge knows at its summoner's INT %. If not, it lies when unbound, and \
         asks at home at its POW % when bound. A rival's visit may make it sulk for a day.",
    )
    .beyond_ritual(),
    Ruling::ours("baffled", "A bound demon that cannot find out says so.").beyond_ritual(),
    Ruling::ours(
        "wish-cost",
        "An ordinary wish costs 1 CON, as the text's example of two for 2 implies. A demon \
         cannot spend CON that it lacks, and is destroyed at 0.",
    )
    .beyond_ritual(),
    Ruling::text(
        "wishes",
        "Each thing wished for is a wish of its own. Healing costs 1 CON a point for good. A \
         stolen magical object costs 3, needs the higher POW, and destroys a demon of lower \
         POW. Changing a shape is much harder than an ordinary wish.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "wish-limits",
        "One service is one wish. Changing a shape costs at least 2 CON, by an amount that is \
         an input.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "equal-pow-theft",
        "At equal POW the demon pays the 3 CON and comes back with nothing.",
    )
    .beyond_ritual(),
    Ruling::text(
        "transporters",
        "A transporter makes 20 x STR km/h, needs at least its rider's SIZ, and tries a barrier \
         only with the higher POW, by a struggle.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "barrier-struggles",
        "Whoever tries to pass is active. A transporter that loses is destroyed.",
    )
    .beyond_ritual(),
    Ruling::text(
        "teleporters",
        "Each trip costs a teleporter CON and risks a mishap, by amounts that are inputs. A \
         barrier of equal or higher POW kills it and strands the traveller in limbo. Once bound \
         it keeps its shape.",
    )
    .beyond_ritual(),
    Ruling::text(
        "protectors",
        "Guardians and barriers warn first, and let a retreating intruder go. At a door the \
         loser of a struggle is destroyed. An unbound protector serves one day at most.",
    )
    .beyond_ritual(),
    Ruling::text(
        "weapons",
        "A wardpact destroys the weapon. Nothing physical hurts a spirit ward. Only demon \
         weapons hurt demon weapons and armour; any weapon hurts a door. A barrier breaks an \
         ordinary weapon half the time.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "bodiless-teleporters",
        "No weapon hurts an unbound teleporter, since the text calls it immaterial.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "walls",
        "An ordinary weapon cannot hurt a demon wall, since the text calls it impassable by \
         physical means. A spirit ward warns first, as a guardian does.",
    )
    .beyond_ritual(),
    Ruling::text(
        "hosts",
        "To take a free host, a demon needs the higher POW and a won struggle, or it is \
         destroyed. An unsuitable host destroys it too. A charm or its binding object keeps it \
         out. It takes on its host's physique, and a deserted body is mindless.",
    )
    .beyond_ritual(),
    Ruling::text(
        "bodies",
        "A demon of possession can do only what its body can. If that is slain, it goes home \
         unless another is ready.",
    )
    .beyond_ritual(),
];

pub(crate) const ELEMENTAL: &[Ruling] = &[
    RANKS,
    RANK_HOLDS,
    HUNDRED,
    Ruling::parent("summoning", "Summoning is d100 at or under the skill for that element."),
    Ruling::text(
        "command",
        "The element must be at hand and the chant unbroken. The elemental obeys one command, \
         unless it is first bound into an object.",
    ),
    Ruling::parent("binding", "Binding is d100 at or under 3 x POW, from one source."),
    Ruling::text(
        "failed-binding",
        "A failed binding frees the elemental and drops POW to 1. It returns at 1 an hour while \
         no magic is tried.",
    ),
    Ruling::text(
        "irritation",
        "From the second bound elemental there is a chance of irritating its ruler, which is an \
         input.",
    ),
    Ruling::ours(
        "irritation-roll",
        "That is rolled only after a binding succeeds, whatever the elements of the others. \
         What the ruler does is the GM's.",
    ),
    Ruling::ours(
        "fates",
        "A command is serving. A failed binding is dismissed, with passing harm. Irritation is \
         not harm.",
    ),
    Ruling::ours("casting-time", "The text's 2 to 20 minutes are 2d10.").beyond_ritual(),
    Ruling::ours(
        "interrupted-rest",
        "Any ritual, or a call on an elemental or a lord, restarts the hour in which POW was \
         returning.",
    )
    .beyond_ritual(),
    Ruling::text(
        "calls",
        "The fourth call in an hour releases a bound elemental. The binding ends with its \
         object.",
    )
    .beyond_ritual(),
    Ruling::text(
        "opposites",
        "Any elemental, bound or commanded, can destroy one of its opposite. Fire and air \
         destroy each other, as do earth and water.",
    ),
    Ruling::ours(
        "rolling-hour",
        "The hour is the 60 minutes before each call, and the fourth call is obeyed.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "unnamed-objects",
        "A binding is taken to have its object, whether or not the plan names it.",
    )
    .beyond_ritual(),
];

pub(crate) const LORD: &[Ruling] = &[
    RANKS,
    RANK_HOLDS,
    HUNDRED,
    Ruling::text(
        "lord-ranks",
        "Rulers need rank 3, Beast Lords rank 4, and Lords of Law and Chaos rank 5. None can be \
         bound.",
    ),
    Ruling::text(
        "chaos",
        "A Lord of Chaos needs a human sacrifice, and comes at POW + the number sacrificed.",
    ),
    Ruling::parent("rulers", "An Elemental Ruler comes at POW + CHA, as in the 4th edition."),
    Ruling::text(
        "beast-and-law",
        "A Beast Lord needs its rune and helps a Melnibonéan. A Lord of Law helps a Lawful \
         cause, and always acts against a Lord or minion of Chaos that is abroad. Their chances \
         are inputs.",
    ),
    Ruling::ours(
        "fates",
        "A lord who is bound to help is serving. Any other that comes is parley.",
    ),
    Ruling::text(
        "avatars",
        "An avatar of Law or Chaos has ten times the summoner's attributes, though Chaos \
         chooses its SIZ. Law has weapon skill 95, strikes first and multiplies damage by 1 to \
         10. Chaos has 97 and strikes second.",
    )
    .beyond_ritual(),
    Ruling::text(
        "bond",
        "A Lord of Chaos once summoned can be called without a rite, at a chance that is an \
         input.",
    )
    .beyond_ritual(),
    Ruling::ours(
        "any-name",
        "A name is only a label, and any is accepted. The text has four rulers, and invites \
         more of the other kinds.",
    )
    .beyond_ritual(),
];
