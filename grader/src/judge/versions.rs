//! Whether a Python package's version is one that a requirement such as `numpy>=1.26,<3` allows.

/// The package's name, and the conditions on its version.
pub fn split_requirement(requirement: &str) -> (&str, Vec<(&str, &str)>) {
    // An extra, an address and a marker are for pip alone.
    let requirement = requirement
        .split([';', '@'])
        .next()
        .unwrap_or_default()
        .trim();
    let name = requirement
        .split(['=', '<', '>', '~', '!', '[', '(', ' '])
        .next();
    let conditions = regex::regex!(r"([=<>~!]+)\s*([^\s,)]+)").captures_iter(requirement);
    let conditions = conditions.map(|it| it.extract().1.into());
    (name.unwrap_or_default(), conditions.collect())
}

pub fn allows((operator, wanted): (&str, &str), installed: &str) -> bool {
    let (own, bound) = (Version::of(installed), Version::of(wanted));
    let shares = |parts: usize| {
        own.release
            .iter()
            .zip(&bound.release)
            .take(parts)
            .all(|(a, b)| a == b)
    };
    let parts = wanted
        .split('.')
        .take_while(|it| it.starts_with(|c: char| c.is_ascii_digit()))
        .count();
    let is_equal = if wanted.ends_with(".*") {
        shares(parts)
    } else {
        own == bound
    };
    match operator {
        "!=" => !is_equal,
        ">=" => own >= bound,
        "<=" => own <= bound,
        ">" => own > bound,
        "<" => own < bound,
        "~=" => own >= bound && shares(parts.saturating_sub(1)),
        _ => is_equal,
    }
}

/// In the order of PEP 440, but for epochs.
#[derive(PartialEq, PartialOrd)]
struct Version {
    release: [u64; 6],
    /// Below 0 for a release that comes before the final one, and above it for a later one.
    stage: (i8, u64),
}

impl Version {
    fn of(text: &str) -> Self {
        let parts = regex::regex!(r"^v?((?:\d+\.)*\d*)[._-]?([a-z]*)[._-]?(\d*)").captures(text);
        let [numbers, stage, number] = parts.map(|it| it.extract().1).unwrap_or_default();
        let mut numbers = numbers.split('.').map(|it| it.parse().unwrap_or(0));
        let stage = match stage {
            "" => 0,
            "dev" => -4,
            "a" | "alpha" => -3,
            "b" | "beta" => -2,
            "rc" | "c" | "pre" => -1,
            _ => 1,
        };
        Self {
            release: std::array::from_fn(|_| numbers.next().unwrap_or(0)),
            stage: (stage, number.parse().unwrap_or(0)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_must_meet_every_condition() {
        for (requirement, allowed, refused) in [
            ("p>=1.26", "1.26.0 1.100 2.0+cpu", "1.9 1.26rc1"),
            (
                "p[extra] >= 1, < 2 ; python_version > '3'",
                "1 1.9.post1",
                "2.0.0 0.9",
            ),
            ("p==1.2", "1.2.0", "1.2.1 1.2.post1"),
            ("p==1.2.*,!=1.2.3", "1.2 1.2.9", "1.2.3 1.3"),
            ("p~=1.4.2", "1.4.2 1.4.10", "1.4.1 1.5"),
        ] {
            let (name, conditions) = split_requirement(requirement);
            let is_allowed = |version| conditions.iter().all(|it| allows(*it, version));
            assert_eq!(name, "p");
            assert!(allowed.split(' ').all(is_allowed), "{requirement}");
            assert!(!refused.split(' ').any(is_allowed), "{requirement}");
        }
    }
}
