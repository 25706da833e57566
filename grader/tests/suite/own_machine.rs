//! A program runs as it did on the student's machine: with its files, its bytes, its data and a
//! keyboard.

use crate::support::{Course, c, first_command};

const CASES: [(&str, &str); 2] = [("cases/one.in", "2\n3\n"), ("cases/one.out", "5\n")];

#[track_caller]
fn passes(keys: &str, given: &[(&str, &str)], handed_in: &[(&str, &str)]) {
    let course = Course::with_problem(keys, &[&CASES, given].concat());
    course.write_all("work", handed_in);
    course.run("check a work --no-sanitize").succeeds();
}

#[test]
fn the_linker_finds_a_helper_that_no_reading_of_the_source_would() {
    let main =
        c("extern int table[]; int (*f)(void) = dlsym_free; printf(\"%d\\n\", table[0] + f());");
    let main = format!("/*\n#include \"gone.h\"\n*/\nint dlsym_free(void);\n{main}");
    let macros = "#define MAKE(name) int name##_free(void) { return 3; }\nMAKE(dlsym)\n\
        int other(void) { return 0; }\n";
    let files = [
        ("p.c", &*main),
        ("a-broken.c", "int f( {"),
        ("made.c", macros),
        ("numbers.c", "int table[] = {2};"),
    ];
    passes("files = ['p.c']", &[], &files);
}

#[test]
fn three_hundred_other_files_do_not_push_out_the_one_that_was_asked_for() {
    let names: Vec<String> = (0..320).map(|number| format!("a{number}.h")).collect();
    let main = c("puts(\"5\");");
    let files: Vec<_> = names
        .iter()
        .map(|name| (name.as_str(), "int x;"))
        .chain([("z/p.c", &*main)])
        .collect();
    passes("files = ['p.c']", &[], &files);
}

#[test]
fn a_source_keeps_its_bytes_and_one_that_needs_converting_is_converted() {
    let course = Course::with_problem("files = ['p.c']", &[("cases/one.out", "4\n")]);
    for text in [&b"caf\xE9"[..], b"\xE9\xE9"] {
        course.write(
            "work/p.c",
            [
                &b"main() { printf(\"%d\\n\", (int)strlen(\""[..],
                text,
                b"\")); }",
            ]
            .concat(),
        );
        course.run("check a work --no-sanitize").succeeds();
    }
}

#[test]
fn data_from_the_case_the_course_and_the_student_lies_beside_the_program() {
    let main = c(
        "char path[999]; int a, b, c; sprintf(path, \"%s/case.txt\", dirname(argv[0])); \
         fscanf(fopen(path, \"r\"), \"%d\", &a); fscanf(fopen(\"course.txt\", \"r\"), \"%d\", \
         &b); fscanf(fopen(\"data/own.csv\", \"r\"), \"%d\", &c); printf(\"%d\\n\", a + b + c);",
    );
    let given = [
        ("cases/one.files/case.txt", "1"),
        ("support/course.txt", "2"),
    ];
    passes(
        "files = ['p.c']",
        &given,
        &[
            ("p.c", &format!("#include <libgen.h>\n{main}")),
            ("data/own.csv", "2"),
        ],
    );
}

#[test]
fn data_that_is_too_large_to_copy_is_found_beside_the_cases() {
    let main = c(
        "int a, b; fscanf(fopen(\"data/case\", \"r\"), \"%d\", &a); \
         fscanf(fopen(\"data/large\", \"r\"), \"%d\", &b); printf(\"%d\\n\", a + b);",
    );
    let large = format!("3{}", " ".repeat(17 << 20));
    let given = [
        ("cases/one.files/data/case", "2"),
        ("support/data/large", &large),
    ];
    passes("files = ['p.c']", &given, &[("p.c", &main)]);
}

#[test]
fn an_output_file_that_was_handed_in_passes_nothing() {
    let course = Course::with_problem(
        "files = ['p.c']",
        &[("cases/one.out", ""), ("cases/one.outfiles/out.txt", "5\n")],
    );
    course.write("work/out.txt", "5\n");
    assert_eq!(course.answer("")["score"], 0.0);
}

#[test]
fn the_locale_is_utf_8_and_time_zones_can_be_read() {
    let main = c(
        "time_t t = 0; setlocale(LC_ALL, \"\"); setenv(\"TZ\", \"Europe/Paris\", 1); \
         printf(\"%d\\n\", (int)mbstowcs(NULL, \"café\", 0) + localtime(&t)->tm_hour);",
    );
    passes(
        "files = ['p.c']",
        &[],
        &[(
            "p.c",
            &format!("#include <locale.h>\n#include <time.h>\n{main}"),
        )],
    );
}

#[test]
fn input_comes_as_from_a_keyboard_and_as_a_file_for_a_program_that_needs_one() {
    let course = Course::with_problem("files = ['p.c']", &CASES);
    for body in [
        "int a, b; scanf(\"%d\", &a); rewind(stdin); scanf(\"%d\", &b); printf(\"%d\\n\", a + b);",
        "char a[99], b[99]; read(0, a, 99); read(0, b, 99); printf(\"%d\\n\", a[0] + b[0] - 96);",
        "int a, b; scanf(\"%d%d%*c\", &a, &b); printf(\"%d\\nPress Enter to exit\", a + b); \
         while (getchar() != 10);",
        "fseek(stdin, 0, SEEK_END); printf(\"%ld\\n\", ftell(stdin) + 1);",
    ] {
        assert_eq!(course.answer(body)["score"], 12.0, "{body}");
    }
}

#[test]
fn a_build_with_its_own_sanitizer_runs() {
    passes(
        "files = ['p.c']\nflags = ['-fsanitize=address']",
        &[],
        &[("p.c", &c("malloc(9); puts(\"5\");"))],
    );
}

#[test]
fn the_commands_in_a_report_show_the_same_failure_in_the_students_folder() {
    let given = [
        ("support/add.c", "int add(int a, int b) { return a + b; }"),
        ("support/add.h", "int add(int, int);"),
    ];
    let course = Course::with_problem("files = ['p.c']", &[&CASES[..], &given].concat());
    let main = c("printf(\"%d\\n\", add(getline(), 40));");
    course.write(
        "work/My Sum.c",
        format!("#include \"add.h\"\nint getline(void) {{ return 2; }}\n{main}"),
    );
    let problem = course.checked("a work").remove(0);
    let again = course.shell("work", first_command(&problem));
    assert_eq!(again.succeeds().stdout, "42\n");
}

#[test]
fn a_checker_program_sees_the_arguments_and_the_files() {
    let checker = c(
        "int a, b; fscanf(fopen(\"case.args\", \"r\"), \"%d\", &a); \
         fscanf(fopen(\"case.files/n\", \"r\"), \"%d\", &b); return a + b == 5 ? 42 : 43;",
    );
    let given = [
        ("checker/check.c", &*checker),
        ("cases/one.args", "2"),
        ("cases/one.files/n", "3"),
    ];
    passes(
        "files = ['p.c']\nchecker = 'program'",
        &given,
        &[("p.c", &c(""))],
    );
}

#[test]
#[ignore = "needs Python, a JDK and a C++ compiler"]
fn python_java_and_cpp_run_as_they_do_at_home() {
    let sum = "print(int(input()) + int(input()))\n";
    passes(
        "files = ['p.py']",
        &[],
        &[("p.py", &format!("{sum}input('Press Enter to close')"))],
    );
    let by_name = "import importlib\nimportlib.import_module('.'.join(['kit', 'sum']))";
    passes(
        "files = ['p.py']",
        &[],
        &[("app/p.py", by_name), ("kit/sum.py", sum)],
    );
    let beside =
        "import pathlib\nprint((pathlib.Path(__file__).resolve().parent / 'n').read_text())";
    passes(
        "files = ['p.py']",
        &[("support/n", "5")],
        &[("p.py", beside)],
    );

    let java = |body: &str| {
        format!(
            "import java.util.*; public class Main {{ public static void main(String[] a) throws \
             Exception {{ System.out.println({body}); }} }}"
        )
    };
    let scanners = java("new Scanner(System.in).nextInt() + new Scanner(System.in).nextInt()");
    passes("files = ['Main.java']", &[], &[("Main.java", &scanners)]);
    let from_file = java("new Scanner(new java.io.File(\"é.txt\")).next()");
    passes(
        "files = ['Main.java']",
        &[("cases/one.files/é.txt", "5")],
        &[("Main.java", &from_file)],
    );
    let five = "package hw1;\npublic class Five { static int N = 5; }";
    passes(
        "files = ['Five.java']",
        &[("support/Main.java", &java("Five.N"))],
        &[("Five.java", five)],
    );
    let resource = java("new Scanner(Main.class.getResourceAsStream(\"/n\")).next()");
    passes(
        "files = ['Main.java']\nflags = ['-cp', 'lib']",
        &[("support/lib/n", "5")],
        &[("Main.java", &resource)],
    );

    let money = java(
        "java.text.NumberFormat.getCurrencyInstance().format(new Scanner(Main.class.\
         getResourceAsStream(\"/n.txt\")).nextInt())",
    );
    let maven = [
        ("hw/src/main/java/Main.java", &*money),
        ("hw/src/main/resources/n.txt", "5"),
    ];
    passes(
        "files = ['Main.java']",
        &[("cases/one.out", "$5.00\n")],
        &maven,
    );

    let old = "#include <iostream>\nint main() { int concept = 5; std::cout << concept; }";
    passes("files = ['p.cpp']", &[], &[("p.cpp", old)]);
}
