//! Finds the part of a function's value that differs from the expected one.

use super::equality::Equality;
use crate::model::Value;
use crate::text::{count, printable, shortened};

/// The innermost parts that differ.
pub struct Mismatch<'v> {
    /// The way to them, such as `.corners[2].x`.
    path: String,
    /// `None` for a part that only the other value has.
    expected: Option<&'v Value>,
    actual: Option<&'v Value>,
    /// Whether the way leads through a field that both objects have by name.
    pub is_in_field: bool,
}

/// One step into two values, and the parts that it leads to.
type Step<'v> = (String, Option<&'v Value>, Option<&'v Value>);

impl<'v> Mismatch<'v> {
    /// For two values that are not the same.
    pub fn find(equality: Equality, expected: &'v Value, actual: &'v Value) -> Self {
        let mut found = Self {
            path: String::new(),
            expected: Some(expected),
            actual: Some(actual),
            is_in_field: false,
        };
        while let Some((wanted, got)) = found.expected.zip(found.actual)
            && let Some((step, expected, actual)) = first_step(equality, wanted, got)
        {
            let is_named = matches!((wanted, got), (Value::Object(..), Value::Object(..)));
            found.is_in_field |= is_named && actual.is_some();
            found.path += &step;
            (found.expected, found.actual) = (expected, actual);
        }
        found
    }

    /// `None` where there is nothing to add to the two whole values. `name` is what holds them.
    pub fn sentence(&self, name: &str, is_python: bool) -> Option<String> {
        let part = format!(
            "`{}`",
            printable(&shortened(&format!("{name}{}", self.path), 80))
        );
        let shown = |value: &Value| printable(&shortened(&value.written(is_python), 60));
        Some(match (self.expected, self.actual) {
            (Some(Value::List(a)), Some(Value::List(b)))
                if a.len() > 8 || !self.path.is_empty() =>
            {
                format!(
                    "{part} has {}, and should have {}.",
                    count(b.len(), "item"),
                    a.len()
                )
            }
            _ if self.path.is_empty() => return None,
            (Some(a), Some(b)) => format!("{part} is {}, and should be {}.", shown(b), shown(a)),
            (Some(_), None) => format!("{part} is missing."),
            (None, _) => format!("{part} should not be there."),
        })
    }
}

fn first_step<'v>(equality: Equality, expected: &'v Value, actual: &'v Value) -> Option<Step<'v>> {
    let differs = |a: &Value, b: Option<&Value>| b.is_none_or(|b| !equality.same(a, b));
    if let Some(fields) = equality.fields(expected, actual) {
        let (name, a, b) = fields.into_iter().find(|(_, a, b)| differs(a, *b))?;
        let is_table =
            matches!(actual, Value::Object(it, _) if it == "DataFrame" || it == "Series");
        let step = if is_table && name == "data" {
            String::new()
        } else {
            format!(".{name}")
        };
        return Some((step, Some(a), b));
    }
    match (expected, actual) {
        (Value::List(a), Value::List(b)) | (Value::Tuple(a), Value::Tuple(b))
            if a.len() == b.len() =>
        {
            let at = a.iter().zip(b).position(|(a, b)| !equality.same(a, b))?;
            Some((format!("[{at}]"), Some(&a[at]), Some(&b[at])))
        }
        (Value::Named(name, a), Value::Named(other, b))
            if name == other && a.len() == 1 && b.len() == 1 =>
        {
            Some((String::new(), a.first(), b.first()))
        }
        (Value::Map(a), Value::Map(b)) => {
            // Looking for each key takes quadratic time.
            let (a, b) = Some((a, b)).filter(|_| a.len().max(b.len()) <= 2000)?;
            let under = |map: &'v [(Value, Value)], key: &Value| {
                map.iter()
                    .find(|it| equality.same(key, &it.0))
                    .map(|it| &it.1)
            };
            let keys = a.iter().chain(b).map(|(key, _)| key);
            let mut entries = keys.map(|key| (key, under(a, key), under(b, key)));
            let (key, a, b) = entries.find(|(_, a, b)| a.is_none_or(|a| differs(a, *b)))?;
            Some((format!("[{}]", key.written(false)), a, b))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_innermost_difference_is_named() {
        for row in [
            "P(x=1, y=[2, 3])  | P(y=[2, 4], x=1)      | `r.y[1]` is 4, and should be 3.",
            "P(x=1, y=2)       | P(x=1, z=2)           | `r.y` is missing.",
            "[P(1, True)]      | [P(x=1, on=False)]    | `r[0].on` is False, and should be True.",
            "{'a': 1}          | {'a': 1, 'b': 2}      | `r[\"b\"]` should not be there.",
            "[[1, 2], [3]]     | [[1, 2], [3, 4]]      | `r[1]` has 2 items, and should have 1.",
            "pd.DataFrame({'a': [1, 2]}) | DataFrame(columns=['a'], data={'a': [1, 5]}, index=[0, 1]) \
                               | `r[\"a\"][1]` is 5, and should be 2.",
        ] {
            let cells = Vec::from_iter(row.split('|').map(str::trim));
            let [expected, actual] = [0, 1].map(|at| Value::parse(cells[at]).unwrap());
            let equality = Equality {
                is_strict: true,
                ..Equality::default()
            };
            let found = Mismatch::find(equality, &expected, &actual);
            assert_eq!(found.sentence("r", true).unwrap(), cells[2]);
        }
    }
}
