//! Reads a literal, as any of the languages writes it.

use super::Value;

const DEEPEST: usize = 60;

impl Value {
    /// `None` for anything but one literal.
    pub fn parse(text: &str) -> Option<Self> {
        read(text, false, false)
    }

    /// An expected value, and what a driver has printed. Parts of that may be opaque.
    pub fn parse_pair(expected: &str, printed: &str, has_chars: bool) -> [Option<Self>; 2] {
        [
            read(expected, false, has_chars),
            read(printed, true, has_chars),
        ]
    }
}

fn read(text: &str, allows_opaque: bool, has_chars: bool) -> Option<Value> {
    let mut reader = Reader {
        rest: text,
        depth: 0,
        allows_opaque,
        has_chars,
    };
    let first = reader.value()?;
    if !reader.eat(",") {
        return reader.rest.trim().is_empty().then_some(first);
    }
    let others = reader.items("")?;
    let others = others.into_iter().map(|(_, value)| value);
    Some(Value::Tuple([first].into_iter().chain(others).collect()))
}

/// An item between brackets, with its key if it has one.
type Item = (Option<Value>, Value);

struct Reader<'a> {
    rest: &'a str,
    depth: usize,
    allows_opaque: bool,
    has_chars: bool,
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
            '\'' if self.has_chars => {
                let text = self.text()?;
                text.parse().map_or(Value::Text(text), Value::Char)
            }
            '"' | '\'' => Value::Text(self.text()?),
            '<' if self.allows_opaque => {
                let text = self.take_while(|c| c != '>');
                self.eat(">").then(|| Value::Opaque(format!("{text}>")))?
            }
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
            let first = match self.field_name() {
                Some(name) => Value::Text(name.to_owned()),
                None => self.value()?,
            };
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

    /// The `x` of C's `.x = 1`.
    fn field_name(&mut self) -> Option<&'a str> {
        self.rest = after_designator(self.rest)?;
        Some(self.take_while(|c| c.is_alphanumeric() || c == '_'))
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
        if after_designator(inside).is_some() {
            return Some(Value::Object(String::new(), as_fields(&items)?));
        }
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
        let (rest, name) = (self.rest.trim_start(), *path.last()?);
        let mut arguments = match rest.chars().next() {
            Some('(' | '[' | '{') if rest[1..].trim_start().starts_with([')', ']', '}']) => {
                self.bracketed().map(|_| Vec::new())?
            }
            Some('(') if self.eat("(") => self.items(")")?,
            Some('[' | '{') => match self.bracketed()? {
                Value::Object(_, fields) => return Some(Value::Object(name.to_owned(), fields)),
                Value::Map(fields) if name != "map" => fields
                    .into_iter()
                    .map(|(key, it)| (Some(key), it))
                    .collect(),
                other => other.items()?.iter().map(|it| (None, it.clone())).collect(),
            },
            Some('"' | '\'') if path == ["b"] => vec![(None, Value::Text(self.text()?))],
            _ => return Some(constant(name)),
        };
        if let ("DataFrame" | "Series", Some((key @ None, _))) = (name, arguments.first_mut()) {
            *key = Some(Value::Text("data".to_owned()));
        }
        match as_fields(&arguments).filter(|it| !it.is_empty()) {
            Some(fields) => Some(Value::Object(name.to_owned(), fields)),
            None => constructed(
                &path.join("."),
                arguments.into_iter().map(|it| it.1).collect(),
            ),
        }
    }
}

fn after_designator(text: &str) -> Option<&str> {
    let rest = text.trim_start().strip_prefix('.')?;
    rest.starts_with(|c: char| c.is_alphabetic() || c == '_')
        .then_some(rest)
}

/// `None` unless each item has a name.
fn as_fields(items: &[Item]) -> Option<Vec<(String, Value)>> {
    let field = |item: &Item| match item {
        (Some(Value::Text(name)), value) => Some((name.clone(), value.clone())),
        _ => None,
    };
    items.iter().map(field).collect()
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
        "array" | "np.array" | "numpy.array"
            if matches!(arguments.first(), Some(Value::List(_))) =>
        {
            arguments.swap_remove(0)
        }
        "np.float64" | "np.float32" | "np.int64" | "np.int32" => arguments.pop()?,
        "List.of" | "Arrays.asList" | "vector" | "array" | "Vec.new" => Value::List(arguments),
        "make_pair" | "make_tuple" | "pair" | "tuple" => Value::Tuple(arguments),
        "Set.of" => Value::Set(arguments),
        "set" if arguments.iter().all(|it| it.items().is_none()) => Value::Set(arguments),
        "set" | "frozenset" | "Set" | "HashSet.from" | "BTreeSet.from" => Value::Set(inner()),
        "Map.of" => map(arguments),
        // In JavaScript, braces are an object.
        "Map" => Value::Named(path.to_owned(), vec![map(flattened(&inner()))]),
        "HashMap.from" | "BTreeMap.from" => map(flattened(&inner())),
        "String.from" | "string" => arguments.pop()?,
        "String.new" => Value::Text(String::new()),
        "float" => match arguments.pop()? {
            Value::Text(text) => Value::Real(text.parse().ok()?),
            other => other,
        },
        _ => Value::Named(path.rsplit('.').next()?.to_owned(), arguments),
    })
}
