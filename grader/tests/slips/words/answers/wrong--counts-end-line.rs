use std::io::Read;

fn main() {
    let mut everything = String::new();
    std::io::stdin().read_to_string(&mut everything).unwrap();

    let mut n_lines = 0;
    let mut n_words = 0;
    let mut best = "-";
    let mut best_len = 0;
    for l in everything.lines() {
        n_lines += 1;
        if l == "END" {
            break;
        }
        let pieces: Vec<&str> = l.split_whitespace().collect();
        n_words += pieces.len();
        for p in pieces {
            if p.len() > best_len {
                best_len = p.len();
                best = p;
            }
        }
    }
    println!("Lines: {}", n_lines);
    println!("Words: {}", n_words);
    println!("Longest: {}", best);
}
