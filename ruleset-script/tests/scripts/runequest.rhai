// The binding of docs/runequest.md, by the book, for ranks 1 to 4.

const RANKS = [
    #{ pow: "2d8+8", summoning: 20, resistance: 0 },
    #{ pow: "3d8+8", summoning: 0, resistance: 0 },
    #{ pow: "2d8+12", summoning: -20, resistance: 0 },
    #{ pow: "4d8+24", summoning: -40, resistance: 2 },
];

fn about() {
    #{
        game: "RuneQuest",
        summoner: #{
            pow: number(19, 1..=40),
            wizardry: number(76, 0..=200),
            manipulation_limit: number(7, 1..=10),
            reserve_pow: number(0, 0..=20),
        },
        demon: #{ rank: number(2, 1..=4) },
        plan: #{ strictures: number(0, 0..=7), dismiss_at_pow: number(0, 0..=40) },
        endings: #{
            bound: "bound", nothing: "absent", fumble: "loose",
            "gave-up": "dismissed", "out-of-attempts": "dismissed", "too-weak": "dismissed",
        },
        measures: ["attempts", "pow_damage", "pow_sacrificed"],
    }
}

fn limit(given) { given.summoner.manipulation_limit - RANKS[given.demon.rank - 1].resistance }

fn held(chance) { max(5, min(95, chance)) }

fn check(given) {
    if limit(given) < 3 { refuse("summoner.manipulation_limit", "cannot enforce the Primes"); }
    if given.plan.strictures > limit(given) - 3 || given.plan.strictures >= given.summoner.pow {
        refuse("plan.strictures", "are too many");
    }
}

fn step(given, state) {
    let wizard = given.summoner;
    if state == () {
        let rank = RANKS[given.demon.rank - 1];
        if !under("summoning", "d100", held(wizard.wizardry + rank.summoning)) { return end("nothing"); }
        return again(#{ demon: roll("demon's POW", rank.pow), attempts: 0, pow: wizard.pow, reserve: wizard.reserve_pow });
    }
    state.attempts += 1;
    let chance = held(50 + 5 * (state.pow + wizard.wizardry / 10 - state.demon));
    let fumble = switch chance { 0..=10 => 96, 11..=30 => 97, 31..=50 => 98, 51..=70 => 99, _ => 100 };
    let ending = chart("binding", "d100", [[chance, "bound"], [fumble - 1, "failure"]], "fumble");
    if ending == "failure" {
        let damage = roll("POW damage", "1d3");
        state.pow = max(0, state.pow - max(0, damage - state.reserve));
        state.reserve = max(0, state.reserve - damage);
        let usual = if state.pow <= given.plan.dismiss_at_pow { "dismiss" } else { "press-on" };
        if state.attempts == limit(given) { ending = "out-of-attempts"; }
        else if state.pow <= given.plan.strictures { ending = "too-weak"; }
        else if choose("after the failure", ["press-on", "dismiss"], usual) == "dismiss" { ending = "gave-up"; }
        else { return again(state); }
    }
    end(ending, #{
        attempts: state.attempts,
        pow_damage: wizard.pow - state.pow,
        pow_sacrificed: if ending == "bound" { given.plan.strictures } else { 0 },
        harm: if state.pow < wizard.pow { "passing" } else { "none" },
    })
}
