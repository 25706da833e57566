//! What `import`, `use` and `using` bring in, and so what a name may stand for.

use std::collections::HashMap;

use crate::language::{Node, Tree};

#[derive(Default)]
pub struct Imports<'t> {
    pub all: Vec<(Node<'t>, Vec<&'t str>)>,
    aliases: HashMap<&'t str, Vec<&'t str>>,
    /// Packages whose every name is brought in.
    opened: Vec<Vec<&'t str>>,
}

/// `std::sort`, `Math.sqrt` or `println!` as a list of names.
pub fn segments(name: &str) -> Vec<&str> {
    name.split(['.', ':', '!', '(', ')', '*', ' '])
        .filter(|part| !part.is_empty())
        .collect()
}

impl<'t> Imports<'t> {
    pub fn of(tree: &'t Tree) -> Self {
        let mut imports = Self::default();
        for package in &tree.grammar.prelude {
            let path = package.iter().map(String::as_str);
            imports.opened.push(path.collect());
        }
        let is_import = |node: &Node| tree.grammar.imports.has(node.kind());
        for statement in tree.nodes().filter(is_import) {
            imports.read(statement);
        }
        imports
    }

    /// Every language writes a path, perhaps a list of ways to continue it, and perhaps new
    /// names.
    fn read(&mut self, statement: Node<'t>) {
        let mut path = Vec::new();
        // How much of the path each open list shares.
        let mut shared = vec![0];
        let (mut alias, mut renaming, mut opens, mut named) = (None, false, false, false);
        let leaves = statement.descendants().filter(|node| node.is_leaf());
        let words = leaves.map(|leaf| (leaf.text(), leaf.is_name()));
        for (word, is_name) in words.chain([(",", false)]) {
            match word {
                "as" => renaming = true,
                "*" | "namespace" if !is_name => (opens, named) = (true, true),
                "self" => named = true,
                "{" | "import" => {
                    shared.push(path.len());
                    named = false;
                }
                "," | "}" => {
                    if named && let Some(&last) = path.last() {
                        if !opens {
                            self.aliases.insert(alias.unwrap_or(last), path.clone());
                        } else if self.opened.len() < 100 {
                            self.opened.push(path.clone());
                        }
                        self.all.push((statement, path.clone()));
                    }
                    shared.pop_if(|_| word == "}");
                    path.truncate(shared.last().copied().unwrap_or(0));
                    (alias, renaming, opens, named) = (None, false, false, false);
                }
                _ if is_name && renaming => alias = Some(word),
                _ if is_name && path.len() < MAX_PATH => {
                    path.push(word);
                    named = true;
                }
                _ => {}
            }
        }
    }

    pub fn is_imported(&self, name: &str) -> bool {
        self.aliases.contains_key(name)
    }

    /// Every full path that this one may stand for.
    pub fn meanings(&self, path: &[&'t str]) -> Vec<Vec<&'t str>> {
        if let Some(full) = self.aliases.get(path[0]) {
            return vec![[full, &path[1..]].concat()];
        }
        let qualified = self.opened.iter().map(|package| [package, path].concat());
        qualified.chain([path.to_vec()]).collect()
    }
}

/// A longer chain, such as `a.b.c`, is read from its end.
pub const MAX_PATH: usize = 12;
