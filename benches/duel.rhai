// A rule of many rounds: blows are traded until one side has taken `hit_points` damage.

fn about() {
    #{
        game: "Duel",
        summoner: #{ hit_points: number(40, 1..=400) },
        endings: #{ won: "bound", lost: "loose" },
        measures: ["wounds"],
    }
}

fn step(given, state) {
    let taken = state ?? [0, 0];
    if under("blow", "1d20", 11) { taken[1] += roll("damage", "1d6"); } else { taken[0] += roll("wound", "1d4"); }
    let hit_points = given.summoner.hit_points;
    if taken[1] >= hit_points { end("won", #{ wounds: taken[0] }) } else if taken[0] >= hit_points { end("lost") } else { again(taken) }
}
