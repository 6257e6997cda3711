//! A demon's stat block, as a sheet and as text.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt;

use rules_core::{Named, Sheet, data::Validate};

use super::{Attribute, Build, Enhancement, Pick, Power};
use crate::Rank;

impl Build {
    /// Returns the average of CON and SIZ, rounded up, as in RuneQuest's 3rd edition.
    pub fn hit_points(&self) -> i32 {
        self.attribute(Attribute::Con)
            .saturating_add(self.attribute(Attribute::Siz))
            .saturating_add(1)
            / 2
    }

    /// Returns the stat block as labelled values.
    pub fn sheet(&self) -> Sheet {
        self.add_to_sheet(Sheet::default())
    }

    /// Appends the stat block to `sheet`, or the reason why the build is not valid.
    pub(crate) fn add_to_sheet(&self, sheet: Sheet) -> Sheet {
        if let Err(refusal) = self.validate() {
            return sheet.text("impossible", refusal);
        }
        let attributes = Attribute::ALL.iter();
        let sheet = attributes.fold(sheet.number("rank", self.rank), |sheet, attribute| {
            sheet.number(attribute.words(), self.attribute(*attribute))
        });
        let sheet = sheet
            .number("hit points", self.hit_points())
            .nonzero("armour", self.armour)
            .list("base damage", Rank::of(self.rank).map(|rank| rank.damage))
            .list("skills", self.format_skills())
            .nonzero("points left", self.points_left())
            .number("a Choice waits on table", self.choice);
        self.picks.iter().fold(sheet, |sheet, pick| {
            let notes = self.list_notes(pick);
            if notes.is_empty() {
                sheet.flag(pick.power.name(), true)
            } else {
                sheet.list(pick.power.name(), notes)
            }
        })
    }

    /// Formats the skill percentage of each attribute that has one, such as `DEX 88%`.
    fn format_skills(&self) -> impl Iterator<Item = String> {
        Attribute::ALL.iter().filter_map(|attribute| {
            Some(format!("{} {}%", attribute.words(), self.skill(*attribute)?))
        })
    }

    /// Lists what was rolled, chosen and computed for `pick`, as text.
    fn list_notes(&self, pick: &Pick) -> Vec<String> {
        let (power, details) = (pick.power, &pick.details);
        let format_detail =
            |label: &str, value: Option<&str>| format!("{label}: {}", value.unwrap_or("to choose"));
        let mut notes = Vec::new();
        notes.extend(pick.part().map(|part| part.name().replace('-', " ")));
        notes.extend(power.subject().map(|label| {
            format_detail(label, Some(&*details.subject).filter(|subject| !subject.is_empty()))
        }));
        notes.extend(
            (!power.forms().is_empty())
                .then(|| format_detail("form", details.form.map(Named::name))),
        );
        notes.extend(
            pick.is_poison().then(|| format_detail("harms", pick.poisons().map(Named::words))),
        );
        if power == Power::Extension {
            let target = details
                .extension
                .map(|extension| format!("{} of {}", extension.aspect, extension.power));
            notes.push(format_detail("extends", target.as_deref()));
        }
        notes.extend((pick.count(Enhancement::OpenTunnel) > 0).then(|| "tunnels stay open".into()));
        notes.extend(self.list_figures(pick).iter().map(ToString::to_string));
        notes
    }
}

/// Writes the stat block on several lines.
impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rank = match self.validate().and_then(|()| Rank::of(self.rank)) {
            Ok(rank) => rank,
            Err(refusal) => return write!(f, "An impossible demon: {refusal}"),
        };
        writeln!(f, "Rank {} demon ({})", self.rank, rank.title)?;
        let attributes = Attribute::ALL
            .iter()
            .map(|attribute| format!("{} {}", attribute.words(), self.attribute(*attribute)));
        writeln!(f, "{}", Vec::from_iter(attributes).join("  "))?;
        writeln!(
            f,
            "Hit points {}, armour {}, base damage {}",
            self.hit_points(),
            self.armour,
            rank.damage
        )?;
        match self.skill(Attribute::Dex) {
            Some(chance) => writeln!(f, "Attacks at {chance}%, before its powers")?,
            None => writeln!(f, "Too clumsy to have any skill at attacking")?,
        }
        let skills = Vec::from_iter(self.format_skills());
        writeln!(
            f,
            "Skills by attribute: {}",
            if skills.is_empty() { "none".into() } else { skills.join(", ") }
        )?;
        match self.level_against_magic() {
            Some(level) => writeln!(f, "Its powers meet magic at level {level}")?,
            None => writeln!(f, "Defensive battle magic does not hinder it")?,
        }
        for pick in &self.picks {
            let governing_attributes =
                Vec::from_iter(pick.power.governed_by().iter().map(|attribute| attribute.words()))
                    .join("/");
            let name = pick.power.name().replace('-', " ");
            write!(
                f,
                "\n{}{} ({governing_attributes}). {}",
                name[..1].to_uppercase(),
                &name[1..],
                pick.power.words()
            )?;
            match self.list_notes(pick) {
                notes if notes.is_empty() => {}
                notes => write!(f, "\n    {}", notes.join("; "))?,
            }
        }
        if let Some(table) = self.choice {
            write!(f, "\nA Choice on table {table} is still to be made.")?;
        }
        let (points, picks, points_left) = (self.points, self.picks_paid, self.points_left());
        write!(f, "\n\n{points} demon points: {picks} picks paid for, {points_left} points left")
    }
}
