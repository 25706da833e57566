//! The values that the examples have for one measure, such as a number or a length.

use fastrand::Rng;

use super::doubt::DoubtKind;

/// A task that allows two values most likely allows those between them. Nothing speaks for any other.
#[derive(Clone, Copy, Default)]
pub struct Span {
    ends: Option<(f64, f64)>,
    /// The greatest common divisor.
    divisor: f64,
    has_even: bool,
    /// Whether some value is no square, and whether some is no power of two.
    breaks_powers: [bool; 2],
}

fn breaks_powers(value: f64) -> [bool; 2] {
    [value.sqrt(), value.log2()].map(|it| it.fract() != 0.0)
}

impl Span {
    pub fn learn(&mut self, value: f64) {
        let (low, high) = self.ends.unwrap_or((value, value));
        self.ends = Some((low.min(value), high.max(value)));
        self.has_even |= value.abs() % 2.0 != 1.0;
        let own = breaks_powers(value);
        self.breaks_powers = [0, 1].map(|it| self.breaks_powers[it] || own[it]);
        let mut rest = if value.fract() == 0.0 {
            value.abs()
        } else {
            1.0
        };
        while rest > 0.0 {
            (self.divisor, rest) = (rest, self.divisor % rest);
        }
    }

    /// The kinds are for a value that is too low, and for one that is too high.
    pub fn doubt(self, value: f64, [below, above]: [DoubtKind; 2]) -> Option<DoubtKind> {
        let (low, high) = self.ends?;
        let is_off = self.divisor > 1.0 && value % self.divisor != 0.0
            || !self.has_even && value.abs() % 2.0 != 1.0;
        // Small numbers are powers by chance.
        let is_no_power =
            high >= 16.0 && (0..2).any(|it| breaks_powers(value)[it] && !self.breaks_powers[it]);
        match value {
            _ if value < low => Some(below),
            _ if value > high => Some(above),
            _ if is_no_power => Some(DoubtKind::NoPower),
            _ => is_off.then_some(DoubtKind::OffStep),
        }
    }

    /// How far outside it the value is, as a share of the nearer end.
    pub fn distance(self, value: f64) -> f64 {
        let nearest = self.ends.map_or(value, |it| value.clamp(it.0, it.1));
        (value - nearest).abs() / (nearest.abs() + 1.0)
    }

    /// Small values and the ends are the likeliest.
    pub fn any(self, random: &mut Rng) -> Option<f64> {
        let (low, high) = self.ends?;
        let step = self.divisor.max(1.0) * if self.has_even { 1.0 } else { 2.0 };
        let least = 0.0_f64.clamp(low, high);
        let aim = match random.u8(..6) {
            0 => [low, high][random.usize(..2)],
            1..=3 => least + step * f64::from(random.i8(-2..4)),
            _ => low + (high - low) * random.f64(),
        };
        let aim = match self.breaks_powers {
            [_, false] if high >= 16.0 => aim.max(1.0).log2().round().exp2(),
            [false, _] if high >= 16.0 => aim.max(0.0).sqrt().round().powi(2),
            _ => aim,
        };
        let first = if self.has_even { 0.0 } else { low };
        Some((first + ((aim - first) / step).round() * step).clamp(low, high))
    }
}
