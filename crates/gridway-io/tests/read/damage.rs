use crate::*;

/// Seeded edits of good files: each must end in a whole map or an error, never a panic.
#[test]
fn damaged_files_never_panic() {
    let files: [Vec<u8>; 15] = [
        rasters::ESRI.into(),
        tiled::tmx("", &tiled::layer("a", "encoding=\"csv\"", "1,0,0,0,1,1")).into(),
        "voxel 3 2 2\n2 0 0\n0 1 1\n".into(),
        "Maze\n3 5\n  #####\n  S   #\n  ### E\n".into(),
        "🧱🧱🧱\nS   🧱\n🧱E 🧱\n".into(),
        "+--+--+\n|S    |\n+--+  +\n|E    |\n+--+--+\n".into(),
        "Title,,,\n,0,1,2\n0,1.5,,3\n1,\"4,5\",S,-6\n,,,\n".into(),
        "2 3\n1 2 3\n4 5 6\n".into(),
        "a\tb\n1,5\t\n\t2\n".into(),
        "x = [['S', '\\u2588'], ('.', \"E\")] # end\n".into(),
        "image: a\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0\noccupied_thresh: 1"
            .into(),
        moving_ai::MAP.into(),
        arrays::npy("<i2", true, "(2, 2)", &[1; 8]),
        "P1 7 5\n1011111 1000001 1110101 1000101 1111101\n".into(),
        "version 1\n0 a.map 4 2 3 1 2 0 1.41\n".into(),
    ];
    let inserts = b"\n\n\r\t  ,,;\"'[]()0011-.#+|x\xff\xe2";
    let rounds = std::env::var("GRIDWAY_DAMAGE_ROUNDS").map_or(30_000, |n| n.parse().unwrap());
    let mut rng = fastrand::Rng::with_seed(11);
    for round in 0..rounds {
        let mut file = files[round % files.len()].clone();
        for _ in 0..rng.usize(1..6) {
            let at = rng.usize(..=file.len());
            let end = rng.usize(at..=file.len().min(at + 8));
            match rng.u8(..3) {
                0 => file.insert(at, inserts[rng.usize(..inserts.len())]),
                1 => drop(file.drain(at..end)),
                _ => drop(file.splice(at..at, file[at..end].to_vec())),
            }
        }
        let format = Format::ALL.get(rng.usize(..30)).copied();
        let hints = Hints {
            format,
            weighted: rng.bool(),
            volume: rng.u8(..8) == 0,
            ..plain()
        };
        let outcome = std::panic::catch_unwind(|| {
            let _ = read::scenario::parse(&file[..]);
            if let Ok(map) = read::from_bytes(file.clone(), &hints) {
                assert!(map.rows() * map.cols() > 0 && symbols(&map).len() >= map.rows() - 1);
                let _ = map.grid(None, hints.weighted);
            }
        });
        assert!(
            outcome.is_ok(),
            "{hints:?} {:?}",
            String::from_utf8_lossy(&file)
        );
    }
}
