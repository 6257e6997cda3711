//! Parsing, formatting and serialization of dice notation.

use alloc::string::ToString;
use core::{fmt, marker::PhantomData, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{
    error::{DiceError, const_try},
    open::OpenDice,
    sum::Dice,
};

/// Parses [`Dice`] from a string literal at compile time. Invalid notation is a compile error.
///
/// ```compile_fail
/// rules_engine::dice!("1d0");
/// ```
#[macro_export]
macro_rules! dice {
    ($notation:literal) => {
        $crate::dice!(Dice, $notation)
    };
    ($type:ident, $notation:literal) => {
        const {
            match $crate::$type::parse($notation) {
                Ok(dice) => dice,
                Err(_) => panic!(concat!("not ", stringify!($type), ": ", $notation)),
            }
        }
    };
}

/// Parses [`OpenDice`] from a string literal at compile time.
#[macro_export]
macro_rules! open_dice {
    ($notation:literal) => {
        $crate::dice!(OpenDice, $notation)
    };
}

impl Dice {
    /// Parses `3d8+8`, `d%`, the German `1W6`, `4d6kh3`, `2d20kl1`, or a plain number. A minus sign
    /// may be `-`, `−` or `–`.
    ///
    /// # Errors
    ///
    /// [`DiceError::Uncapped`] for open-ended dice, and otherwise as for [`OpenDice::parse`].
    pub const fn parse(text: &str) -> Result<Self, DiceError> {
        const_try!(OpenDice::parse(text)).closed()
    }
}

impl OpenDice {
    /// Parses the notation of [`Dice::parse`], and also `1d8!` or `2d6!+1`.
    ///
    /// # Errors
    ///
    /// [`DiceError::Syntax`] if `text` is not in the notation, or the error of the constructor
    /// whose limit it exceeds.
    pub const fn parse(text: &str) -> Result<Self, DiceError> {
        let text = text.as_bytes();
        if let Some(number) = parse_integer(text) {
            return Ok(Self(const_try!(Dice::fixed(number))));
        }
        let (count, rest) = parse_digits(skip_spaces(text));
        let (sides, rest) = match skip_spaces(rest) {
            [b'd' | b'D' | b'w' | b'W', b'%', rest @ ..] => (Some(100), rest),
            [b'd' | b'D' | b'w' | b'W', rest @ ..] => parse_digits(skip_spaces(rest)),
            _ => return Err(DiceError::Syntax),
        };
        let Some(sides) = sides else { return Err(DiceError::Syntax) };
        let (suffix, (kept, rest)) = match skip_spaces(rest) {
            [b'k' | b'K', end @ (b'h' | b'H' | b'l' | b'L'), rest @ ..] => {
                (end.to_ascii_lowercase(), parse_digits(rest))
            }
            [b'!', rest @ ..] => (b'!', (None, rest)),
            rest => (b' ', (None, rest)),
        };
        let bonus = match skip_spaces(rest) {
            [] => Some(0),
            [b'0'..=b'9', ..] => None,
            rest => parse_integer(rest),
        };
        let Some(bonus) = bonus else { return Err(DiceError::Syntax) };
        let dice = const_try!(Dice::new(unwrap_or_one(count), sides as u32, bonus));
        Ok(Self(const_try!(match suffix {
            b'!' => return Self::new(dice),
            b'h' => dice.keep_highest(unwrap_or_one(kept)),
            b'l' => dice.keep_lowest(unwrap_or_one(kept)),
            _ => Ok(dice),
        })))
    }
}

/// An omitted count means 1, as in `d6` and `2d20kh`.
const fn unwrap_or_one(number: Option<i32>) -> u32 {
    if let Some(number) = number { number as u32 } else { 1 }
}

/// Parses the whole of `text` as one integer with an optional sign.
const fn parse_integer(text: &[u8]) -> Option<i32> {
    let (sign, rest) = match skip_spaces(text) {
        [b'-', rest @ ..] | [0xE2, 0x88, 0x92, rest @ ..] | [0xE2, 0x80, 0x93, rest @ ..] => {
            (-1, rest)
        }
        [b'+', rest @ ..] | rest => (1, rest),
    };
    match parse_digits(skip_spaces(rest)) {
        (Some(number), rest) if skip_spaces(rest).is_empty() => Some(sign * number),
        _ => None,
    }
}

/// Parses the leading digits of `text`, and returns the rest. The number saturates at `i32::MAX`,
/// which exceeds every limit.
const fn parse_digits(mut text: &[u8]) -> (Option<i32>, &[u8]) {
    let (mut number, mut has_digits) = (0_i32, false);
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        number = number.saturating_mul(10).saturating_add((*digit - b'0') as i32);
        (text, has_digits) = (rest, true);
    }
    (if has_digits { Some(number) } else { None }, text)
}

/// Skips leading ASCII white space and no-break spaces, which are common in pasted text.
const fn skip_spaces(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\t' | b'\r' | b'\n', rest @ ..] | [0xC2, 0xA0, rest @ ..] = text {
        text = rest;
    }
    text
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { count, sides, dropped, open, bonus } = *self;
        match dropped {
            _ if count == 0 => return write!(f, "{bonus}"),
            0 => write!(f, "{count}d{sides}{}", if open != 0 { "!" } else { "" }),
            1.. => write!(f, "{count}d{sides}kh{}", self.kept()),
            ..0 => write!(f, "{count}d{sides}kl{}", self.kept()),
        }?;
        if bonus == 0 { Ok(()) } else { write!(f, "{bonus:+}") }
    }
}

impl fmt::Display for OpenDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Implements `FromStr`, serde's traits and `JsonSchema` for a dice type, using its notation.
macro_rules! impl_text_traits {
    ($type:ident, $suffix:literal, $examples:literal) => {
        impl FromStr for $type {
            type Err = DiceError;

            fn from_str(text: &str) -> Result<Self, DiceError> {
                Self::parse(text)
            }
        }

        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                match deserializer.is_human_readable() {
                    true => deserializer.deserialize_any(NotationVisitor(PhantomData)),
                    false => deserializer.deserialize_str(NotationVisitor(PhantomData)),
                }
            }
        }

        #[cfg(feature = "std")]
        impl schemars::JsonSchema for $type {
            fn schema_name() -> crate::text::Text {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                let pattern =
                    concat!("^([0-9]*d([0-9]+|%)(", $suffix, ")?([+-][0-9]+)?|-?[0-9]+)$");
                schemars::json_schema!({
                    "description": concat!("A whole number, or dice such as ", $examples, "."),
                    "anyOf": [{ "type": "string", "pattern": pattern }, { "type": "integer" }],
                })
            }
        }
    };
}

impl_text_traits!(Dice, "k[hl][0-9]*", "3d8+8 or 4d6kh3");
impl_text_traits!(OpenDice, "k[hl][0-9]*|!", "3d8+8, 4d6kh3 or 1d8!");

/// Deserializes dice from a string or a whole number.
struct NotationVisitor<T>(PhantomData<T>);

impl<T: FromStr<Err = DiceError>> de::Visitor<'_> for NotationVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number or dice such as \"3d8+8\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        let number = text
            .trim()
            .strip_suffix(".0")
            .filter(|whole| parse_integer(whole.as_bytes()).is_some());
        let parsed = number.unwrap_or(text).parse();
        parsed.map_err(|error: DiceError| error.into_notation_refusal(text).into_de_error())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}
