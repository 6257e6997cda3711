// A secret betrayal. Compare: summon odds FILE, and summon odds FILE --player

fn about() {
    #{
        game: "Crossroads",
        title: "An open roll to call, and a secret one for whether it keeps its word",
        credit: "Invented for Summon",
        summoner: #{ charm: number(55, 1..=99, "The percentage to call it") },
        demon: #{ guile: number(3, 0..=6, "It lies on a d8 of this or less") },
        plan: #{
            gifts: number(1, 0..=3, "Each takes 1 from its guile"),
            modifier: number(0, -99..=99, "Added to the percentage"),
        },
        endings: #{
            swears: #{ fate: "serving", words: "It swears to serve." },
            // The players are shown the ending that this one seems to be.
            lies: #{ fate: "loose", words: "It swears, and means to break its word.", seems: "swears" },
            nobody: #{ fate: "absent", words: "Nobody comes." },
        },
        measures: ["gifts"],
    }
}

fn step(given, state) {
    let chance = figure("charm", given.summoner.charm) + term("modifier", given.plan.modifier);
    if !under("calling", "d100", chance) { return end("nobody"); }
    // The players see a measure or a harm only if it cannot differ between the two endings.
    let lies = under(secret("its heart"), "1d8", given.demon.guile - given.plan.gifts);
    end(if lies { "lies" } else { "swears" }, #{ gifts: given.plan.gifts })
}
