use std::io;

fn read() -> i32 {
    let mut s = String::new();
    io::stdin().read_line(&mut s).expect("could not read");
    s.trim().parse().expect("not a number")
}

fn main() {
    println!("How many numbers are there?");
    let n = read();
    let mut sum = 0;
    for i in 1..=n {
        println!("Enter number {} of {}:", i, n);
        sum += read();
    }
    println!("{:.2} is the average", sum as f64 / n as f64);
}
