fn get_line() -> String {
    let mut text = String::new();
    std::io::stdin().read_line(&mut text).unwrap();
    text
}

fn main() {
    let size: usize = get_line().trim().parse().unwrap();
    let arr: Vec<i32> = get_line().split_whitespace().map(|a| a.parse().unwrap()).collect();
    let mut minimum = arr[0];
    let mut maximum = arr[0];
    let mut added = 0;
    for i in 0..size - 1 {
        minimum = minimum.min(arr[i]);
        maximum = maximum.max(arr[i]);
        added += arr[i];
    }
    let mean = added as f32 / size as f32;
    println!("Min: {}", minimum);
    println!("Max: {}", maximum);
    println!("Mean: {:2}", mean);
}
