//! Writes the sliders' attack tables. As `const fn`s they would add many seconds to every build.

mod magics;

use std::fmt::Write as _;
use std::path::PathBuf;
use std::{env, fs, iter};

type Directions = [(i32, i32); 4];

const ORTHOGONAL: Directions = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: Directions = [(1, 1), (-1, 1), (1, -1), (-1, -1)];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut by_magic, mut by_pext) = (Vec::new(), Vec::new());
    let mut source = String::new();
    for (name, directions, magics) in
        [("ORTHOGONAL", ORTHOGONAL, magics::ORTHOGONAL), ("DIAGONAL", DIAGONAL, magics::DIAGONAL)]
    {
        writeln!(source, "static {name}: [Slider; 64] = [")?;
        for (square, magic) in (0..).zip(magics) {
            let mask = possible_blockers(square, directions);
            let (offset, shift) = (by_magic.len(), 64 - mask.count_ones());
            by_magic.resize(offset + (1 << mask.count_ones()), 0);
            for blockers in subsets(mask) {
                let attacks = attacks(square, directions, blockers);
                let slot = &mut by_magic[offset + (blockers.wrapping_mul(magic) >> shift) as usize];
                assert!(*slot == 0 || *slot == attacks, "{name} magic {square} collides");
                *slot = attacks;
                by_pext.push(attacks);
            }
            writeln!(
                source,
                "Slider {{ mask: {mask}, magic: {magic}, offset: {offset}, shift: {shift} }},"
            )?;
        }
        writeln!(source, "];")?;
    }
    writeln!(source, "const TABLE_LENGTH: usize = {};", by_magic.len())?;

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    fs::write(out.join("sliders.rs"), source)?;
    for (file, table) in [("by_magic.bin", by_magic), ("by_pext.bin", by_pext)] {
        fs::write(
            out.join(file),
            table.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<_>>(),
        )?;
    }
    // The generator is copied for each colour and caller only in a build that asks for speed. One
    // that asks for size has a single copy, for any processor.
    println!("cargo::rustc-check-cfg=cfg(accelerated, for_speed, for_size)");
    let level = env::var("OPT_LEVEL")?;
    let for_size = matches!(&*level, "s" | "z");
    let accelerated = env::var("CARGO_CFG_TARGET_ARCH")? == "x86_64" && !for_size;
    let for_speed = matches!(&*level, "2" | "3");
    for (name, is_on) in
        [("accelerated", accelerated), ("for_speed", for_speed), ("for_size", for_size)]
    {
        if is_on {
            println!("cargo::rustc-cfg={name}");
        }
    }
    println!("cargo::rerun-if-changed=build");
    Ok(())
}

/// The squares from `square` to the edge, nearest first, each as a single bit.
fn ray(square: i32, (files, ranks): (i32, i32)) -> impl Iterator<Item = u64> {
    (1..8)
        .map(move |steps| (square % 8 + files * steps, square / 8 + ranks * steps))
        .take_while(|(file, rank)| (0..8).contains(file) && (0..8).contains(rank))
        .map(|(file, rank)| 1 << (rank * 8 + file))
}

/// A piece on a ray's last square hides nothing, so that square is left out.
fn possible_blockers(square: i32, directions: Directions) -> u64 {
    let without_last = |direction| {
        ray(square, direction).sum::<u64>() - ray(square, direction).last().unwrap_or(0)
    };
    directions.into_iter().map(without_last).sum()
}

fn attacks(square: i32, directions: Directions, blockers: u64) -> u64 {
    let mut attacked = 0;
    for direction in directions {
        for bit in ray(square, direction) {
            attacked |= bit;
            if blockers & bit != 0 {
                break;
            }
        }
    }
    attacked
}

/// Every subset of `mask`, in the order in which PEXT numbers them.
fn subsets(mask: u64) -> impl Iterator<Item = u64> {
    iter::successors(Some(0u64), move |subset| {
        Some(subset.wrapping_sub(mask) & mask).filter(|&next| next != 0)
    })
}
