//! Dates and times as people, spreadsheets and Moodle write them.

use anyhow::{Context, Result, bail};
use jiff::civil::{Date, Time};
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp, ZonedDateTime};

use crate::language::Location;
use regex::{Regex, regex};

const EXAMPLE: &str = "2024-09-20 23:59";

/// In English, German, French, Spanish, Italian, Portuguese and Dutch.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février febrero febbraio fevereiro februari",
    "march märz mars marzo março maart",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
];

/// The groups are the date, the hour, the minute, the second, `a` or `p` after a minute, the same
/// after a bare hour, and the zone.
fn clock() -> &'static Regex {
    regex!(
        r"(?i)^(.*?)[\sT,]([0-9]{1,2})(?:[:h]([0-9]{2})(?::([0-9]{2})(?:[.,][0-9]+)?)?\s*(?:([ap])\.?\s?m\b\.?)?|\s*([ap])\.?m\b\.?)(.*)$"
    )
}

/// A time as it was written, with what it leaves open.
#[derive(Debug)]
pub struct WrittenTime {
    /// The date if the month comes first, and if the day does. They differ only in forms like
    /// 3/10/2024.
    pub readings: [Option<Date>; 2],
    clock: Option<Time>,
    has_seconds: bool,
    zone: Option<TimeZone>,
}

/// The last moment that is on time.
#[derive(Clone, Debug, PartialEq)]
pub struct Deadline(pub ZonedDateTime);

impl WrittenTime {
    pub fn parse(text: &str) -> Result<Self> {
        let unreadable = || {
            format!(
                "`{text}` is not a date and time that the grader can read. Write it like {EXAMPLE}"
            )
        };
        let Some(parts) = clock().captures(text.trim()) else {
            let zoned = text
                .trim()
                .rsplit_once(' ')
                .and_then(|(date, name)| Some((date, zone(name).ok()?)));
            let (date, zone) = zoned.unwrap_or((text, None));
            return Ok(Self {
                readings: dates(date).with_context(unreadable)?,
                clock: None,
                has_seconds: false,
                zone,
            });
        };
        let number = |group: usize| {
            parts
                .get(group)
                .and_then(|digits| digits.as_str().parse().ok())
                .unwrap_or(0i8)
        };
        let hour = match parts
            .get(5)
            .or(parts.get(6))
            .map(|half| half.as_str().eq_ignore_ascii_case("p"))
        {
            Some(_) if number(2) > 12 => bail!(unreadable()),
            Some(afternoon) => number(2) % 12 + if afternoon { 12 } else { 0 },
            None => number(2),
        };
        Ok(Self {
            readings: dates(&parts[1]).with_context(unreadable)?,
            clock: Some(
                Time::new(hour, number(3), number(4), 0)
                    .ok()
                    .with_context(unreadable)?,
            ),
            has_seconds: parts.get(4).is_some(),
            zone: zone(parts[7].trim())?,
        })
    }

    /// The date, unless it can be read in two ways.
    pub fn date(&self) -> Option<Date> {
        match self.readings {
            [Some(one), Some(other)] if one != other => None,
            [one, other] => one.or(other),
        }
    }

    /// The moment of handing in. `zone` stands in for one that was not written.
    pub fn moment(&self, date: Date, zone: &TimeZone) -> Result<Timestamp> {
        let clock = self
            .clock
            .with_context(|| format!("the time of day is missing. Write it like {EXAMPLE}"))?;
        Ok(self
            .zone
            .as_ref()
            .unwrap_or(zone)
            .to_timestamp(date.to_datetime(clock))?)
    }

    /// A deadline lasts to the end of the day, minute or second that it names.
    pub fn deadline(&self, date: Date, zone: &TimeZone) -> Result<Deadline> {
        let clock = self.clock.unwrap_or(Time::MAX);
        let second = if self.has_seconds { clock.second() } else { 59 };
        let last = date.at(
            clock.hour(),
            clock.minute(),
            second,
            Time::MAX.subsec_nanosecond(),
        );
        Ok(Deadline(
            self.zone.as_ref().unwrap_or(zone).to_zoned_datetime(last)?,
        ))
    }
}

impl Deadline {
    /// The value of `--due`, which leaves nothing open.
    pub fn with_zone(text: &str) -> Result<Self> {
        let written = WrittenTime::parse(text)?;
        let date = written.date().with_context(|| {
            format!("`{text}` could be either of two days. Write it like {EXAMPLE}")
        })?;
        let zone = written.zone.as_ref().with_context(|| {
            format!(
                "`{text}` has no time zone. Write it like '{EXAMPLE} America/Chicago' or \
                 '{EXAMPLE} -05:00'"
            )
        })?;
        written.deadline(date, zone)
    }

    /// So many days later by the calendar, whatever the clocks do in between.
    pub fn after_days(&self, days: u32) -> Result<Self> {
        Ok(Self(self.0.checked_add(Span::new().try_days(days)?)?))
    }

    /// Each day or part of one counts.
    pub fn days_late(&self, time: Timestamp) -> u32 {
        let whole_days =
            u32::try_from(time.duration_since(self.0.timestamp()).as_hours() / 24).unwrap_or(0);
        let in_time = |days: &u32| {
            self.after_days(*days)
                .map_or(true, |deadline| time <= deadline.0.timestamp())
        };
        (whole_days.saturating_sub(1)..)
            .find(in_time)
            .unwrap_or(whole_days)
    }
}

/// A time with its zone, as a file gives it at some place.
pub fn moment_at(written: &Option<(String, Location)>) -> Result<Option<Timestamp>> {
    let read =
        |(text, place): &(String, Location)| Deadline::with_zone(text).context(place.clone());
    Ok(written
        .as_ref()
        .map(read)
        .transpose()?
        .map(|it| it.0.timestamp()))
}

/// The same, but the start of the day or the minute that it names.
pub fn start_at(written: &Option<(String, Location)>) -> Result<Option<Timestamp>> {
    let start = |(text, _): &(String, Location)| {
        let written = WrittenTime::parse(text).ok()?;
        let time = written
            .date()?
            .to_datetime(written.clock.unwrap_or(Time::MIN));
        written.zone?.to_timestamp(time).ok()
    };
    Ok(moment_at(written)?.map(|end| written.as_ref().and_then(start).unwrap_or(end)))
}

/// A moment as reports show it.
pub fn shown(time: &ZonedDateTime) -> String {
    time.strftime("%-d %b %Y, %H:%M %Z").to_string()
}

fn zone(text: &str) -> Result<Option<TimeZone>> {
    let name = text
        .split_once('[')
        .map_or(text, |(_, name)| name.trim_end_matches(']'));
    let offset = name
        .trim_start_matches("UTC")
        .trim_start_matches("GMT")
        .trim();
    let zone = match name {
        "" | "Uhr" => return Ok(None),
        "Z" | "z" | "UTC" | "utc" | "GMT" => Some(TimeZone::UTC),
        _ if offset.starts_with(['+', '-']) => {
            let padded = if offset.len() == 2 {
                format!("{}0{}", &offset[..1], &offset[1..])
            } else {
                offset.to_owned()
            };
            DateTimeParser::new().parse_time_zone(padded).ok()
        }
        // EST and its like are in the database, but without the summer time that people mean by
        // them.
        _ => TimeZone::get(name).ok().filter(|_| name.contains('/')),
    };
    zone.map(Some).with_context(|| {
        format!(
            "unknown time zone `{text}`. Write a name like America/Chicago, or an offset \
             like -05:00"
        )
    })
}

fn dates(text: &str) -> Option<[Option<Date>; 2]> {
    let text = text.to_lowercase();
    let numbers: Vec<&str> = text
        .split(|c: char| !c.is_ascii_digit())
        .filter(|part| !part.is_empty())
        .collect();
    let date = |year: &str, month: &str, day: &str| {
        let century = [(2, 2000), (4, 0)]
            .into_iter()
            .find(|(digits, _)| *digits == year.len())?
            .1;
        Date::new(
            century + year.parse::<i16>().ok()?,
            month.parse().ok()?,
            day.parse().ok()?,
        )
        .ok()
    };
    let readings = match numbers[..] {
        [year, month, day] if year.len() == 4 => [date(year, month, day); 2],
        [day, month, year] if text.contains('.') => [date(year, month, day); 2],
        [first, second, year] => [date(year, first, second), date(year, second, first)],
        [first, second] => {
            // The last such word, since a weekday comes first and Spanish `mar` is Tuesday.
            let month = text
                .rsplit(|c: char| !c.is_alphabetic())
                .find_map(month)?
                .to_string();
            [if first.len() == 4 {
                date(first, &month, second)
            } else {
                date(second, &month, first)
            }; 2]
        }
        _ => return None,
    };
    readings.iter().any(Option::is_some).then_some(readings)
}

fn month(word: &str) -> Option<usize> {
    let starts =
        |names: &str| word.len() >= 3 && names.split(' ').any(|name| name.starts_with(word));
    let mut months = (1..).zip(MONTHS).filter(|(_, names)| starts(names));
    months
        .next()
        .filter(|_| months.next().is_none())
        .map(|(number, _)| number)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moment(text: &str) -> Timestamp {
        let written = WrittenTime::parse(text).unwrap();
        written
            .moment(written.date().unwrap(), &TimeZone::UTC)
            .unwrap()
    }

    #[test]
    fn one_moment_is_read_in_every_usual_form() {
        for text in [
            "2024-09-20T22:00:00Z",
            "2024-09-20 17:00 -05:00",
            "2024-09-20 17:00:00.000 -0500",
            "2024/9/20 5pm UTC-5",
            "9/20/24 10:00 PM",
            "20/09/2024 22:00",
            "20.09.2024 22:00",
            "20-Sep-24 22:00",
            "Sep 20, 2024 10:00\u{202f}p.m.",
            "Friday, 20 September 2024, 10:00 PM",
            "Freitag, 20. September 2024, 22:00",
            "mar, 20 de septiembre de 2024, 22:00",
        ] {
            assert_eq!(moment(text).to_string(), "2024-09-20T22:00:00Z", "{text}");
        }
        assert_eq!(
            moment("2024-09-20 12:05 AM").to_string(),
            "2024-09-20T00:05:00Z"
        );
    }

    #[test]
    fn a_deadline_that_leaves_something_open_is_refused() {
        for (text, cause) in [
            ("2024-09-20 23:59", "no time zone"),
            ("2024-09-20 23:59 EST", "unknown time zone"),
            ("3/10/2024 23:59Z", "either of two days"),
            ("2024-02-30 23:59Z", "not a date"),
            ("45555.99", "not a date"),
        ] {
            let error = Deadline::with_zone(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }

    #[test]
    fn the_named_minute_is_on_time_and_each_part_of_a_day_counts() {
        for due in ["2024-09-20 23:59 UTC", "2024-09-20 UTC"] {
            let due = Deadline::with_zone(due).unwrap();
            let times = [
                "1999-01-01 00:00",
                "2024-09-20 23:59:59",
                "2024-09-21 00:00",
                "2024-09-21 23:59",
                "2024-09-22 00:00",
            ];
            assert_eq!(
                times.map(|time| due.days_late(moment(time))),
                [0, 0, 1, 1, 2]
            );
        }
    }

    #[test]
    fn the_day_that_the_clocks_go_back_is_one_day() {
        let zone = TimeZone::posix("EST5EDT,M3.2.0,M11.1.0").unwrap();
        let written = WrittenTime::parse("2024-11-02 23:59").unwrap();
        let due = written.deadline(written.date().unwrap(), &zone).unwrap();
        assert_eq!(due.days_late(moment("2024-11-03 23:50 -05:00")), 1);
        assert_eq!(due.days_late(moment("2024-11-04 00:00 -05:00")), 2);
    }
}
