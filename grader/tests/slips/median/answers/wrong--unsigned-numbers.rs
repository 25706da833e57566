use std::io;

fn next_line() -> Vec<u32> {
    let mut buffer = String::new();
    io::stdin().read_line(&mut buffer).expect("could not read");
    buffer.split_whitespace().map(|w| w.parse::<u32>().expect("not a number")).collect()
}

fn main() {
    let n = next_line()[0] as usize;
    let mut numbers = next_line();
    numbers.sort_unstable();

    let mut output = String::from("Sorted:");
    for number in numbers.iter() {
        output = format!("{} {}", output, number);
    }
    println!("{}", output);

    let lower = numbers[(n - 1) / 2] as f64;
    let upper = numbers[n / 2] as f64;
    println!("Median: {:.1}", (lower + upper) / 2.0);
}
