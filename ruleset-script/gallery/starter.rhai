// A ritual of your own. Change anything, then try:
//   summon odds FILE      summon play FILE      summon best FILE --goal 'control - loose'
//   summon check FILE     summon sweep FILE --vary summoner.lore=0..6 --chart lore.svg

// What the ritual is, what it takes, and how it can end.
fn about() {
    #{
        game: "Candle and chalk",
        title: "2d6 and Lore against the demon's might, with a second try for blood",
        price: "a candle",
        time: "an hour",
        // A field is number(usual, low..=high), flag(usual), one_of(usual, [names]) or dice(usual).
        summoner: #{ lore: number(2, 0..=6, "Added to the roll") },
        demon: #{ might: number(2, 0..=9, "Taken from the roll") },
        plan: #{ modifier: number(0, -10..=10, "The GM's adjustment") },
        rulings: #{ calling_dice: dice("2d6") },
        // Each ending has a fate: absent, dismissed, loose, parley, serving or bound.
        endings: #{
            obeys: #{ fate: "serving", words: "It comes, and does one task." },
            listens: #{ fate: "parley", words: "It comes, and will hear an offer." },
            silence: #{ fate: "absent", words: "The candle burns out." },
            escapes: #{ fate: "loose", words: "It steps over the chalk." },
        },
        // Numbers that every ending has. One that is left out is 0.
        measures: ["blood"],
    }
}

// Optional: what the rules forbid.
fn check(given) {
    if given.demon.might > given.summoner.lore + 6 {
        refuse("demon.might", `may be at most ${given.summoner.lore + 6} for this summoner`);
    }
}

// One round. It returns end(..), or again(state) for another. The first state is ().
fn step(given, state) {
    let blood = state ?? 0;
    // term() shows a number in the log, and gives it back.
    let bonus = term("Lore", given.summoner.lore) + term("blood", blood)
        + term("might", -given.demon.might) + term("modifier", given.plan.modifier);
    let total = roll("calling", given.rulings.calling_dice) + bonus;

    let cost = #{ blood: blood, harm: if blood > 0 { "passing" } else { "none" } };
    if total >= 10 { return end("obeys", cost); }
    if total >= 8 { return end("listens", cost); }
    if total <= 3 { return end("escapes", cost); }
    // The last argument is the standing order, which rolls and odds follow.
    if blood == 0 && choose("after the silence", ["bleed", "stop"], "stop") == "bleed" {
        return again(1);
    }
    end("silence", cost)
}
