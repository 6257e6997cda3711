//! The reports of `compare`, `odds`, `sweep` and `solve`.

use serde_json::json;

use crate::Sandbox;

#[test]
fn compare_shows_three_specimens_of_each_game() {
    let sandbox = Sandbox::new();
    let compared = sandbox.run_json("compare");
    assert_eq!(compared.as_array().unwrap().len(), 15);
    assert_eq!(
        (&compared[3]["label"], &compared[3]["fate"]["bound"]),
        (&json!("psy novice"), &json!("11/20"))
    );
    for column in compared.as_array().unwrap() {
        sandbox.write("one.json", column["scenario"].to_string());
        assert_eq!(sandbox.run_json("odds one.json")["outcomes"], column["outcomes"]);
    }
    assert!(sandbox.run_ok("compare").contains("are our choice"));
}

#[test]
fn two_scenarios_of_one_ritual_show_what_differs() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "holy.toml",
        sandbox.read("psy.toml").replace("con_sacrificed = 2", "con_sacrificed = 8"),
    );
    let page = sandbox.run_ok("compare psy.toml holy.toml --format markdown");
    for row in [
        "| CON sacrificed | 2 | 8 |  |",
        "| bound | 55.0% | 85.0% | +30.0 points |",
        "| mean CON spent | 2.00 | 8.00 | +6.00 |",
    ] {
        assert!(page.contains(row), "{page}");
    }
    assert!(!sandbox.run_ok("compare psy.toml tde.toml").contains("What differs"));
}

#[test]
fn odds_take_conditions_and_tries() {
    let sandbox = Sandbox::new();
    // 55 bound, 44 absent and 1 loose.
    assert_eq!(
        sandbox.run_json("odds psy.toml --given not~bound")["fate"],
        json!({ "absent": "44/45", "loose": "1/45" })
    );
    assert_eq!(
        sandbox.run_json("odds psy.toml --tries 2")["at_least_once"]["fate"]["loose"],
        "199/10000"
    );
    assert_eq!(
        sandbox.run_json("odds psy.toml")["statistics"]["con_spent"],
        json!({ "mean": "2/1", "variance": "0/1" })
    );
    let text = sandbox.run_ok("odds psy.toml");
    assert!(
        text.contains("55.0%    11/20  ████████▉") && text.contains("one-con-remains"),
        "{text}"
    );
    let unadjusted = |switch| {
        sandbox
            .run_ok(&format!("odds darkcountry.toml --set rulings.reaction_uses_charisma={switch}"))
            .contains("reaction-unadjusted")
    };
    assert_eq!([false, true].map(unadjusted), [true, false]);
    sandbox.assert_refused("odds psy.toml --given parley", "cannot happen");
    sandbox.assert_refused("odds psy.toml --given abesnt", "Did you mean absent?");
}

#[test]
fn sweep_continues_past_refused_points() {
    let sandbox = Sandbox::new();
    let points = sandbox
        .run_json("sweep psy.toml --vary plan.con_sacrificed=12,8 --vary demon.rank=lesser,Major");
    assert_eq!(points[0]["inputs"], json!({ "plan.con_sacrificed": 12, "demon.rank": "lesser" }));
    assert!(
        points[1]["refused"].as_str().unwrap().contains("con_sacrificed")
            && points[1].get("fate").is_none()
    );
    assert_eq!([&points[2]["fate"]["bound"], &points[3]["fate"]["bound"]], ["17/20", "9/20"]);
    assert_eq!(
        sandbox.run_json("sweep tde.toml --vary rulings.critical_bonus_die=true,false")[1]["inputs"]
            ["rulings.critical_bonus_die"],
        false
    );
    assert_eq!(
        sandbox.run_ok("sweep psy.toml --vary plan.modifier=-1..0 --format csv"),
        "plan.modifier,absent,loose,bound,mean_con_spent,refused\n-1,0.45,0.01,0.54,2,\n0,0.44,0.01,0.55,2,\n"
    );
    sandbox.assert_refused(
        "sweep psy.toml --vary summoner.psy=1..3 --set Summoner.PSY=9",
        "both set and varied",
    );
    sandbox.assert_refused("sweep psy.toml --vary plan.con=1..3", "Did you mean con_sacrificed?");
    sandbox.assert_refused(
        "sweep psy.toml --vary summoner.psy=1..2000000000",
        "at most 100000 points",
    );
}

#[test]
fn solve_does_not_assume_monotonicity() {
    let sandbox = Sandbox::new();
    let solve = |condition| {
        sandbox.run_json(&format!(
            "solve psy.toml --vary plan.con_sacrificed=0..12 --want {condition}"
        ))["values"]
            .clone()
    };
    assert_eq!(
        ["bound>=80%", "bound>=63%", "bound>1/1", "mean(con_spent)<2"].map(solve),
        [json!([8]), json!([8, 10, 11]), json!([]), json!([0, 1])]
    );
    sandbox.assert_refused(
        "solve psy.toml --vary plan.con_sacrificed=20..22 --want bound>=80%",
        "every value is refused",
    );
    sandbox.assert_refused(
        "solve psy.toml --vary plan.con_sacrificed=0..2 --want bound>=80",
        "from 0% to 100%",
    );
}
