fn main() {
    let mut lines = std::io::stdin().lines();
    let len: usize = lines.next().unwrap().unwrap().parse().unwrap();
    let second = lines.next().unwrap().unwrap();
    let mut a: Vec<f64> = second.split(" ").map(|p| p.parse().unwrap()).collect();

    for i in 0..len {
        for j in i + 1..len {
            if a[i] < a[j] {
                a.swap(i, j);
            }
        }
    }

    print!("Sorted: ");
    for i in 0..len {
        print!("{} ", a[i]);
    }
    let mut answer = a[len / 2];
    if len % 2 == 0 {
        answer = (a[len / 2 - 1] + a[len / 2]) / 2.0;
    }
    println!("\nMedian: {answer:.1}");
}
