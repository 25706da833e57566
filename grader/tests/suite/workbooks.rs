//! Workbooks in place of CSV files, and sheets that are not Unicode.

use crate::support::{Course, zip};

type Rows<'a> = &'a [&'a [&'a str]];

fn xlsx(rows: Rows) -> Vec<u8> {
    book(&[("visible", rows)], "")
}

/// Each sheet comes with its state. A cell that starts with `@` is a date, as Excel counts days, and
/// one that starts with `<` is XML.
fn book(sheets: &[(&str, Rows)], settings: &str) -> Vec<u8> {
    let cell = |text: &&str| match text.strip_prefix('@') {
        Some(days) => format!("<c s='1'><v>{days}</v></c>"),
        None if text.starts_with('<') => text.to_string(),
        None if text.parse::<f64>().is_ok() => format!("<c><v>{text}</v></c>"),
        None => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let row = |row: &&[&str]| format!("<row>{}</row>", row.iter().map(cell).collect::<String>());
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: usize, kind: &str, target: &str| {
        format!("<Relationship Id='r{id}' Type='{kinds}/{kind}' Target='{target}'/>")
    };
    let (mut links, mut list, mut parts) = (String::new(), String::new(), Vec::new());
    for (id, (state, rows)) in (1..).zip(sheets) {
        let (name, rows) = (
            format!("worksheets/{id}.xml"),
            String::from_iter(rows.iter().map(row)),
        );
        links += &link(id, "worksheet", &name);
        list += &format!("<sheet name='Tab {id}' sheetId='{id}' state='{state}' r:id='r{id}'/>");
        parts.push((
            format!("xl/{name}"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let top = link(1, "officeDocument", "xl/workbook.xml");
    let fixed = [
        (
            "_rels/.rels",
            format!("<Relationships>{top}</Relationships>"),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            format!("<Relationships>{links}</Relationships>"),
        ),
        (
            "xl/workbook.xml",
            format!("<workbook xmlns:r='{kinds}'><sheets>{list}</sheets>{settings}</workbook>"),
        ),
        (
            "xl/styles.xml",
            "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='22'/></cellXfs></styleSheet>"
                .to_owned(),
        ),
    ];
    parts.extend(fixed.map(|(name, text)| (name.to_owned(), text)));
    zip(&Vec::from_iter(
        parts
            .iter()
            .map(|(name, text)| (&**name, text.clone().into_bytes())),
    ))
}

/// A cell that starts with `@` is a date.
fn ods(rows: &[&[&str]]) -> Vec<u8> {
    let cell = |text: &&str| match text.strip_prefix('@') {
        Some(date) => format!(
            "<table:table-cell office:value-type='date' office:date-value='{date}'></table:table-cell>"
        ),
        None => format!(
            "<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>"
        ),
    };
    let row = |row: &&[&str]| {
        format!(
            "<table:table-row>{}</table:table-row>",
            row.iter().map(cell).collect::<String>()
        )
    };
    let table = format!(
        "<table:table table:name='One'>{}</table:table>",
        rows.iter().map(row).collect::<String>()
    );
    zip(&[
        (
            "mimetype",
            b"application/vnd.oasis.opendocument.spreadsheet".into(),
        ),
        (
            "META-INF/manifest.xml",
            b"<manifest:manifest></manifest:manifest>".into(),
        ),
        (
            "content.xml",
            format!("<office:document-content>{table}</office:document-content>").into_bytes(),
        ),
    ])
}

#[test]
fn a_stray_blank_in_a_workbooks_last_cell_changes_nothing() {
    let course = Course::with_keys("");
    course.hand_in("in/ann", "a + b", "2 * a");
    let stray = "<c r='XFD1048576' t='inlineStr'><is><t xml:space='preserve'> </t></is></c>";
    course.write(
        "out/overrides.xlsx",
        xlsx(&[
            &["student", "problem", "score"],
            &["ann", "total", "3"],
            &[stray],
        ]),
    );
    course.grade("");
    assert_contains!(course.grades()[0], "= 3");
}

#[test]
fn a_workbook_is_read_wherever_a_csv_file_is_with_its_dates() {
    let course = Course::with_keys("[late]\npenalty_per_day = 50\n");
    for student in ["ann", "bob"] {
        course.hand_in(&format!("in/{student}"), "a + b", "2 * a");
    }
    course.write(
        "roster.xlsx",
        xlsx(&[
            &["student", "name"],
            &["ann", "Анна, Sample"],
            &["bob", "Bob Sample"],
        ]),
    );
    // Both hand in on 21 September 2024 at 18:00. Bob has all that day.
    course.write(
        "out/times.xlsx",
        xlsx(&[
            &["student", "time"],
            &["ann", "@45556.75"],
            &["bob", "@45556.75"],
        ]),
    );
    course.write(
        "out/extensions.ods",
        ods(&[&["student", "due"], &["bob", "@2024-09-21"]]),
    );
    course.write(
        "out/marks/ta.xlsx",
        xlsx(&[&["student", "problem", "points"], &["bob", "sum", "-1.5"]]),
    );
    course.grade("--roster roster.xlsx --due 2024-09-20T23:59Z");
    assert_eq!(
        course.grades(),
        ["ann 6 4 = 10, late 1", "bob 10.5 8 = 18.5"]
    );
    assert_contains!(course.read("out/grades.csv"), "Анна, Sample");
    assert_contains!(course.report("ann"), "18:00");

    // The blank overrides.csv that the grader wrote does not hide a workbook.
    course.write(
        "out/overrides.xlsx",
        xlsx(&[&["student", "problem", "score"], &["ann", "total", "3"]]),
    );
    course.grade("").says("ann total: 10 → 3");

    course.write(
        "book.xlsx",
        xlsx(&[
            &["Student", "ID", "SIS Login ID", "Section", "Sums (7)"],
            &["Bob", "2", "bob", "A"],
        ]),
    );
    course
        .run("export out --to canvas --sheet book.xlsx")
        .succeeds()
        .says("Bob,2,bob,A,18.5\n");
    course.write(
        "out/marks/ta.xlsx",
        xlsx(&[&["student", "problem", "points"], &["bob", "sum", "some"]]),
    );
    course
        .run("grade hw in --out out")
        .fails_with("ta.xlsx:2: `some` is not a number");
    course.write("out/marks/ta.xlsx", b"PK\x03\x04 cut short");
    course
        .run("grade hw in --out out")
        .fails_with("ta.xlsx is no CSV file, and no workbook that can be read");
}

#[test]
fn a_sheet_that_is_not_unicode_is_said_to_be() {
    let course = Course::new();
    course.hand_in("in/ann", "a + b", "2 * a");
    course.write("roster.csv", b"student;name\nann;\xC0\xED\xED\xE0\n");
    course.write(
        "out/marks/ta.csv",
        b"student,problem,points,comment\nann,sum,-1,Caf\xE9\n",
    );
    course
        .grade("--roster roster.csv")
        .warns("roster.csv:2: this file is not Unicode")
        .warns("`Àííà`")
        .warns("CSV UTF-8")
        .warns("ta.csv:2: this file is not Unicode");
}

#[test]
fn the_visible_sheet_with_the_marks_is_read_and_a_formula_needs_its_value() {
    let course = Course::new();
    course.write(
        "hw/assignment.toml",
        "format = 1\n[[problem]]\nname = 'p'\npoints = 9\nmanual = true\n",
    );
    course.write("in/ann/p.txt", "Words.\n");
    let grade = |sheets: &[(&str, Rows)], settings| {
        course.write("out/marks/ta.xlsx", book(sheets, settings));
        course.run("grade hw in --out out")
    };
    let header: &[&str] = &["student", "problem", "points"];
    let (old, new): (Rows, Rows) = (&[header, &["ann", "p", "1"]], &[header, &["ann", "p", "5"]]);
    let notes: Rows = &[&["How to mark"]];
    let run = grade(&[("hidden", old), ("visible", notes), ("visible", new)], "");
    assert_eq!(run.succeeds().stderr, "");
    assert_eq!(course.grades(), ["ann 5 = 5"]);
    grade(&[("visible", old), ("visible", new)], "").fails_with("`Tab 1` and `Tab 2` both have");

    let with_formula = |value: &str, settings| {
        let cell = format!("<c r='C2'><f>1-1</f>{value}</c>");
        grade(&[("visible", &[header, &["ann", "p", &cell]])], settings)
    };
    let error = "ta.xlsx:2: the workbook stores no value for the formula `=1-1`";
    with_formula("<v/>", "").fails_with(error);
    with_formula("<v>0</v>", "<calcPr fullCalcOnLoad='1'/>").fails_with(error);
    with_formula("<v>0</v>", "").succeeds();
    assert_eq!(course.grades(), ["ann 0 = 0"]);

    let unread = "<c r='D2'><f>C2*2</f><v/></c>";
    let rows: Rows = &[
        &["student", "problem", "points", "check"],
        &["ann", "p", "3", unread],
    ];
    grade(&[("visible", rows)], "").succeeds();
    assert_eq!(course.grades(), ["ann 3 = 3"]);

    // The blank overrides.csv must not hide that a workbook cannot be read.
    course.write("out/overrides.xlsx", b"PK\x03\x04 cut short");
    course
        .run("grade hw in --out out")
        .fails_with("overrides.xlsx is no CSV file");
}
