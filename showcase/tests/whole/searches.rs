//! A search covers its whole range, or reports that it did not.

use rules_core::{
    runtime::{Input, Registry, Sweep},
    *,
};
use serde_json::{Value, json};

record! {
    /// A summoner with no fields.
    pub struct Caster {} optional {}
}

record! {
    /// A demon that comes on a 1 on 1d4, or on 1 to 3 if the modifier is from 220 to 250.
    pub struct Spirit {} optional {}
}

record! {
    /// The inputs of [`WindowRitual`].
    pub struct Plan {} optional {
        /// The searched field.
        modifier: i32 where -999..=999 = 0,
        /// The units of work that solving it is charged.
        work: i32 where 0..=999999999 = 0,
    }
}

vocabulary! {
    /// How [`WindowRitual`] ends.
    pub enum Ending {
        /// Nothing comes.
        Silence = "silence",
        /// The demon serves.
        Boon = "boon",
    }
}

impl Summoner for Caster {
    fn sheet(&self) -> Sheet {
        Sheet::default()
    }
}

impl DemonTemplate for Spirit {
    fn sheet(&self) -> Sheet {
        Sheet::default()
    }
}

impl Outcome for Ending {
    type Result = Self;

    fn result(&self) -> Self {
        *self
    }

    fn fate(&self) -> Fate {
        match self {
            Self::Silence => Fate::Absent,
            Self::Boon => Fate::Serving,
        }
    }
}

/// A ritual that can exhaust a work budget without doing the work.
#[derive(Clone, Debug, PartialEq, Eq)]
struct WindowRitual(Plan);

impl Throw for WindowRitual {
    type Output = Ending;

    fn throw(&self, table: &mut impl Table) -> Ending {
        let target = if (220..=250).contains(&self.0.modifier) { 3 } else { 1 };
        let roll = table.roll("calling", dice!("1d4"));
        // Only one of the four paths is charged.
        table.spend(if roll == 1 { self.0.work as u64 } else { 0 });
        if roll <= target { Ending::Boon } else { Ending::Silence }
    }
}

impl Ritual for WindowRitual {
    type Summoner = Caster;
    type Demon = Spirit;
    type Plan = Plan;
    type Rulings = NoSwitches;

    const ABOUT: About = About {
        id: "window",
        game: "Window",
        title: "A window of modifiers",
        credit: "A test",
        rulings: &[],
        example: "ritual = 'window'\n[summoner]\n[demon]\n",
    };

    fn from_valid(inputs: Inputs<'_, Self>) -> Result<Self, Refusal> {
        Ok(Self(inputs.plan.clone()))
    }

    fn specimens() -> [Scenario<Self>; 3] {
        [(); 3].map(|()| Scenario::new(Caster {}, Spirit {}, Plan::default()))
    }

    fn price(&self) -> String {
        "nothing".into()
    }

    fn casting_time(&self) -> CastingTime {
        CastingTime::NotGiven
    }
}

fn build_registry() -> Registry {
    Registry::with(&[|registry| _ = registry.add::<WindowRitual>()])
}

/// Runs `summon` with the arguments in `command_line`. Returns its exit code, stdout and stderr.
fn run_command(command_line: &str) -> (u8, String, String) {
    let (mut output, mut errors) = (Vec::new(), Vec::new());
    let arguments = ["summon", "--width", "200"].into_iter().chain(command_line.split(' '));
    let input = &mut std::io::empty();
    let exit_code =
        summon_cli::run_with(&build_registry(), arguments, input, &mut output, &mut errors);
    (exit_code, String::from_utf8(output).unwrap(), String::from_utf8(errors).unwrap())
}

fn run_json(command_line: &str) -> Value {
    let (_, output, errors) = run_command(&format!("{command_line} --format json"));
    serde_json::from_str(&output).expect(&errors)
}

#[test]
fn match_finds_a_window_between_modifiers_with_equal_odds() {
    // The window gives 75%, and every other modifier 25%.
    for (target, modifier, gap) in [("75%", 220, "0/1"), ("70%", 220, "1/20"), ("30%", 0, "1/20")] {
        let matched = &run_json(&format!("compare window --match comes={target}"))[0]["matched"];
        assert_eq!(
            [&matched["modifier"], &matched["gap"], &matched["searched_only"]],
            [&json!(modifier), &json!(gap), &Value::Null]
        );
    }
}

#[test]
fn match_states_the_range_that_its_budget_covered() {
    // 3,000 million units cover the first 201 points at 10 million each, but not for 201 more.
    let command_line = "compare window --match comes=75% --set plan.work=10000000";
    assert_eq!(run_json(command_line)[0]["matched"]["searched_only"], json!([-100, 100]));
    assert!(run_command(command_line).1.contains("the budget covered only modifiers -100 to 100"));
    let csv = run_command(&format!("{command_line} --format csv")).1;
    assert!(csv.contains("searched_only") && csv.contains("-100 to 100"), "{csv}");
}

#[test]
fn check_does_not_pass_with_scenarios_untried() {
    // There are 1 + 2 + 200 scenarios, and 3,000 million units run out during the 38th.
    let command_line = "check window --set plan.work=80000000";
    let (exit_code, output, errors) = run_command(command_line);
    assert!(output.starts_with("window is not fully checked"), "{output}");
    assert!(exit_code == 2 && errors.starts_with("error[over-budget]"), "{errors}");
    assert!(errors.contains("165 of 203 scenarios untried"), "{errors}");
    assert_eq!(run_json(command_line)["failures"][0]["failure"]["check"], "complete");

    let (exit_code, output, _) = run_command("check window --set plan.work=0");
    assert_eq!((exit_code, output.lines().next()), (0, Some("window passes")));
}

#[test]
fn check_counts_scenarios_whose_choices_it_skips() {
    // Best play is skipped at the two ends of the modifier's range, above a million units each.
    let command_line = "check window --set plan.work=1100000";
    assert_eq!(run_json(command_line)["choices_untried"], 2);
    assert!(run_command(command_line).1.starts_with("window passes under the standing orders"));
}

#[test]
fn solve_does_not_count_an_unsolved_point_as_tried() {
    let axis = "plan.work=0,1,200000000";
    let (_, output, _) = run_command(&format!("solve window --vary {axis} --maximise comes"));
    assert!(output.contains("incomplete: 1 of the 3 values could not be solved"), "{output}");
    assert!(output.contains("The best of the 2 values tried."), "{output}");

    let (registry, scenario) = (build_registry(), Input::from_toml(WindowRitual::ABOUT.example));
    let sweep = Sweep::new(&registry, scenario.unwrap(), vec![axis.parse().unwrap()]).unwrap();
    assert_eq!(sweep.solve("comes>0").unwrap_err().code(), Code::OverBudget);
}
