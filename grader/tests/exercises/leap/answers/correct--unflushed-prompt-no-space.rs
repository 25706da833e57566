use std::io::stdin;

fn main() {
    print!("Type the year:");
    let line = stdin().lines().next().unwrap().unwrap();
    let y: i32 = line.trim().parse().unwrap();
    match (y % 4, y % 100, y % 400) {
        (_, _, 0) => println!("yes"),
        (_, 0, _) => println!("no"),
        (0, _, _) => println!("yes"),
        _ => println!("no"),
    }
}
