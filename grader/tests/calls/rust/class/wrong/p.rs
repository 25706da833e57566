#[derive(Debug)]
struct Point { x: i32, y: i32 }

fn moved(x: i32) -> Option<Point> { Some(Point { y: x, x: 0 }) }
fn hlaf(n: u32) -> u32 { n / 2 }
fn main() {}
