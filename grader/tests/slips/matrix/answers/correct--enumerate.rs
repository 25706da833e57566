use std::io;

fn read_numbers() -> Vec<i64> {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    line.split_whitespace().map(|x| x.parse().unwrap()).collect()
}

fn main() {
    let size = read_numbers();
    let matrix: Vec<Vec<i64>> = (0..size[0]).map(|_| read_numbers()).collect();
    for (i, row) in matrix.iter().enumerate() {
        println!("Row {}: {}", i + 1, row.iter().sum::<i64>());
    }
    for j in 0..size[1] as usize {
        let sum: i64 = matrix.iter().map(|row| row[j]).sum();
        println!("Column {}: {}", j + 1, sum);
    }
    println!("Total: {}", matrix.iter().flatten().sum::<i64>());
}
