//! The colours of pictures.
//!
//! Marks use Okabe and Ito's set, which colour-blind readers can tell apart, and differ in shape
//! too. The ramps run from light to dark, so they keep their order in grey.

/// Red, green and blue.
pub type Rgb = [u8; 3];

const fn hex(code: u32) -> Rgb {
    [(code >> 16) as u8, (code >> 8) as u8, code as u8]
}

pub const PAPER: Rgb = hex(0xffffff);
pub const INK: Rgb = hex(0x1d2430);
pub const FAINT_INK: Rgb = hex(0x5b6575);
pub const FLOOR: Rgb = hex(0xf5f3ee);
pub const DOT: Rgb = hex(0xd5d1c6);
pub const WALL: Rgb = hex(0x39424f);
/// Walls of a pixel or two are paler, or the route would be lost among them.
pub const FINE_WALL: Rgb = hex(0xa3abb7);
pub const NEAR_WALL: Rgb = hex(0xf6e6c8);

pub const BLUE: Rgb = hex(0x0072b2);
pub const SKY: Rgb = hex(0x56b4e9);
pub const GREEN: Rgb = hex(0x009e73);
pub const YELLOW: Rgb = hex(0xf0e442);
pub const ORANGE: Rgb = hex(0xe69f00);
pub const VERMILION: Rgb = hex(0xd55e00);
pub const PURPLE: Rgb = hex(0xcc79a7);

/// From cheap cells to dear ones.
pub const COSTS: [Rgb; 3] = [FLOOR, hex(0xe2cd9f), hex(0xa67c45)];
/// From near cells to far ones.
pub const HEAT: [Rgb; 5] = [
    hex(0xfdf0a6),
    hex(0xa5dba4),
    hex(0x45b5bd),
    hex(0x2f78b8),
    hex(0x4a3c9c),
];

/// How many colours a ramp has. Few enough for a PNG to index them.
pub const RAMP_STEPS: usize = 96;

/// The colour of the cells that are nearest one source. Sources that are listed together differ most.
pub fn region(source: u32) -> Rgb {
    const HUES: [Rgb; 7] = [SKY, ORANGE, GREEN, PURPLE, YELLOW, BLUE, VERMILION];
    let (hue, round) = (source as usize % HUES.len(), source as usize / HUES.len());
    mix(HUES[hue], PAPER, [0.25, 0.65, 0.0, 0.45][round % 4])
}

/// `top` laid over `base`, where `share` is from 0 to 1.
pub fn mix(base: Rgb, top: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|i| {
        let (base, top) = (f32::from(base[i]), f32::from(top[i]));
        (base + (top - base) * share + 0.5) as u8
    })
}

/// The colour that lies `share` of the way along `stops`.
pub fn ramp(stops: &[Rgb], share: f64) -> Rgb {
    let last_step = (RAMP_STEPS - 1) as f32;
    let step = (share.clamp(0.0, 1.0) as f32 * last_step + 0.5) as usize;
    let at = step as f32 / last_step * (stops.len() - 1) as f32;
    let below = (at as usize).min(stops.len() - 2);
    mix(stops[below], stops[below + 1], at - below as f32)
}
