//! Writes the classes that `bench/similarity.sh` compares, one folder for each student.
//!
//! `sample_class planted OUT FILE...`: each file is a student's, and every fourth is also copied in
//! disguise. `sample_class SIZE OUT FILE...`: each student has one of the files in disguise, and
//! functions of their own.

#[path = "../tests/suite/disguise.rs"]
mod disguise;

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use rand::SeedableRng;

use self::disguise::{Dice, LEVELS, disguised, statement};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [kind, out, _, ..] = &arguments[..] else {
        bail!("usage: sample_class planted|SIZE OUT FILE...")
    };
    let sources = arguments[2..]
        .iter()
        .map(fs::read_to_string)
        .collect::<Result<Vec<_>, _>>()?;
    let hand_in = |student: String, text: &str| {
        let folder = Path::new(out).join(student);
        fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join("answer.c"), text))
    };
    let dice = &mut Dice::seed_from_u64(1);
    if kind == "planted" {
        for (number, source) in sources.iter().enumerate() {
            hand_in(format!("s{number}"), source)?;
            if number % 4 == 0 {
                let level = 1 + number / 4 % LEVELS;
                hand_in(
                    format!("s{number}-copy{level}"),
                    &disguised(source, level, dice),
                )?;
            }
        }
        return Ok(());
    }
    for (number, source) in (0..kind.parse()?).zip(sources.iter().cycle()) {
        let mut text = disguised(source, LEVELS, dice);
        for function in 0..4 {
            let body: Vec<String> = (0..10).map(|_| statement(dice)).collect();
            text += &format!(
                "void own{function}(int a, int b, int c, int *t) {{\n{}\n}}\n",
                body.join("\n")
            );
        }
        hand_in(format!("s{number}"), &text)?;
    }
    Ok(())
}
