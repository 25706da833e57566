//! Whether a function's value is the expected one.

use crate::model::Value;

/// From here on, not every whole number is a real one too.
const FIRST_GAP: f64 = (1_u64 << 53) as f64;

/// A larger set or map is sorted, since a search for each of its items takes quadratic time.
const MOST_UNSORTED: usize = 100;

/// A field that is expected, by name, and what the actual object has there.
type FieldPair<'v> = (&'v str, &'v Value, Option<&'v Value>);

/// What to make of fields that have other names than the expected ones.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Renamed {
    #[default]
    Guess,
    Accept,
    /// Unless there is only one, which leaves no choice.
    Refuse,
}

#[derive(Clone, Copy, Default)]
pub struct Equality {
    /// False in a compiled language. A list may then be written in braces or as a tuple, a
    /// character as its code, and true as any number but 0.
    pub is_strict: bool,
    /// Whether booleans and characters are no numbers all the same.
    pub is_typed: bool,
    /// Whether either value may have been worked out with `float`s, which hold about 7 digits.
    pub is_single: bool,
    /// Whether a number of an ordinary size is expected too, beside which a tiny one may be noise.
    pub has_ordinary_number: bool,
    /// Absolute or relative, whichever is more.
    pub tolerance: Option<f64>,
    pub renamed: Renamed,
}

impl Equality {
    /// What cannot be read as a value is equal only to the same text.
    pub fn holds(self, expected: &str, actual: &str) -> bool {
        match Value::parse_pair(expected, actual, !self.is_strict) {
            [Some(Value::Text(_)), Some(Value::Char(_))] => false,
            [Some(expected), Some(actual)] => self.same(&expected, &actual),
            _ => expected.trim() == actual.trim(),
        }
    }

    pub fn same(self, expected: &Value, actual: &Value) -> bool {
        use Value::*;
        let number = |digits: &str| digits.parse().unwrap_or(f64::NAN);
        match (expected, actual) {
            (Whole(a), Whole(b)) => a == b || self.within_own_tolerance(a, b),
            (Whole(a), Real(b)) if b.abs() >= FIRST_GAP => {
                self.same(expected, &Whole(format!("{b:.0}")))
            }
            (Whole(a), Real(b)) => self.near(number(a), *b, true),
            (Real(a), Whole(_)) if a.fract() == 0.0 && a.abs() < FIRST_GAP => {
                self.same(&Whole((*a as i64).to_string()), actual)
            }
            (Real(a), Whole(b)) => self.near(*a, number(b), false),
            (Real(a), Real(b)) => self.near(*a, *b, false),
            (List(a), List(b)) | (Tuple(a), Tuple(b)) => self.in_order(a, b),
            (Set(a), Set(b)) => in_any_order(a, b, |it| it, |a, b| self.same(a, b)),
            (Map(a), Map(b)) => in_any_order(
                a,
                b,
                |it| &it.0,
                |a, b| self.same(&a.0, &b.0) && self.same(&a.1, &b.1),
            ),
            // A cell of a NumPy array, which is both a number and a boolean.
            (_, Named(name, both)) if name == "grader_bit" => {
                both.iter().any(|it| self.same(expected, it))
            }
            (Named(name, a), Named(other, b)) if name == "Decimal" && name == other => {
                a == b || decimal(a).is_some_and(|it| Some(it) == decimal(b))
            }
            (Named(name, a), Named(other, b)) => name == other && self.in_order(a, b),
            (Object(name, a), Named(other, b)) => {
                name == other
                    && a.len() == b.len()
                    && a.iter().zip(b).all(|(a, b)| self.same(&a.1, b))
            }
            (_, Object(..)) => self.fields(expected, actual).is_some_and(|pairs| {
                pairs
                    .iter()
                    .all(|(_, a, b)| b.is_some_and(|b| self.same(a, b)))
            }),
            _ => expected == actual || (!self.is_strict && self.same_loosely(expected, actual)),
        }
    }

    /// `None` unless `actual` is an object of the expected class. Its further fields do not count.
    /// The names of private ones are free, as are all in a compiled language: see [`Renamed`].
    pub fn fields<'v>(self, expected: &'v Value, actual: &'v Value) -> Option<Vec<FieldPair<'v>>> {
        use Value::*;
        let Object(class, own) = actual else {
            return None;
        };
        let is_its = |name: &str| name == class || name.is_empty() || class.is_empty();
        let key = |(key, value): &'v (Value, Value)| match key {
            Text(name) => Some((name.as_str(), value)),
            _ => None,
        };
        let wanted: Vec<(&str, &Value)> = match expected {
            Object(name, fields) if is_its(name) => {
                fields.iter().map(|(name, it)| (&**name, it)).collect()
            }
            Map(entries) if !self.is_strict && !entries.is_empty() => {
                entries.iter().map(key).collect::<Option<_>>()?
            }
            Named(name, items) if is_its(name) && items.len() == own.len() => {
                items.iter().map(|it| ("", it)).collect()
            }
            Set(items) | Tuple(items) if !self.is_strict && items.len() == own.len() => {
                items.iter().map(|it| ("", it)).collect()
            }
            _ => return None,
        };
        let plain = |name: &str| match name.trim_matches('_') {
            name if self.is_strict => name.to_owned(),
            name => regex::regex!("^my?(?:_|([A-Z]))")
                .replace(name, "$1")
                .to_lowercase(),
        };
        let is_named = |a: &str, b: &str| !a.is_empty() && plain(a) == plain(b);
        let mut others = Vec::from_iter(own);
        others.retain(|it| wanted.iter().all(|(name, _)| !is_named(name, &it.0)));
        let choices = others.len();
        let pair = |&(name, value): &(&'v str, &'v Value)| {
            let is_free = !self.is_strict || name.is_empty() || name.starts_with('_');
            let named = own
                .iter()
                .find(|it| it.0 == name)
                .or_else(|| own.iter().find(|it| is_named(name, &it.0)));
            if named.is_none() && is_free && !name.is_empty() {
                match self.renamed {
                    Renamed::Accept if choices > 0 => return (name, value, Some(value)),
                    Renamed::Refuse if choices > 1 => return (name, value, None),
                    _ => {}
                }
            }
            // Python's private fields have no order but that in which they were set.
            let misfit = |at: &usize| {
                let (found, is_private) = (&others[*at].1, self.is_strict && !name.is_empty());
                let (a, b) = (plain(name), plain(&others[*at].0));
                let is_short = !a.is_empty() && (a.starts_with(&b) || b.starts_with(&a));
                let by_value = || (found != value, wanted.iter().any(|it| it.1 == found));
                (!is_short, is_private.then(by_value))
            };
            let may_choose = named.is_none() && is_free && own.len() == wanted.len();
            let other = (0..others.len()).filter(|_| may_choose).min_by_key(misfit);
            match named.or(other.map(|at| others.remove(at))) {
                Some((name, found)) => (name.as_str(), value, Some(found)),
                None => (name, value, None),
            }
        };
        Some(wanted.iter().map(pair).collect())
    }

    /// As real numbers, two large whole ones may be the same though they differ.
    fn within_own_tolerance(self, expected: &str, actual: &str) -> bool {
        let [a, b] = [expected, actual].map(|it| it.parse().unwrap_or(f64::NAN));
        let exact = expected.parse::<i128>().ok().zip(actual.parse().ok());
        let gap = exact.map_or((a - b).abs().max(1.0), |(a, b)| a.abs_diff(b) as f64);
        let is_allowed = |own: f64| gap <= own * a.abs().max(1.0);
        a.is_finite() && self.tolerance.is_some_and(is_allowed)
    }

    fn same_loosely(self, expected: &Value, actual: &Value) -> bool {
        use Value::*;
        let pair = |(key, value): &(Value, Value)| List(vec![key.clone(), value.clone()]);
        match (expected, actual) {
            (Whole(_), _) | (_, Whole(_)) if self.is_typed => false,
            (Bool(wanted), Whole(digits)) => *wanted == (digits != "0"),
            (Whole(digits), Bool(got)) => *digits == u8::from(*got).to_string(),
            (Char(c), Whole(digits)) | (Whole(digits), Char(c)) => {
                u32::from(*c).to_string() == *digits
            }
            // A plain TOML list, or a bare key, has no way to say that it is a character.
            (Text(text), Char(c)) => *text == c.to_string(),
            (List(_), Set(_) | Map(_)) => false,
            // A constant of an enum, as the key of a map.
            (Text(text), Named(name, arguments)) => text == name && arguments.is_empty(),
            (Map(none), _) => none.is_empty() && actual.items().is_some_and(<[_]>::is_empty),
            (_, Map(entries)) => {
                self.same_loosely(expected, &Set(entries.iter().map(pair).collect()))
            }
            (_, Set(b)) => expected
                .items()
                .is_some_and(|a| in_any_order(a, b, |it| it, |a, b| self.same(a, b))),
            _ => expected
                .items()
                .zip(actual.items())
                .is_some_and(|(a, b)| self.in_order(a, b)),
        }
    }

    fn in_order(self, expected: &[Value], actual: &[Value]) -> bool {
        expected.len() == actual.len() && expected.iter().zip(actual).all(|(a, b)| self.same(a, b))
    }

    fn near(self, expected: f64, actual: f64, is_whole: bool) -> bool {
        if expected == actual || !expected.is_finite() {
            return expected == actual || (expected.is_nan() && actual.is_nan());
        }
        // A `float` that was widened keeps its few bits, and gains many digits.
        let is_widened = f64::from(actual as f32) == actual && digits(actual) > 9;
        let is_single = self.is_single || is_widened && actual.fract() != 0.0;
        let allowed = match self.tolerance {
            Some(own) => own * expected.abs().max(1.0),
            None => usual_tolerance(
                expected.abs(),
                is_whole,
                is_single,
                self.has_ordinary_number,
            ),
        };
        (expected - actual).abs() <= allowed
    }
}

/// The error of the type's own arithmetic, or of an expected number that was rounded when it was
/// written, whichever is more.
fn usual_tolerance(size: f64, is_whole: bool, is_single: bool, is_beside_ordinary: bool) -> f64 {
    let (share, near_zero): (f64, f64) = if is_single {
        (1e-6, 1e-5)
    } else {
        (1e-12, 1e-9)
    };
    let is_meant = size > 0.0 && !may_be_left_of_zero(size, is_single, is_beside_ordinary);
    let near_zero = near_zero.min(if is_meant { size / 100.0 } else { 1.0 });
    let arithmetic = near_zero.max(size * share);
    match is_whole {
        true => arithmetic.min(0.25).max((size * 1e-9).min(1e-6)),
        // It has 7 digits, and 3 decimals where a number can: a cent is never lost.
        false if size < 1e12 => arithmetic.max((size * 1e-6).min(5e-4)),
        false => size * 1e-6,
    }
}

/// What rounding leaves of a 0 has many digits. It is a difference, which has few bits, or a simple
/// multiple of one, of `sin(pi)` or of its square. Any other tiny number that stands alone is meant.
fn may_be_left_of_zero(size: f64, is_single: bool, is_beside_ordinary: bool) -> bool {
    let is_difference = size.to_bits().trailing_zeros() >= 26 && size > 1e-21;
    let is_multiple = |power| is_simple_fraction(size / std::f64::consts::PI.sin().powi(power));
    let is_in_range = [1e-18..1e-13, 1e-35..1e-28]
        .iter()
        .any(|it| it.contains(&size));
    digits(size) > 12
        && (is_difference || is_in_range && (is_beside_ordinary || (0..3).any(is_multiple)))
        || digits(size) > 5 && is_single && size > 1e-10
}

/// But for a power of 2. About one number in 20,000 is so by chance.
fn is_simple_fraction(number: f64) -> bool {
    let scaled = number / number.log2().floor().exp2();
    let mut multiples = (1..200_000).map(|it| scaled * f64::from(it));
    multiples.any(|it| (it - it.round()).abs() < it * 1e-15)
}

/// How many significant ones it takes to write.
fn digits(number: f64) -> usize {
    let written = format!("{number:e}");
    let mantissa = written.bytes().take_while(|it| *it != b'e');
    mantissa.filter(u8::is_ascii_digit).count()
}

/// The digits of Python's `Decimal('1.50')`, which equals `Decimal('1.5')`.
fn decimal(arguments: &[Value]) -> Option<&str> {
    match arguments {
        [Value::Text(it)] if it.contains('.') && !it.contains('E') => {
            Some(it.trim_end_matches('0').trim_end_matches('.'))
        }
        [Value::Text(it) | Value::Whole(it)] => Some(it),
        _ => None,
    }
}

/// The numbers and texts in a value. Sorted by these, values that are the same lie near each other.
fn sort_key(value: &Value) -> Vec<(u64, &str)> {
    use Value::*;
    // With its first character apart, a text of one character sorts as that character does.
    fn text(it: &str) -> Vec<(u64, &str)> {
        let mut rest = it.chars();
        vec![(rest.next().map_or(0, u64::from), rest.as_str())]
    }
    let number = |it: f64| vec![(it.to_bits(), "")];
    let mut parts = match value {
        Null => return Vec::new(),
        Bool(it) => return number(f64::from(*it)),
        Whole(digits) => return number(digits.parse().unwrap_or(f64::NAN)),
        Real(it) => return number(*it),
        Char(it) => return vec![(u64::from(*it), "")],
        Named(it, items) if items.is_empty() => return text(it),
        Text(it) | Opaque(it) => return text(it),
        List(items) | Tuple(items) | Set(items) | Named(_, items) => {
            Vec::from_iter(items.iter().map(sort_key))
        }
        Map(entries) => Vec::from_iter(entries.iter().map(|it| sort_key(&it.0))),
        Object(_, fields) => Vec::from_iter(fields.iter().map(|it| sort_key(&it.1))),
    };
    if matches!(value, Set(_) | Map(_)) {
        parts.sort_unstable();
    }
    parts.concat()
}

fn in_any_order<T>(
    expected: &[T],
    actual: &[T],
    key: fn(&T) -> &Value,
    same: impl Fn(&T, &T) -> bool,
) -> bool {
    if expected.len() != actual.len() {
        return false;
    }
    let [mut expected, mut unmatched] = [expected, actual].map(Vec::from_iter);
    if expected.len() > MOST_UNSORTED {
        if expected.iter().zip(&unmatched).all(|(a, b)| same(a, b)) {
            return true;
        }
        expected.sort_by_cached_key(|&it| sort_key(key(it)));
        unmatched.sort_by_cached_key(|&it| sort_key(key(it)));
    }
    // Reversed, so that lists in the same order are matched in linear time.
    unmatched.reverse();
    let is_matched = |wanted: &T| {
        unmatched
            .iter()
            .rposition(|it| same(wanted, it))
            .map(|at| unmatched.remove(at))
            .is_some()
    };
    expected.into_iter().all(is_matched)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_compared_by_what_they_are() {
        // Whether they are equal in a strict language, and in the others.
        let pairs = [
            ("2", "2.0", true, true),
            ("0.3", "0.30000000000000004", true, true),
            ("0.3", "0.3001", false, false),
            ("0.0", "1e-12", true, true),
            ("1e-7", "0", false, false),
            ("10000000000", "10000000001.0", false, false),
            (
                "123456789012345678901",
                "123456789012345678902",
                false,
                false,
            ),
            ("9007199254740993", "9007199254740992.0", false, false),
            ("9007199254740992", "9007199254740992.0", true, true),
            ("20000000.0", "20000001", false, false),
            ("P(x=1, y=2)", "P(y=2, _x=1, file=<a file>)", true, true),
            ("P(x=1, y=2)", "P(y=1, x=2)", false, false),
            ("P(x=1, y=2)", "Q(x=1, y=2)", false, false),
            ("P(x=1, y=2)", "P(x=1, height=2)", false, true),
            ("P(x=1, y=2)", "P(m_y=2, myX=1)", false, true),
            ("P(x=1, y=2)", "P(mY=1, mX=2)", false, false),
            ("P(_items=[1])", "P(_data=[1])", true, true),
            ("P(_w=1, _h=2)", "P(_height=2, _width=1)", true, true),
            ("P(_w=1, _h=2)", "P(_width=2, _height=1)", false, false),
            ("P(_w=1, _h=2)", "P(_down=2, _across=1)", true, false),
            ("P(_w=1, _h=2)", "P(_height=1, _width=1)", false, false),
            ("P(1, 2)", "P(y=2, x=1)", false, false),
            ("Decimal('1.50')", "Decimal('1.5')", true, true),
            ("Decimal('10.0')", "Decimal('1')", false, false),
            ("P(1, 2)", "P(x=1, y=2)", true, true),
            ("P(1)", "P(x=1, y=2)", false, false),
            ("{1, 2}", "{.x = 1, .y = 2}", false, true),
            ("{x: 1}", "P(x=1)", false, true),
            ("inf", "1e308", false, false),
            ("nan", "NaN", true, true),
            ("{1, 2}", "{2, 1}", true, true),
            ("[1, 2]", "[2, 1]", false, false),
            ("{1, 1, 2}", "{1, 2, 2}", false, false),
            (
                "{\"a\": [1], \"b\": []}",
                "{'b': [], 'a': [1.0]}",
                true,
                true,
            ),
            ("{'a': 1}", "{'a': 1, 'b': 0}", false, false),
            ("'12'", "12", false, false),
            ("[1, 2]", "(1, 2)", false, true),
            ("{1, 2}", "[1, 2]", false, true),
            ("{1, 2}", "[2, 1]", false, false),
            ("{{\"a\", 1}}", "{\"a\": 1}", false, true),
            ("{}", "[]", false, true),
            ("true", "4", false, true),
            ("1", "4", false, false),
            ("false", "None", false, false),
            ("'a'", "97", false, true),
            ("\"a\"", "97", false, false),
            ("['a']", "[\"a\"]", true, false),
            ("\"a\"", "'a'", true, false),
            ("[\"a\"]", "['a']", true, true),
            ("{a=1}", "{'a': 1}", true, true),
            ("[1, 2]", "{1, 2}", false, false),
            ("{}", "new Map([])", false, false),
            ("Some(1)", "Ok(1)", false, false),
        ];
        for (expected, actual, strictly, loosely) in pairs {
            let holds = |is_strict| {
                Equality {
                    is_strict,
                    ..Equality::default()
                }
                .holds(expected, actual)
            };
            assert_eq!(
                (holds(true), holds(false)),
                (strictly, loosely),
                "{expected} and {actual}"
            );
        }
    }

    #[test]
    fn a_number_may_be_off_by_what_its_type_or_its_writing_explains() {
        // Whether they are equal as doubles, and as floats.
        for (expected, actual, double, single) in [
            ("21399.99", "21400.009", false, true),
            ("21399.99", "21399.994", false, true),
            ("21399.99", "21400.1", false, false),
            ("21399.99", "21399.990000000005", true, true),
            ("21399.99", "21399.98828125", true, true),
            ("153.938", "153.93804002589985", true, true),
            ("1.082697e12", "1082696932430.0", true, true),
            ("0.0", "-8.742278e-8", false, true),
            ("0", "-8.742278e-8", false, true),
            ("100", "100.00001", false, true),
            ("20000001", "20000000.0", false, false),
            ("0.001", "0.0010000467", false, true),
            ("1.2246467991473532e-16", "0.0", true, true),
            ("1.6e-19", "0.0", false, false),
            ("1.602177e-19", "0.0", false, false),
            ("3.9728917142978567e-19", "0.0", false, false),
            (
                "3.9728917142978567e-19",
                "3.972891714297856e-19",
                true,
                true,
            ),
            ("3.9728917142978575e-17", "0.0", false, false),
            ("2.7351112277912505e-16", "0.0", false, false),
            ("6.223015277861142e-61", "0.0", false, false),
            ("4.993462993465252e-15", "0.0", true, true),
            ("1.850371707708594e-17", "0.0", true, true),
            ("9.534285714285714e-12", "1.2e-11", false, false),
            ("3.2741809263825417e-11", "0.0", true, true),
        ] {
            let holds = |is_single| {
                Equality {
                    is_single,
                    ..Equality::default()
                }
                .holds(expected, actual)
            };
            assert_eq!(
                (holds(false), holds(true)),
                (double, single),
                "{expected} and {actual}"
            );
        }
    }

    #[test]
    fn a_large_set_in_another_order_takes_few_comparisons() {
        let forms = [
            ["'k#'", "'k#'"],
            ["#", "#.0"],
            ["(0, -#.5)", "[0, -#.50000000001]"],
            ["{#, 0}", "{0, #}"],
        ];
        for forms in forms {
            let [expected, mut actual] = forms.map(|form| {
                let item = |n: u32| Value::parse(&form.replace('#', &n.to_string())).unwrap();
                Vec::from_iter((1..=2000).map(item))
            });
            actual.reverse();
            for is_right in [true, false] {
                let count = std::cell::Cell::new(0);
                let same = |a: &Value, b: &Value| {
                    count.set(count.get() + 1);
                    Equality::default().same(a, b)
                };
                assert_eq!(in_any_order(&expected, &actual, |it| it, same), is_right);
                assert!(count.get() < 5000, "{forms:?}: {count:?}");
                actual[700] = actual[701].clone();
            }
        }
    }

    #[test]
    fn in_java_a_number_is_no_boolean_and_no_character() {
        let java = Equality {
            is_typed: true,
            ..Equality::default()
        };
        for (expected, actual) in [("true", "7"), ("1", "true"), ("'A'", "65"), ("49", "'1'")] {
            assert!(!java.holds(expected, actual), "{expected}");
        }
        assert!(java.holds("{1, 2}", "[1, 2.0]"));
    }

    #[test]
    fn a_calls_own_tolerance_is_absolute_or_relative() {
        let equality = Equality {
            is_strict: true,
            tolerance: Some(0.01),
            ..Equality::default()
        };
        assert!(equality.holds("[0.0, 1000]", "[0.009, 1009]"));
        assert!(!equality.holds("0.0", "0.011"));
        let exact = Equality {
            tolerance: Some(0.0),
            ..equality
        };
        assert!(!exact.holds("9007199254740993", "9007199254740992"));
    }
}
