// The highest die of a pool, with a partial success. The mechanic is that of Blades in the Dark,
// by John Harper.

fn about() {
    #{
        game: "Ghost bargain",
        title: "Keep the highest die: a 4 or 5 succeeds at a price",
        credit: "Invented, on a mechanic of Blades in the Dark, by John Harper",
        summoner: #{ attune: number(2, 0..=4, "Dice in the pool") },
        demon: #{ ancient: flag(false, "It takes a die away") },
        plan: #{ modifier: number(0, -4..=4, "Dice added to the pool") },
        endings: #{
            mastered: #{ fate: "bound", words: "Two sixes: it is yours." },
            obeys: #{ fate: "serving", words: "It does what you ask." },
            haggles: #{ fate: "parley", words: "It will help, and it marks you." },
            turns: #{ fate: "loose", words: "It turns on you." },
        },
    }
}

fn step(given, state) {
    let pool = given.summoner.attune + given.plan.modifier - if given.demon.ancient { 1 } else { 0 };
    // With no dice, roll two and keep the lower. Otherwise only the top two faces matter.
    let dice = if pool <= 0 { "2d6kl1" } else { `${pool}d6kh${min(pool, 2)}` };
    let faces = sorted("attune", dice);
    if faces == [6, 6] { return end("mastered"); }
    if faces[0] == 6 { return end("obeys"); }
    if faces[0] >= 4 { end("haggles", #{ harm: "passing" }) } else { end("turns") }
}
