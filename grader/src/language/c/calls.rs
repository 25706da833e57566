//! Opens a C or C++ program to calls: the driver includes the sources that define what it calls,
//! so that it sees their real types, and `static` functions too.

use std::collections::BTreeSet;

use regex::regex;

use super::structs::{enums_in, structs_in};
use crate::language::harness::{CallDriver, Callee, definitions};
use crate::language::syntax::Scopes;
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
        rename_the_librarys_names(callee);
        callee.head += &usual_headers(callee);
        // A header would bring other names too, such as `index` and `random`.
        callee.head += &callee.needs(&[
            (&["NULL", "size_t"], "#include <stddef.h>"),
            (&["bool", "true", "false"], "#include <stdbool.h>"),
            (
                &[
                    "malloc", "calloc", "free", "strcmp", "strcpy", "strdup", "strlen", "memcpy",
                ],
                "#undef {word}\n#define {word} __builtin_{word}",
            ),
        ]);
    },
};

/// For the library's constants and types in a call, which the model includes and a student need not.
pub fn usual_headers(callee: &Callee) -> String {
    let headers = [
        (
            regex!("^([SU]?CHAR|U?SHRT|U?INT|U?LL?ONG)_(MAX|MIN|BIT)$"),
            "limits",
        ),
        (regex!("^(FLT|L?DBL)_(MAX|MIN|EPSILON)$"), "float"),
        (
            regex!(r"^(u?int\d+_t|(U?INT\d+|SIZE)_(MAX|MIN))$"),
            "stdint",
        ),
        (regex!("^(M_(E|PI|PI_2|PI_4|SQRT2)|NAN|INFINITY)$"), "math"),
        (regex!("^(FILE|EOF)$"), "stdio"),
    ];
    let lines = |word: &String| {
        let (_, header) = headers.iter().find(|it| it.0.is_match(word))?;
        Some(callee.needs(&[(&[word.as_str()], &format!("#include <{header}.h>"))]))
    };
    callee.words().iter().filter_map(lines).collect()
}

/// The program's own `stdout` or `int free` would be linked in place of what show.c needs.
fn rename_the_librarys_names(callee: &mut Callee) {
    const STREAMS: [&str; 5] = ["stdin", "stdout", "stderr", "fflush", "vsnprintf"];
    // A function of such a name is meant to replace the library's.
    const MEMORY: [&str; 2] = ["malloc", "free"];
    let code = callee
        .files
        .iter()
        .filter(|it| callee.language.is_code(&it.name));
    let Some(tree) = callee.language.parse(code.map(|it| it.text.as_str())) else {
        return;
    };
    let (variables, functions) = (Scopes::of(&tree).declarations, definitions(&tree));
    let is_variable = |name: &str| {
        variables
            .iter()
            .filter(|it| it.name.text() == name)
            .any(|it| {
                let mut around = it.name.ancestors();
                let whole = around.find(|it| it.kind().ends_with("declaration"));
                whole.is_some_and(|it| {
                    it.parent_kind() == "translation_unit"
                        && it.parts().all(|it| it.kind() != "storage_class_specifier")
                }) && it.name.parent_kind() != "function_declarator"
            })
    };
    let macros = macros(callee);
    let is_function =
        |name: &str| STREAMS.contains(&name) && functions.contains(name) && !macros.contains(name);
    let own = STREAMS
        .iter()
        .chain(&MEMORY)
        .filter(|it| is_variable(it) || is_function(it));
    callee
        .flags
        .extend(own.map(|it| format!("-D{it}=grader_own_{it}")));
}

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
    for &index in wanted.iter().filter(|index| !reached.contains(index)) {
        callee.head += &format!("#include \"{}\"\n#undef main\n", callee.files[index].name);
    }
    reached.extend(wanted);
    let texts = reached
        .iter()
        .map(|&index| callee.files[index].text.as_str());
    if let Some(tree) = language.parse(texts) {
        // Otherwise the compiler may work out `abs(-3)` by itself.
        let (own, called) = (definitions(&tree), callee.called_names());
        callee.flags.extend(
            own.intersection(&called)
                .map(|it| format!("-fno-builtin-{it}")),
        );
        callee.enums = minijinja::Value::from(minijinja::value::Serde(enums_in(&tree)));
        if callee.wants_fields {
            callee.structs = minijinja::Value::from(minijinja::value::Serde(structs_in(&tree)));
        }
    }
    end_clashing_macros(callee);
    for (index, (file, outline)) in callee.files.iter_mut().zip(&outlines).enumerate() {
        if outline.has_entry && language.is_code(&file.name) {
            let renaming = format!("#undef main\n#define main grader_main_{index}\n#line 1\n");
            file.text = renaming + &file.text;
        }
    }
}

pub fn macros(callee: &Callee) -> BTreeSet<String> {
    callee.names_of(&["preproc_def", "preproc_function_def"])
}

/// A call may use the program's macros, but not in place of its own variables, or of a member.
fn end_clashing_macros(callee: &mut Callee) {
    let mut own = callee.variables("void f(void)");
    let member = regex!(r"(?:\.|->|::)\s*([A-Za-z_]\w*)");
    let members = callee
        .snippets
        .iter()
        .flat_map(|it| member.captures_iter(it));
    own.extend(members.map(|it| it[1].to_owned()));
    for name in macros(callee).intersection(&own) {
        callee.head += &format!("#undef {name}\n");
    }
}
