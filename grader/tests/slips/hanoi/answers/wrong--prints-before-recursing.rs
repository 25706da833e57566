use std::io;

fn solve(disk: i32, a: char, b: char, c: char, count: &mut i32) {
    if disk > 0 {
        println!("Move disk {} from {} to {}", disk, a, b);
        solve(disk - 1, a, c, b, count);
        solve(disk - 1, c, b, a, count);
        *count += 1;
    }
}

fn main() {
    let mut line1 = String::new();
    io::stdin().read_line(&mut line1).unwrap();
    let mut line2 = String::new();
    io::stdin().read_line(&mut line2).unwrap();
    let letters: Vec<char> = line2.chars().collect();
    let mut count = 0;
    solve(line1.trim().parse().unwrap(), letters[0], letters[2], letters[4], &mut count);
    println!("Total moves: {}", count);
}
