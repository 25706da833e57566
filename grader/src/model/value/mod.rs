//! A function's value, read from the way that any of the languages writes it.

mod reader;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    /// In decimal, of any size.
    Whole(String),
    Real(f64),
    Text(String),
    /// Only in a language that tells `'a'` from `"a"`.
    Char(char),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Set(Vec<Value>),
    Map(Vec<(Value, Value)>),
    /// `Some(3)`, `Point(1, 2)` or `RED`, by the last part of its name.
    Named(String, Vec<Value>),
    /// `Point(x=1)` or `Point { x: 1 }`. C's `{.x = 1}` has no name.
    Object(String, Vec<(String, Value)>),
    /// What a driver cannot write, such as `<a pointer>`. It equals nothing that is expected.
    Opaque(String),
}

impl Value {
    pub fn items(&self) -> Option<&[Self]> {
        match self {
            Self::List(items) | Self::Tuple(items) | Self::Set(items) => Some(items),
            _ => None,
        }
    }

    /// Whether it is what a function gives that has no `return`.
    pub fn is_nothing(&self) -> bool {
        match self {
            Self::Tuple(items) => items.is_empty(),
            Self::Named(name, _) => name == "undefined",
            other => *other == Self::Null,
        }
    }

    /// Whether a struct or an object, or a list of them, may be written so.
    pub fn may_have_fields(&self) -> bool {
        match self {
            Self::List(items) => items.iter().any(Self::may_have_fields),
            Self::Named(_, arguments) => !arguments.is_empty(),
            Self::Tuple(_) | Self::Set(_) | Self::Map(_) | Self::Object(..) => true,
            _ => false,
        }
    }

    /// For a message. Python has its own words for three constants.
    pub fn written(&self, is_python: bool) -> String {
        let one = |it: &Self| it.written(is_python);
        let all = |items: &[Self]| Vec::from_iter(items.iter().map(one)).join(", ");
        match self {
            Self::Null => if is_python { "None" } else { "null" }.to_owned(),
            Self::Bool(it) if is_python => if *it { "True" } else { "False" }.to_owned(),
            Self::Bool(it) => it.to_string(),
            Self::Whole(text) | Self::Opaque(text) => text.clone(),
            Self::Real(it) => format!("{it:?}"),
            Self::Text(it) => format!("{it:?}"),
            Self::Char(it) => format!("{it:?}"),
            Self::List(items) => format!("[{}]", all(items)),
            Self::Tuple(items) => format!("({})", all(items)),
            Self::Set(items) => format!("{{{}}}", all(items)),
            Self::Named(name, items) if items.is_empty() => name.clone(),
            Self::Named(name, items) => format!("{name}({})", all(items)),
            Self::Map(entries) => {
                let entries = entries
                    .iter()
                    .map(|(key, it)| format!("{}: {}", one(key), one(it)));
                format!("{{{}}}", Vec::from_iter(entries).join(", "))
            }
            Self::Object(name, fields) => {
                let fields = fields.iter().map(|(key, it)| format!("{key}={}", one(it)));
                format!("{name}({})", Vec::from_iter(fields).join(", "))
            }
        }
    }

    /// The length of a list, and then of each list in it.
    pub fn shape(&self) -> String {
        let inner = self.items().into_iter().flatten().filter_map(Self::items);
        let lengths = self.items().into_iter().chain(inner);
        Vec::from_iter(lengths.map(|it| it.len().to_string())).join(" ")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn each_language_may_write_a_value_its_own_way() {
        let alike: [&[&str]; 10] = [
            &[
                "[1, 2]",
                "vec![1, 2]",
                "new int[]{1, 2}",
                "List.of(1L, 2L)",
                "std::vector<int>{1, 2}",
                "&[1u8, 2,]",
                "np.array([1, 2], dtype=int)",
            ],
            &["[[1], []]", "new int[][]{{1}, {}}", "vec![vec![1], vec![]]"],
            &[
                "{'a': 1}",
                "{a: 1}",
                "{a=1}",
                "Map.of(\"a\", 1)",
                "HashMap::from([(\"a\", 1)])",
            ],
            &["{1}", "new Set([1])", "frozenset({1})", "Set.of(1)"],
            &[
                "'é\\n'",
                "\"\\u00e9\\x0a\"",
                "String::from(\"\\u{e9}\\n\")",
                "\"é\\n\".to_string()",
            ],
            &["-1500.0", "-1.5e3", "-1_500.0f", "-15E+2", "-1500.0f64"],
            &["(1, None)", "1, null", "std::make_pair(1, nullptr)"],
            &[
                "Point { x: 1 }",
                "Point(x=1)",
                "Point[x=1]",
                "shapes::Point{.x = 1}",
            ],
            &["new Point(1)", "shapes::Point(1)", "Point{1}"],
            &["-inf", "-Infinity", "float('-inf')"],
        ];
        for texts in alike {
            let first = Value::parse(texts[0]);
            assert!(first.is_some(), "{}", texts[0]);
            for text in texts {
                assert_eq!(Value::parse(text), first, "{text}");
            }
        }
        assert_ne!(Value::parse("(1,)"), Value::parse("(1)"));
    }

    #[test]
    fn what_is_no_literal_is_refused() {
        let deep = "[".repeat(100_000);
        for text in [
            "",
            "1 + 2",
            "[1, 2",
            "'open",
            "<a pointer>",
            "two words",
            "3x",
            "[1 2]",
            &deep,
        ] {
            assert_eq!(Value::parse(text), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn what_rust_prints_reads_back(texts: Vec<(String, i64)>) {
            let pair = |(text, number): &(String, i64)| Value::Tuple(vec![Value::Text(text.clone()), Value::Whole(number.to_string())]);
            prop_assert_eq!(Value::parse(&format!("{texts:?}")), Some(Value::List(texts.iter().map(pair).collect())));
        }

        #[test]
        fn a_value_has_no_room_for_more(text in r#"[\[\](){}'"\\,:=<>!a1é. -]{0,12}"#) {
            prop_assert_eq!(Value::parse(&format!("{text} ;")), None);
        }
    }
}
