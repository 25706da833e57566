//! A function's value, read from the way that any of the languages writes it.

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    /// In decimal, of any size.
    Whole(String),
    Real(f64),
    Text(String),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Set(Vec<Value>),
    Map(Vec<(Value, Value)>),
    /// `Some(3)`, `Point { x: 1 }` or `RED`, by the last part of its name.
    Named(String, Vec<Value>),
}

const DEEPEST: usize = 60;

impl Value {
    /// `None` for anything but one literal.
    pub fn parse(text: &str) -> Option<Self> {
        let mut reader = Reader {
            rest: text,
            depth: 0,
        };
        let first = reader.value()?;
        if !reader.eat(",") {
            return reader.rest.trim().is_empty().then_some(first);
        }
        let others = reader.items("")?;
        let others = others.into_iter().map(|(_, value)| value);
        Some(Self::Tuple([first].into_iter().chain(others).collect()))
    }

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

    /// The length of a list, and then of each list in it.
    pub fn shape(&self) -> String {
        let inner = self.items().into_iter().flatten().filter_map(Self::items);
        let lengths = self.items().into_iter().chain(inner);
        Vec::from_iter(lengths.map(|it| it.len().to_string())).join(" ")
    }
}

/// An item between brackets, with its key if it has one.
type Item = (Option<Value>, Value);

struct Reader<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, mark: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(mark);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn take_while(&mut self, mut fits: impl FnMut(char) -> bool) -> &'a str {
        let end = self.rest.find(|c| !fits(c)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    fn value(&mut self) -> Option<Value> {
        self.eat("&");
        self.rest = self.rest.trim_start();
        let value = match self.rest.chars().next()? {
            '"' | '\'' => Value::Text(self.text()?),
            '0'..='9' | '-' | '+' | '.' => self.number()?,
            '(' | '[' | '{' => self.bracketed()?,
            _ => self.named()?,
        };
        while self.eat(".to_string()") || self.eat(".to_owned()") || self.eat(".into()") {}
        Some(value)
    }

    /// Up to `closer`, or with none, to the end.
    fn items(&mut self, closer: &str) -> Option<Vec<Item>> {
        self.depth += 1;
        let mut items = Vec::new();
        let is_over = |this: &mut Self| {
            if closer.is_empty() {
                this.rest.trim().is_empty()
            } else {
                this.eat(closer)
            }
        };
        while self.depth <= DEEPEST && !is_over(self) {
            let first = self.value()?;
            items.push(match ["=>", ":", "="].iter().any(|mark| self.eat(mark)) {
                true => (Some(as_key(first)), self.value()?),
                false => (None, first),
            });
            if !self.eat(",") {
                is_over(self).then_some(())?;
                break;
            }
        }
        self.depth -= 1;
        (self.depth < DEEPEST).then_some(items)
    }

    fn bracketed(&mut self) -> Option<Value> {
        let (opener, closer) = [("(", ")"), ("[", "]"), ("{", "}")]
            .into_iter()
            .find(|it| self.eat(it.0))?;
        let inside = self.rest;
        let items = self.items(closer)?;
        let has_comma = inside[..inside.len() - self.rest.len() - 1]
            .trim_end()
            .ends_with(',');
        let is_keyed = items.iter().all(|(key, _)| key.is_some());
        if is_keyed && (opener == "{" || !items.is_empty()) {
            let entries = items.into_iter().filter_map(|(key, it)| Some((key?, it)));
            return Some(Value::Map(entries.collect()));
        }
        let mut values = Vec::from_iter(items.into_iter().map(|(_, value)| value));
        Some(match opener {
            "(" if values.len() == 1 && !has_comma => values.remove(0),
            "(" => Value::Tuple(values),
            "[" => Value::List(values),
            _ => Value::Set(values),
        })
    }

    fn number(&mut self) -> Option<Value> {
        let is_negative = self.eat("-");
        self.eat("+");
        let mut last = ' ';
        let word = self.take_while(|c| {
            let is_exponent = "+-".contains(c) && "eE".contains(last);
            last = c;
            c.is_ascii_alphanumeric() || "._".contains(c) || is_exponent
        });
        let word = word.replace('_', "").to_lowercase();
        let sign = if is_negative { "-" } else { "" };
        if let Some(digits) = word.strip_prefix("0x") {
            let number = u128::from_str_radix(digits, 16).ok()?;
            return Some(Value::Whole(format!("{sign}{number}")));
        }
        // A type's suffix starts at the first letter that is no exponent.
        let end = word
            .find(|c: char| c.is_alphabetic() && c != 'e')
            .filter(|&at| at > 0);
        let (digits, suffix) = word.split_at(end.unwrap_or(word.len()));
        let suffixes = [
            "", "l", "ll", "u", "ul", "ull", "n", "f", "d", "usize", "isize",
        ];
        let is_sized = suffix.starts_with(['i', 'u', 'f']) && suffix[1..].parse::<u8>().is_ok();
        (is_sized || suffixes.contains(&suffix)).then_some(())?;
        if digits.is_empty() || !digits.bytes().all(|c| c.is_ascii_digit()) {
            return format!("{sign}{digits}").parse().ok().map(Value::Real);
        }
        Some(Value::Whole(match digits.trim_start_matches('0') {
            "" => "0".to_owned(),
            digits => format!("{sign}{digits}"),
        }))
    }

    fn text(&mut self) -> Option<String> {
        let mut chars = self.rest.chars();
        let (quote, mut text) = (chars.next()?, String::new());
        let code = |chars: &mut std::str::Chars, length| {
            let digits: String = match chars.as_str().starts_with('{') {
                true => chars.skip(1).take_while(|&c| c != '}').collect(),
                false => chars.take(length).collect(),
            };
            let code = u32::from_str_radix(&digits, 16).ok()?;
            Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
        };
        loop {
            text.push(match chars.next()? {
                c if c == quote => break,
                '\\' => match chars.next()? {
                    'x' => code(&mut chars, 2)?,
                    'u' => code(&mut chars, 4)?,
                    'U' => code(&mut chars, 8)?,
                    c => "ntr0abfv"
                        .find(c)
                        .map_or(c, |at| b"\n\t\r\0\x07\x08\x0c\x0b"[at].into()),
                },
                c => c,
            });
        }
        self.rest = chars.as_str();
        Some(text)
    }

    /// A constant, or a constructor with its arguments.
    fn named(&mut self) -> Option<Value> {
        self.eat("new ");
        self.rest = self.rest.trim_start();
        let mut path = Vec::new();
        loop {
            let word = self.take_while(|c| c.is_alphanumeric() || c == '_');
            path.push((!word.is_empty()).then_some(word)?);
            let mut depth = 0;
            self.take_while(|c| {
                depth += i32::from(c == '<');
                let is_inside = depth > 0;
                depth -= i32::from(c == '>');
                is_inside
            });
            (depth <= 0).then_some(())?;
            if !self.eat("::") && !self.eat(".") {
                break;
            }
        }
        let mut is_array = self.eat("!") && path == ["vec"];
        while !is_array && self.rest.starts_with("[]") {
            self.rest = &self.rest[2..];
            is_array = !self.rest.starts_with("[]");
        }
        if is_array {
            return self.bracketed().map(as_array);
        }
        let rest = self.rest.trim_start();
        let arguments = match rest.chars().next() {
            Some('(' | '[' | '{') if rest[1..].trim_start().starts_with([')', ']', '}']) => {
                self.bracketed().map(|_| Vec::new())?
            }
            Some('(') if self.eat("(") => self.items(")")?.into_iter().map(|it| it.1).collect(),
            Some('[' | '{') => match self.bracketed()? {
                Value::Map(fields) if !path.ends_with(&["map"]) => {
                    fields.into_iter().map(|it| it.1).collect()
                }
                other => other.items()?.to_vec(),
            },
            Some('"' | '\'') if path == ["b"] => vec![Value::Text(self.text()?)],
            _ => return Some(constant(path.last()?)),
        };
        constructed(&path.join("."), arguments)
    }
}

fn as_key(value: Value) -> Value {
    match value {
        Value::Named(name, arguments) if arguments.is_empty() => Value::Text(name),
        other => other,
    }
}

/// In an array's initialiser, braces are lists.
fn as_array(value: Value) -> Value {
    match value {
        Value::Set(items) => Value::List(items.into_iter().map(as_array).collect()),
        Value::Map(entries) if entries.is_empty() => Value::List(Vec::new()),
        other => other,
    }
}

fn constant(name: &str) -> Value {
    match name {
        "true" | "True" => Value::Bool(true),
        "false" | "False" => Value::Bool(false),
        "None" | "null" | "NULL" | "nullptr" | "nullopt" => Value::Null,
        "inf" | "Infinity" | "INFINITY" => Value::Real(f64::INFINITY),
        "nan" | "NaN" | "NAN" => Value::Real(f64::NAN),
        _ => Value::Named(name.to_owned(), Vec::new()),
    }
}

fn constructed(path: &str, mut arguments: Vec<Value>) -> Option<Value> {
    let flattened = |values: &[Value]| {
        Vec::from_iter(values.iter().filter_map(Value::items).flatten().cloned())
    };
    let inner = || flattened(&arguments);
    let map = |flat: Vec<Value>| {
        let pairs = flat.as_chunks().0.iter().cloned();
        Value::Map(pairs.map(|[key, it]| (key, it)).collect())
    };
    Some(match path.trim_start_matches("std.") {
        "List.of" | "Arrays.asList" | "vector" | "array" | "Vec.new" => Value::List(arguments),
        "make_pair" | "make_tuple" | "pair" | "tuple" => Value::Tuple(arguments),
        "Set.of" => Value::Set(arguments),
        "set" if arguments.iter().all(|it| it.items().is_none()) => Value::Set(arguments),
        "set" | "frozenset" | "Set" | "HashSet.from" | "BTreeSet.from" => Value::Set(inner()),
        "Map.of" => map(arguments),
        "Map" | "HashMap.from" | "BTreeMap.from" => map(flattened(&inner())),
        "String.from" | "string" => arguments.pop()?,
        "String.new" => Value::Text(String::new()),
        "float" => match arguments.pop()? {
            Value::Text(text) => Value::Real(text.parse().ok()?),
            other => other,
        },
        _ => Value::Named(path.rsplit('.').next()?.to_owned(), arguments),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn each_language_may_write_a_value_its_own_way() {
        let alike: [&[&str]; 9] = [
            &[
                "[1, 2]",
                "vec![1, 2]",
                "new int[]{1, 2}",
                "List.of(1L, 2L)",
                "std::vector<int>{1, 2}",
                "&[1u8, 2,]",
            ],
            &["[[1], []]", "new int[][]{{1}, {}}", "vec![vec![1], vec![]]"],
            &[
                "{'a': 1}",
                "{a: 1}",
                "{a=1}",
                "Map.of(\"a\", 1)",
                "new Map([[\"a\", 1]])",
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
                "new Point(1)",
                "shapes::Point(1)",
            ],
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
