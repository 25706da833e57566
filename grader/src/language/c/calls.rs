//! Opens a C or C++ program to calls: the driver includes the sources that define what it calls,
//! so that it sees their real types, and `static` functions too.

use std::collections::BTreeSet;

use crate::language::harness::{CallDriver, Callee};
use crate::text::paths;

/// A function that no call reaches may then use one that is not written yet.
#[cfg(target_os = "linux")]
const UNUSED_LEFT_OUT: &[&str] = &[
    "-ffunction-sections",
    "-fdata-sections",
    "-Wl,--gc-sections",
];
#[cfg(not(target_os = "linux"))]
const UNUSED_LEFT_OUT: &[&str] = &["-Wl,-dead_strip"];

pub const DRIVER: CallDriver = CallDriver {
    start: "grader_calls.c",
    files: &[
        ("grader_calls.h", include_str!("calls.h")),
        ("grader_show.c", include_str!("show.c")),
    ],
    generated: ("grader_calls.c", include_str!("calls.jinja")),
    is_compiled: true,
    flags: UNUSED_LEFT_OUT,
    adapt: |callee| {
        include_what_is_called(callee);
        callee.provide(&[
            (&["NULL", "size_t"], "#include <stddef.h>"),
            (&["bool", "true", "false"], "#include <stdbool.h>"),
            (
                &["INT_MAX", "INT_MIN", "LONG_MAX", "LONG_MIN", "UINT_MAX"],
                "#include <limits.h>",
            ),
            (&["malloc", "calloc", "free"], "#include <stdlib.h>"),
            (
                &["strcmp", "strcpy", "strdup", "strlen", "memcpy"],
                "#include <string.h>",
            ),
        ]);
    },
};

pub fn include_what_is_called(callee: &mut Callee) {
    let (language, words) = (callee.language, callee.words());
    let outlines = Vec::from_iter(callee.files.iter().map(|it| language.outline(&it.text)));
    let includes = |index: usize| {
        let named = |other: &usize| {
            let name = paths::base(&callee.files[*other].name);
            outlines[index]
                .includes
                .iter()
                .any(|(path, _)| paths::base(path) == name)
        };
        Vec::from_iter((0..callee.files.len()).filter(named))
    };
    let is_wanted = |index: &usize| {
        let file = &callee.files[*index];
        match language.is_source(&file.name) {
            true => !callee.definitions(file).is_disjoint(&words),
            false => outlines[*index].words().any(|word| words.contains(word)),
        }
    };
    let mut wanted = Vec::from_iter((0..callee.files.len()).filter(is_wanted));
    wanted.retain(|&index| language.is_code(&callee.files[index].name));
    wanted.sort_by_key(|&index| !language.is_source(&callee.files[index].name));
    // A file without a guard must not come twice.
    let mut reached = BTreeSet::new();
    let mut next = Vec::from_iter(wanted.iter().flat_map(|&index| includes(index)));
    while let Some(index) = next.pop() {
        if reached.insert(index) {
            next.extend(includes(index));
        }
    }
    for index in wanted.into_iter().filter(|index| !reached.contains(index)) {
        callee.head += &format!("#include \"{}\"\n#undef main\n", callee.files[index].name);
    }
    for (index, (file, outline)) in callee.files.iter_mut().zip(&outlines).enumerate() {
        if outline.has_entry && language.is_code(&file.name) {
            let renaming = format!("#undef main\n#define main grader_main_{index}\n#line 1\n");
            file.text = renaming + &file.text;
        }
    }
}
