//! Chooses one of many lamps in proportion to about the light that it gives (Conty and Kulla 2018).
//!
//! Lamps are grouped into clusters, sixteen to a node. At each node a child is chosen by its
//! importance: intensity × cosine at the lamp × cosine at the receiver ÷ distance². The cosines are
//! upper bounds over the cluster, so a lamp that gives any light has a chance. On a glossy surface, a
//! share of the receiver's cosine gives way to the shape of its highlight.

use glam::{DAffine3, DVec3, Vec3A};

use crate::math::{Bits, Float, MAX_LANES, Mask, Narrow, Simd, Table, Vector, set_bits};
use crate::transport::geometry::{Bounds, Child, WIDTH, hierarchy};
use crate::transport::light::{Highlight, Receiver};

/// One lamp or several, as seen from afar.
#[derive(Clone, Copy, Debug)]
pub struct Cluster {
    /// Of a sphere round it.
    pub centre: DVec3,
    pub radius: f64,
    /// In the direction in which it is brightest.
    pub intensity: f64,
    /// In the direction ω, no lamp in it has more than the share `axis`·ω + `slack` of its intensity.
    /// They stand for the cone of normals in Conty and Kulla, and need no angles.
    pub axis: DVec3,
    pub slack: f64,
}

impl Cluster {
    pub fn all_round(radius: f64, intensity: f64) -> Self {
        Self { centre: DVec3::ZERO, radius, intensity, axis: DVec3::ZERO, slack: 1.0 }
    }

    pub fn placed(self, rigid: &DAffine3, brightness: f64) -> Self {
        let (centre, axis) = (rigid.transform_point3(self.centre), rigid.matrix3 * self.axis);
        Self { centre, axis, intensity: self.intensity * brightness, ..self }
    }

    /// The largest coordinate of any point in it.
    pub fn magnitude(&self) -> f64 {
        self.centre.abs().max_element() + self.radius
    }

    pub fn around(parts: &[Self]) -> Self {
        let intensity: f64 = parts.iter().map(|part| part.intensity).sum();
        let mean = |of: fn(&Self) -> DVec3| {
            parts.iter().map(|part| of(part) * part.intensity).sum::<DVec3>() / intensity.max(f64::MIN_POSITIVE)
        };
        let (centre, axis) = (mean(|part| part.centre), mean(|part| part.axis));
        let lit = || parts.iter().filter(|part| part.intensity > 0.0);
        let radius = lit().map(|part| part.centre.distance(centre) + part.radius).fold(0.0, f64::max);
        let slack = lit().map(|part| part.slack + part.axis.distance(axis)).reduce(f64::max).unwrap_or(0.0);
        Self { centre, radius, intensity, axis, slack: if slack.abs() < 1e-6 { 0.0 } else { slack } }
    }

    /// As [`importance`] reads it. Intensities are shares of `total`, which keeps them within a float's range.
    fn fields(&self, total: f64) -> [f32; FIELDS] {
        let Self { centre, radius, axis, slack, .. } = *self;
        // Among its lamps, the distance to a cluster's centre says little.
        let nearest = (NEAREST * radius).max(1e-9);
        let intensity = self.intensity / total;
        [
            centre.x,
            centre.y,
            centre.z,
            radius,
            nearest.powi(-2),
            intensity,
            axis.x,
            axis.y,
            axis.z,
            axis.length(),
            slack,
        ]
        .map(|field| field as f32)
    }
}

const FIELDS: usize = 11;
/// As a share of a cluster's radius, the least distance that it is reckoned to have.
const NEAREST: f64 = 0.6;

/// Without `glossy`, the receiver's highlight must have no share.
#[inline(always)]
fn importance<S: Simd>(cluster: [Float<S>; FIELDS], at: &Receiver<S>, glossy: bool) -> Float<S> {
    let [x, y, z, radius, most_falloff, intensity, axis_x, axis_y, axis_z, axis_length, slack] = cluster;
    let to_centre = Vector::new(x, y, z) - at.point;
    let inv_distance = 1.0 / to_centre.length_squared().max(1e-30).sqrt();
    // The sine of the angle that the cluster's sphere subtends. No direction to it is further than
    // sine + sine² from the direction to its centre.
    let sine = (radius * inv_distance).min(2.0);
    let facing = -Vector::new(axis_x, axis_y, axis_z).dot(to_centre);
    let at_lamp = facing.mul_add(inv_distance, axis_length.mul_add(sine.mul_add(sine, sine), slack)).clamp(0.0, 1.0);
    // It is 2 where there is no normal, which lifts the cosine to its limit of 1.
    let two_sided = 2.0 - 2.0 * at.normal.length_squared();
    let mut at_receiver = at.normal.dot(to_centre).mul_add(inv_distance, sine + two_sided).clamp(0.0, 1.0);
    if glossy {
        // Like a cosine, w²/(w² + θ²)² integrates to π. The cluster's size widens it.
        let Highlight { direction, width, share } = at.highlight;
        let (w2, theta2) =
            (width.mul_add(width, sine * sine), (2.0 - 2.0 * direction.dot(to_centre) * inv_distance).max(0.0));
        at_receiver = at_receiver.lerp(w2 / (w2 + theta2).squared(), share).only(at_receiver.gt(0.0));
    }
    intensity * at_lamp * at_receiver * inv_distance.squared().min(most_falloff)
}

#[derive(Clone)]
#[repr(C, align(64))]
struct Node {
    /// By field and child. Unused children have no intensity.
    fields: [[f32; WIDTH]; FIELDS],
    children: usize,
    /// Its own place: the parent's number times the width, plus which child it is.
    place: u32,
}

impl Node {
    /// Of every child, for the receiver in one lane.
    #[inline(always)]
    fn importances<S: Simd>(&self, at: &Receiver<S>, lane: usize) -> [f32; WIDTH] {
        let (simd, mut importances) = (at.point.simd().narrow(), [0.0; WIDTH]);
        let (glossy, mut highlight) = (at.highlight.share.lane(lane) > 0.0, Highlight::none(simd));
        if glossy {
            highlight.direction = Vector::splat(simd, at.highlight.direction.lane(lane));
            highlight.width = Float::splat(simd, at.highlight.width.lane(lane));
            highlight.share = Float::splat(simd, at.highlight.share.lane(lane));
        }
        let (point, normal) = (Vector::splat(simd, at.point.lane(lane)), Vector::splat(simd, at.normal.lane(lane)));
        let at = Receiver { point, normal, highlight };
        for first in (0..WIDTH).step_by(Mask::<Narrow<S>>::LANES) {
            let mut cluster = [point.x; FIELDS];
            for (field, values) in cluster.iter_mut().zip(&self.fields) {
                *field = Float::load(simd, &values[first..]);
            }
            importance(cluster, &at, glossy).store(&mut importances[first..]);
        }
        importances
    }

    /// Of one child, for the receivers in all lanes.
    #[inline(always)]
    fn importance_of<S: Simd>(&self, child: usize, at: &Receiver<S>) -> Float<S> {
        let mut cluster = [at.point.x; FIELDS];
        for (field, values) in cluster.iter_mut().zip(&self.fields) {
            *field = Float::splat(at.point.simd(), values[child % WIDTH]);
        }
        importance(cluster, at, at.highlight.share.gt(0.0).any())
    }
}

/// Marks a child that is a lamp and not a node.
const ITEM: u32 = 1 << 31;

#[derive(Default)]
pub struct LightTree {
    /// The root comes first.
    nodes: Vec<Node>,
    /// What is at each place.
    children: Table,
    /// The place of each item.
    places: Vec<u32>,
}

pub struct Choice<S: Simd> {
    pub item: Bits<S>,
    /// 0 where nothing can light the receiver.
    pub probability: Float<S>,
    /// What is left of the random number, stretched to be uniform in [0, 1) again.
    pub unused: Float<S>,
}

impl LightTree {
    pub fn new(items: &[Cluster]) -> Self {
        if items.is_empty() {
            return Self::default();
        }
        let whole = Cluster::around(items);
        // Points in a row have no area, by which the hierarchy could tell a good grouping from a bad one.
        let padding = 0.1 * whole.radius / (items.len() as f64).sqrt();
        let bounds = |item: &Cluster| {
            Bounds::around([-1.0, 1.0].map(|side| (item.centre + side * (item.radius + padding)).as_vec3a()))
        };
        let groups = hierarchy(items.iter().map(bounds).collect());
        let mut tree = Self { places: vec![0; items.len()], ..Self::default() };
        tree.nodes = vec![Node { fields: [[0.0; WIDTH]; FIELDS], children: 0, place: 0 }; groups.len()];
        (0..groups.len() * WIDTH).for_each(|_| tree.children.push(ITEM));
        let mut clusters = vec![whole; groups.len()];
        // Children come after their parents.
        for (node, group) in groups.iter().enumerate().rev() {
            let mut parts = Vec::with_capacity(WIDTH);
            for (index, &child) in group.iter().enumerate() {
                let place = node * WIDTH + index;
                let (cluster, word, own_place) = match child {
                    Child::Item(item) => (items[item], ITEM | item as u32, &mut tree.places[item]),
                    Child::Node(node) => (clusters[node], node as u32, &mut tree.nodes[node].place),
                };
                (*own_place, tree.children[place]) = (place as u32, word);
                let fields = parts.push_mut(cluster).fields(whole.intensity.max(f64::MIN_POSITIVE));
                tree.nodes[node].fields.iter_mut().zip(fields).for_each(|(values, field)| values[index] = field);
            }
            (tree.nodes[node].children, clusters[node]) = (group.len(), Cluster::around(&parts));
        }
        tree
    }

    pub fn may_overlap(&self, bounds: Bounds) -> bool {
        let mut pending = if self.nodes.is_empty() { Vec::new() } else { vec![0] };
        while let Some(number) = pending.pop() {
            if number & ITEM != 0 {
                return true;
            }
            let Node { fields: [x, y, z, radius, ..], children, .. } = &self.nodes[number as usize];
            let reaches = |&child: &usize| {
                let centre = Vec3A::new(x[child], y[child], z[child]);
                bounds.nearest_to(centre).distance(centre) <= 1.001 * radius[child]
            };
            pending.extend((0..*children).filter(reaches).map(|child| self.children[number as usize * WIDTH + child]));
        }
        false
    }

    #[inline(always)]
    pub fn sample<S: Simd>(&self, at: &Receiver<S>, u: Float<S>, lanes: Mask<S>) -> Choice<S> {
        let (simd, root) = (u.simd(), &self.nodes[0]);
        let mut choice = Choice { item: Bits::splat(simd, 0), probability: Float::splat(simd, 1.0), unused: u };
        if self.places.len() == 1 {
            return choice;
        }
        let mut importances = [u; WIDTH];
        for (child, importance) in importances.iter_mut().enumerate().take(root.children) {
            *importance = root.importance_of(child, at);
        }
        let mut descending = self.descend(&mut choice, &importances[..root.children], lanes);
        // Below the root the lanes part ways, so each weighs its own node's children side by side.
        while descending.any() {
            let mut by_lane = [[0.0; WIDTH]; MAX_LANES];
            for lane in set_bits(descending.bits()) {
                by_lane[lane % MAX_LANES] = self.nodes[choice.item.lane(lane) as usize].importances(at, lane);
            }
            for (quad, importances) in importances.as_chunks_mut().0.iter_mut().enumerate() {
                *importances = Float::from_quads(
                    simd,
                    #[inline(always)]
                    |lane| by_lane[lane].as_chunks().0[quad],
                );
            }
            descending = self.descend(&mut choice, &importances, descending);
        }
        choice.item &= !ITEM;
        choice
    }

    /// Moves `lanes` from the node in `choice.item` to one of its children. Returns those that are at a node again.
    #[inline(always)]
    fn descend<S: Simd>(&self, choice: &mut Choice<S>, importances: &[Float<S>], lanes: Mask<S>) -> Mask<S> {
        let zero = Float::splat(lanes.simd(), 0.0);
        let mut total = zero;
        for &importance in importances {
            total += importance;
        }
        let target = choice.unused * total;
        let (mut chosen, mut before, mut own, mut sum) = (Bits::splat(lanes.simd(), 0), zero, zero, zero);
        for (child, &importance) in importances.iter().enumerate() {
            let reached = sum.le(target) & importance.gt(0.0);
            chosen = chosen.replace(reached, child as u32);
            (before, own) = (before.replace(reached, sum), own.replace(reached, importance));
            sum += importance;
        }
        choice.item = choice.item.replace(lanes, self.children.words(choice.item * WIDTH as u32 + chosen));
        choice.probability *= lanes.select((own / total).only(own.gt(0.0)), 1.0);
        choice.unused = choice.unused.replace(lanes, ((target - before) / own).min(1f32.next_down()));
        lanes & own.gt(0.0) & !choice.item.has(ITEM)
    }

    /// That [`LightTree::sample`] chooses `item`.
    #[inline(always)]
    pub fn probability<S: Simd>(&self, at: &Receiver<S>, item: Bits<S>, lanes: Mask<S>) -> Float<S> {
        let mut probabilities = [1.0; MAX_LANES];
        for lane in set_bits(if self.places.len() == 1 { 0 } else { lanes.bits() }) {
            let mut place = self.places[item.lane(lane) as usize] as usize;
            loop {
                let node = &self.nodes[place / WIDTH];
                let importances = node.importances(at, lane);
                let total = importances.iter().sum::<f32>().max(f32::MIN_POSITIVE);
                probabilities[lane % MAX_LANES] *= importances[place % WIDTH] / total;
                if place < WIDTH {
                    break;
                }
                place = node.place as usize;
            }
        }
        Float::load(lanes.simd(), &probabilities)
    }
}
