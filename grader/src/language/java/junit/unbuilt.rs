//! Takes out of a suite what does not build with a student's code.
//!
//! What used that fails the next build, and goes in its turn, for the same reason. So a missing
//! class costs just the tests that come to use it.

use crate::language::edit::{Edit, apply_edits};
use crate::language::framework::TestBuild;
use crate::language::java::TYPES;
use crate::language::messages::{BuildLog, Message};
use crate::language::source::{DataFile, Program};
use crate::language::syntax::{Node, Tree};
use crate::text::{paths, shortened};

const UNBUILT: &str = "unbuilt";
const TEST_ENDINGS: [&str; 4] = ["Test", "TestFactory", "TestTemplate", "Theory"];
/// What has one of these takes part in every test of its class.
const FIXTURES: [&str; 13] = [
    "Before",
    "After",
    "BeforeEach",
    "AfterEach",
    "BeforeAll",
    "AfterAll",
    "BeforeClass",
    "AfterClass",
    "Rule",
    "ClassRule",
    "RegisterExtension",
    "Parameters",
    "Parameter",
];

/// The edits to one file, and the notes of all.
struct Removal<'n> {
    edits: Vec<Edit>,
    notes: &'n mut Vec<[String; 3]>,
}

pub fn take_out(build: &mut TestBuild, log: &BuildLog) -> bool {
    let language = build.own.language;
    let whole = language.parse(build.tests.iter().map(|it| it.text.as_str()));
    let types = whole.iter().flat_map(Tree::nodes).filter(|it| is_type(*it));
    let classes = Vec::from_iter(types.map(name_of));
    let mut is_changed = false;
    for file in &mut build.tests {
        let mut errors = log.messages(&Program::new(language, vec![file.clone()]));
        // The student's class would be left in the place of the suite's.
        if errors
            .iter()
            .any(|it| it.text.starts_with("duplicate class"))
        {
            return false;
        }
        errors.retain(|it| it.is_error);
        let Some(tree) = language.parse([file.text.as_str()]) else {
            continue;
        };
        let mut removal = Removal {
            edits: Vec::new(),
            notes: &mut build.notes,
        };
        for error in &errors {
            if let Some((node, line)) = place_of(error, &tree) {
                let why = reason(error, line, &classes, removal.notes);
                removal.blame(node, &why);
            }
        }
        let text = apply_edits(&file.text, &outermost(removal.edits));
        is_changed |= text != file.text;
        file.text = text;
    }
    is_changed
}

/// With `import java.util.*`, tests of a `Stack` that is missing would build, and test the library's.
pub fn take_out_stand_ins(build: &mut TestBuild) {
    let language = build.own.language;
    let given = Vec::from_iter(build.support.iter().filter_map(DataFile::as_source));
    let files = build.own.sources().chain(&given).chain(&build.tests);
    let files = files.filter(|it| language.is_source(&it.name));
    let defined = Vec::from_iter(files.flat_map(|it| language.outline(&it.text).defines));
    let asked = build.answers.iter().filter(|it| language.is_source(it));
    for class in asked
        .map(|it| paths::stem(it))
        .filter(|class| !defined.iter().any(|it| it == class))
    {
        for file in &mut build.tests {
            let is_open = regex::regex!(r"import\s+javax?\.[\w.]+\*").is_match(&file.text)
                && !file.text.contains(&format!(".{class};"));
            let Some(tree) = language.parse([file.text.as_str()]).filter(|_| is_open) else {
                continue;
            };
            let mut removal = Removal {
                edits: Vec::new(),
                notes: &mut build.notes,
            };
            let why = format!("It does not build with your code: there is no class `{class}`");
            let is_bare = |it: &Node| {
                it.parent_kind() != "scoped_type_identifier" || it.next_sibling().is_some()
            };
            let uses = tree
                .nodes()
                .filter(|it| it.is_name() && it.text() == class && it.field() != "name");
            uses.filter(is_bare)
                .for_each(|token| removal.blame(token, &why));
            file.text = apply_edits(&file.text, &outermost(removal.edits));
        }
    }
}

/// The token that an error points to, and its line, without any other test that is on it.
fn place_of<'t>(error: &Message, tree: &'t Tree) -> Option<(Node<'t>, &'t str)> {
    let row = error.location.as_ref()?.line - 1;
    let mut lines = tree.text().split_inclusive('\n');
    let start: usize = lines.by_ref().take(row).map(str::len).sum();
    let line = lines.next()?;
    let column = error.left_of_caret.map_or(0, |it| it.chars().count());
    let at = start + line.char_indices().nth(column).map_or(0, |it| it.0);
    let token = tree
        .nodes()
        .find(|it| it.is_leaf() && it.bytes().end > at)?;
    let method = token
        .ancestors()
        .filter(|it| it.kind() == "method_declaration")
        .last();
    let own = method.map_or(0..usize::MAX, Node::bytes);
    let quoted = own.start.max(start)..own.end.min(start + line.len());
    Some((token, tree.text().get(quoted).unwrap_or_default()))
}

fn reason(error: &Message, line: &str, classes: &[&str], notes: &[[String; 3]]) -> String {
    let detail = |key: &str| {
        let mut lines = error.details.iter();
        lines
            .find_map(|it| it.trim_start().strip_prefix(key))
            .map(str::trim)
    };
    // In `Cat.Kind`, javac takes the class for a package.
    let package = error
        .text
        .strip_prefix("package ")
        .and_then(|it| it.strip_suffix(" does not exist"));
    let outer = package
        .filter(|it| is_class_name(it))
        .map(|it| ("class", it));
    let symbol = detail("symbol:")
        .and_then(|it| it.split_once(' '))
        .or(outer);
    let owner = detail("location:").and_then(|it| it.split('<').next()?.rsplit([' ', '.']).next());
    let is_in_suite = owner.is_none_or(|it| classes.contains(&it));
    let said = match symbol {
        Some((kind, symbol)) => {
            let name = symbol.split('(').next().unwrap_or_default();
            let is_it = |[kind, subject, _]: &&[String; 3]| {
                kind == UNBUILT && subject.rsplit('.').next() == Some(name)
            };
            if let Some([.., why]) = notes.iter().find(is_it).filter(|_| is_in_suite) {
                return why.clone();
            }
            // In `Cat.make()`, javac looks for a variable first.
            let is_class =
                kind == "class" || (kind == "variable" && is_in_suite && is_class_name(name));
            match owner.filter(|_| !is_in_suite) {
                _ if is_class => format!("there is no class `{name}`"),
                Some(owner) => format!("`{owner}` has no {kind} `{symbol}`"),
                None => format!("there is no {kind} `{symbol}`"),
            }
        }
        None => error.text.trim_end_matches(';').to_owned(),
    };
    let code = shortened(line.trim(), 160);
    format!("It does not build with your code: {said}, in `{code}`").replace(char::is_control, " ")
}

fn is_class_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

impl Removal<'_> {
    fn blame(&mut self, token: Node, why: &str) {
        let mut path = Vec::from_iter(token.ancestors());
        path.reverse();
        let is_inside =
            |it: &Node| it.parent_kind() == "program" || is_class_body(it.parent_kind());
        let is_member = |it: &&Node| is_inside(it) && !is_type(**it) && !is_class_body(it.kind());
        let member = path.iter().find(is_member).copied();
        let class = member.unwrap_or(token).ancestors().find(|it| is_type(*it));
        match (class, member) {
            (Some(class), Some(member)) => self.blame_member(class, member, token, why),
            (Some(class), None) => self.remove_class(class, why),
            (None, Some(import)) if import.kind() == "import_declaration" => {
                self.remove_import(import, why)
            }
            _ => {}
        }
    }

    /// Without its import, a name such as `Stack` might come to mean the library's class.
    fn remove_import(&mut self, import: Node, why: &str) {
        self.edits.push(replaced(import, ""));
        let name = import.descendants().rfind(|it| it.is_name());
        let name = name
            .filter(|_| !import.text().contains('*'))
            .map(Node::text);
        let later = import
            .later_siblings()
            .filter(|it| is_type(*it))
            .flat_map(Node::descendants);
        for token in
            later.filter(|it| it.is_name() && Some(it.text()) == name && it.field() != "name")
        {
            self.blame(token, why);
        }
    }

    fn blame_member(&mut self, class: Node, member: Node, token: Node, why: &str) {
        let body = match member.kind() {
            "block" => Some(member),
            "static_initializer" => member.parts().last(),
            _ => member.child("body"),
        };
        let body = body.filter(|it| it.bytes().contains(&token.bytes().start));
        if body.is_none() && token.parent_kind() == "throws" {
            return self.edits.push(replaced(token, "RuntimeException"));
        }
        let is_setup = match member.kind() {
            "field_declaration" | "constant_declaration" | "method_declaration" => {
                annotations(member).any(|it| FIXTURES.contains(&it))
                    || ["setUp", "tearDown"].contains(&name_of(member))
            }
            _ => true,
        };
        let is_dynamic_test = |it: &Node| {
            let call = it
                .parent()
                .filter(|_| it.kind() == "lambda_expression")
                .and_then(Node::parent);
            call.is_some_and(|it| name_of(it) == "dynamicTest")
        };
        if let Some(test) = token
            .ancestors()
            .find(is_dynamic_test)
            .and_then(|it| it.child("body"))
        {
            return self.make_throw(test, token, why);
        }
        match body {
            Some(body) if is_setup => self.blame_setup(class, body, token, why),
            None if is_setup => self.remove_class(class, why),
            Some(body) if !is_test(member) => self.make_throw(body, token, why),
            _ => self.remove_member(class, member, why),
        }
    }

    /// A step of a setup goes with the field that it prepares, so tests that use only others run.
    fn blame_setup(&mut self, class: Node, body: Node, token: Node, why: &str) {
        let Some(step) = body
            .parts()
            .find(|it| it.bytes().contains(&token.bytes().start))
        else {
            return self.remove_class(class, why);
        };
        if step.kind() == "local_variable_declaration" {
            return self.remove_member(class, step, why);
        }
        let members = Vec::from_iter(class.child("body").into_iter().flat_map(Node::parts));
        for name in step
            .descendants()
            .filter(|it| it.is_name() && !it.is_called())
        {
            let declares = |it: &&Node| variables(**it).any(|it| it == name.text());
            let subject = format!("{}.{}", name_of(class), name.text());
            let is_constant = !name.text().contains(char::is_lowercase);
            match members.iter().find(declares) {
                Some(field) if !is_constant => self.blame_member(class, *field, name, why),
                _ if self
                    .notes
                    .iter()
                    .any(|it| it[0] == UNBUILT && it[1] == subject) => {}
                _ => continue,
            }
            return self.edits.push(replaced(step, ""));
        }
        self.remove_class(class, why);
    }

    /// A helper fails the tests that call it. If only a branch of it is at fault, they must take that.
    fn make_throw(&mut self, body: Node, token: Node, why: &str) {
        // GraderResults.java reads the property.
        let throw = format!(
            "throw new AssertionError(java.lang.System.getProperties()\
             .merge(\"grader.unbuilt\", {}, (graderOld, graderNew) -> graderNew));",
            serde_json::Value::from(why)
        );
        let mut around = token.ancestors().take_while(|it| it.index != body.index);
        let step =
            around.find(|it| matches!(it.kind(), "return_statement" | "expression_statement"));
        let is_branch = around.any(|it| matches!(it.kind(), "if_statement" | "switch_block"));
        self.edits.push(match step.filter(|_| is_branch) {
            Some(step)
                if step.kind() == "return_statement" || step.parent_kind() == "switch_rule" =>
            {
                replaced(step, &throw)
            }
            // What follows must still count as reachable.
            Some(step) => replaced(step, &format!("{{ if (true) {throw} }}")),
            None => replaced(body, &format!("{{ {throw} }}")),
        });
    }

    fn remove_member(&mut self, class: Node, member: Node, why: &str) {
        self.edits.push(replaced(member, ""));
        for name in variables(member).chain(member.child("name").map(Node::text)) {
            self.note(format!("{}.{name}", name_of(class)), why);
        }
    }

    fn remove_class(&mut self, class: Node, why: &str) {
        self.edits.push(replaced(class, ""));
        self.note(name_of(class).to_owned(), why);
    }

    fn note(&mut self, subject: String, why: &str) {
        self.notes
            .push([UNBUILT.to_owned(), subject, why.to_owned()]);
    }
}

fn is_type(node: Node) -> bool {
    TYPES.contains(&node.kind())
}

fn is_class_body(kind: &str) -> bool {
    matches!(
        kind,
        "class_body" | "interface_body" | "enum_body" | "enum_body_declarations"
    )
}

fn name_of(node: Node<'_>) -> &str {
    node.child("name").map_or("", Node::text)
}

fn variables(declaration: Node<'_>) -> impl Iterator<Item = &str> {
    declaration
        .parts()
        .filter(|it| it.field() == "declarator")
        .map(name_of)
}

/// Without their packages.
fn annotations(member: Node<'_>) -> impl Iterator<Item = &str> {
    let modifiers = member.parts().filter(|it| it.kind() == "modifiers");
    let names = modifiers.flat_map(Node::parts).map(name_of);
    names.filter_map(|it| it.rsplit('.').next())
}

/// One of JUnit 3 has no annotation. It is made to throw, as a helper is.
fn is_test(method: Node) -> bool {
    annotations(method).any(|name| TEST_ENDINGS.iter().any(|it| name.ends_with(it)))
}

/// The lines after it keep their numbers.
fn replaced(node: Node, text: &str) -> Edit {
    Edit::of(
        node,
        text.to_owned() + &"\n".repeat(node.text().matches('\n').count()),
    )
}

fn outermost(mut edits: Vec<Edit>) -> Vec<Edit> {
    edits.sort_by_key(|it| (it.range.start, std::cmp::Reverse(it.range.end)));
    edits.dedup_by(|inner, outer| inner.range.start < outer.range.end);
    edits
}
