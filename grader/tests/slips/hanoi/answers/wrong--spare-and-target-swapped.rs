use std::io;

fn tower(height: u32, source: &str, spare: &str, target: &str) {
    match height {
        0 => {}
        _ => {
            tower(height - 1, source, target, spare);
            println!("Move disk {} from {} to {}", height, source, target);
            tower(height - 1, spare, source, target);
        }
    }
}

fn main() {
    let mut lines = io::stdin().lines();
    let height: u32 = lines.next().unwrap().unwrap().trim().parse().unwrap();
    let names = lines.next().unwrap().unwrap();
    let pegs: Vec<&str> = names.split(' ').collect();
    tower(height, pegs[0], pegs[1], pegs[2]);
    println!("Total moves: {}", 2_u32.pow(height) - 1);
}
