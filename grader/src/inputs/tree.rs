//! An input as values and lists, with the text between them.

use std::sync::Arc;

/// Names the places in all inputs that mean the same, such as the items of one list.
pub type Slot = Arc<str>;

#[derive(Clone, Debug)]
pub enum Part {
    Fixed(String),
    Field(Field),
    /// The length of the lists that name this slot as their `count`.
    Count(Slot, usize),
    List(List),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub slot: Slot,
    pub text: String,
    pub kind: FieldKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldKind {
    /// A number, or a word that cannot be empty or hold a space.
    Word,
    /// What is between a string's quotes.
    Text,
    Character,
    /// A word that decides what follows it.
    Command,
}

#[derive(Clone, Debug, Default)]
pub struct List {
    pub slot: Slot,
    pub items: Vec<Vec<Part>>,
    pub separator: String,
    /// What follows the last item.
    pub closer: String,
    pub count: Option<Slot>,
    /// Whether the way that it is written shows that its length may vary.
    pub is_elastic: bool,
    /// Whether one item alone needs a comma after it.
    pub is_tuple: bool,
    /// Whether no two items may start with the same value.
    pub is_set: bool,
}

impl Part {
    pub fn field(slot: impl Into<Slot>, text: &str, kind: FieldKind) -> Self {
        let (slot, text) = (slot.into(), text.to_owned());
        Self::Field(Field { slot, text, kind })
    }

    pub fn fixed(text: &str) -> Self {
        Self::Fixed(text.to_owned())
    }
}

impl List {
    /// The first value of each item.
    pub fn keys(&self) -> Vec<&Field> {
        let first = |item| fields(item).first().copied();
        self.items.iter().filter_map(|it| first(it)).collect()
    }

    /// It grows by repeating its items.
    pub fn resize(&mut self, length: usize) {
        let repeated = self.items.iter().cycle().take(length);
        self.items = repeated.cloned().collect();
    }
}

pub fn render(parts: &[Part], text: &mut String) {
    for part in parts {
        match part {
            Part::Fixed(fixed) => *text += fixed,
            Part::Field(field) => *text += &field.text,
            Part::Count(_, length) => *text += &length.to_string(),
            Part::List(list) if list.items.is_empty() => {
                if list.closer != list.separator {
                    text.truncate(text.trim_end_matches(' ').len());
                    *text += &list.closer;
                }
            }
            Part::List(list) => {
                for (index, item) in list.items.iter().enumerate() {
                    *text += if index > 0 { &list.separator } else { "" };
                    render(item, text);
                }
                text.extend((list.is_tuple && list.items.len() == 1).then_some(','));
                *text += &list.closer;
            }
        }
    }
}

/// Each part, and after a list the parts of its items.
fn walk<'p>(parts: &'p [Part], visit: &mut impl FnMut(&'p Part)) {
    for part in parts {
        visit(part);
        if let Part::List(list) = part {
            list.items.iter().for_each(|item| walk(item, visit));
        }
    }
}

pub fn walk_mut(parts: &mut [Part], visit: &mut impl FnMut(&mut Part)) {
    for part in parts {
        visit(part);
        if let Part::List(list) = part {
            list.items.iter_mut().for_each(|item| walk_mut(item, visit));
        }
    }
}

pub fn fields(parts: &[Part]) -> Vec<&Field> {
    let mut all = Vec::new();
    walk(parts, &mut |part| {
        if let Part::Field(field) = part {
            all.push(field);
        }
    });
    all
}

/// The fields that are in no list.
pub fn scalars(parts: &[Part]) -> Vec<&Field> {
    let own = parts.iter().filter(|it| matches!(it, Part::Field(_)));
    own.flat_map(|it| fields(std::slice::from_ref(it)))
        .collect()
}

pub fn lists(parts: &[Part]) -> Vec<&List> {
    let mut all = Vec::new();
    walk(parts, &mut |part| {
        if let Part::List(list) = part {
            all.push(list);
        }
    });
    all
}

/// `edit` is given each field with its place among [`fields`].
pub fn edit_fields(parts: &mut [Part], mut edit: impl FnMut(usize, &mut Field)) {
    let mut place = 0;
    walk_mut(parts, &mut |part| {
        if let Part::Field(field) = part {
            edit(place, field);
            place += 1;
        }
    });
}

/// Changes the list at this place among [`lists`], and then whatever shares its count.
pub fn edit_list(parts: &mut [Part], mut place: usize, mut edit: impl FnMut(&mut List)) {
    if let Some((count, length)) = edit_within(parts, &mut place, &mut edit) {
        set_count(parts, &count, length);
    }
}

/// Returns the new value of a count that is written further out.
fn edit_within(
    parts: &mut [Part],
    place: &mut usize,
    edit: &mut impl FnMut(&mut List),
) -> Option<(Slot, usize)> {
    let mut changed = None;
    for part in parts.iter_mut() {
        let Part::List(list) = part else { continue };
        *place = place.wrapping_sub(1);
        if *place == usize::MAX {
            edit(list);
            changed = list.count.clone().map(|count| (count, list.items.len()));
            break;
        }
        for item in &mut list.items {
            changed = edit_within(item, place, edit).or(changed);
        }
    }
    let (count, length) = changed?;
    let is_that_count = |part: &Part| matches!(part, Part::Count(slot, _) if *slot == count);
    if !parts.iter().any(is_that_count) {
        return Some((count, length));
    }
    set_count(parts, &count, length);
    None
}

fn set_count(parts: &mut [Part], count: &Slot, length: usize) {
    walk_mut(parts, &mut |part| match part {
        Part::Count(slot, value) if slot == count => *value = length,
        Part::List(list) if list.count.as_ref() == Some(count) => list.resize(length),
        _ => {}
    });
}
