use std::io;

fn median(list: &Vec<i32>) -> f32 {
    let mid = list.len() / 2;
    if list.len() % 2 == 0 {
        return (list[mid] + list[mid + 1]) as f32 / 2.0;
    }
    list[mid] as f32
}

fn main() {
    let mut skip = String::new();
    io::stdin().read_line(&mut skip).unwrap();
    let mut row = String::new();
    io::stdin().read_line(&mut row).unwrap();
    let mut list = Vec::new();
    for token in row.trim().split(' ') {
        list.push(token.parse::<i32>().unwrap());
    }
    list.sort();
    print!("Sorted:");
    for item in &list {
        print!(" {}", item);
    }
    println!();
    println!("Median: {:.1}", median(&list));
}
