//! Volumes, against a Bellman-Ford search of their own.

use fastrand::Rng;
use gridway::{Charge, Corners, Solver, Volume, VolumeMoves, VolumeRules, Voxel};

use crate::harness::{assert_close, for_seeds, pick};

struct Space {
    size: [usize; 3],
    costs: Vec<f64>,
    moves: VolumeMoves,
    corners: Corners,
    charge: Charge,
    portal: (Voxel, Voxel),
}

impl Space {
    fn random(rng: &mut Rng) -> Self {
        let size = [(); 3].map(|()| rng.usize(1..5));
        let palette = pick(
            rng,
            &[
                [1.0, 1.0, 1.0, f64::INFINITY],
                [0.5, 2.0, 7.0, f64::INFINITY],
                [1.0, 2.0, 3.0, 9.0],
            ],
        );
        let mut voxel = || {
            Voxel::new(
                rng.usize(..size[0]),
                rng.usize(..size[1]),
                rng.usize(..size[2]),
            )
        };
        let portal = (voxel(), voxel());
        use VolumeMoves::{Eight, Eighteen, Four, Six, TwentySix};
        Self {
            size,
            portal,
            costs: (0..size.iter().product())
                .map(|_| pick(rng, &palette))
                .collect(),
            moves: pick(rng, &[Four, Eight, Six, Eighteen, TwentySix]),
            corners: pick(rng, &[Corners::Never, Corners::Always]),
            charge: pick(rng, &[Charge::Enter, Charge::Mean]),
        }
    }

    fn voxels(&self) -> Vec<Voxel> {
        let [_, rows, cols] = self.size;
        (0..self.costs.len())
            .map(|at| Voxel::new(at / cols / rows, at / cols % rows, at % cols))
            .collect()
    }

    fn cost(&self, voxel: Voxel) -> f64 {
        self.costs[(voxel.layer * self.size[1] + voxel.row) * self.size[2] + voxel.col]
    }

    fn price(&self, from: Voxel, to: Voxel, has_portal: bool) -> f64 {
        let gaps = [
            from.layer.abs_diff(to.layer),
            from.row.abs_diff(to.row),
            from.col.abs_diff(to.col),
        ];
        let axes: usize = gaps.iter().sum();
        let is_move = gaps.iter().all(|&gap| gap <= 1)
            && match self.moves {
                VolumeMoves::Four => axes == 1 && gaps[0] == 0,
                VolumeMoves::Eight => axes > 0 && gaps[0] == 0,
                VolumeMoves::Six => axes == 1,
                VolumeMoves::Eighteen => axes == 1 || axes == 2,
                _ => axes > 0,
            };
        let corner = |bits: usize| {
            let either = |bit: usize, one, other| if bits >> bit & 1 == 0 { one } else { other };
            Voxel::new(
                either(0, from.layer, to.layer),
                either(1, from.row, to.row),
                either(2, from.col, to.col),
            )
        };
        let is_clear = self.corners == Corners::Always
            || (0..8).all(|bits| self.cost(corner(bits)).is_finite());
        let rate = if self.charge == Charge::Mean {
            (self.cost(from) + self.cost(to)) / 2.0
        } else {
            self.cost(to)
        };
        let walked = if is_move && is_clear {
            rate * (axes as f64).sqrt()
        } else {
            f64::INFINITY
        };
        match (self.cost(from) + self.cost(to)).is_finite() {
            true if has_portal && (from, to) == self.portal => walked.min(1.5),
            true => walked,
            false => f64::INFINITY,
        }
    }
}

#[test]
fn routes_and_fields_match_bellman_ford() {
    let solver = &mut Solver::new();
    for_seeds(300, |rng| {
        let (space, toward, has_portal) = (Space::random(rng), rng.bool(), rng.u8(..3) == 0);
        let (voxels, [layers, rows, cols]) = (space.voxels(), space.size);
        let source = pick(rng, &voxels);
        if space.cost(source).is_infinite() {
            return;
        }
        let price = |near, far| {
            if toward {
                space.price(far, near, has_portal)
            } else {
                space.price(near, far, has_portal)
            }
        };
        let mut best: Vec<f64> = voxels
            .iter()
            .map(|&at| if at == source { 0.0 } else { f64::INFINITY })
            .collect();
        loop {
            let offers = |&far: &Voxel| {
                voxels
                    .iter()
                    .zip(&best)
                    .map(|(&near, total)| total + price(near, far))
                    .fold(f64::INFINITY, f64::min)
            };
            let next: Vec<f64> = voxels
                .iter()
                .map(offers)
                .zip(&best)
                .map(|(offer, old)| offer.min(*old))
                .collect();
            if std::mem::replace(&mut best, next) == best {
                break;
            }
        }

        let volume = Volume::from_costs(layers, rows, cols, space.costs.clone()).unwrap();
        let mut rules = VolumeRules::new()
            .moves(space.moves)
            .corners(space.corners)
            .charge(space.charge);
        if has_portal {
            rules = rules.portal([space.portal.0], [space.portal.1], 1.5);
        }
        let field = if toward {
            volume.field_toward(solver, &rules, [source])
        } else {
            volume.field(solver, &rules, [source])
        };
        let field = field.unwrap();
        for (&voxel, &best) in voxels
            .iter()
            .zip(&best)
            .filter(|(voxel, _)| space.cost(**voxel).is_finite())
        {
            let (from, to) = if toward {
                (voxel, source)
            } else {
                (source, voxel)
            };
            let route = volume.route(solver, &rules, [from], [to]).unwrap();
            assert_eq!(route.as_ref().map(|route| route.cost()), field.cost(voxel));
            assert_eq!(route.is_some(), best.is_finite());
            for route in route.into_iter().chain(field.route(voxel).unwrap()) {
                let path: Vec<Voxel> = route.path().collect();
                let walked = path
                    .windows(2)
                    .map(|pair| space.price(pair[0], pair[1], has_portal));
                assert_eq!((path[0], path[route.steps()]), (from, to));
                assert_close(route.cost(), best, "the cost");
                assert_close(walked.sum(), best, "the cost of the path");
            }
        }
    });
}

#[test]
fn an_error_names_the_voxel() {
    let volume = Volume::from_walls(2, 1, 2, &[false, false, false, true]).unwrap();
    let complaint = |goal| {
        volume
            .route(&mut Solver::new(), &VolumeRules::new(), [(0, 0, 0)], [goal])
            .unwrap_err()
            .to_string()
    };
    assert_eq!(complaint((1, 0, 1)), "the goal (1, 0, 1) is on a wall");
    assert!(complaint((0, 1, 0)).contains("(0, 1, 0) is off the volume"));
}
