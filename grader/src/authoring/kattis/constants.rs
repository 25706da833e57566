//! The `constants` of a Kattis package: `{{name}}` in its programs and its settings stands for a
//! value.

use std::collections::BTreeMap;

use regex::bytes::{Captures, regex};
use serde_json::Value;

use crate::model::FileTree;

/// Each is a value, or a table of its `value` and its other spellings.
pub type Constants = BTreeMap<String, Value>;

/// Test data is left as it is, and so is a name that is no constant.
pub fn fill_in(package: &mut FileTree, constants: &Constants) {
    let mention = regex!(r"(?-u)\{\{(\w+)(?:\.(\w+))?\}\}");
    let value = |found: &Captures| {
        let part = |index| str::from_utf8(found.get(index)?.as_bytes()).ok();
        let constant = constants.get(part(1)?)?;
        let value = if constant.is_object() || part(2).is_some() {
            constant.get(part(2).unwrap_or("value"))?
        } else {
            constant
        };
        let text = value.as_str().map_or(value.to_string(), str::to_owned);
        Some(text.into_bytes())
    };
    for file in package.under("") {
        if !file.name.starts_with("data/") || file.name.ends_with(".yaml") {
            let filled = mention.replace_all(&file.bytes, |found: &Captures| {
                value(found).unwrap_or(found[0].to_vec())
            });
            package.insert(&file.name, filled.into_owned());
        }
    }
}
