use std::io;

fn main() {
    let mut line_total: u64 = 0;
    let mut word_total = 0;
    let mut top = String::new();
    loop {
        let mut entry = String::new();
        io::stdin().read_line(&mut entry).expect("Failed to read line");
        if entry == "END" {
            break;
        }
        line_total += 1;
        for w in entry.split_whitespace() {
            word_total += 1;
            if w.len() > top.len() {
                top = String::from(w);
            }
        }
    }
    if top.is_empty() {
        top.push('-');
    }
    println!("Lines: {line_total}");
    println!("Words: {word_total}");
    println!("Longest: {top}");
}
