//! A binary diff between two values' CBOR encodings, so that fifty summoners take little more of a
//! save than one.

use alloc::{collections::BTreeMap, vec::Vec};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// The shortest run of bytes that is looked for in the middle of the base.
const BLOCK_SIZE: usize = 16;
/// In bytes. No summoner that fits in a save is longer.
const MAX_RESULT_SIZE: usize = 16 << 20;

/// Encodes `value`. If that fails the result is empty, and so does not decode.
pub(super) fn encode_cbor(value: &impl Serialize) -> Vec<u8> {
    cbor4ii::serde::to_vec(Vec::new(), value).unwrap_or_default()
}

pub(super) fn decode_cbor<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    cbor4ii::serde::from_slice(bytes).ok()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Patch {
    /// The CRC-32 of the result, which detects a base that was edited by hand.
    checksum: u32,
    pieces: Vec<Piece>,
}

/// New bytes, and then the start and length of a run to copy from the base.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Piece(#[serde(with = "hex")] Vec<u8>, usize, usize);

fn count_common_prefix<'a>(
    one: impl Iterator<Item = &'a u8>,
    other: impl Iterator<Item = &'a u8>,
) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).count()
}

impl Patch {
    /// The patch that turns `base` into `target`.
    pub fn between(base: &[u8], target: &[u8]) -> Self {
        let head = count_common_prefix(base.iter(), target.iter());
        let tail = count_common_prefix(base[head..].iter().rev(), target[head..].iter().rev());
        let (old, mut new) = (&base[head..base.len() - tail], &target[head..target.len() - tail]);

        // Demons have similar encodings, so only a block that occurs once can align the two.
        let mut offsets = BTreeMap::new();
        for (index, block) in old.as_chunks::<BLOCK_SIZE>().0.iter().enumerate() {
            offsets
                .entry(block)
                .and_modify(|old_offset| *old_offset = None)
                .or_insert(Some(index * BLOCK_SIZE));
        }
        let find_anchor = |new: &[u8]| {
            new.array_windows::<BLOCK_SIZE>()
                .enumerate()
                .find_map(|(new_offset, block)| Some((new_offset, (*offsets.get(block)?)?)))
        };
        let mut pieces = alloc::vec![Piece(Vec::new(), 0, head)];
        while let Some((new_offset, old_offset)) = find_anchor(new) {
            let before_count =
                count_common_prefix(old[..old_offset].iter().rev(), new[..new_offset].iter().rev());
            let after_count =
                count_common_prefix(old[old_offset..].iter(), new[new_offset..].iter());
            pieces.push(Piece(
                new[..new_offset - before_count].into(),
                head + old_offset - before_count,
                before_count + after_count,
            ));
            new = &new[new_offset + after_count..];
        }
        pieces.push(Piece(new.into(), base.len() - tail, tail));
        pieces.retain(|Piece(new, _, length)| new.len() + length > 0);
        Self { checksum: crc32fast::hash(target), pieces }
    }

    /// The target bytes, or `None` if the patch or `base` has been changed.
    pub fn apply_to(&self, base: &[u8]) -> Option<Vec<u8>> {
        let mut result = Vec::new();
        for Piece(new, start, length) in &self.pieces {
            result.extend(new);
            result.extend(
                base.get(*start..)?.get(..*length).filter(|_| result.len() < MAX_RESULT_SIZE)?,
            );
        }
        (crc32fast::hash(&result) == self.checksum).then_some(result)
    }

    /// About how many bytes of a save it takes.
    pub fn estimate_size(&self) -> usize {
        self.pieces.iter().map(|Piece(new, ..)| 2 * new.len() + 20).sum()
    }
}
