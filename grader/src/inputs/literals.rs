//! The numbers and words that the model's source holds, which mark its branches and boundaries.

use crate::language::{Node, Pattern, Program, unescaped};

const MOST: usize = 24;

#[derive(Clone, Default)]
pub struct Literals {
    pub numbers: Vec<f64>,
    /// Those that a value is compared with, or that have a name.
    pub bounds: Vec<f64>,
    /// Those whose remainder it takes.
    pub divisors: Vec<f64>,
    /// Whether anything in it could tell a negative number from a positive one.
    pub notices_signs: bool,
    /// Whether it reads input, and never as a number.
    pub reads_only_text: bool,
    /// Whether it counts values and compares, as for the commonest one.
    pub picks_commonest: bool,
    /// Short strings and characters, other than those that it only prints.
    pub words: Vec<String>,
    /// Whether it branches on a number such as 12 or 90. Past that, the task may well end.
    pub has_thresholds: bool,
}

impl Literals {
    pub fn of(model: &Program) -> Self {
        let mut all = Self::default();
        let language = model.language;
        let code = model.files.iter().filter(|it| language.is_code(&it.name));
        let Some(tree) = language.parse(code.map(|it| it.text.as_str())) else {
            return all;
        };
        let patterns = language
            .fixes()
            .into_iter()
            .flat_map(|it| [&it.prints, &it.reads]);
        let patterns = Vec::from_iter(patterns.flatten());
        for node in tree.nodes() {
            let number = node
                .text()
                .trim()
                .trim_end_matches(['f', 'L'])
                .parse::<f64>()
                .ok();
            if let Some(number) = number.filter(|it| node.is_leaf() && it.abs() <= 1e9)
                && !node.parent().is_some_and(Node::is_quoted)
            {
                let number = number.abs();
                let is_named = node.is_named_constant();
                let least = if is_case(node) { 2.0 } else { 3.0 };
                all.has_thresholds |= number >= least && (is_tested(node) || is_named);
                all.notices_signs |= number <= 1.0 && (is_tested(node) || is_named);
                let is_divisor = node.parent().is_some_and(|it| it.has_token(&["%", "%="]));
                for (numbers, belongs) in [
                    (&mut all.numbers, true),
                    (&mut all.bounds, is_tested(node) || is_named),
                    (&mut all.divisors, is_divisor),
                ] {
                    if belongs && !numbers.contains(&number) && numbers.len() < MOST {
                        numbers.push(number);
                    }
                }
            } else if node.is_quoted()
                && !node.is_prose()
                && node.parent_kind() != "preproc_include"
            {
                let call = node.ancestors().nth(1).map_or("", Node::text);
                let is_said = patterns.iter().any(|it| it.is_match(call)) && !is_tested(node);
                let quoted = node.text().trim_start_matches(char::is_alphabetic);
                let word = quoted
                    .get(1..quoted.len().saturating_sub(1))
                    .unwrap_or_default();
                let word = unescaped(&word.replace("\\0", ""));
                let is_plain = |it: char| !it.is_control() && (it != ' ' || word.len() == 1);
                if !is_said
                    && (1..=26).contains(&word.len())
                    && word.chars().all(is_plain)
                    && word != "__main__"
                    && !all.words.contains(&word)
                    && all.words.len() < MOST
                {
                    all.words.push(word);
                }
            }
        }
        let signs =
            regex::regex!(r#"abs\b|["'][^"'\s]?-|\bwhile\b.*[<>]=? ?[01]\b|\b(max|min)\(.*\b0\b"#);
        all.notices_signs |= signs.is_match(tree.text());
        let has = |it: &Option<Pattern>| it.as_ref().is_some_and(|it| it.is_match(tree.text()));
        all.reads_only_text = language
            .fixes()
            .is_some_and(|it| has(&it.reads) && !has(&it.reads_numbers));
        all.notices_signs &= !all.reads_only_text;
        let counts = regex::regex!(r"\.count\b|Counter|\]\s*(\+\+|\+= ?1)|\+\+\w+\[|\.get.*\+ ?1");
        let picks = regex::regex!(r"\bmax\b|most_common|[\])]\s*>");
        all.picks_commonest = counts.is_match(tree.text()) && picks.is_match(tree.text());
        all.divisors.sort_by(|a, b| b.total_cmp(a));
        all
    }

    /// Whether it could be the mark that the model waits for.
    pub fn may_end_input(&self, word: &str) -> bool {
        let is_known = |it: f64| it <= 0.0 || self.numbers.contains(&it);
        self.has_word(word) || word.parse().is_ok_and(is_known)
    }

    pub fn has_character(&self, character: char) -> bool {
        self.words.iter().any(|it| it.contains(character))
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.words.iter().any(|it| it.eq_ignore_ascii_case(word))
    }
}

/// Whether one value is picked out by it.
fn is_case(node: Node) -> bool {
    let picks = |it: Node| it.has_token(&["==", "case", "in"]) || it.kind().contains("pattern");
    node.ancestors().take(2).any(picks) && !node.parent().is_some_and(|it| it.has_token(&["%"]))
}

/// Whether a value is compared with it, other than to end a loop.
fn is_tested(node: Node) -> bool {
    let compares = |it: Node| it.has_token(&["<", "<=", ">", ">=", "!="]);
    let is_loop = |it: Node| node.grammar().loops.has(it.kind());
    let ends_loop = node.ancestors().skip(1).take(2).any(is_loop);
    is_case(node) || node.parent().is_some_and(compares) && !ends_loop
}
