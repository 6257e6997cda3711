//! Runs the generator in a campaign, where a single logged roll seeds all of its dice.

use core::ops::ControlFlow;

use rules_core::{Halt, Procedure, Refusal, Seeded, Stage, Summary, Table, dice, vocabulary};

use super::Build;

vocabulary! {
    /// The only result of a [`SeedRoll`].
    enum GeneratorResult {
        /// The demon's attributes and powers are generated.
        Generated = "generated",
    }
}

/// The roll of the generator's seed. The seed is a detail, not an output, so that exact odds do not
/// generate a demon for each seed.
struct SeedRoll;

impl Procedure for SeedRoll {
    type State = ();
    type Output = ();
    type Detail = u64;

    fn step(&self, (): (), table: &mut impl Table<Detail = u64>) -> ControlFlow<()> {
        let number = table.roll("generator's seed", dice!("1d10000"));
        table.note(|seed| *seed = number as u64);
        ControlFlow::Break(())
    }
}

/// Rolls a seed on `stage`, and calls `generate` with a random number generator made from it.
pub(crate) fn generate_with_rolled_seed<E>(
    stage: &mut Stage<'_, E>,
    generate: impl Fn(&mut Seeded) -> Result<Build, Refusal>,
) -> Result<Build, Halt> {
    // A trial run raises any refusal before the seed is rolled.
    generate(&mut Seeded::new(0))?;
    let seed = *stage.run(&SeedRoll, |()| Summary::of(GeneratorResult::Generated))?.detail();
    Ok(generate(&mut Seeded::new(seed))?)
}
