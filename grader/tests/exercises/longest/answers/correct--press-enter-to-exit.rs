use std::io::stdin;

fn main() {
    println!("Your sentence?");
    let mut line = String::new();
    stdin().read_line(&mut line).unwrap();
    let best = line.split_whitespace().rev().max_by_key(|w| w.len()).unwrap();
    println!("Winner: [{}]", best);
    println!("Press Enter to exit");
    stdin().read_line(&mut String::new()).unwrap();
}
