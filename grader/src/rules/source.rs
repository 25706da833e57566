//! A program as the rules see it: its functions, the names that it mentions, and what can never
//! run.

use std::collections::{HashMap, HashSet};

use super::imports::{Imports, MAX_PATH};
use super::verdict::{RuleVerdict, doubt};
use crate::language::{Location, Node, Preprocessed, SourceFile, Tree};

pub const TOO_LARGE: &str = "The source is too large or too tangled to check this rule.";

pub struct Source<'t> {
    pub tree: &'t Tree,
    pub files: &'t [&'t SourceFile],
    pub preprocessed: Option<&'t Preprocessed>,
    /// Whether the instructor's code starts the program.
    pub driven: bool,
    pub functions: Vec<Function<'t>>,
    pub named: HashMap<&'t str, Vec<usize>>,
    pub mentions: Vec<Mention<'t>>,
    /// Every name that is declared as no function, with the function that declares it. Unlike
    /// `Scopes`, this has fields and pointers to functions, and spans the files.
    pub variables: HashSet<(Option<usize>, &'t str)>,
    pub imports: Imports<'t>,
    contexts: Vec<Context>,
}

pub struct Function<'t> {
    pub node: Node<'t>,
    pub name: Node<'t>,
    pub is_method: bool,
    /// Whether it makes any choice, as a function that calls itself must.
    pub branches: bool,
}

/// A use of a name.
pub struct Mention<'t> {
    pub node: Node<'t>,
    /// The name, after those that qualify it. An expression in that place is "".
    pub path: Vec<&'t str>,
    /// Whether it follows `.` or `->`.
    pub is_member: bool,
    /// The `(` of its arguments, if it is called.
    pub call: Option<Node<'t>>,
}

#[derive(Clone, Copy, Default)]
struct Context {
    function: Option<usize>,
    in_class: bool,
    /// Inside a comment or an import.
    ignored: bool,
    dead: bool,
}

const BRANCHES: [&str; 11] = [
    "if", "?", "switch", "match", "for", "while", "&&", "||", "and", "or", "try",
];

impl<'t> Source<'t> {
    pub fn new(
        tree: &'t Tree,
        files: &'t [&'t SourceFile],
        preprocessed: Option<&'t Preprocessed>,
        driven: bool,
    ) -> Self {
        let mut code = Self {
            tree,
            files,
            preprocessed,
            driven,
            functions: Vec::new(),
            named: HashMap::new(),
            mentions: Vec::new(),
            variables: HashSet::new(),
            imports: Imports::of(tree),
            contexts: vec![Context::default(); tree.nodes().len()],
        };
        tree.nodes().for_each(|node| code.enter(node));
        code.find_mentions();
        code
    }

    /// Works out a node's context, from its parent's.
    fn enter(&mut self, node: Node<'t>) {
        let grammar = self.tree.grammar;
        let inherited = node.parent().map(|parent| self.contexts[parent.index]);
        let mut context = inherited.unwrap_or_default();
        context.dead |= self.contexts[node.index].dead;
        context.ignored |= node.is_comment() || grammar.imports.has(node.kind());
        context.in_class |= grammar.classes.has(node.kind());
        if let Some(name) = node.function_name() {
            let is_method = context.in_class || name.parent_kind() == "qualified_identifier";
            let index = self.functions.len();
            (context.function, context.in_class) = (Some(index), false);
            self.named.entry(name.text()).or_default().push(index);
            self.functions.push(Function {
                node,
                name,
                is_method,
                branches: false,
            });
        } else if let Some(function) = context.function.filter(|_| BRANCHES.contains(&node.kind()))
        {
            self.functions[function].branches = true;
        }
        self.contexts[node.index] = context;
        for dead in dead_children(node) {
            self.contexts[dead.index].dead = true;
        }
    }

    fn find_mentions(&mut self) {
        let wanted = |node: &Node| node.is_leaf() && !self.contexts[node.index].ignored;
        let leaves: Vec<Node> = self.tree.nodes().filter(wanted).collect();
        let defined: HashSet<usize> = self.functions.iter().map(|it| it.name.index).collect();
        for (at, &node) in leaves.iter().enumerate() {
            if !node.is_name()
                || node.kind() == "statement_identifier"
                || defined.contains(&node.index)
            {
                continue;
            }
            if !node.is_binding() {
                let is_member = at > 0 && matches!(leaves[at - 1].text(), "." | "->");
                self.mentions.push(Mention {
                    node,
                    path: path(&leaves[..=at]),
                    is_member,
                    call: call(&leaves[at..]),
                });
            } else if !matches!(
                node.parent_kind(),
                "function_declarator" | "function_signature_item" | "keyword_argument"
            ) {
                self.variables.insert((self.function_of(node), node.text()));
            }
        }
    }

    pub fn functions_named(&self, name: &str) -> &[usize] {
        self.named.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn function_of(&self, node: Node) -> Option<usize> {
        self.contexts[node.index].function
    }

    pub fn is_dead(&self, node: Node) -> bool {
        self.contexts[node.index].dead
    }

    /// Whether this means a variable, and so no function of the same name.
    pub fn is_variable(&self, mention: &Mention) -> bool {
        let declared_in = |function| self.variables.contains(&(function, mention.node.text()));
        mention.path.len() == 1
            && (declared_in(self.function_of(mention.node)) || declared_in(None))
    }

    pub fn location(&self, node: Node) -> Option<Location> {
        match self.preprocessed {
            Some(preprocessed) => preprocessed.location(node.file(), node.row()),
            None => Some(Location::new(&self.files[node.file()].name, node.row() + 1)),
        }
    }

    /// For a rule that asks for something: in code that was not all understood, it may have been
    /// missed.
    pub fn of_presence(&self, verdict: RuleVerdict) -> RuleVerdict {
        match verdict {
            RuleVerdict::Broken { .. } => self.may_hide_code().unwrap_or(verdict),
            _ => verdict,
        }
    }

    /// For a rule that forbids something: such code may hide it, or may only look like it.
    pub fn of_absence(&self, verdict: RuleVerdict) -> RuleVerdict {
        match verdict {
            RuleVerdict::Kept => self.may_hide_code().unwrap_or(verdict),
            RuleVerdict::Broken { .. } => self.unreadable().unwrap_or(verdict),
            _ => verdict,
        }
    }

    fn may_hide_code(&self) -> Option<RuleVerdict> {
        self.unreadable().or_else(|| self.forged())
    }

    fn unreadable(&self) -> Option<RuleVerdict> {
        if self.tree.incomplete {
            return Some(doubt(TOO_LARGE, None));
        }
        let location = self.location(self.tree.first_error()?);
        let sentence = "The grader could not follow all of the source, so this rule needs a look.";
        Some(doubt(sentence, location))
    }

    pub fn forged(&self) -> Option<RuleVerdict> {
        let mut files = self.preprocessed?.files.iter();
        let forges = files.any(|file| !file.directives.forged.is_empty());
        let sentence =
            "The source has line markers of its own, which can hide code from this rule.";
        forges.then(|| doubt(sentence, None))
    }
}

/// Whether a condition is a plain false or a plain true.
pub fn constant(condition: Node) -> Option<bool> {
    if condition.end() - condition.index > 30 {
        return None;
    }
    let is_ignored = |c: char| c.is_whitespace() || "()".contains(c);
    let text = condition.text().replace(is_ignored, "");
    match text.as_str() {
        "0" | "0L" | "0U" | "!1" | "0==1" | "1==0" | "0!=0" | "void*0" | "false" | "False" => {
            Some(false)
        }
        "1" | "!0" | "true" | "True" => Some(true),
        _ => None,
    }
}

/// The branch that a constant condition rules out, or the statements after a `return`.
fn dead_children(node: Node) -> Vec<Node> {
    // A jump can land anywhere that has a label.
    let has_label = |node: Node| {
        node.descendants()
            .take(2000)
            .any(|it| matches!(it.field(), "label") || it.kind() == "case")
    };
    let dead: Vec<Node> = match node.kind() {
        "if_statement"
        | "if_expression"
        | "while_statement"
        | "while_expression"
        | "conditional_expression" => {
            let fields: &[&str] = match node.child("condition").and_then(constant) {
                Some(false) => &["consequence", "body"],
                Some(true) => &["alternative"],
                None => &[],
            };
            node.children()
                .filter(|child| fields.contains(&child.field()))
                .collect()
        }
        "compound_statement" | "block" => {
            let returns = |it: &Node| {
                matches!(it.kind(), "return_statement" | "expression_statement")
                    && it.descendants().take(3).any(|it| it.kind() == "return")
            };
            let after = node.parts().skip_while(|it| !returns(it)).skip(1);
            Vec::from_iter(after.filter(|it| !it.kind().starts_with("function")))
        }
        _ => Vec::new(),
    };
    dead.into_iter().take_while(|&it| !has_label(it)).collect()
}

/// The path that these tokens end in. It is read from tokens because a Rust macro's arguments have
/// no tree.
fn path<'t>(mut leaves: &[Node<'t>]) -> Vec<&'t str> {
    let mut path = vec![leaves[leaves.len() - 1].text()];
    while let [.., before, mark, _] = leaves
        && matches!(mark.text(), "." | "->" | "::")
        && path.len() < MAX_PATH
    {
        let starts_word = |c: char| c.is_alphabetic() || c == '_';
        let is_word = before.text().starts_with(starts_word) && before.kind() != "return";
        path.push(if is_word { before.text() } else { "" });
        if !is_word {
            break;
        }
        leaves = &leaves[..leaves.len() - 2];
    }
    path.reverse();
    path
}

/// The bracket that opens the arguments, if the name that these tokens start with is called.
fn call<'t>(leaves: &[Node<'t>]) -> Option<Node<'t>> {
    let name = leaves[0];
    if name.parent_kind() == "method_reference" && name.next_sibling().is_none() {
        return Some(name);
    }
    let mut rest = &leaves[1..];
    if let [mark, bracket, ..] = rest {
        match (mark.text(), bracket.text()) {
            ("!", "(" | "[" | "{") => return Some(*bracket),
            ("::", "<") => rest = &rest[1..],
            _ => {}
        }
    }
    if let Some(types) = rest.first()?.parent()
        && matches!(types.kind(), "type_arguments" | "template_argument_list")
        && types.index > name.index
    {
        rest = &rest[rest.partition_point(|leaf| leaf.index < types.end())..];
    }
    rest.first()
        .copied()
        .filter(|bracket| bracket.text() == "(" && !bracket.parent_kind().ends_with("declarator"))
}
