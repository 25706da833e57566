//! Writes what came of the model's calls into `assignment.toml`.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use toml_edit::{DocumentMut, InlineTable, Item, Key, RawString, TableLike, value};

use crate::builtin::checker_of;
use crate::judge::Judge;
use crate::language::Bytes;

use crate::model::{Assignment, Call, Case, Entry, MANIFEST, Problem, Reply, Value};
use crate::text::{printable, saved_like, shortened};

/// The manifest, with your comments and layout kept.
pub struct CallResults {
    /// With the results that it lacked.
    pub filled: DocumentMut,
    /// Also with the results that the model no longer gives replaced.
    pub overwritten: DocumentMut,
    pub new: usize,
    pub unchanged: usize,
    /// A sentence for each that was replaced.
    pub changes: Vec<String>,
    file: Bytes,
}

impl CallResults {
    pub fn of(assignment: &Assignment) -> Result<Self> {
        let bytes = assignment
            .tree
            .get(MANIFEST)
            .context("there is no manifest")?;
        let filled: DocumentMut = course_textio::decode(bytes).parse()?;
        Ok(Self {
            overwritten: filled.clone(),
            filled,
            new: 0,
            unchanged: 0,
            changes: Vec::new(),
            file: bytes.clone(),
        })
    }

    /// With the file's own encoding and line ends.
    pub fn saved(&self, manifest: &DocumentMut) -> Vec<u8> {
        saved_like(&self.file, &manifest.to_string())
    }

    /// Returns the problem's calls as they are with the model's results.
    pub fn add(&mut self, judge: &Judge, index: usize, problem: &Problem) -> Result<Vec<Case>> {
        let place = |call: &Call| {
            format!(
                "{}:{}: `{}`",
                problem.place.file, call.line, call.expression
            )
        };
        let (mut all, mut answers, mut printers) = (Vec::new(), Vec::new(), Vec::new());
        for case in &problem.cases {
            let Entry::Call(harness, call) = &case.entry else {
                continue;
            };
            let answered = judge
                .of(problem)
                .answered(case)
                .with_context(|| place(call))?;
            let reply = Reply::parse(&answered.expected);
            if gives_nothing(call, &reply) && !reply.printed.is_empty() {
                printers.push(function_of(call));
            }
            answers.push((case, harness, call, answered, reply));
        }
        for (case, harness, call, mut answered, reply) in answers {
            let shown = || place(call);
            let [filled, overwritten] = [&mut self.filled, &mut self.overwritten].map(|manifest| {
                manifest["problem"][index]["call"][call.number - 1].as_table_like_mut()
            });
            let (filled, overwritten) = filled.zip(overwritten).context("a call is no table")?;
            // From a function that prints, silence is a result too.
            let prints = is_open(filled)
                && gives_nothing(call, &reply)
                && printers.contains(&function_of(call));
            let call = &Call {
                minds_printing: call.minds_printing || prints,
                ..Call::clone(call)
            };

            if is_open(filled) {
                write_results(filled, call, &reply).with_context(shown)?;
                self.new += 1;
            } else if let Err(difference) =
                checker_of(&case.checker).compare_text(case, &case.expected, &answered.expected)
            {
                self.changes.push(format!(
                    "A call of {} has changed. In the model: {}",
                    problem.name, difference.message
                ));
            } else {
                self.unchanged += 1;
                all.push(case.clone());
                continue;
            }
            write_results(overwritten, call, &reply).with_context(shown)?;
            let [minds_result, minds_printing] =
                ["returns", "prints"].map(|key| overwritten.contains_key(key));
            answered.entry = Entry::Call(
                *harness,
                Arc::new(Call {
                    minds_result,
                    minds_printing,
                    catches: call.catches && (reply.returned.is_some() || reply.raised.is_some()),
                    ..Call::clone(call)
                }),
            );
            all.push(answered);
        }
        Ok(all)
    }
}

fn gives_nothing(call: &Call, reply: &Reply) -> bool {
    call.leaves.is_empty()
        && reply.raised.is_none()
        && reply.returned.as_deref().is_some_and(is_nothing)
}

fn is_nothing(returned: &str) -> bool {
    returned.is_empty() || Value::parse(returned).is_some_and(|it| it.is_nothing())
}

/// The last name outside all brackets: `show`, of `Box(2).show(f(1))`.
fn function_of(call: &Call) -> String {
    let mut depth = 0;
    let outside = call.expression.chars().filter(|&c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    });
    let outside = String::from_iter(outside);
    outside.rsplit('.').next().unwrap_or_default().to_owned()
}

fn is_open(table: &dyn TableLike) -> bool {
    let has_result = ["returns", "raises", "prints", "leaves"]
        .iter()
        .any(|key| table.contains_key(key));
    !has_result || table.get("leaves").is_some_and(|it| it.is_array())
}

/// What is printed counts only if the table says so, or if the call has no other effect.
pub fn write_results(table: &mut dyn TableLike, call: &Call, reply: &Reply) -> Result<()> {
    let may_gain_keys = is_open(table) || table.contains_key("raises");
    if call.minds_printing {
        set(table, "prints", value(&reply.printed));
    }
    if let Some((types, message)) = reply.error() {
        let name = *types.first().unwrap_or(&"");
        let error = printable(&format!("{name}: {}", shortened(message, 200)));
        ensure!(reply.has_begun, "its `setup` fails with {error}");
        ensure!(
            reply.returned.is_none(),
            "its `leaves` or `cleanup` fails with {error}"
        );
        ensure!(
            !reply.is_slip,
            "this looks like a mistake in the call, and no result of the model's: {error}. \
             Mend the call, or if it is meant to fail so, give it raises = \"{}\"",
            if reply.is_accident(call, true) {
                &error
            } else {
                name
            }
        );
        ensure!(
            call.leaves.is_empty(),
            "the model raises {}, so it leaves nothing",
            types.join(" ")
        );
        rename(table, "returns", "raises");
        set(table, "raises", value(name));
        return Ok(());
    }
    let only_prints = !reply.printed.is_empty() && !call.minds_result && call.leaves.is_empty();
    let returned = reply
        .returned
        .as_deref()
        .or(only_prints.then_some(""))
        .context("the model ends the program, and does not return")?;
    let plain = |at: usize, text: &str| {
        let advice = "Make the call an expression whose value is a number, a string or a list";
        let mut texts = [text]
            .into_iter()
            .chain(reply.written.get(&at).map(String::as_str));
        let found = texts
            .find(|it| Value::parse(it).is_some())
            .map(str::to_owned);
        let text = printable(&shortened(text, 200));
        found.with_context(|| format!("the model gives {text}, which is no plain value. {advice}"))
    };
    if !call.leaves.is_empty() {
        let left = call
            .leaves
            .iter()
            .zip((1..).zip(&reply.left))
            .map(|(name, (at, text))| Ok((name, plain(at, text)?)));
        let left = left.collect::<Result<InlineTable>>()?;
        match table.get_mut("leaves").and_then(Item::as_table_like_mut) {
            Some(leaves) => left
                .into_iter()
                .for_each(|(name, it)| set(leaves, &name, value(it))),
            None => {
                lift_comments(table, "leaves");
                set(table, "leaves", value(left));
            }
        }
    }
    let has_effect = call.minds_printing || !call.leaves.is_empty();
    if call.minds_result || (may_gain_keys && !is_nothing(returned)) {
        rename(table, "raises", "returns");
        set(table, "returns", value(plain(0, returned)?));
    } else if !has_effect && !reply.printed.is_empty() {
        rename(table, "raises", "prints");
        set(table, "prints", value(&reply.printed));
    } else if !has_effect {
        ensure!(
            !returned.is_empty(),
            "the model returns nothing and prints nothing. Name what it changes, as in leaves = [\"items\"]"
        );
        rename(table, "raises", "returns");
        set(table, "returns", value(returned));
    }
    table.remove("raises");
    Ok(())
}

/// Keeps the comments above and beside an earlier value.
fn set(table: &mut dyn TableLike, key: &str, mut new: Item) {
    let Some(old) = table.get_mut(key) else {
        table.insert(key, new);
        return;
    };
    if let Some((old, new)) = old.as_value().zip(new.as_value_mut()) {
        *new.decor_mut() = old.decor().clone();
    }
    *old = new;
}

/// Copies the comments inside a list to above its key, since an inline table has no place for them.
fn lift_comments(table: &mut dyn TableLike, key: &str) -> Option<()> {
    let list = table.get(key)?.as_array()?;
    let gaps = list
        .iter()
        .flat_map(|it| [it.decor().prefix(), it.decor().suffix()]);
    let gaps = gaps
        .flatten()
        .chain([list.trailing()])
        .filter_map(RawString::as_str);
    let lines = gaps.flat_map(str::lines).map(str::trim);
    let comments = Vec::from_iter(lines.filter(|it| !it.is_empty()).map(str::to_owned));
    let mut key = table.key_mut(key).filter(|_| !comments.is_empty())?;
    let above = key
        .leaf_decor()
        .prefix()
        .and_then(RawString::as_str)
        .unwrap_or_default();
    let line_end = format!("\n{}", above.rsplit('\n').next()?);
    let above = format!("{above}{}{line_end}", comments.join(&line_end));
    key.leaf_decor_mut().set_prefix(above);
    Some(())
}

/// The comments go with the value.
fn rename(table: &mut dyn TableLike, old: &str, new: &str) {
    let above = table.key(old).map(|it| it.leaf_decor().clone());
    if let Some((above, item)) = above.zip(table.remove(old)) {
        let key = Key::new(new).with_leaf_decor(above);
        table.entry_format(&key).or_insert(item);
    }
}
