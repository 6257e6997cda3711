// An opposed roll. Ties are rolled again without limit, and the odds are still exact.

fn about() {
    #{
        game: "Tug of wills",
        title: "Opposed rolls, until one side is two wins ahead",
        credit: "Invented for Summon",
        summoner: #{ will: number(3, 0..=8) },
        demon: #{ will: number(2, 0..=8) },
        plan: #{ modifier: number(0, -10..=10) },
        rulings: #{ lead: number(2, 1..=5, "The lead in wins that ends it") },
        endings: #{
            kneels: #{ fate: "bound", words: "It kneels." },
            rides: #{ fate: "loose", words: "It rides the summoner out of the circle." },
        },
    }
}

fn step(given, state) {
    let ours = roll("summoner", "1d8") + term("will", given.summoner.will) + term("modifier", given.plan.modifier);
    let theirs = roll("demon", "1d8") + term("its will", given.demon.will);
    // A tie leaves the lead as it was, so the rule comes back to the same state.
    let lead = (state ?? 0) + sign(ours - theirs);
    if lead >= given.rulings.lead { return end("kneels"); }
    if lead <= -given.rulings.lead { return end("rides", #{ harm: "lasting" }); }
    again(lead)
}
