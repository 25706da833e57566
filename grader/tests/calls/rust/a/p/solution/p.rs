#[derive(Debug)]
struct Point { x: i32, y: i32 }

fn moved(x: i32) -> Option<Point> { Some(Point { x, y: 0 }) }
fn half(n: u32) -> u32 { assert!(n % 2 == 0); n / 2 }
fn main() {}
