//! The portable random number generator.

use alloc::string::String;
use core::convert::Infallible;

use rand_core::{Rng, SeedableRng, TryRng};
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::messages;

/// The portable generator: a seed gives the same dice on every platform and in every release.
///
/// It is PCG's 128-bit multiplicative generator, and is not cryptographically secure. It is
/// serialized as 32 hex digits, because a JSON number cannot hold 128 bits.
///
/// ```
/// use rules_engine::{Seeded, dice};
///
/// let mut rng = Seeded::new(7);
/// let mut copy = rng.clone();
/// assert_eq!(dice!("16d8").roll(&mut rng), dice!("16d8").roll(&mut copy));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seeded(Pcg64Mcg);

impl Seeded {
    /// Creates a generator from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// Derives a separate generator from the current state and `salt`, without advancing this one.
    #[must_use]
    pub fn fork(&self, salt: u64) -> Self {
        Self::new(self.0.clone().next_u64() ^ salt)
    }
}

impl TryRng for Seeded {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

impl Serialize for Seeded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:032x}", self.0.state()))
    }
}

impl<'de> Deserialize<'de> for Seeded {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let is_well_formed = text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        match u128::from_str_radix(&text, 16) {
            Ok(state) if is_well_formed && state % 2 == 1 => Ok(Self(Pcg64Mcg::new(state))),
            _ => Err(messages::invalid_generator_state("").into_de_error()),
        }
    }
}
