//! Draws a first version of a case: its terrain, then its features and numbers.

use super::records::Area;
use super::{Family, Generator, Kind, Scale, Size};
use crate::dice::Dice;
use gridway::{Cell, Grid, Mask, Rules, Solver, Sources};
use gridway_judge::{Case, Count, GridForm, Role, SeriesLength, Symbol};
use gridway_maps::Ends;

/// Each cell to collect doubles the states of a search, so a series of them stops here.
const MOST_COLLECTED: usize = 10;

/// Walls, and the two cells that suit a trip among them best.
struct Terrain {
    walls: Vec<bool>,
    ends: [usize; 2],
}

impl Generator<'_> {
    /// A case of this family, which may yet break a promise.
    pub(super) fn paint(&self, kind: Kind, dice: &mut Dice) -> Case {
        let (
            layout,
            Kind {
                family,
                scale,
                size,
            },
        ) = (&self.problem.layout, kind);
        let numbers = 0..self.problem.limits.numbers.len();
        let mut case = Case {
            rows: size.rows,
            cols: size.cols,
            numbers: numbers.map(|number| self.number(number, dice)).collect(),
            ..Case::default()
        };
        let (corner, window) = self.window(&case, scale, dice);
        let mut terrain = self.terrain(family, window, dice);
        if self.problem.fixed_ends(&case).1 == Some(Cell::new(0, 0)) {
            terrain.ends.reverse();
        }
        for _ in 1..self.layers(size, scale, dice) {
            let layer = self.terrain(family, window, dice);
            terrain.ends[1] = terrain.walls.len() + layer.ends[1];
            terrain.walls.extend(layer.walls);
        }
        let cell = |at: usize| {
            Cell::new(
                corner.row + at / window.cols % window.rows,
                corner.col + at % window.cols,
            )
        };
        let given = layout.given_ends();
        [case.from, case.to] = [0, 1].map(|end| given[end].then(|| cell(terrain.ends[end])));
        if layout.grid != GridForm::None {
            case.cells = self.ground(&terrain.walls, size.cols, dice);
            if self.problem.rules.get("climb").is_some() && dice.percent(85) {
                self.ramp(&mut case, &terrain, dice);
            }
            self.draw_values(&mut case, &terrain.walls, dice);
            self.furnish(&mut case, &terrain, dice);
        }
        if !layout.lists.is_empty() {
            let cells = |are_walls: bool| {
                let chosen = (0..terrain.walls.len()).filter(|&at| terrain.walls[at] == are_walls);
                chosen.map(cell).collect::<Vec<Cell>>()
            };
            let mut area = Area {
                walls: cells(true),
                open: cells(false),
            };
            area.open.push(cell(terrain.ends[0]));
            self.draw_lists(&mut case, &mut area, scale, dice);
        }
        self.mend(&mut case, dice);
        case
    }

    /// The top left cell and the size of the part of the board that is drawn. That is all of it,
    /// but where a bare board of one size stands for an endless one round a set start.
    fn window(&self, case: &Case, scale: Scale, dice: &mut Dice) -> (Cell, Size) {
        let layout = &self.problem.layout;
        let is_endless = layout.grid == GridForm::None
            && layout.fixed[0].is_some()
            && layout.given_ends() == [false, true];
        let Some(start) = self.problem.fixed_ends(case).0.filter(|_| is_endless) else {
            return (Cell::new(0, 0), Size::of(case));
        };
        let reach = match scale {
            Scale::Tiny => 2,
            Scale::Small => 5,
            Scale::Medium | Scale::Thin => 20,
            Scale::Large => 150,
            Scale::Largest => usize::MAX / 2,
        };
        let mut span = |middle: usize, count: usize| {
            let middle = middle.min(count - 1);
            let [before, after] =
                [0, 1].map(|_| dice.within(reach.min(count) / 2..=reach.min(count)));
            let first = middle.saturating_sub(before).max(middle.min(1));
            (
                first,
                (middle + after).min(count.saturating_sub(2)).max(middle) + 1 - first,
            )
        };
        let ((row, rows), (col, cols)) = (span(start.row, case.rows), span(start.col, case.cols));
        (Cell::new(row, col), Size { rows, cols })
    }

    /// A value for one of the problem's numbers, with both extremes likely.
    pub(super) fn number(&self, number: usize, dice: &mut Dice) -> i64 {
        let (least, most) = self.problem.limits.numbers[number].clone().into_inner();
        match dice.below(9) {
            0 => least,
            1 | 2 => most,
            3..=5 => least.saturating_add(dice.pick(&[1, 1, 2, 2, 3])).min(most),
            _ => least.saturating_add_unsigned(dice.skewed(most.abs_diff(least))),
        }
    }

    fn terrain(&self, family: Family, size: Size, dice: &mut Dice) -> Terrain {
        let is_maze = self.promises.no_cycles;
        let has_frame =
            !self.promises.border.is_empty() || is_maze || (self.ends_at_edge && dice.percent(70));
        let has_frame = has_frame && size.rows.min(size.cols) > 2;
        let margin = usize::from(has_frame);
        let (rows, cols) = (size.rows - 2 * margin, size.cols - 2 * margin);
        let inner = self.inner_terrain(family, Size { rows, cols }, dice);
        let flip_rows = self.fixed_ends == 0 && dice.percent(50);
        let flip_cols = self.fixed_ends == 0 && dice.percent(50);
        let place = |at: usize| {
            let flip = |index, side, flips| if flips { side - 1 - index } else { index };
            let (row, col) = (
                flip(at / cols, rows, flip_rows),
                flip(at % cols, cols, flip_cols),
            );
            (row + margin) * size.cols + col + margin
        };
        let mut walls = vec![true; size.cells()];
        for (at, &is_wall) in inner.walls.iter().enumerate() {
            walls[place(at)] = is_wall;
        }
        let ends = inner.ends.map(place);
        if has_frame && self.ends_at_edge && family != Family::NoRoute {
            open_frame(&mut walls, size, ends[1], dice);
        }
        if has_frame && is_maze && self.promises.border.is_empty() {
            ends.iter()
                .for_each(|&end| dig_out(&mut walls, size, end, dice));
        }
        Terrain { walls, ends }
    }

    fn inner_terrain(&self, family: Family, size: Size, dice: &mut Dice) -> Terrain {
        let Size { rows, cols } = size;
        let is_large = size.cells() > 1000;
        let in_corners = self.fixed_ends == 2 || dice.percent(if is_large { 75 } else { 25 });
        let is_maze = self.promises.no_cycles && family != Family::Winding && dice.percent(70);
        if let Some(map) = if is_maze {
            Some(gridway_maps::Family::Maze)
        } else {
            family.map(dice)
        } {
            // The first corridor at a large size is the one chance of the longest route.
            let in_corners =
                in_corners || map.parts_the_corners() || (is_large && family == Family::Winding);
            let ends = if in_corners {
                Ends::Corners
            } else {
                Ends::Random
            };
            let map = map.generate(rows, cols, ends, dice.seed());
            return Terrain {
                walls: map.walls().to_vec(),
                ends: [map.start, map.goal].map(|(row, col)| row * cols + col),
            };
        }
        let percent = family.wall_percent(dice);
        let mut walls: Vec<bool> = (0..size.cells()).map(|_| dice.percent(percent)).collect();
        let ends = match in_corners {
            true => [0, size.cells() - 1],
            false => [dice.below(size.cells()), dice.below(size.cells())],
        };
        if family != Family::NoRoute && percent >= 35 && dice.percent(40) {
            let bend = dice.below(size.cells());
            for end in ends {
                dig(&mut walls, cols, end, bend, dice);
            }
        }
        for end in ends {
            walls[end] &= dice.percent(10);
        }
        if family == Family::WalledEnd && !self.promises.solvable {
            let walled = dice.below(2);
            (walls[ends[1 - walled]], walls[ends[walled]]) = (false, true);
        }
        Terrain { walls, ends }
    }

    /// Where a problem has no walls, its dearest ground stands for them.
    fn ground(&self, walls: &[bool], cols: usize, dice: &mut Dice) -> Vec<Symbol> {
        let grounds = &self.palette.grounds[..];
        let half = grounds.len().div_ceil(2);
        let (soft, hard) = match dice.below(5) {
            0 => (&grounds[..1], &grounds[grounds.len() - 1..]),
            1 => (&grounds[half / 3..=half / 3], &grounds[grounds.len() - 1..]),
            2 => (&grounds[..half], &grounds[grounds.len() / 2..]),
            3 => (&grounds[..half.div_ceil(2)], grounds),
            _ if grounds.len() == 2 => (&grounds[..1], &grounds[1..]),
            _ => (grounds, &grounds[grounds.len() / 2..]),
        };
        let (soft, hard) = match &self.palette.walls[..] {
            [] if self.palette.patches.is_some() && dice.percent(60) => {
                (soft, self.palette.patches.as_slice())
            }
            [] => (soft, hard),
            walls if dice.percent(50) => (grounds, walls),
            walls => (soft, walls),
        };
        // Moves that lead from one symbol to another find their way along diagonal stripes.
        let stripes = &self.palette.stripes;
        let is_striped =
            stripes.len() > 2 && dice.percent(50 * grounds.len() / stripes.len().max(1) / 3);
        let symbols = walls.iter().enumerate().map(|(at, &is_wall)| {
            match if is_wall { hard } else { soft } {
                _ if is_striped && !is_wall => stripes[(at / cols + at % cols) % stripes.len()],
                _ if is_striped && dice.percent(70) => dice.pick(stripes),
                [only] => *only,
                several => dice.pick(several),
            }
        });
        symbols.collect()
    }

    /// Where a climb is limited, random ground has no route. So the open cells rise evenly from the
    /// lowest ground at the start to the highest at the goal.
    fn ramp(&self, case: &mut Case, terrain: &Terrain, dice: &mut Dice) {
        let (grounds, cols) = (&self.palette.grounds, case.cols);
        let [start, goal] = terrain.ends.map(|at| Cell::new(at / cols, at % cols));
        let walls = Mask::from_fn(terrain.walls.len() / cols, cols, |cell| {
            terrain.walls[cell.row * cols + cell.col]
        });
        let field = walls.and_then(|walls| {
            Solver::new().field(&Grid::from_walls(walls), &Rules::new(), &Sources::new(goal))
        });
        let Some((field, whole)) = field
            .ok()
            .and_then(|field| field.cost(start).map(|whole| (field, whole)))
        else {
            return;
        };
        let (top, noise) = (grounds.len() - 1, dice.pick(&[0, 3, 10]));
        let run = dice.within(top.min(whole as usize)..=whole as usize).max(1);
        for (cell, steps) in field.reached() {
            let fall =
                steps as usize * top / run + usize::from(dice.percent(noise) && run > 2 * top);
            case.cells[cell.row * cols + cell.col] = grounds[top.saturating_sub(fall)];
        }
    }

    /// Puts the start and the goal on the terrain's ends, and the other features on open cells.
    fn furnish(&self, case: &mut Case, terrain: &Terrain, dice: &mut Dice) {
        let legend = &self.problem.legend;
        let mut stock = self.stock(
            case,
            terrain.walls.iter().filter(|&&wall| !wall).count(),
            dice,
        );
        let mut taken = terrain.walls.clone();
        let first_with = |role| {
            stock
                .iter()
                .position(|&(symbol, count)| count > 0 && legend[symbol].role == role)
        };
        // One symbol may mark both ends, and then has the role of the start.
        let markers = [
            first_with(Role::Start),
            first_with(Role::Goal).or(first_with(Role::Start)),
        ];
        for (end, marker) in terrain.ends.into_iter().zip(markers) {
            if let Some((symbol, count @ 1..)) = marker.map(|index| &mut stock[index]) {
                case.cells[end] = *symbol;
                *count -= 1;
            }
            taken[end] = true;
        }
        if stock.iter().all(|&(_, count)| count == 0) {
            return;
        }
        let mut free: Vec<usize> = (0..taken.len()).filter(|&at| !taken[at]).collect();
        stock.sort_by_key(|&(_, count)| count);
        for (symbol, count) in stock {
            for _ in 0..count.min(free.len()) {
                case.cells[free.swap_remove(dice.below(free.len()))] = symbol;
            }
        }
    }

    /// How many cells each feature is to have, out of `room` open ones.
    fn stock(&self, case: &mut Case, room: usize, dice: &mut Dice) -> Vec<(Symbol, usize)> {
        let legend = &self.problem.legend;
        let mut stock = Vec::new();
        // The nth key and the nth door come together or not at all, as they most likely match.
        let pair_percent = dice.pick(&[20, 35, 100]).min(room * 3 + 10);
        let pairs: Vec<bool> = legend.iter().map(|_| dice.percent(pair_percent)).collect();
        let (mut keys, mut doors) = (pairs.iter(), pairs.iter());
        for &symbol in &self.palette.features {
            let Count::Between { min, max } = legend[symbol].count else {
                continue;
            };
            let count = match legend[symbol].role {
                Role::Key if keys.next() == Some(&false) => 0,
                Role::Door if doors.next() == Some(&false) && dice.percent(90) => 0,
                Role::Key | Role::Door => dice.pick(&[1, 1, 2, 1 + room / 40]),
                Role::TurnAt => room * dice.pick(&[15, 35, 50, 70, 85, 100, 100]) / 100,
                _ if max < room / 2 && dice.percent(30) => max,
                _ if max < room / 2 => dice.within(min..=max),
                Role::Collect => dice.below(9),
                Role::Wall => dice.below(2) + room * dice.pick(&[0, 1, 3, 6]) / 100,
                Role::Landmark if legend.entries.len() > 20 => {
                    dice.pick(&[0, 0, 0, 2, 3, room / 30])
                }
                _ if dice.percent(15) => dice.skewed(room as u64) as usize,
                _ => dice.pick(&[0, 1, 1, 1, 2, 2, 3, 4]),
            };
            stock.push((symbol, count.clamp(min, max)));
        }
        for series in &legend.series {
            let fitting = room.saturating_sub(1) / (1 + series.partners.len().min(1));
            let length = match &series.length {
                &SeriesLength::Number(number) => {
                    let least = *self.problem.limits.numbers[number].start();
                    case.numbers[number] = case.numbers[number].min(fitting as i64).max(least);
                    case.numbers[number] as usize
                }
                SeriesLength::Between(range) => {
                    let length = dice.within(*range.start()..=range.end() + 1);
                    let is_collected = self.problem.rules.get("collect").is_some();
                    let length = if is_collected {
                        length.min(MOST_COLLECTED)
                    } else {
                        length
                    };
                    length.min(fitting).clamp(*range.start(), *range.end())
                }
            };
            let members = series.symbols.iter().take(length);
            let members = members.chain(series.partners.iter().take(length));
            stock.extend(members.map(|&symbol| (symbol, 1)));
        }
        stock
    }
}

/// Opens a way from `end` to the nearer side, and at times a few more gaps in the border.
fn open_frame(walls: &mut [bool], size: Size, end: usize, dice: &mut Dice) {
    dig_out(walls, size, end, dice);
    for _ in 0..dice.pick(&[0, 0, 1, 3]) {
        walls[dice.pick(&[0, size.rows - 1]) * size.cols + dice.below(size.cols)] = false;
    }
}

fn dig_out(walls: &mut [bool], size: Size, end: usize, dice: &mut Dice) {
    let side = if end % size.cols < size.cols / 2 {
        0
    } else {
        size.cols - 1
    };
    dig(walls, size.cols, end, end - end % size.cols + side, dice);
}

/// Clears a random staircase from one cell to another.
fn dig(walls: &mut [bool], cols: usize, mut at: usize, to: usize, dice: &mut Dice) {
    while at != to {
        let (rows_left, cols_left) = (
            (at / cols).abs_diff(to / cols),
            (at % cols).abs_diff(to % cols),
        );
        at = match dice.below(rows_left + cols_left) < rows_left {
            true if at < to => at + cols,
            true => at - cols,
            false if at % cols < to % cols => at + 1,
            false => at - 1,
        };
        walls[at] = false;
    }
}
