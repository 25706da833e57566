//! Holds growing and skipping to a plain simulation of the endless plane.

use std::collections::{HashMap, HashSet};

use course_life::{Area, Board, Game, pattern};

type Cells = HashSet<(i64, i64)>;

fn naive_step(cells: &Cells) -> Cells {
    let mut around = HashMap::new();
    for (row, column) in cells {
        for near in cells_of(Area::cell(*row, *column).with_margin(1)) {
            *around.entry(near).or_insert(0) += u32::from(near != (*row, *column));
        }
    }
    let lives = |(cell, count)| (count == 3 || count == 2 && cells.contains(&cell)).then_some(cell);
    around.into_iter().filter_map(lives).collect()
}

fn cells_of(area: Area) -> impl Iterator<Item = (i64, i64)> {
    area.rows()
        .flat_map(move |row| area.columns().map(move |column| (row, column)))
}

fn live_cells(game: &Game) -> Cells {
    cells_of(game.area().with_margin(1))
        .filter(|&(row, column)| game.is_alive(row, column))
        .collect()
}

#[test]
fn a_growing_board_holds_all_the_life_there_has_been() {
    let mut widest = 0;
    for seed in 1..=24 {
        let mut game = Game::new(Board::random(9, 12, seed, 0.4).unwrap()).growing();
        let (mut cells, mut area) = (live_cells(&game), game.area());
        for round in 1..=400 {
            cells = naive_step(&cells);
            let life = cells
                .iter()
                .map(|&(row, column)| Area::cell(row, column))
                .reduce(Area::union);
            area = life.map_or(area, |life| area.union(life));
            game.advance_to(round).unwrap();
            assert_eq!(
                (game.area(), game.life(), game.population()),
                (area, life, cells.len() as u64)
            );
            assert!(
                cells
                    .iter()
                    .all(|&(row, column)| game.is_alive(row, column)),
                "seed {seed}, t={round}"
            );
        }
        widest = widest.max(area.columns().count());
    }
    assert!(
        widest > 150,
        "no game spread far enough to need a new board"
    );
}

#[test]
fn skipping_ends_where_stepping_does() {
    let mut starts: Vec<_> = (1..=40)
        .map(|seed| Board::random(10, 13, seed, 0.4).unwrap())
        .collect();
    // Ten in a row become a pentadecathlon, of period 15. A glider repeats its shape but not its
    // place.
    for rle in ["x = 30, y = 21\n10$10b10o!", "bo$2bo$3o!"] {
        starts.push(pattern::parse(rle).unwrap().unwrap());
    }
    for (index, board) in starts.into_iter().enumerate() {
        for start in [Game::new(board.clone()), Game::new(board).growing()] {
            let (mut stepped, mut skipped) = (start.clone(), start);
            for last in [15, 31, 48, 49, 700, 701, 707, 760] {
                (stepped.round()..=last).for_each(|round| stepped.advance_to(round).unwrap());
                skipped.advance_to(last).unwrap();
                assert_eq!((skipped.round(), skipped.area()), (last, stepped.area()));
                assert_eq!(
                    live_cells(&skipped),
                    live_cells(&stepped),
                    "board {index}, t={last}"
                );
            }
        }
    }
}

#[test]
fn a_size_past_either_limit_is_refused() {
    assert!(Board::check_size(65_536, 65_536).is_ok() && Board::check_size(1, 1 << 20).is_ok());
    for (rows, columns) in [
        (65_536, 65_537),
        (1, (1 << 20) + 1),
        (usize::MAX, usize::MAX),
    ] {
        assert!(
            Board::new(rows, columns)
                .unwrap_err()
                .to_string()
                .contains("past the limit")
        );
    }
}
