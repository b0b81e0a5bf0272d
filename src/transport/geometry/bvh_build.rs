//! Builds the hierarchy from the top by the binned surface area heuristic (Wald 2007).
//!
//! A leaf tests all its places at once, so the cost of a group is its area times the number of
//! leaves that it fills, not the number of its items.

use glam::Vec3A;
use rayon::prelude::*;

use super::Bounds;
use super::bvh::{Bvh, CHILD_SHIFT, LEAF, Node, WIDTH, unpack};

const BINS: usize = 16;
/// Groups below this size are not worth sharing between threads.
const PARALLEL: usize = 4096;
/// From this depth on groups are halved, so that no arrangement of items makes the tree a list.
const HALVING_DEPTH: usize = 24;

/// An item's bounds, packed with its number into 28 bytes.
#[derive(Clone, Copy)]
struct Item {
    min: [f32; 3],
    index: u32,
    max: [f32; 3],
}

impl Item {
    fn bounds(&self) -> Bounds {
        Bounds { min: self.min.into(), max: self.max.into() }
    }
}

struct Group<'a> {
    items: &'a mut [Item],
    bounds: Bounds,
}

impl<'a> Group<'a> {
    fn new(items: &'a mut [Item]) -> Self {
        let bounds = items.iter().fold(Bounds::EMPTY, |all, item| all.union(item.bounds()));
        Self { items, bounds }
    }
}

enum Subtree<const N: usize> {
    Leaf([u32; N]),
    Branch(Vec<(Bounds, Subtree<N>)>),
}

impl Bvh {
    /// The tree over at least one item, and each leaf's items. A leaf repeats an item to fill up.
    pub fn build<const N: usize>(bounds: Vec<Bounds>) -> (Self, Vec<[u32; N]>) {
        let item = |(bounds, index): (Bounds, u32)| Item { min: bounds.min.into(), index, max: bounds.max.into() };
        let mut items: Vec<Item> = bounds.into_iter().zip(0..).map(item).collect();
        let all = Group::new(&mut items);
        let mut tree = Self { nodes: Vec::new(), bounds: all.bounds };
        let mut leaves = Vec::new();
        tree.flatten(branch(all, 0), &mut leaves);
        (tree, leaves)
    }

    /// The same tree round leaves that have moved.
    pub fn refitted(&self, leaf_bounds: impl Fn(usize) -> Bounds) -> Self {
        let (mut nodes, mut around) = (self.nodes.clone(), vec![Bounds::EMPTY; self.nodes.len()]);
        // Children come after their parents, and only unused places point to the root.
        for (index, node) in nodes.iter_mut().enumerate().rev() {
            for (place, child) in node.children.into_iter().enumerate().filter(|&(_, child)| child != 0) {
                let bounds =
                    if child & LEAF == 0 { around[unpack(child).0] } else { leaf_bounds(unpack(child).0) };
                node.set(place, bounds, child);
                around[index] = around[index].union(bounds);
            }
        }
        Self { nodes, bounds: around[0] }
    }

    fn flatten<const N: usize>(&mut self, subtree: Subtree<N>, leaves: &mut Vec<[u32; N]>) -> u32 {
        match subtree {
            Subtree::Leaf(items) => {
                leaves.push(items);
                LEAF | (leaves.len() as u32 - 1) << CHILD_SHIFT
            }
            Subtree::Branch(children) => {
                let index = self.nodes.len();
                self.nodes.push(Node::EMPTY);
                for (place, (bounds, child)) in children.into_iter().enumerate() {
                    let child = self.flatten(child, leaves);
                    self.nodes[index].set(place, bounds, child);
                }
                (index as u32) << CHILD_SHIFT
            }
        }
    }
}

/// Splits the largest part of `group` until a node is full.
fn branch<const N: usize>(group: Group, depth: usize) -> Subtree<N> {
    let parallel = group.items.len() > PARALLEL;
    let halving = depth >= HALVING_DEPTH;
    let size = |group: &Group| if halving { group.items.len() as f32 } else { group.bounds.half_area() };
    let mut groups = Vec::with_capacity(WIDTH);
    groups.push(group);
    while groups.len() < WIDTH {
        let splittable = (0..groups.len()).filter(|&index| groups[index].items.len() > N);
        let Some(largest) = splittable.max_by(|&a, &b| size(&groups[a]).total_cmp(&size(&groups[b]))) else { break };
        let group = groups.swap_remove(largest);
        groups.extend(split::<N>(group, halving));
    }
    let child = |group: Group| {
        let bounds = group.bounds;
        if group.items.len() > N {
            return (bounds, branch(group, depth + 1));
        }
        (bounds, Subtree::Leaf(std::array::from_fn(|place| group.items[place % group.items.len()].index)))
    };
    Subtree::Branch(if parallel {
        groups.into_par_iter().map(child).collect()
    } else {
        groups.into_iter().map(child).collect()
    })
}

#[derive(Clone, Copy)]
struct Bin {
    bounds: Bounds,
    count: usize,
}

impl Bin {
    const EMPTY: Self = Self { bounds: Bounds::EMPTY, count: 0 };

    fn merged(self, other: Self) -> Self {
        Self { bounds: self.bounds.union(other.bounds), count: self.count + other.count }
    }

    fn cost<const N: usize>(self) -> f32 {
        self.bounds.half_area() * self.count.div_ceil(N) as f32
    }
}

fn split<const N: usize>(Group { items, bounds }: Group, halving: bool) -> [Group; 2] {
    let scale = (BINS as f32 / bounds.size()).min(Vec3A::MAX);
    let bins_of = |item: &Item| {
        ((item.bounds().centre() - bounds.min) * scale).as_uvec3().min(glam::UVec3::splat(BINS as u32 - 1))
    };
    let mut bins = [[Bin::EMPTY; BINS]; 3];
    for item in items.iter() {
        for (bins, place) in bins.iter_mut().zip(bins_of(item).to_array()) {
            bins[place as usize] = bins[place as usize].merged(Bin { bounds: item.bounds(), count: 1 });
        }
    }

    let mut best = None;
    let mut least_cost = if halving { 0.0 } else { f32::INFINITY };
    for (axis, bins) in bins.iter().enumerate() {
        let mut above = *bins;
        for place in (0..BINS - 1).rev() {
            above[place] = above[place].merged(above[place + 1]);
        }
        let mut below = Bin::EMPTY;
        for place in 1..BINS {
            below = below.merged(bins[place - 1]);
            let cost = below.cost::<N>() + above[place].cost::<N>();
            if below.count > 0 && above[place].count > 0 && cost < least_cost {
                least_cost = cost;
                best = Some((axis, place as u32, below.bounds, above[place].bounds));
            }
        }
    }

    let Some((axis, place, below, above)) = best else {
        let (axis, middle) = (bounds.size().max_position(), items.len() / 2);
        items
            .select_nth_unstable_by(middle, |a, b| (a.min[axis] + a.max[axis]).total_cmp(&(b.min[axis] + b.max[axis])));
        let (low, high) = items.split_at_mut(middle);
        return [Group::new(low), Group::new(high)];
    };
    // Always swapping avoids a branch that would be a coin toss.
    let mut count_below = 0;
    for index in 0..items.len() {
        let is_below = bins_of(&items[index])[axis] < place;
        items.swap(index, count_below);
        count_below += usize::from(is_below);
    }
    let (low, high) = items.split_at_mut(count_below);
    [Group { items: low, bounds: below }, Group { items: high, bounds: above }]
}
