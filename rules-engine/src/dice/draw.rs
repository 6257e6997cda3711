//! A roll as a rule requests it: dice, and the aggregation of their faces.

use core::{cmp::Reverse, fmt};

use rand_core::Rng;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{open::OpenDice, sum::Dice};

/// Bounds the extra rolls of one die, so that a degenerate generator cannot hang the caller.
const MAX_EXPLOSIONS: usize = 200;

/// The faces of one roll.
pub type Faces = SmallVec<u16, 8>;

/// How the faces of a roll are combined into its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Aggregation {
    /// The sum of the kept dice and the constant.
    Total,
    /// The number of dice that show at least this face.
    Hits(i32),
    /// The faces of the kept dice, highest first.
    Sorted,
}

/// A roll that a rule requests: the dice, and how their faces are aggregated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Draw {
    pub(crate) dice: OpenDice,
    #[serde(rename = "reckoning")]
    pub(crate) aggregation: Aggregation,
    /// For open-ended dice, the result from which the rule treats all higher ones as equivalent.
    pub(crate) cap: i32,
}

/// The inclusive range of a [`Draw`]'s result.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub min: i32,
    /// `None` for open-ended dice.
    pub max: Option<i32>,
}

impl From<Dice> for Draw {
    #[inline(always)]
    fn from(dice: Dice) -> Self {
        Self::new(dice.into(), Aggregation::Total, 0)
    }
}

impl Dice {
    /// Rolls the dice with `rng`, and returns their total.
    #[inline]
    pub fn roll(self, rng: &mut (impl Rng + ?Sized)) -> i32 {
        Draw::from(self).roll(rng, |_| ())
    }
}

impl Draw {
    #[inline(always)]
    pub(crate) fn new(dice: OpenDice, aggregation: Aggregation, cap: i32) -> Self {
        Self { dice, aggregation, cap: if dice.is_open() { cap } else { 0 } }
    }

    /// The dice to roll.
    pub fn dice(self) -> OpenDice {
        self.dice
    }

    /// How their faces are combined.
    pub fn aggregation(self) -> Aggregation {
        self.aggregation
    }

    /// Whether the result is the sum of all the dice, with none dropped or open-ended.
    #[inline(always)]
    pub(crate) fn is_plain(self) -> bool {
        self.dice.0.dropped == 0 && !self.dice.is_open() && self.aggregation == Aggregation::Total
    }

    /// Whether it is a plain roll of one die, so that the total determines the face.
    #[inline(always)]
    pub(crate) fn is_one_die(self) -> bool {
        self.dice.0.count == 1 && self.is_plain()
    }

    /// Rolls the dice, and returns the total or the number of hits. `on_face` receives each face,
    /// with a die's extra rolls directly after it.
    #[inline(always)]
    pub(crate) fn roll(self, rng: &mut (impl Rng + ?Sized), on_face: impl FnMut(u16)) -> i32 {
        if self.is_plain() {
            return self.dice.0.roll_each(rng, on_face);
        }
        // Only the odds need the cap, so a roll avoids computing it.
        Self { cap: 0, ..self }.roll_faces(rng, on_face)
    }

    /// The slow path of [`roll`](Self::roll), which collects the faces before it aggregates them.
    #[inline(never)]
    #[cold]
    fn roll_faces(self, rng: &mut (impl Rng + ?Sized), on_face: impl FnMut(u16)) -> i32 {
        let (dice, mut faces) = (self.dice.0, SmallVec::<u16, 64>::new());
        if self.dice.is_open() {
            let die = Dice { count: 1, bonus: 0, ..dice };
            for _ in 0..dice.count {
                let mut roll_die = || die.roll_each(rng, |face| faces.push(face));
                if (0..MAX_EXPLOSIONS).all(|_| roll_die() == i32::from(die.sides)) {
                    faces.push(1);
                }
            }
        } else {
            dice.roll_each(rng, |face| faces.push(face));
        }
        faces.iter().copied().for_each(on_face);
        self.aggregate(&mut faces)
    }

    /// Computes the total or the number of hits of `faces`, which it may reorder.
    pub(crate) fn aggregate(self, faces: &mut [u16]) -> i32 {
        let faces = if self.dice.0.dropped == 0 { faces } else { self.select_kept(faces) };
        let faces = faces.iter().copied().map(i32::from);
        match self.aggregation {
            Aggregation::Hits(at_least) => faces.filter(|face| *face >= at_least).count() as i32,
            Aggregation::Total | Aggregation::Sorted => {
                faces.fold(self.dice.0.bonus, i32::saturating_add)
            }
        }
    }

    /// Sorts `faces` in descending order, and returns those that are kept.
    pub(crate) fn select_kept(self, faces: &mut [u16]) -> &[u16] {
        faces.sort_unstable_by_key(|face| Reverse(*face));
        let dropped = usize::from(self.dice.0.dropped.unsigned_abs()).min(faces.len());
        if self.dice.0.dropped < 0 { &faces[dropped..] } else { &faces[..faces.len() - dropped] }
    }

    /// Whether the dice can show exactly `faces`, in that order.
    pub(crate) fn is_possible_sequence(self, faces: &[u16]) -> bool {
        let (Dice { count, sides, .. }, is_open) = (self.dice.0, self.dice.is_open());
        let is_final_roll = |face: &&u16| !is_open || **face < sides;
        faces.iter().all(|face| (1..=sides).contains(face))
            && faces.iter().filter(is_final_roll).count() == usize::from(count)
            && faces.last().is_none_or(|last| is_final_roll(&last))
    }

    /// Whether `number` is a possible result, and is a sufficient answer without the faces.
    pub(crate) fn is_possible_result(self, number: i32) -> bool {
        let (Dice { count, sides, .. }, is_open) = (self.dice.0, self.dice.is_open());
        let (count, sides) = (i64::from(count), i64::from(sides));
        let Bounds { min, max } = self.bounds();
        match self.aggregation {
            _ if number < min || max.is_some_and(|max| number > max) => false,
            Aggregation::Sorted => count == 1,
            Aggregation::Total if is_open => {
                (i64::from(number) - i64::from(min)) % sides <= count * (sides - 2)
            }
            Aggregation::Total | Aggregation::Hits(_) => true,
        }
    }

    /// The lowest and highest possible results.
    #[inline(always)]
    pub(crate) fn bounds(self) -> Bounds {
        let dice = self.dice.0;
        let (min, max) = match self.aggregation {
            Aggregation::Hits(at_least) if at_least > dice.sides.into() => {
                return Bounds { min: 0, max: Some(0) };
            }
            Aggregation::Hits(at_least) => {
                (if at_least > 1 { 0 } else { dice.count.into() }, dice.count.into())
            }
            Aggregation::Total | Aggregation::Sorted => (dice.min(), dice.max()),
        };
        Bounds { min, max: (!self.dice.is_open()).then_some(max) }
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (", self.dice)?;
        match (self.aggregation, self.bounds()) {
            (Aggregation::Hits(at_least), _) => write!(f, "how many show {at_least} or more)"),
            (Aggregation::Sorted, _) => f.write_str("each face, joined by +)"),
            (Aggregation::Total, Bounds { min, max: Some(max) }) => write!(f, "{min} to {max})"),
            (Aggregation::Total, Bounds { min, max: None }) => write!(f, "{min} or more)"),
        }
    }
}
