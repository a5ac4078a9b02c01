//! What four-move queries allocate, counted for each thread by this program's allocator.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use gridway::{Route, Rules, Solver};
use gridway_maps::{Ends, Family};

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub allocations: usize,
    /// Bytes allocated and not freed.
    pub held: isize,
}

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(Usage { allocations: 0, held: 0 }) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(allocations: usize, bytes: isize) {
    USAGE.with(|usage| {
        usage.update(|usage| Usage {
            allocations: usage.allocations + allocations,
            held: usage.held + bytes,
        });
    });
}

// SAFETY: every call is passed on to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, -(layout.size() as isize));
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

pub fn usage_of(run: impl FnOnce()) -> Usage {
    USAGE.set(Usage::default());
    run();
    USAGE.get()
}

#[test]
fn scratch_is_under_ten_bytes_a_cell_and_a_warm_solver_allocates_nothing() {
    const SIDE: usize = 300;
    for family in Family::ALL {
        let map = family.generate(SIDE, SIDE, Ends::Corners, 1);
        let (grid, rules, mut route) = (map.grid(), Rules::new(), Route::default());
        let mut solve = |solver: &mut Solver| {
            usage_of(|| {
                solver
                    .route_into(&grid, &rules, map.start, map.goal, &mut route)
                    .unwrap();
            })
        };
        // This sizes the route and the grid's own tables, which are not scratch.
        solve(&mut Solver::new());
        let mut solver = Solver::new();
        let scratch = solve(&mut solver).held as usize;
        assert!(
            (1..=10 * SIDE * SIDE).contains(&scratch),
            "{family:?}: {scratch}"
        );
        assert_eq!(solve(&mut solver).allocations, 0, "{family:?}");
    }
}

#[test]
fn a_short_trip_does_the_same_work_on_any_size_of_map() {
    let work = |side| {
        let (mut solver, grid) = (Solver::new(), gridway::Grid::new(side, side).unwrap());
        solver
            .cost(&grid, &Rules::new(), (40, 40), (50, 60))
            .unwrap();
        solver.report().work()
    };
    assert_eq!(work(100), work(3000));
}
