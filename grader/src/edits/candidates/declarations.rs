//! A variable that has no first value, or the wrong type.

use super::changes::Changes;
use crate::edits::gaps::Gap;
use crate::edits::values::ValueKind;
use crate::edits::variables::Variable;
use crate::language::{Edit, Node, Slip, fill};

pub fn add(changes: &mut Changes) {
    let code = changes.code;

    for variable in &code.variables {
        let (name, at) = (variable.name, variable.name.bytes().start);
        if variable.is_unset && !code.fixes.checks_flow {
            if variable.may_be_number() {
                for (rank, value) in [(0.9, "0"), (1.9, "1")] {
                    let text = format!("{} = {value}", name.text());
                    changes.replace(Slip::UnsetVariable, rank, name, text);
                }
            } else if let Some(array) = name.parent().filter(|it| it.kind() == "array_declarator") {
                let edit = Edit::of(array, format!("{} = {{0}}", array.text()));
                changes.add(Slip::UnsetVariable, 1.8, name, vec![edit]);
            }
        }
        let is_outer =
            |it: &&Variable| it.text() == name.text() && it.scope.len() > variable.scope.len();
        let body = code.function_around(name).child("body");
        let body = body.and_then(|it| it.parts().next());
        if let (Some(first), Some(share)) = (body, &code.fixes.write.share)
            && code.visible_at(at).any(|it| is_outer(&it))
        {
            let gap = Gap {
                beside: first,
                is_after: false,
                previous: None,
            };
            let edits = gap.insert(code, &fill(share, &[("name", name.text())]), &[]);
            changes.add(Slip::ChangesACopy, 1.0, name, edits);
        }
        let Some(type_name) = variable.type_name else {
            continue;
        };
        let (integers, fractions) = (&code.fixes.integers.0, &code.fixes.fractions.0);
        let others = match variable.holds {
            ValueKind::Integer | ValueKind::Fraction => {
                integers.iter().take(2).chain(fractions.iter().take(2))
            }
            _ => continue,
        };
        // The uses of all the variables that this one's type is written for.
        let shares_type = |it: &Node| {
            let written = code.variable(*it).and_then(|it| it.type_name);
            written.is_some_and(|it| it.index == type_name.index)
        };
        let uses = Vec::from_iter(
            code.tree
                .nodes()
                .filter(|it| it.is_name())
                .filter(shares_type),
        );
        let must_be_whole = uses.iter().any(|it| {
            it.field() == "index"
                || it
                    .parent()
                    .is_some_and(|it| it.has_token(&["%", "%=", "["]))
        });
        let later = uses.iter().filter(|it| it.bytes().start > at);
        let mut calls = Vec::from_iter(later.filter_map(|it| code.statement_around(*it)));
        calls.retain(|it| code.is_simple(*it));
        calls.dedup_by_key(|it| it.index);
        for other in others.filter(|it| !must_be_whole || integers.contains(it)) {
            let edit = Edit::of(type_name, other);
            changes.add(Slip::WrongType, 2.9, name, vec![edit.clone()]);
            // Its formats have to change with it.
            let format = code.fixes.formats.get(other);
            let old = code.fixes.formats.get(type_name.text());
            if let Some((old, format)) = old.zip(format) {
                let formats = calls.iter().filter(|it| it.text().contains(old));
                let formats = formats.map(|it| Edit::of(*it, it.text().replace(old, format)));
                let edits = [edit].into_iter().chain(formats).collect();
                changes.add(Slip::WrongType, 3.0, name, edits);
            }
        }
    }
}
