// A pool of hits, with drain. The mechanic is that of Shadowrun, 5th edition (Catalyst Game Labs);
// the numbers are ours.

fn about() {
    #{
        game: "Wire spirits",
        title: "Hits against the spirit's hits, then drain",
        credit: "Invented, on a mechanic of Shadowrun, 5th edition, by Catalyst Game Labs",
        summoner: #{
            calling: number(9, 0..=20, "Dice to summon with"),
            grit: number(8, 0..=20, "Dice against drain"),
            stamina: number(6, 1..=12, "The drain that knocks the summoner out"),
        },
        demon: #{ force: number(5, 1..=12, "The spirit's dice") },
        plan: #{ modifier: number(0, -20..=10, "Dice added to the calling") },
        endings: #{
            serves: #{ fate: "serving", words: "It owes a service for each net hit." },
            resists: #{ fate: "absent", words: "It does not come." },
            blackout: #{ fate: "dismissed", words: "The summoner passes out, and it leaves." },
        },
        measures: ["services", "drain"],
    }
}

// Two steps, so that the odds can merge rolls that leave the same services and drain.
fn step(given, state) {
    if state == () {
        let pool = max(0, given.summoner.calling + given.plan.modifier);
        let ours = hits("calling", `${pool}d6`, 5);
        let theirs = hits("spirit", `${given.demon.force}d6`, 5);
        return again(#{ services: max(0, ours - theirs), drain: max(2, 2 * theirs) });
    }
    let drain = max(0, figure("drain", state.drain) - hits("grit", `${given.summoner.grit}d6`, 5));
    let cost = #{ drain: drain, harm: if drain > 0 { "passing" } else { "none" } };
    if drain >= given.summoner.stamina { return end("blackout", cost); }
    cost.services = state.services;
    end(if state.services > 0 { "serves" } else { "resists" }, cost)
}
