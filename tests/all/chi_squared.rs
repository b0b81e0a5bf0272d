//! The harness's χ² test, for ways of choosing directions that are no BSDF.

use raygarden::math::{Float, Mask, Portable, lane};
use raygarden::transport::examination::{CHANCE, Cells, DRAWS, Direction, random_packs};

/// Whether `sample` draws directions with `density`. Where that integrates to less than 1, the other draws must give nothing.
pub fn follows(
    sample: impl FnMut([Float<Portable>; 3]) -> Option<Direction>,
    density: impl Fn(Direction) -> Float<Portable>,
) -> bool {
    let singly = |pack: [Float<Portable>; 3]| {
        (0..Mask::<Portable>::LANES).map(move |place| pack.map(|u| lane(u.lane(place).into())))
    };
    let drawn = Vec::from_iter(random_packs(0).flat_map(singly).filter_map(sample).map(|wi| wi.first().as_dvec3()));
    assert!(drawn.iter().all(|wi| (wi.length() - 1.0).abs() < 1e-4));
    let cells = Cells::new(&drawn, DRAWS, None);
    cells.deviation(cells.integrals(|wi| [density(wi)]).as_flattened()) < CHANCE
}
