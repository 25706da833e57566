use std::io;

fn main() {
    let mut buf = String::new();
    io::stdin().read_line(&mut buf).unwrap();
    let count: f64 = buf.trim().parse().unwrap();
    buf.clear();
    io::stdin().read_line(&mut buf).unwrap();

    let mut low = i32::MAX;
    let mut high = i32::MIN;
    let mut total = 0;
    for piece in buf.split_whitespace() {
        let x: i32 = piece.parse().unwrap();
        if x < low {
            low = x;
        } else if x > high {
            high = x;
        }
        total += x;
    }
    println!("Min: {}", low);
    println!("Max: {}", high);
    println!("Mean: {:.2}", total as f64 / count);
}
