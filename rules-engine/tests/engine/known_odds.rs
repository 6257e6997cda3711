//! Published odds from games that this project does not ship.

use std::ops::ControlFlow::{self, Break, Continue};

use rules_engine::{Procedure, Table, Throw, dice};

use crate::{collect_rows, make_ratio};

/// Risk: three dice against two, with ties to the defender. The output is the attacker's losses.
struct Attack;

impl Throw for Attack {
    type Output = usize;

    fn throw(&self, table: &mut impl Table) -> usize {
        let attack = table.sorted("attack", dice!("3d6"));
        let defence = table.sorted("defence", dice!("2d6"));
        attack.iter().zip(&defence).filter(|(attack, defence)| attack <= defence).count()
    }
}

#[test]
fn risk_attack_has_the_published_odds() {
    let losses = [(2, 2275), (1, 2611), (0, 2890)];
    assert_eq!(
        collect_rows(Attack.odds()),
        losses.map(|(lost, ways)| (lost, make_ratio(ways, 7776))).into()
    );
}

/// Blades in the Dark: an action roll of four dice.
struct Action;

impl Throw for Action {
    type Output = &'static str;

    fn throw(&self, table: &mut impl Table) -> &'static str {
        match table.sorted("action", dice!("4d6kh2"))[..] {
            [6, 6] => "critical",
            [6, _] => "full",
            [4 | 5, _] => "partial",
            _ => "bad",
        }
    }
}

#[test]
fn blades_in_the_dark_action_has_the_published_odds() {
    let results = [("bad", 81), ("partial", 544), ("full", 500), ("critical", 171)];
    assert_eq!(
        collect_rows(Action.odds()),
        results.map(|(name, ways)| (name, make_ratio(ways, 1296))).into()
    );
}

/// Dungeons & Dragons, 5th edition: whether a dying character lives.
struct DeathSaves;

impl Procedure for DeathSaves {
    type State = (u8, u8);
    type Output = bool;
    type Detail = ();

    fn step(
        &self,
        (succeeded, failed): (u8, u8),
        table: &mut impl Table,
    ) -> ControlFlow<bool, (u8, u8)> {
        let saves = match table.roll("death save", dice!("d20")) {
            20 => return Break(true),
            10.. => (succeeded + 1, failed),
            1 => (succeeded, failed + 2),
            _ => (succeeded, failed + 1),
        };
        if saves.0.max(saves.1) >= 3 { Break(saves.0 >= 3) } else { Continue(saves) }
    }
}

#[test]
fn death_saves_have_the_published_odds() {
    assert_eq!(collect_rows(DeathSaves.odds())[&true], make_ratio(4761, 8000));
}
