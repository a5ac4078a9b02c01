use crate::*;

pub fn npy(descr: &str, fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if fortran { "True" } else { "False" };
    let header = format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    let length = (header.len() as u16).to_le_bytes();
    [b"\x93NUMPY\x01\0", &length[..], header.as_bytes(), data].concat()
}

#[test]
fn every_number_type_is_read_in_either_order() {
    macro_rules! check {
        ($($kind:literal $type:ty),*) => {$(
            for (fortran, values) in [(false, [1, 2, 3, 4, 5, 120]), (true, [1, 4, 2, 5, 3, 120])] {
                let little = values.map(|value| (value as $type).to_le_bytes()).concat();
                let big = values.map(|value| (value as $type).to_be_bytes()).concat();
                for (order, data) in [('<', little), ('>', big)] {
                    let file = npy(&format!("{order}{}", $kind), fortran, "(2, 3)", &data);
                    assert_eq!(costs(&load(file, &weighted())), "1,2,3/4,5,120", "{order}{}", $kind);
                }
            }
        )*};
    }
    check!("u1" u8, "i1" i8, "u2" u16, "i2" i16, "u4" u32, "i4" i32, "u8" u64, "i8" i64, "f4" f32, "f8" f64);
}

#[test]
fn signs_halves_booleans_and_characters_are_read() {
    let read = |descr, data: &[u8]| symbols(&load(npy(descr, false, "(1, 2)", data), &plain()));
    assert_eq!(read("|i1", &[255, 1]), "-1,1");
    assert_eq!(read("|u1", &[255, 1]), "255,1");
    assert_eq!(read("<i2", &[254, 255, 0, 1]), "-2,256");
    assert_eq!(read("<f2", &[0, 0x3e, 0, 0x7c]), "1.5,inf");
    assert_eq!(read("|b1", &[1, 0]), "1,0");
    assert_eq!(read("<U1", &[b'S', 0, 0, 0, 0x88, 0x25, 0, 0]), "S█");
    let singles = npy(
        "<f4",
        false,
        "(1, 2)",
        &[0.1_f32, 0.2].map(f32::to_le_bytes).concat(),
    );
    assert_eq!(
        load(singles, &weighted())
            .cells_with("0.1")
            .unwrap()
            .count(),
        1
    );
}

#[test]
fn bad_arrays_are_refused() {
    assert_refused(
        npy("|b1", false, "(1, 2)", &[0, 1]),
        &plain(),
        "--wall 1 or --wall 0",
    );
    assert_refused(
        npy("<f8", false, "(9000, 9000)", &[0; 8]),
        &plain(),
        "the file has 8",
    );
    assert_refused(
        npy("|u1", false, "(2, 2, 2, 1)", &[0; 8]),
        &plain(),
        "two dimensions",
    );
    assert_refused(npy("|u1", false, "(0, 2)", &[]), &plain(), "empty");
    assert_refused(npy("|O", false, "(1, 1)", &[0; 8]), &plain(), "\"|O\"");
    assert_refused(b"\x93NUMPY\x02\0\xff\xff\xff\xff", &plain(), "header");
    assert!(refusal(npy("|u1", false, "(4294967296, 4294967296)", &[]), &plain()).is_limit());
}
