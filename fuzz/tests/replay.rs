//! Keeps the fuzz targets in working order without a fuzzer.

use gridway_fuzz::TARGETS;

#[test]
fn each_target_accepts_its_seeds_and_survives_their_beginnings() {
    for target in TARGETS {
        let seeds = (target.seeds)();
        assert!(!seeds.is_empty(), "{} has no seeds", target.name);
        for seed in seeds {
            let shown = seed[..seed.len().min(200)].escape_ascii();
            assert!((target.run)(&seed), "{} refuses {shown}", target.name);
            for length in (0..seed.len()).step_by(seed.len() / 16 + 1) {
                (target.run)(&seed[..length]);
            }
        }
    }
}

#[test]
fn the_script_runs_every_target() {
    let names = TARGETS.map(|target| target.name).join(" ");
    assert!(include_str!("../../scripts/fuzz").contains(&format!("targets=({names})")));
}
