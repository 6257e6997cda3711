//! Game time: spans, times of day and the clock.

use core::{fmt, str::FromStr};

use rules_engine::{Refusal, ensure, names::fold};
use serde::{Deserialize, Deserializer, Serialize};

use super::messages;

const MINUTES_PER_DAY: u64 = 24 * 60;

/// A length of game time, to the minute. It is saved as a number of minutes.
///
/// ```
/// use rules_core::Span;
///
/// assert_eq!(Span::hours(36).to_string(), "1 d 12 h");
/// assert_eq!("1 day and 30 min".parse(), Ok(Span::minutes(1470)));
/// assert!(["8", "1.5 h", "1 2 h", "-1 h", "2 moons"].iter().all(|it| it.parse::<Span>().is_err()));
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Span(u64);

impl Span {
    /// The latest time on a campaign's clock: 1,000 years of 365 days.
    pub const LIMIT: Self = Self::days(365_000);

    /// A span of `minutes` minutes.
    pub const fn minutes(minutes: u32) -> Self {
        Self(minutes as u64)
    }

    /// A span of `hours` hours.
    pub const fn hours(hours: u32) -> Self {
        Self(hours as u64 * 60)
    }

    /// A span of `days` days.
    pub const fn days(days: u32) -> Self {
        Self(days as u64 * MINUTES_PER_DAY)
    }

    /// The saturating sum of this and `more`. Any clock refuses a sum that has saturated.
    #[must_use]
    pub const fn plus(self, more: Self) -> Self {
        Self(self.0.saturating_add(more.0))
    }

    /// The length in minutes.
    pub const fn in_minutes(self) -> u64 {
        self.0
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (self.0 / MINUTES_PER_DAY, "d"),
            (self.0 % MINUTES_PER_DAY / 60, "h"),
            (self.0 % 60, "min"),
        ];
        let mut separator = "";
        for (amount, unit) in parts {
            if amount > 0 || (self.0 == 0 && unit == "min") {
                write!(f, "{separator}{amount} {unit}")?;
                separator = " ";
            }
        }
        Ok(())
    }
}

impl FromStr for Span {
    type Err = Refusal;

    /// Reads amounts and their units, as in `8 hours`, `1 d 12 h` or `90min`.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let folded = fold(text).replace("and", "").replace(',', "");
        let amounts = folded.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
        let mut units = folded.split(|c: char| c.is_ascii_digit()).filter(|it| !it.is_empty());
        let mut parts = amounts.map(|amount| {
            let (amount, unit) = (amount.parse().ok()?, units.next()?);
            let known = [
                ("minutes", 1),
                ("mins", 1),
                ("hours", 60),
                ("hrs", 60),
                ("days", MINUTES_PER_DAY),
            ];
            let (_, minutes) = known.into_iter().find(|(name, _)| name.starts_with(unit))?;
            Some(Self(Self::minutes(amount).0 * minutes))
        });
        // Folding drops a minus sign and spaces, which must not change a number.
        let words = || text.split_whitespace();
        let is_number = |word: &str| word.ends_with(|c: char| c.is_numeric());
        let has_adjacent_numbers = words()
            .zip(words().skip(1))
            .any(|(a, b)| is_number(a) && b.starts_with(char::is_numeric));
        let is_well_formed = text.trim_start().starts_with(char::is_numeric)
            && !text.contains('-')
            && !has_adjacent_numbers;
        let sum = parts.try_fold(Self::default(), |sum, part| Some(sum.plus(part?)));
        sum.filter(|_| is_well_formed).ok_or_else(|| messages::invalid_span("", text))
    }
}

/// A time that comes every day.
///
/// ```
/// use rules_core::{Clock, Span};
///
/// assert_eq!(Clock::default().until("sunset".parse()?)?, Span::hours(12));
/// assert_eq!(Clock::default().until("5:30".parse()?)?, Span::minutes(23 * 60 + 30));
/// assert_eq!(Clock::default().until("12 pm".parse()?)?, Span::hours(6));
/// # Ok::<(), rules_core::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TimeOfDay {
    /// The clock's sunrise.
    Sunrise,
    /// The clock's sunset.
    Sunset,
    /// The time since midnight.
    At(Span),
}

impl FromStr for TimeOfDay {
    type Err = Refusal;

    /// Reads `sunrise` or `dawn`, `sunset` or `dusk`, `noon`, `midnight`, HH:MM, or a time such as `9pm`.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let lower = text.trim().to_lowercase();
        let half_day = [("am", 0), ("pm", 12)]
            .into_iter()
            .find_map(|(half, from)| Some((lower.strip_suffix(half)?.trim(), from)));
        let digits = match half_day {
            Some((time, _)) => time.split_once(':').or(Some((time, "0"))),
            None => lower.split_once(':'),
        };
        let digits = digits.map(|(h, m)| (h.parse::<u32>(), m.parse::<u32>()));
        let at = |hours: u32, minutes| Self::At(Span::minutes(60 * hours + minutes));
        Ok(match (&*fold(text), digits, half_day) {
            ("sunrise" | "dawn" | "morning" | "overnight" | "anight", ..) => Self::Sunrise,
            ("sunset" | "dusk" | "nightfall", ..) => Self::Sunset,
            ("noon", ..) => at(12, 0),
            ("midnight", ..) => at(0, 0),
            (_, Some((Ok(h @ 0..24), Ok(m @ 0..60))), None) => at(h, m),
            (_, Some((Ok(h @ 1..=12), Ok(m @ 0..60))), Some((_, from))) => at(from + h % 12, m),
            _ => return Err(messages::invalid_time_of_day("", text)),
        })
    }
}

/// A campaign's time, counted from the midnight that begins day 1, and its hours of daylight.
///
/// No source gives the sun's hours. The default is an equinox, starting at its 06:00 sunrise.
///
/// ```
/// use rules_core::{Clock, Span};
///
/// let winter_night = Clock::new(Span::hours(22), Span::hours(8), Span::hours(16))?;
/// assert_eq!(winter_night.to_string(), "day 1, 22:00");
/// assert_eq!(winter_night.minutes_to_sunrise(), 600);
/// # Ok::<(), rules_core::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Clock {
    now: Span,
    sunrise: Span,
    sunset: Span,
}

impl<'de> Deserialize<'de> for Clock {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, rename = "Clock")]
        struct Fields {
            now: Span,
            sunrise: Span,
            sunset: Span,
        }
        let Fields { now, sunrise, sunset } = Fields::deserialize(deserializer)?;
        Self::new(now, sunrise, sunset).map_err(Refusal::into_de_error)
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self { now: Span::hours(6), sunrise: Span::hours(6), sunset: Span::hours(18) }
    }
}

impl Clock {
    /// A clock at `now`, with `sunrise` and `sunset` measured from midnight.
    ///
    /// # Errors
    ///
    /// Fails if `now` is past [`Span::LIMIT`], or unless `sunrise` is before `sunset` and that is
    /// before midnight.
    pub fn new(now: Span, sunrise: Span, sunset: Span) -> Result<Self, Refusal> {
        ensure!(now <= Span::LIMIT, messages::time_too_late("now", now));
        ensure!(sunset.0 < MINUTES_PER_DAY, messages::not_before_midnight("sunset", sunset));
        ensure!(sunrise < sunset, messages::not_before_sunset("sunrise", sunrise, sunset));
        Ok(Self { now, sunrise, sunset })
    }

    /// The time since the midnight that began day 1.
    pub fn now(self) -> Span {
        self.now
    }

    /// The minutes to the next sunrise, from 1 to 1,440. At sunrise itself, the next is a day away.
    pub fn minutes_to_sunrise(self) -> i32 {
        self.minutes_to(self.sunrise)
    }

    /// The minutes to the next sunset, from 1 to 1,440. At sunset itself, the next is a day away.
    pub fn minutes_to_sunset(self) -> i32 {
        self.minutes_to(self.sunset)
    }

    /// How long it is to the next such `time`: a whole day, if it is that now.
    ///
    /// # Errors
    ///
    /// Fails if `time` is 24 hours or more after midnight.
    pub fn until(self, time: TimeOfDay) -> Result<Span, Refusal> {
        let time = match time {
            TimeOfDay::Sunrise => self.sunrise,
            TimeOfDay::Sunset => self.sunset,
            TimeOfDay::At(time) => time,
        };
        ensure!(time.0 < MINUTES_PER_DAY, messages::not_before_midnight("until", time));
        Ok(Span(self.minutes_to(time) as u64))
    }

    fn minutes_to(self, time_of_day: Span) -> i32 {
        (MINUTES_PER_DAY - (self.now.0 + MINUTES_PER_DAY - time_of_day.0) % MINUTES_PER_DAY) as i32
    }

    pub(super) fn since(self, earlier: Self) -> Span {
        Span(self.now.0 - earlier.now.0)
    }

    /// The clock after `span`.
    ///
    /// # Errors
    ///
    /// Fails if the result would be past [`Span::LIMIT`].
    pub fn after(self, span: Span) -> Result<Self, Refusal> {
        let remaining = Span::LIMIT.0 - self.now.0;
        ensure!(span.0 <= remaining, messages::span_too_long("span", span));
        Ok(Self { now: Span(self.now.0 + span.0), ..self })
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let now = self.now.0;
        write!(
            f,
            "day {}, {:02}:{:02}",
            now / MINUTES_PER_DAY + 1,
            now % MINUTES_PER_DAY / 60,
            now % 60
        )
    }
}
