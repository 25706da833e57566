use std::io;

fn main() {
    let mut header = String::new();
    io::stdin().read_line(&mut header).unwrap();
    let dims: Vec<usize> = header.split_whitespace().map(|d| d.parse().unwrap()).collect();
    let (n, m) = (dims[0], dims[1]);
    let mut grid = vec![vec![0i32; n]; m];

    let mut total = 0;
    for i in 0..n {
        let mut text = String::new();
        io::stdin().read_line(&mut text).unwrap();
        for (j, word) in text.split_whitespace().enumerate() {
            grid[i][j] = word.parse().unwrap();
            total += grid[i][j];
        }
    }
    for i in 0..n {
        let s: i32 = grid[i].iter().sum();
        println!("Row {}: {}", i + 1, s);
    }
    for j in 0..m {
        let mut s = 0;
        for i in 0..n {
            s += grid[i][j];
        }
        println!("Column {}: {}", j + 1, s);
    }
    println!("Total: {}", total);
}
