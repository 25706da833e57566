use std::io;

struct Game {
    moves: usize,
}

impl Game {
    fn carry(&mut self, n: usize, pegs: [char; 3]) {
        if n == 0 {
            return;
        }
        let [start, goal, free] = pegs;
        self.carry(n - 1, [start, free, goal]);
        self.moves += 1;
        println!("Move disk {} from {} to {}", n, start, goal);
        self.carry(n - 1, [free, goal, start]);
    }
}

fn main() {
    let mut buf = String::new();
    io::stdin().read_line(&mut buf).expect("Failed to read line");
    let n = buf.trim().parse().expect("Please type a number");
    buf.clear();
    io::stdin().read_line(&mut buf).expect("Failed to read line");
    let p: Vec<char> = buf.chars().filter(|c| c.is_alphabetic()).collect();
    let mut game = Game { moves: 1 };
    game.carry(n, [p[0], p[1], p[2]]);
    println!("Total moves: {}", game.moves);
}
