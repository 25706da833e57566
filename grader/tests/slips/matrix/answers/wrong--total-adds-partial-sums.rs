use std::io;

fn main() {
    let mut columns: Vec<i32> = Vec::new();
    let mut everything = 0;
    let mut row_number = 0;
    for line in io::stdin().lines().skip(1) {
        row_number += 1;
        let mut row_total = 0;
        let mut place = 0;
        for item in line.unwrap().split_whitespace() {
            let value: i32 = item.parse().unwrap();
            if row_number == 1 {
                columns.push(0);
            }
            columns[place] += value;
            place += 1;
            row_total += value;
            everything += row_total;
        }
        println!("Row {row_number}: {row_total}");
    }
    for place in 0..columns.len() {
        println!("Column {}: {}", place + 1, columns[place]);
    }
    println!("Total: {everything}");
}
