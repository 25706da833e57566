//! What the probes of one run printed on stderr.
//!
//! A site reports four turns in a row at each power of two, and only turns that it has never
//! reached before. So the trace stays short, however long the program runs.

/// The values at one moment, in the order in which they were asked for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    /// Counted from 1, since the loop was entered or the program started.
    pub turn: u64,
    pub values: Vec<(String, String)>,
    pub lengths: Vec<(String, String)>,
}

#[derive(Default)]
pub struct Trace {
    /// With their sites, but for the loops that were left afterwards.
    pub samples: Vec<(usize, Sample)>,
    /// What was printed outside any turn.
    pub at_error: Sample,
}

impl Sample {
    pub fn value(&self, name: &str) -> Option<&str> {
        let found = self.values.iter().find(|(other, _)| other == name);
        found.map(|(_, value)| value.as_str())
    }

    pub fn length(&self, name: &str) -> Option<i64> {
        let (_, length) = self.lengths.iter().find(|(other, _)| other == name)?;
        length.parse().ok()
    }
}

impl Trace {
    pub fn parse(stderr: &str) -> Self {
        let mut trace = Self::default();
        for line in stderr.lines().filter_map(|it| it.strip_prefix("@probe ")) {
            trace.add(line);
        }
        trace
    }

    fn add(&mut self, line: &str) -> Option<()> {
        let (kind, rest) = line.split_once(' ')?;
        match kind {
            "left" => {
                let left: usize = rest.parse().ok()?;
                self.samples.retain(|(site, _)| *site != left);
            }
            "turn" => {
                let (site, turn) = rest.split_once(' ')?;
                let sample = Sample {
                    turn: turn.parse().ok()?,
                    ..Sample::default()
                };
                self.samples.push((site.parse().ok()?, sample));
            }
            _ => {
                let (name, value) = rest.split_once('\t')?;
                let last = self.samples.last_mut();
                let sample = last.map_or(&mut self.at_error, |(_, sample)| sample);
                let list = match kind {
                    "length" => &mut sample.lengths,
                    _ => &mut sample.values,
                };
                list.push((name.to_owned(), value.to_owned()));
            }
        }
        Some(())
    }

    /// The site that was the last to get further than ever, and its samples from this turn on.
    pub fn still_going(self, from_turn: u64) -> Option<(usize, Vec<Sample>)> {
        let last = self.samples.last()?.0;
        let own = self.samples.into_iter().filter(|(site, _)| *site == last);
        let late = Vec::from_iter(own.map(|(_, it)| it).filter(|it| it.turn >= from_turn));
        (late.len() >= 4).then_some((last, late))
    }
}
