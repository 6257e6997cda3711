use crate::{Code, Refusal};

/// The most steps in any one run of a procedure.
pub(super) const MAX_STEPS: u32 = 10_000;
/// The most draws in any one step.
pub(super) const MAX_DRAWS: usize = 1000;

/// How much work exact odds may take before they are refused.
///
/// One unit is one path through one step, and more once the numbers outgrow 128 bits. Memory is
/// held in proportion. The default allows a few seconds in a release build.
///
/// ```
/// use rules_engine::{Budget, Code, Procedure, dice};
///
/// let refusal = dice!("d100").odds_within(Budget(50)).unwrap_err();
/// assert_eq!(refusal.code(), Code::OverBudget);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(pub u64);

impl Default for Budget {
    fn default() -> Self {
        Self(100_000_000)
    }
}

/// Why a solver stopped.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Fault {
    /// Machine words are too small, so the work starts again in big integers.
    Overflow,
    TooLarge,
    Runaway,
    Endless,
    Refused(Refusal),
}

impl From<Fault> for Refusal {
    #[cold]
    fn from(fault: Fault) -> Self {
        let over = |message: &dyn core::fmt::Display| Self::new(Code::OverBudget, "", message);
        match fault {
            Fault::Refused(refusal) => refusal,
            Fault::Endless => over(&"the rule can come to a state from which it never ends"),
            Fault::Runaway => over(&format_args!(
                "a rule may take {MAX_STEPS} steps of {MAX_DRAWS} draws at most"
            )),
            Fault::Overflow | Fault::TooLarge => {
                over(&"this needs more work than the budget allows; use fewer rounds or dice")
            }
        }
    }
}

/// Counts work against a budget. Paths are counted a batch at a time.
pub(crate) struct Meter {
    left: u64,
    most_rows: u64,
    paths: u64,
}

impl Meter {
    pub fn new(Budget(work): Budget) -> Self {
        Self { left: work, most_rows: (work / 50).max(10_000), paths: 0 }
    }

    pub fn left(&self) -> Budget {
        Budget(self.left)
    }

    /// Counts a path, and says whether it is time to [`charge`](Self::charge).
    #[inline(always)]
    pub fn tick(&mut self) -> bool {
        self.paths += 1;
        self.paths == 1024
    }

    /// Charges the paths counted and some `extra` work, and checks the `rows` held, all at `cost` each.
    #[inline]
    pub fn charge(&mut self, extra: u64, rows: u64, cost: u64) -> Result<(), Fault> {
        let work = (core::mem::take(&mut self.paths) + extra) * cost;
        self.spend(work, rows * cost)
    }

    /// Charges `work`, and checks the `rows` held.
    #[inline]
    pub fn spend(&mut self, work: u64, rows: u64) -> Result<(), Fault> {
        let left = self.left.checked_sub(work).filter(|_| rows <= self.most_rows);
        self.left = left.ok_or(Fault::TooLarge)?;
        Ok(())
    }
}
