use std::io::{self, Read};

fn main() {
    let mut data = String::new();
    io::stdin().read_to_string(&mut data).unwrap();
    let mut it = data.split_whitespace();
    let height: usize = it.next().unwrap().parse().unwrap();
    let width: usize = it.next().unwrap().parse().unwrap();
    let mut down = vec![0; width];
    let mut grand = 0;

    for r in 1..=height {
        let mut across = 0;
        for c in 0..width {
            let cell: i32 = it.next().unwrap().parse().unwrap();
            across += cell;
            down[c] += cell;
        }
        grand += across;
        println!("Row {}: {}", r, across);
    }
    for c in 1..width {
        println!("Column {}: {}", c, down[c - 1]);
    }
    println!("Total: {}", grand);
}
