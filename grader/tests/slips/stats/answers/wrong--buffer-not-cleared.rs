use std::io;

fn main() {
    let stdin = io::stdin();
    let mut input = String::new();
    stdin.read_line(&mut input).expect("read failed");
    let n: usize = input.trim().parse().expect("bad count");
    stdin.read_line(&mut input).expect("read failed");

    let mut list: Vec<i64> = Vec::new();
    for word in input.split_whitespace() {
        list.push(word.parse().expect("bad number"));
    }
    list.sort();
    let mut sum = 0.0;
    for item in &list {
        sum += *item as f64;
    }
    println!("Min: {}", list[0]);
    println!("Max: {}", list[list.len() - 1]);
    println!("Mean: {:.2}", sum / n as f64);
}
