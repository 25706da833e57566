//! C's declarations: which variable each name means, and how many pointers and arrays deep its type
//! is.

use std::collections::HashMap;

use crate::language::Node;
use crate::rules::code::Code;

/// The pointers and arrays of a type, outermost in the lowest bit: 1 for an array, 0 for a pointer.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Shape {
    arrays: u32,
    pub depth: u8,
}

impl Shape {
    pub fn wrapped(self, array: bool) -> Self {
        Self {
            arrays: self.arrays << 1 | u32::from(array),
            depth: self.depth.saturating_add(1),
        }
    }

    pub fn element(self) -> Self {
        Self {
            arrays: self.arrays >> 1,
            depth: self.depth.saturating_sub(1),
        }
    }

    pub fn is_array(self) -> bool {
        self.arrays & 1 == 1
    }
}

pub struct Variable<'t> {
    pub name: Node<'t>,
    pub shape: Shape,
    /// Whether it outlives a call of any function but `main`.
    pub lasting: bool,
    /// A struct's last array, declared with no real size, which runs on into the rest of its block.
    pub flexible: bool,
    is_parameter: bool,
}

#[derive(Default)]
pub struct Declarations<'t> {
    pub variables: Vec<Variable<'t>>,
    /// The variable that a name means, or that a declarator declares, by the node's index.
    pub meaning: HashMap<usize, usize>,
    /// Fields go by name alone, whichever struct they are in.
    pub fields: HashMap<&'t str, Vec<usize>>,
    /// The fields that come first in some struct, second, and so on.
    pub fields_at: Vec<Vec<usize>>,
    pub parameters: HashMap<usize, Vec<usize>>,
    pub returns: HashMap<&'t str, Shape>,
    typedefs: HashMap<&'t str, Shape>,
    /// For each name, its declarations with the node index at which each goes out of scope.
    scopes: HashMap<&'t str, Vec<(usize, usize)>>,
    field_counts: HashMap<usize, usize>,
}

struct Declared<'t> {
    name: Option<Node<'t>>,
    shape: Shape,
    /// For a function, its parameters. The shape is then that of its result.
    parameters: Option<Node<'t>>,
}

impl<'t> Declarations<'t> {
    pub fn of(code: &Code<'t>) -> Self {
        let mut all = Self::default();
        for node in code.tree.nodes() {
            match node.kind() {
                "declaration" | "field_declaration" | "type_definition" | "function_definition" => {
                    for declarator in node
                        .children()
                        .filter(|child| child.field() == "declarator")
                    {
                        all.declare(code, node, declarator);
                    }
                }
                "identifier" => {
                    if let Some(variable) = all.look_up(node) {
                        all.meaning.entry(node.index).or_insert(variable);
                    }
                }
                _ => {}
            }
        }
        all
    }

    fn look_up(&mut self, name: Node) -> Option<usize> {
        let scopes = self.scopes.get_mut(name.text())?;
        while scopes.pop_if(|(end, _)| *end <= name.index).is_some() {}
        scopes.last().map(|&(_, variable)| variable)
    }

    /// The shape of the type in a cast.
    pub fn shape_of(&self, descriptor: Node<'t>) -> Shape {
        self.read(descriptor, descriptor.child("declarator")).shape
    }

    fn read(&self, declaration: Node<'t>, mut declarator: Option<Node<'t>>) -> Declared<'t> {
        let base = declaration
            .child("type")
            .filter(|base| base.is_leaf())
            .and_then(|it| self.typedefs.get(it.text()));
        let mut declared = Declared {
            name: None,
            shape: base.copied().unwrap_or_default(),
            parameters: None,
        };
        while let Some(node) = declarator {
            declarator = node.child("declarator");
            match node.kind().trim_start_matches("abstract_") {
                kind @ ("pointer_declarator" | "array_declarator") => {
                    declared.shape = declared.shape.wrapped(kind == "array_declarator");
                    declared.parameters = None;
                }
                "function_declarator" => declared.parameters = node.child("parameters"),
                "parenthesized_declarator" => declarator = node.parts().next(),
                _ if node.is_leaf() => declared.name = Some(node),
                _ => {}
            }
        }
        declared
    }

    fn declare(&mut self, code: &Code<'t>, declaration: Node<'t>, declarator: Node<'t>) {
        let Declared {
            name: Some(name),
            shape,
            parameters,
        } = self.read(declaration, Some(declarator))
        else {
            return;
        };
        let Some(scope) = declaration.parent() else {
            return;
        };
        let function = code.function_of(declaration);
        if declaration.kind() == "type_definition" {
            self.typedefs.insert(name.text(), shape);
        } else if let Some(parameters) = parameters {
            self.returns.insert(name.text(), shape);
            if let Some(function) = function.filter(|_| declaration.kind() == "function_definition")
            {
                let variables = parameters
                    .parts()
                    .filter_map(|it| self.parameter(it, declaration.end()))
                    .collect();
                self.parameters.insert(function, variables);
            }
        } else if declaration.kind() == "field_declaration" {
            let size = name
                .parent()
                .and_then(|array| array.child("size"))
                .map(Node::text);
            let flexible =
                name.parent_kind() == "array_declarator" && matches!(size, None | Some("0" | "1"));
            let field = self.add(
                Variable {
                    flexible,
                    ..Variable::new(name, shape)
                },
                None,
            );
            self.fields.entry(name.text()).or_default().push(field);
            let count = self.field_counts.entry(scope.index).or_default();
            *count += 1;
            self.fields_at
                .resize(self.fields_at.len().max(*count), Vec::new());
            self.fields_at[*count - 1].push(field);
        } else {
            let has = |word| {
                declaration
                    .children()
                    .take(4)
                    .any(|child| child.text() == word)
            };
            let earlier = self.look_up(name).filter(|&earlier| {
                // An old-style definition declares its parameters again, and several files may
                // declare one global.
                let in_body = scope.parent_kind() == "function_definition";
                function.is_none()
                    || has("extern")
                    || (in_body && self.variables[earlier].is_parameter)
            });
            let lasting =
                has("static") || function.is_none_or(|it| code.functions[it].name.text() == "main");
            let end = if function.is_none() {
                usize::MAX
            } else {
                scope.end()
            };
            let variable = earlier.unwrap_or_else(|| {
                self.add(
                    Variable {
                        lasting,
                        ..Variable::new(name, shape)
                    },
                    Some(end),
                )
            });
            self.variables[variable].shape = if self.variables[variable].is_parameter {
                decayed(shape)
            } else {
                shape
            };
            self.meaning.insert(declarator.index, variable);
        }
    }

    fn parameter(&mut self, parameter: Node<'t>, end: usize) -> Option<usize> {
        let declared = self.read(parameter, parameter.child("declarator"));
        Some(self.add(
            Variable {
                is_parameter: true,
                ..Variable::new(declared.name?, decayed(declared.shape))
            },
            Some(end),
        ))
    }

    fn add(&mut self, variable: Variable<'t>, scope_end: Option<usize>) -> usize {
        let index = self.variables.len();
        if let Some(end) = scope_end {
            self.scopes
                .entry(variable.name.text())
                .or_default()
                .push((end, index));
        }
        self.variables.push(variable);
        index
    }
}

impl<'t> Variable<'t> {
    fn new(name: Node<'t>, shape: Shape) -> Self {
        Self {
            name,
            shape,
            lasting: true,
            flexible: false,
            is_parameter: false,
        }
    }
}

/// A parameter that is written as an array is a pointer.
fn decayed(shape: Shape) -> Shape {
    if shape.is_array() {
        shape.element().wrapped(false)
    } else {
        shape
    }
}
