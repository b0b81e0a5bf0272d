//! Builds a binary tree from the top by the binned surface area heuristic (Wald 2007), then merges
//! it into wide nodes in the way that makes their total area least (Ylitie et al. 2017).
//!
//! A leaf tests all its places at once, so the cost of a group is its area times the number of
//! leaves that it fills, not the number of its items.

use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec3A;

use super::Bounds;
use super::bvh::{Bvh, CHILD_SHIFT, LEAF, Node, WIDTH, unpack};
use crate::math::Recent;

const BINS: usize = 16;
/// Groups below this size are not worth sharing between threads.
const PARALLEL: usize = 4096;
/// From this depth on groups are halved, so that no arrangement of items makes the tree a list.
const HALVING_DEPTH: usize = 64;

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

struct Subtree<const N: usize> {
    bounds: Bounds,
    /// The least area of wide nodes that it needs if it may fill 1, 2, … places of its parent.
    costs: [f32; WIDTH],
    content: Content<N>,
}

enum Content<const N: usize> {
    Leaf([u32; N]),
    Pair(Box<[Subtree<N>; 2]>),
}

impl<const N: usize> Subtree<N> {
    fn new(group: Group, depth: usize) -> Self {
        let (bounds, count) = (group.bounds, group.items.len());
        if count <= N {
            let items = std::array::from_fn(|place| group.items[place % count].index);
            return Self { bounds, costs: [0.0; WIDTH], content: Content::Leaf(items) };
        }
        let [low, high] = split::<N>(group, depth >= HALVING_DEPTH);
        let (low, high) = (|| Self::new(low, depth + 1), || Self::new(high, depth + 1));
        let pair: [Self; 2] = if count > PARALLEL { rayon::join(low, high) } else { (low(), high()) }.into();
        let mut costs = [bounds.half_area() + share_places(&pair, WIDTH).0; WIDTH];
        for places in 2..=WIDTH {
            costs[places - 1] = share_places(&pair, places).0.min(costs[places - 2]);
        }
        Self { bounds, costs, content: Content::Pair(Box::new(pair)) }
    }

    /// Adds what fills at most `places` places: itself, or its parts if `opened` or if they cost less.
    fn spread<'a>(&'a self, places: usize, opened: bool, children: &mut Vec<&'a Self>) {
        match &self.content {
            Content::Pair(pair) if opened || self.costs[places - 1] < self.costs[0] => {
                let first = share_places(pair, places).1;
                pair[0].spread(first, false, children);
                pair[1].spread(places - first, false, children);
            }
            _ => children.push(self),
        }
    }
}

/// The least cost of a pair in so many places, and how many of them the first then has.
fn share_places<const N: usize>([low, high]: &[Subtree<N>; 2], places: usize) -> (f32, usize) {
    let shares = (1..places).map(|first| (low.costs[first - 1] + high.costs[places - first - 1], first));
    shares.fold((f32::INFINITY, places / 2), |best, share| if share.0 < best.0 { share } else { best })
}

impl Bvh {
    /// The tree over at least one item, and each leaf's items. A leaf repeats an item to fill up.
    pub fn build<const N: usize>(bounds: Vec<Bounds>) -> (Self, Vec<[u32; N]>) {
        let item = |(bounds, index): (Bounds, u32)| Item { min: bounds.min.into(), index, max: bounds.max.into() };
        let mut items: Vec<Item> = bounds.into_iter().zip(0..).map(item).collect();
        let all = Group::new(&mut items);
        let mut tree = Self { nodes: Vec::new(), node_area: 0.0 };
        let mut leaves = Vec::new();
        tree.flatten(&Subtree::new(all, 0), &mut leaves);
        (tree, leaves)
    }

    /// A tree with one item in each leaf, whose number is the item's.
    pub fn over_items(bounds: Vec<Bounds>) -> Self {
        let (tree, leaves) = Self::build::<1>(bounds);
        tree.renumbered(|leaf| leaves[leaf][0])
    }

    /// The same, for a list of many items that is often the last one again with a few of them moved, or with the
    /// camera elsewhere. `names` tell lists apart. What a ray finds does not depend on the tree, so it can be reused.
    pub fn over_lasting_items(names: Vec<u32>, bounds: Vec<Bounds>) -> Self {
        /// Fewer are built in about a millisecond.
        const MANY: usize = 1000;
        /// A refitted tree may be so much worse than a new one was.
        const SLACK: f32 = 1.2;
        static BUILT: Recent<Vec<u32>, Mutex<Option<Arc<Bvh>>>> = Recent::empty();
        if bounds.len() < MANY {
            return Self::over_items(bounds);
        }
        let slot = BUILT.get(names, Mutex::default);
        let earlier = slot.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let refitted = earlier.and_then(|earlier| {
            Some(earlier.refitted(|item| bounds[item]))
                .filter(|refitted| refitted.node_area <= SLACK * earlier.node_area)
        });
        refitted.unwrap_or_else(|| {
            let tree = Self::over_items(bounds);
            *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(tree.clone()));
            tree
        })
    }

    pub fn renumbered(mut self, number: impl Fn(usize) -> u32) -> Self {
        for child in self.nodes.iter_mut().flat_map(|node| &mut node.children).filter(|child| **child & LEAF != 0) {
            *child = LEAF | number(unpack(*child).0) << CHILD_SHIFT;
        }
        self
    }

    /// The same tree round leaves that have moved.
    pub fn refitted(&self, leaf_bounds: impl Fn(usize) -> Bounds) -> Self {
        let (mut nodes, mut around) = (self.nodes.clone(), vec![Bounds::EMPTY; self.nodes.len()]);
        // Children come after their parents, and only unused places point to the root.
        for (index, node) in nodes.iter_mut().enumerate().rev() {
            for (place, child) in node.children.into_iter().enumerate().filter(|&(_, child)| child != 0) {
                let bounds = if child & LEAF == 0 { around[unpack(child).0] } else { leaf_bounds(unpack(child).0) };
                node.set(place, bounds, child);
                around[index] = around[index].union(bounds);
            }
        }
        Self { nodes, node_area: around.iter().map(|bounds| bounds.half_area()).sum() }
    }

    fn flatten<const N: usize>(&mut self, subtree: &Subtree<N>, leaves: &mut Vec<[u32; N]>) -> u32 {
        let (index, mut children) = (self.nodes.len(), Vec::with_capacity(WIDTH));
        self.nodes.push(Node::EMPTY);
        self.node_area += subtree.bounds.half_area();
        subtree.spread(WIDTH, true, &mut children);
        for (place, child) in children.into_iter().enumerate() {
            let number = match child.content {
                Content::Leaf(items) => {
                    leaves.push(items);
                    LEAF | (leaves.len() as u32 - 1) << CHILD_SHIFT
                }
                Content::Pair(_) => self.flatten(child, leaves),
            };
            self.nodes[index].set(place, child.bounds, number);
        }
        (index as u32) << CHILD_SHIFT
    }
}

#[derive(Clone, Copy)]
pub enum Child {
    Node(usize),
    Item(usize),
}

/// The children of each node of a tree over at least one item. The root is first, and children follow their parents.
pub fn hierarchy(bounds: Vec<Bounds>) -> Vec<Vec<Child>> {
    if bounds.len() <= WIDTH {
        return vec![(0..bounds.len()).map(Child::Item).collect()];
    }
    let tree = Bvh::over_items(bounds);
    let child = |&child: &u32| match unpack(child).0 {
        item if child & LEAF != 0 => Child::Item(item),
        node => Child::Node(node),
    };
    tree.nodes.iter().map(|node| node.children.iter().filter(|&&child| child != 0).map(child).collect()).collect()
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
    // In a small group the centres fill only the middle of its bounds.
    let span =
        if items.len() < PARALLEL { Bounds::around(items.iter().map(|item| item.bounds().centre())) } else { bounds };
    let scale = (BINS as f32 / span.size()).min(Vec3A::MAX);
    let bins_of =
        |item: &Item| ((item.bounds().centre() - span.min) * scale).as_uvec3().min(glam::UVec3::splat(BINS as u32 - 1));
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
