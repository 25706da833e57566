//! A program's source, with what can be worked out about its running: what is reached, and what its
//! calls do.

use std::cell::OnceCell;

use super::graph::Graph;
use super::library::{Effect, effect};
use super::source::Source;
use crate::language::Node;

pub struct Code<'t> {
    source: Source<'t>,
    library: &'t [(Effect, &'t str)],
    graph: OnceCell<Graph>,
}

impl<'t> std::ops::Deref for Code<'t> {
    type Target = Source<'t>;

    fn deref(&self) -> &Source<'t> {
        &self.source
    }
}

impl<'t> Code<'t> {
    pub fn new(source: Source<'t>, library: &'t [(Effect, &'t str)]) -> Self {
        Self {
            source,
            library,
            graph: OnceCell::new(),
        }
    }

    pub fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| Graph::new(self))
    }

    pub fn can_run(&self, node: Node) -> bool {
        let is_reached = |function: usize| self.graph().reached[function];
        !self.is_dead(node) && self.function_of(node).is_none_or(is_reached)
    }

    pub fn effect(&self, function: &str) -> Option<Effect> {
        effect(function, &self.tree.grammar.allocators, self.library)
    }
}
