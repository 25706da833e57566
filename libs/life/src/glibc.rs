//! glibc's `srand` and `rand`, so that a seed gives the same board on every platform.
//!
//! The generator is the sequence `r[i] = r[i - 3] + r[i - 31]` of 32-bit words;
//! `rand` returns the top 31 bits of each.

use std::convert::Infallible;

use rand::rand_core::utils;
use rand::{Rng, TryRng};

pub const RAND_MAX: u32 = i32::MAX as u32;
pub const LONG_LAG: usize = 31;
pub const SHORT_LAG: usize = 3;

/// The generator. Its numbers have 31 bits, so it must be kept away from rand's distributions.
#[derive(Clone)]
pub struct GlibcRand {
    /// The latest words of the sequence, oldest first.
    pub words: [u32; LONG_LAG],
}

impl GlibcRand {
    /// The generator after `srand(seed)`.
    pub fn new(seed: i64) -> Self {
        // `srand` takes an unsigned int, so C drops the upper half of a long. It reads 0 as 1.
        let mut words = [(seed as u32).max(1); LONG_LAG];
        for i in 1..LONG_LAG {
            let product = 16807 * i64::from(words[i - 1].cast_signed());
            words[i] = product.rem_euclid(RAND_MAX.into()) as u32;
        }
        words.rotate_left(SHORT_LAG);
        let mut generator = Self { words };
        for _ in 0..10 * LONG_LAG {
            generator.next_u32();
        }
        generator
    }

    fn next_word(&mut self) -> u32 {
        let word = self.words[0].wrapping_add(self.words[LONG_LAG - SHORT_LAG]);
        self.words.copy_within(1.., 0);
        self.words[LONG_LAG - 1] = word;
        word
    }

    /// The generator as it will be after the numbers that `jump` skips.
    pub fn after(&self, jump: &Jump) -> Self {
        let mut ahead = self.clone();
        let words = std::array::from_fn(|_| {
            let terms = jump
                .0
                .iter()
                .zip(ahead.words)
                .map(|(weight, word)| weight.wrapping_mul(word));
            let word = terms.fold(0, u32::wrapping_add);
            ahead.next_word();
            word
        });
        Self { words }
    }
}

impl TryRng for GlibcRand {
    type Error = Infallible;

    /// The next result of `rand()`.
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.next_word() >> 1)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

/// A way to skip `n` numbers without making them.
///
/// The sequence only adds, so `r[i + n]` is a weighted sum of `r[i]` to `r[i + 30]`.
/// The weights are the coefficients of x^n, reduced by the rule x^31 = x^28 + 1.
pub struct Jump([u32; LONG_LAG]);

impl Jump {
    pub fn over(n: u64) -> Self {
        if n < LONG_LAG as u64 {
            return Self(std::array::from_fn(|power| u32::from(power as u64 == n)));
        }
        let half = Self::over(n / 2).0;
        let odd = (n % 2) as usize;
        let mut square = [0_u32; 2 * LONG_LAG];
        for (i, a) in half.iter().enumerate() {
            for (sum, b) in square[i + odd..].iter_mut().zip(half) {
                *sum = sum.wrapping_add(a.wrapping_mul(b));
            }
        }
        for power in (LONG_LAG..square.len()).rev() {
            for lag in [SHORT_LAG, LONG_LAG] {
                square[power - lag] = square[power - lag].wrapping_add(square[power]);
            }
        }
        Self(std::array::from_fn(|power| square[power]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(mut generator: GlibcRand) -> impl Iterator<Item = u32> {
        std::iter::repeat_with(move || generator.next_u32())
    }

    #[test]
    #[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
    fn it_equals_the_system_s_generator() {
        use std::process::Command;

        const PROGRAM: &str = r#"
            #include <stdio.h>
            #include <stdlib.h>
            int main(int argc, char **argv) {
                for (int i = 1; i < argc; i++) {
                    srand(strtol(argv[i], NULL, 10));
                    for (int n = 0; n < 400; n++) printf("%d ", rand());
                    puts("");
                }
            }"#;
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("rand.c"), PROGRAM).unwrap();
        assert!(
            Command::new("cc")
                .arg("rand.c")
                .current_dir(&folder)
                .status()
                .unwrap()
                .success()
        );

        let mut seeds: Vec<i64> = (-50..50)
            .chain([i64::MIN, i64::MAX, 127_773, -127_773])
            .collect();
        for power in 1..63 {
            seeds.extend((-2..=2).flat_map(|near| [near + (1 << power), near - (1 << power)]));
        }
        seeds.extend((1..300).map(|n: i64| n.wrapping_mul(0x5851_F42D_4C95_7F2D)));
        let mut system = Command::new(folder.path().join("a.out"));
        let printed = system
            .args(seeds.iter().map(i64::to_string))
            .output()
            .unwrap()
            .stdout;
        let printed = String::from_utf8(printed).unwrap();

        assert_eq!(printed.lines().count(), seeds.len());
        for (seed, line) in seeds.into_iter().zip(printed.lines()) {
            let theirs: Vec<u32> = line
                .split_whitespace()
                .map(|n| n.parse().unwrap())
                .collect();
            let ours: Vec<u32> = numbers(GlibcRand::new(seed)).take(400).collect();
            assert_eq!(ours, theirs, "seed {seed}");
        }
    }

    #[test]
    fn a_jump_lands_where_stepping_does() {
        let start = GlibcRand::new(5);
        for n in (0..130).chain([1000, 65_535, 1_000_003]) {
            let jumped = numbers(start.after(&Jump::over(n as u64))).take(40);
            assert!(
                jumped.eq(numbers(start.clone()).skip(n).take(40)),
                "over {n}"
            );
        }
    }
}
