fn main() {
    let (mut n, mut sum, mut squares) = (0.0, 0.0, 0.0);
    for line in std::io::stdin().lines() {
        for word in line.unwrap().split_whitespace() {
            let x: f64 = word.parse().unwrap();
            n += 1.0;
            sum += x;
            squares += x * x;
        }
    }
    println!("Mean {:.3} Deviation {:.3}", sum / n, ((squares - sum * sum / n) / n).sqrt());
}
