use super::items::tokens_of;
use super::whole::Alignment;
use crate::edits::code::Code;
use crate::language::{Languages, apply_edits};

/// The program with every difference made, and how many differences there are.
fn turned(language: &str, own: &str, correct: &str) -> (String, usize) {
    let language = Languages::shipped().named(language).unwrap();
    let trees = [own, correct].map(|it| language.parse([it]).unwrap());
    let [own_code, correct_code] =
        [0, 1].map(|it| Code::new(&trees[it], language.fixes().unwrap()));
    let alignment = Alignment::new(&own_code, &correct_code, "").unwrap();
    let all = alignment.with_declarations(&alignment.switched());
    let edits = all.iter().flat_map(|&it| &alignment.differences[it].edits);
    (apply_edits(own, edits), alignment.switched().len())
}

fn assert_turns_into(language: &str, [own, correct, wanted]: [&str; 3], differences: usize) {
    let (text, count) = turned(language, own, correct);
    let language = Languages::shipped().named(language).unwrap();
    let shape = |text: &str| {
        let tree = language.parse([text]).unwrap();
        let kinds = Vec::from_iter(tree.nodes().map(|it| (it.kind(), it.end())));
        (
            kinds,
            tokens_of(&Code::new(&tree, language.fixes().unwrap()), [tree.node(0)]),
        )
    };
    assert!(shape(&text) == shape(wanted), "{text}");
    assert_eq!(count, differences, "{text}");
}

#[test]
fn other_names_layout_and_comments_are_no_difference() {
    let own = "int main() { int n, s = 0; for (n = 0; n < 9; n++) s += n; return s; }";
    let correct = "#define END 9\nint main() {\n  int total = 0; /* so far */\n  int k;\n  for (k = 0; k < END; k++) {\n    total += k;\n  }\n  return total;\n}";
    assert_turns_into("c", [own, correct, own], 0);
}

#[test]
fn a_variable_comes_with_its_declaration_and_a_body_gets_its_braces() {
    let own =
        "int main() { int x, s = 0; while (scanf(\"%d\", &x) == 1) s += x; printf(\"%d\", s); }";
    let correct = "int main() { int v, sum = 0, count = 0; while (scanf(\"%d\", &v) == 1) { sum += v; count++; } printf(\"%d\", sum / count); }";
    let wanted = "int main() { int count = 0; int x, s = 0; while (scanf(\"%d\", &x) == 1) { s += x; count++; } printf(\"%d\", s / count); }";
    assert_turns_into("c", [own, correct, wanted], 2);
}

#[test]
fn a_function_comes_with_its_header_and_takes_no_name_of_the_students() {
    let own = "int main() { int root; scanf(\"%d\", &root); printf(\"%d\", root); }";
    let correct = "#include <math.h>\nint root(int n) { return sqrt(n); }\nint main() { int a; scanf(\"%d\", &a); printf(\"%d\", root(a)); }";
    let wanted = "#include <math.h>\nint root2(int n) { return sqrt(n); }\nint main() { int root; scanf(\"%d\", &root); printf(\"%d\", root2(root)); }";
    assert_turns_into("c", [own, correct, wanted], 1);
}

#[test]
fn a_variable_that_is_out_of_scope_stands_for_none() {
    let with = |body: &str| format!("class A {{ static int f(int n) {{ {body} }} }}");
    let own = with("for (int i = 0; i < n; i++) { int s = 0; s += i; } return 0;");
    let correct = with("int s = 0; for (int k = 0; k < n; k++) { s += k; } return s;");
    let wanted = with("int s2 = 0; for (int i = 0; i < n; i++) { int s = 0; s2 += i; } return s2;");
    assert_turns_into("java", [&own, &correct, &wanted], 2);
}

#[test]
fn branches_and_loops_take_the_students_indentation() {
    let own = "def f(xs):\n  n = 0\n  while xs:\n    if xs[0] > 0:\n      n += 1\n  return n\n";
    let correct = "def f(all):\n    c = 0\n    for x in all:\n        if x > 0:\n            c += 1\n        else:\n            c -= 1\n    return c\n";
    let wanted = "def f(xs):\n  n = 0\n  for x in xs:\n    if x > 0:\n      n += 1\n    else:\n      n -= 1\n  return n\n";
    assert_turns_into("python", [own, correct, wanted], 3);
}
