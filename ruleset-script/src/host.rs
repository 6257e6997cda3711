//! The table as a script's functions reach it: without its type, for the length of one step.

use rhai::ImmutableString;
use rules_core::{
    Dice, Refusal, Table,
    engine::{
        OpenDice,
        dice::Faces,
        log::Label,
        names::{Row, Text},
    },
};
use scoped_tls_hkt::scoped_thread_local;

use crate::declared::Declared;

/// A label, which becomes the engine's only if it is read.
#[derive(Clone)]
pub struct Purpose {
    pub words: ImmutableString,
    pub secret: bool,
}

impl From<Purpose> for Label {
    fn from(Purpose { words, secret }: Purpose) -> Self {
        Self::from(String::from(words)).secret_if(secret)
    }
}

/// A row of a chart or an option: text or a number.
#[derive(Clone)]
pub struct Named(pub rhai::Dynamic);

impl Row for Named {
    fn shown(&self) -> Text {
        self.0.to_string().into()
    }
}

/// One call on the table.
pub enum Asked<'a> {
    Roll(Dice),
    RollTo(OpenDice, i32),
    Hits(OpenDice, i32, i32),
    Under(OpenDice, i32),
    Choose(&'a [Named], usize),
    Term(i32),
    Figure(i32),
    Consider(i32),
    Remark,
}

pub trait Host {
    fn ask(&mut self, what: Purpose, asked: Asked<'_>) -> i32;
    fn chart(
        &mut self,
        what: Purpose,
        dice: OpenDice,
        rows: &[(i32, Named)],
        above: Named,
    ) -> Named;
    fn sorted(&mut self, what: Purpose, dice: Dice) -> Faces;
}

impl<T: Table> Host for T {
    fn ask(&mut self, what: Purpose, asked: Asked<'_>) -> i32 {
        match asked {
            Asked::Roll(dice) => return self.roll(what, dice),
            Asked::RollTo(dice, cap) => return self.roll_to(what, dice, cap),
            Asked::Hits(dice, at_least, cap) => return self.hits_to(what, dice, at_least, cap),
            Asked::Under(dice, target) => return self.under(what, dice, target).into(),
            Asked::Choose(options, usual) => return self.choose_from(what, options, usual) as i32,
            Asked::Term(value) => _ = self.term(what, value),
            Asked::Figure(value) => _ = self.figure(what, value),
            Asked::Consider(value) => self.consider(what, value),
            Asked::Remark => self.remark(what),
        }
        0
    }

    fn chart(
        &mut self,
        what: Purpose,
        dice: OpenDice,
        rows: &[(i32, Named)],
        above: Named,
    ) -> Named {
        Table::chart(self, what, dice, rows, above)
    }

    fn sorted(&mut self, what: Purpose, dice: Dice) -> Faces {
        Table::sorted(self, what, dice)
    }
}

/// What `check` and `step` can reach while they run.
pub struct Scene<'a> {
    pub declared: &'a Declared,
    /// Only a step has one.
    pub table: Option<&'a mut dyn Host>,
    /// How many calls it has made on the table, and their work.
    pub calls: usize,
    pub work: u64,
    pub refusal: Option<Refusal>,
}

scoped_thread_local!(pub static mut SCENE: for<'a> &'a mut (dyn Reach + 'a));

/// A scoped local cannot name two lifetimes, and a trait object has one.
pub trait Reach {
    fn parts(&mut self) -> (&Declared, &mut Option<Refusal>);
    /// The table, for a call that rolls so many `dice`. `None` outside a step, or past the limit.
    fn table(&mut self, dice: u32) -> Option<&mut dyn Host>;
    fn has_table(&self) -> bool;
}

pub const MAX_CALLS: usize = 1000;

impl Reach for Scene<'_> {
    fn parts(&mut self) -> (&Declared, &mut Option<Refusal>) {
        (self.declared, &mut self.refusal)
    }

    fn table(&mut self, dice: u32) -> Option<&mut dyn Host> {
        self.calls += 1;
        // A log keeps every call, so each is charged for the room that it may take.
        self.work += 100 + u64::from(dice);
        let table = self.table.as_deref_mut().filter(|_| self.calls <= MAX_CALLS)?;
        Some(table)
    }

    fn has_table(&self) -> bool {
        self.table.is_some()
    }
}
