// An open-ended die: its top face is rolled again and added. It is read against a chart or a cap.

fn about() {
    #{
        game: "The deep bell",
        title: "One open-ended die, on which too much is worse than too little",
        credit: "Invented for Summon",
        summoner: #{ bell: one_of("bronze", ["tin", "bronze", "silver"], "A d4, a d6 or a d8") },
        demon: #{ depth: number(4, 2..=12, "The toll that it hears") },
        plan: #{ modifier: number(0, -12..=12, "Added to the toll") },
        endings: #{
            unheard: #{ fate: "absent", words: "Nothing hears." },
            answers: #{ fate: "serving", words: "It answers the bell." },
            wakes: #{ fate: "loose", words: "Something deeper wakes." },
        },
        measures: ["deafness"],
    }
}

fn step(given, state) {
    let die = `1d${#{ tin: 4, bronze: 6, silver: 8 }[given.summoner.bell]}!`;
    let depth = figure("depth", given.demon.depth) - term("modifier", given.plan.modifier);
    let toll = chart("toll", die, [[depth - 1, "unheard"], [depth + 7, "answers"]], "wakes");
    if toll != "wakes" { return end(toll); }
    // Whatever reaches the cap counts as the cap.
    end(toll, #{ deafness: roll("days of deafness", "1d4!", 10), harm: "passing" })
}
