//! Dice: their types, notation, sampling and exact distributions.

mod draw;
mod error;
mod limits;
mod notation;
mod open;
mod sampling;
mod seeded;
mod sum;
mod weights;

pub(crate) use self::weights::{Cost, WeightTable};
pub use self::{
    draw::{Aggregation, Draw, Faces},
    error::DiceError,
    open::{OpenDice, Rollable},
    seeded::Seeded,
    sum::Dice,
};
