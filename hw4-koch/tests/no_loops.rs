//! Proves from the syntax tree that the program obeys the handout: no loops, and a recursive
//! drawer.

use std::fs;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Token};

/// Every way to get or drive an iterator that could stand in for a loop.
const ITERATING: &str = "iter iter_mut into_iter chars bytes lines split repeat repeat_n repeat_with \
    successors from_fn map flat_map filter for_each try_for_each fold try_fold reduce \
    scan collect extend sum product count all any find position last nth next cycle";

#[derive(Default)]
struct Survey {
    function: String,
    loops: Vec<String>,
    recursive: Vec<String>,
}

impl Survey {
    fn of(source: &str) -> Self {
        let mut survey = Self::default();
        survey.visit_file(&syn::parse_file(source).unwrap());
        survey
    }

    fn note_call(&mut self, name: &syn::Ident) {
        if ITERATING.split(' ').any(|iterating| name == iterating) {
            self.loops.push(name.to_string());
        }
    }
}

impl Visit<'_> for Survey {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.function = function.sig.ident.to_string();
        visit::visit_item_fn(self, function);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::ForLoop(_) => self.loops.push("for".into()),
            Expr::While(_) => self.loops.push("while".into()),
            Expr::Loop(_) => self.loops.push("loop".into()),
            Expr::MethodCall(call) => self.note_call(&call.method),
            Expr::Call(call) => {
                if let Expr::Path(callee) = &*call.func {
                    self.note_call(&callee.path.segments.last().unwrap().ident);
                    if callee.path.is_ident(&self.function) {
                        self.recursive.push(self.function.clone());
                    }
                }
            }
            _ => {}
        }
        visit::visit_expr(self, expr);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call
            .parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
            .expect("a macro that holds anything but expressions could hide a loop");
        arguments
            .iter()
            .for_each(|argument| self.visit_expr(argument));
    }
}

#[test]
fn the_program_has_no_loop_and_its_drawer_recurses() {
    let mut recursive = Vec::new();
    for entry in fs::read_dir("src").unwrap() {
        let path = entry.unwrap().path();
        let survey = Survey::of(&fs::read_to_string(&path).unwrap());
        assert!(survey.loops.is_empty(), "{path:?} has {:?}", survey.loops);
        recursive.extend(survey.recursive);
    }
    assert_eq!(recursive, ["draw_koch_line"; 4]);
}

#[test]
fn the_survey_finds_every_kind_of_loop_and_nothing_else() {
    let survey = Survey::of(
        r#"fn f() {
            // for
            let meanwhile = "loop";
            for _ in 0..3 { while g() { println!("{}", loop {}); } }
            (0..3).for_each(g);
            std::array::from_fn(g);
        }"#,
    );
    assert_eq!(
        survey.loops,
        ["for", "while", "loop", "for_each", "from_fn"]
    );
    assert!(survey.recursive.is_empty());
}
