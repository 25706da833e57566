use std::io::{self, Write};

fn main() {
    let mut h: i64 = 0;
    while !(1..=8).contains(&h) {
        print!("# of rows: ");
        io::stdout().flush().unwrap();
        let mut s = String::new();
        io::stdin().read_line(&mut s).unwrap();
        h = s.trim().parse().unwrap();
    }
    for i in 0..h {
        for j in 0..h {
            print!("{}", if i + j >= h - 1 { '#' } else { ' ' });
        }
        println!();
    }
}
