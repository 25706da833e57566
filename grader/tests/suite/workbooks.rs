//! Workbooks in place of CSV files, and sheets that are not Unicode.

use crate::support::{Course, zip};

/// A cell that starts with `@` is a date, as Excel counts days.
fn xlsx(rows: &[&[&str]]) -> Vec<u8> {
    let cell = |text: &&str| match text.strip_prefix('@') {
        Some(days) => format!("<c s='1'><v>{days}</v></c>"),
        None if text.parse::<f64>().is_ok() => format!("<c><v>{text}</v></c>"),
        None => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let rows: String = rows
        .iter()
        .map(|row| format!("<row>{}</row>", row.iter().map(cell).collect::<String>()))
        .collect();
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind: &str, target: &str| {
        format!(
            "<Relationships><Relationship Id='r1' Type='{kinds}/{kind}' Target='{target}'/></Relationships>"
        )
    };
    let parts = [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        (
            "xl/_rels/workbook.xml.rels",
            link("worksheet", "worksheets/one.xml"),
        ),
        (
            "xl/workbook.xml",
            format!(
                "<workbook xmlns:r='{kinds}'><sheets><sheet name='One' sheetId='1' r:id='r1'/></sheets></workbook>"
            ),
        ),
        (
            "xl/styles.xml",
            "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='22'/></cellXfs></styleSheet>"
                .to_owned(),
        ),
        (
            "xl/worksheets/one.xml",
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ),
    ];
    zip(&parts.map(|(name, text)| (name, text.into_bytes())))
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
