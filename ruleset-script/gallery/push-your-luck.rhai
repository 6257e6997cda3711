// Push your luck. Try: summon best FILE --goal 'years - 10*loose'

fn about() {
    #{
        game: "The long chant",
        title: "Each verse buys years of service, and strains the circle",
        credit: "Invented for Summon",
        summoner: #{ circle: number(12, 4..=30, "The strain that the circle bears") },
        plan: #{
            stop_at: number(8, 0..=30, "The standing order: seal the pact at this strain"),
            modifier: number(0, -20..=20, "Added to the circle"),
        },
        rulings: #{ verse_die: dice("1d6") },
        endings: #{
            sealed: #{ fate: "serving", words: "The pact is sealed." },
            breaks: #{ fate: "loose", words: "The circle breaks." },
        },
        measures: ["years"],
    }
}

fn step(given, state) {
    let circle = given.summoner.circle + given.plan.modifier;
    let strain = (state ?? 0) + roll("verse", given.rulings.verse_die);
    // Best play is told in terms of the figures that come before a choice.
    figure("strain", strain);
    if strain > circle { return end("breaks", #{ harm: "lasting" }); }
    let usual = if strain >= given.plan.stop_at { "seal" } else { "chant" };
    if choose("after the verse", ["chant", "seal"], usual) == "chant" {
        again(strain)
    } else {
        end("sealed", #{ years: strain })
    }
}
