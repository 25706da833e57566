//! A starter kit's Makefile and README.

use super::suites::KitTests;
use crate::builtin::checker_of;
use crate::judge::ByHand;
use crate::language::Program;
use crate::model::{Assignment, CHECK_RECIPE, Case, Problem, Rule};
use crate::text::{count, listed, points};

/// A problem's part of the kit.
pub struct KitProblem<'a> {
    pub problem: &'a Problem,
    /// The stubs. A problem that is marked by hand has none to build.
    pub program: Option<Program>,
    pub tests: KitTests,
}

pub fn makefile(parts: &[KitProblem]) -> String {
    let (mut targets, mut rules, mut built) = (Vec::new(), String::new(), String::new());
    for part in parts {
        let (problem, Some(program)) = (part.problem, &part.program) else {
            continue;
        };
        let language = program.language;
        let ByHand {
            mut words, name, ..
        } = ByHand::source(problem, program, &[]);
        // A recipe is one line.
        if words.is_empty() || words[0].trim().contains('\n') {
            continue;
        }
        let folder = problem.kit_layout.folder.as_ref();
        let inside = folder_prefix(problem);
        let made = match words.contains(&name) {
            true => vec![name.as_str()],
            false if problem.custom.is_some() => Vec::new(),
            false if problem.needs_main() => vec!["*.class"],
            false => vec!["*.class", "*.o", "*.rmeta"],
        };
        built.extend(made.iter().map(|file| format!(" {inside}{file}")));
        words
            .iter_mut()
            .for_each(|word| *word = word.replace('$', "$$"));
        if let (Some(tool), Some(flags)) = (&language.tool_variable, &language.make_flags)
            && problem.custom.is_none()
        {
            words[0] = format!("$({tool}) $({flags})");
        }
        let enter = folder.map_or(String::new(), |folder| format!("cd {folder} && "));
        let target = folder.map_or(name, |folder| {
            problem.kit_layout.program_name(&format!("{folder}."))
        });
        rules += &format!("\n{target}:\n\t{enter}{}\n", words.join(" ").trim());
        targets.push(target);
    }
    let targets = targets.join(" ");
    format!(
        "# `make -k` builds every program that it can, `make NAME` builds one, and `make check` \
         tests them.\n\nCFLAGS = -g -Wall\nCXXFLAGS = -g -Wall\n\
         GRADER = $(if $(wildcard {GRADER}),./{GRADER},{GRADER})\n\n\
         # The programs are small, so they are built afresh every time.\n\
         .PHONY: all check clean {targets}\n\nall: {targets}\n{rules}\ncheck:\n\
         \t{CHECK_RECIPE}\n\nclean:\n\trm -f{built}\n"
    )
}

pub fn readme(assignment: &Assignment, parts: &[KitProblem], has_makefile: bool) -> String {
    let how = if has_makefile {
        "`make -k` builds your programs, and `make check` tests them."
    } else {
        "`grader check` tests your programs (`./grader check`, if this folder holds the grader)."
    };
    let mut text = format!(
        "# {}\n\nComplete the files that are named below. {how}\n\n\
         The check uses only the public cases, and tells you what to fix first. It hands nothing \
         in: do that as your\ninstructor asks. Your grade may also depend on cases that are not \
         here.\n",
        assignment.title
    );
    for part in parts {
        let problem = part.problem;
        let extra = if problem.extra_credit > 0.0 {
            format!(", and {} extra", problem.extra_credit)
        } else {
            String::new()
        };
        text += &format!(
            "\n## {} ({}{extra})\n\n",
            problem.name,
            points(problem.points)
        );
        text += &match &part.program {
            Some(program) => how_to_work(problem, program, &part.tests),
            None if problem.files.is_empty() => "This is marked by hand.\n".to_owned(),
            None => format!(
                "Hand in {}. It is marked by hand.\n",
                listed(problem.files.iter().map(|it| problem.asked_name(it)))
            ),
        };
        text += &further_instructions(problem);
    }
    text
}

/// The instructor's own, and the rules, in Markdown.
pub fn further_instructions(problem: &Problem) -> String {
    let mut text = String::new();
    if let Some(instructions) = &problem.instructions {
        text += &format!("\n{}\n", instructions.trim());
    }
    for set in &problem.rules {
        let duties: Vec<String> = set.rules.iter().map(duty).collect();
        text += &format!(
            "\nYour program must {}, or lose {}%.\n",
            duties.join(" and "),
            set.penalty
        );
    }
    text
}

/// The rule as the end of the sentence "Your program must …".
fn duty(rule: &Rule) -> String {
    match rule {
        Rule::NoLoops => "have no loop".to_owned(),
        Rule::Recursion => "use recursion".to_owned(),
        Rule::DynamicAllocation => "keep its data in dynamically allocated memory".to_owned(),
        Rule::Pledge => "start with a comment that has the pledge".to_owned(),
        Rule::Collaboration => "start with a comment that says whom you worked with".to_owned(),
        Rule::RequireCall(name) => format!("call `{name}`"),
        Rule::ForbidCall(name) => format!("not call `{name}`"),
        Rule::RequireInclude(name) => format!("bring in `{name}`"),
        Rule::ForbidInclude(name) => format!("not bring in `{name}`"),
    }
}

fn how_to_work(problem: &Problem, program: &Program, tests: &KitTests) -> String {
    let inside = folder_prefix(problem);
    let code = program
        .files
        .iter()
        .filter(|file| program.language.is_code(&file.name));
    let others = problem
        .files
        .iter()
        .filter(|name| !problem.known_languages.is_code(name));
    let files = listed(
        code.map(|file| &file.name)
            .chain(others)
            .map(|name| format!("`{inside}{}`", problem.asked_name(name))),
    );
    let calls = public_cases(problem).filter_map(Case::call).count();
    let public = public_cases(problem).count() - calls;
    let mut others = String::new();
    if calls > 0 {
        others += &format!(
            " The check makes {}, which `assignment.toml` lists.",
            count(calls, "call")
        );
    }
    if !tests.cases.is_empty() {
        others += &format!(
            " The check runs {} from `{}/`.",
            count(tests.cases.len(), "test"),
            problem.name
        );
    }
    for tests in &problem.student_tests {
        others += &format!(
            " Write your own tests in `{}`, for {}. The check runs them on your code. When they are graded, they must \
             pass a right solution, and earn a share for each wrong one that they catch.",
            tests.file, tests.frameworks[0].name
        );
    }
    let cases = match checkable(problem).count() - calls {
        _ if public == 0 && !others.is_empty() => String::new(),
        _ if public == 0 => {
            "There is no public case, so the check can only build your program.".to_owned()
        }
        judged if judged == public => format!(
            "`{}/cases/` has {}.",
            problem.name,
            count(public, "public case")
        ),
        judged => format!(
            "`{}/cases/` has {}. The check judges {judged}: the rest may have several right \
             answers, so try them yourself.",
            problem.name,
            count(public, "public case")
        ),
    };
    let build = problem.custom.as_ref().map_or(String::new(), |custom| {
        format!(" It is built with `{}`.", custom.build)
    });
    format!("Work in {files}.{build}{others} {cases}")
        .trim_end()
        .to_owned()
        + "\n"
}

/// The name of the grader's own copy in a kit.
pub const GRADER: &str = "grader";

/// The public cases that a kit can judge.
pub fn checkable(problem: &Problem) -> impl Iterator<Item = &Case> {
    let can_judge =
        |case: &Case| problem.public_checker || !checker_of(&case.checker).traits().runs_program;
    public_cases(problem).filter(move |case| can_judge(case))
}

pub fn public_cases(problem: &Problem) -> impl Iterator<Item = &Case> {
    problem.cases.iter().filter(|case| !case.hidden)
}

/// The problem's own folder in the kit with its `/`, or nothing.
fn folder_prefix(problem: &Problem) -> String {
    let folder = problem.kit_layout.folder.as_ref();
    folder.map_or(String::new(), |folder| format!("{folder}/"))
}
