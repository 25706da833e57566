use std::io::stdin;

fn make_row(step: i32, total: i32, c: char) -> String {
    let mut row = String::new();
    for col in 1..total + step {
        if col <= total - step {
            row.push(' ');
        } else {
            row.push(c);
        }
    }
    row
}

fn main() {
    let input: Vec<String> = stdin().lines().map(|l| l.unwrap()).collect();
    let total: i32 = input[0].trim().parse().unwrap();
    let c = input[1].chars().next().unwrap();
    for step in 1..=total {
        println!("{}", make_row(step, total, c));
    }
    for step in total - 1..0 {
        println!("{}", make_row(step, total, c));
    }
}
