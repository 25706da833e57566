use std::io;

fn main() {
    let mut first = String::new();
    io::stdin().read_line(&mut first).unwrap();
    let mut second = String::new();
    io::stdin().read_line(&mut second).unwrap();
    let nums: Vec<i32> = second.split_whitespace().map(|s| s.parse().unwrap()).collect();
    let sum: i32 = nums.iter().sum();
    println!("Min: {}", nums.iter().min().unwrap());
    println!("Max: {}", nums.iter().max().unwrap());
    println!("Mean: {:.2}", sum as f64 / nums.len() as f64);
}
