//! A model as the tracer gets it: one mesh for all the parts that share a material, and one that joins the opaque ones.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use glam::{DAffine3, DVec3};
use rayon::prelude::*;

use super::layout::Layout;
use super::looks::Looks;
use super::parts::{Alike, ModelPart, PartMaterials};
use crate::scene::Material;
use crate::transport::Company;
use crate::transport::geometry::Mesh;

pub struct Piece<'a> {
    pub mesh: Arc<Mesh>,
    pub to_model: DAffine3,
    pub company: Company,
    pub material: &'a Material,
    pub emission: DVec3,
    /// The material is the file's, and not the scene's.
    pub is_from_file: bool,
}

/// A piece, before it has been placed.
#[derive(Clone)]
struct Cut<'a> {
    placing: usize,
    mesh: Arc<Mesh>,
    company: Company,
    given: Option<&'a Material>,
    source: Option<usize>,
}

/// Meshes that are made once, and kept for as long as something else has them too.
struct Shared<K>(Mutex<HashMap<K, Arc<Mesh>>>);

impl<K: Eq + Hash> Shared<K> {
    fn get(&self, key: K, make: impl FnOnce(&K) -> Arc<Mesh>) -> Arc<Mesh> {
        let all = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = all().get(&key).cloned();
        known.unwrap_or_else(|| {
            let made = make(&key);
            all().entry(key).or_insert(made).clone()
        })
    }

    fn forget_unused(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).retain(|_, mesh| Arc::strong_count(mesh) > 1);
    }
}

pub struct Pieces {
    layout: Arc<Layout>,
    parts: Arc<[ModelPart]>,
    pub looks: Looks,
    /// As its file has it.
    own: Vec<Cut<'static>>,
    /// By the number of a mesh, runs of its triangles, and the material whose textures they show.
    cuts: Shared<(usize, Vec<Range<usize>>, Option<usize>)>,
    /// By the addresses of their members.
    joined: Shared<Vec<usize>>,
    /// What the last scene with materials of its own had, so that its next edit finds them again.
    latest: Mutex<Vec<Cut<'static>>>,
}

impl Pieces {
    pub fn new(layout: Arc<Layout>, parts: Arc<[ModelPart]>, looks: Looks) -> Self {
        static NONE: PartMaterials = PartMaterials(std::collections::BTreeMap::new());
        let (cuts, joined) = (Shared(Mutex::default()), Shared(Mutex::default()));
        let mut pieces = Self { layout, parts, looks, own: Vec::new(), cuts, joined, latest: Mutex::default() };
        pieces.own = pieces.cuts_for(&NONE);
        // Glass is never drawn as instances.
        for alike in NONE.sort(&pieces.parts, &pieces.looks.materials).remove(&0).unwrap_or_default() {
            if let (Some(source), Material::Medium(_)) = (alike.source, alike.material(&pieces.looks.materials)) {
                let textured = pieces.looks.cut(&pieces.layout.meshes[0], &alike.runs, Some(source));
                let body = pieces.mesh_of(0, &alike);
                pieces.looks.tint_glass(source, &body, &textured);
            }
        }
        pieces
    }

    /// With the scene's materials in the place of the file's.
    pub fn with<'a>(&'a self, given: &'a PartMaterials) -> Vec<Piece<'a>> {
        let mut cuts = self.own.as_slice();
        let others = (!given.0.is_empty()).then(|| self.cuts_for(given));
        if let Some(others) = &others {
            let kept = others.iter().cloned().map(|Cut { placing, mesh, company, source, .. }| Cut {
                placing,
                mesh,
                company,
                given: None,
                source,
            });
            *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = kept.collect();
            self.joined.forget_unused();
            self.cuts.forget_unused();
            cuts = others;
        }
        let mut pieces = Vec::new();
        for cuts in cuts.chunk_by(|one, other| one.placing == other.placing) {
            for &to_model in &self.layout.placings[cuts[0].placing].copies {
                pieces.extend(cuts.iter().cloned().map(|Cut { mesh, company, given, source, .. }| {
                    let source = source.map(|source| &self.looks.materials[source]);
                    let material =
                        given.or(source.map(|source| &source.material)).expect("a part has one or the other");
                    let emission = source.map_or(DVec3::ZERO, |source| source.emission);
                    Piece { mesh, to_model, company, material, emission, is_from_file: given.is_none() }
                }));
            }
        }
        pieces
    }

    fn mesh_of(&self, mesh: usize, alike: &Alike) -> Arc<Mesh> {
        // A medium's mesh is repaired, which would lose its textures.
        let source = alike.source.filter(|&source| self.looks.materials[source].material.interior().is_none());
        let cut = |_: &_| self.looks.cut(&self.layout.meshes[mesh], &alike.runs, source);
        self.cuts.get((mesh, alike.runs.clone(), source), cut)
    }

    fn cuts_for<'a>(&self, given: &'a PartMaterials) -> Vec<Cut<'a>> {
        let of_placing = |(placing, mut bodies): (usize, Vec<Alike<'a>>)| {
            let is_medium = |alike: &Alike| matches!(alike.material(&self.looks.materials), Material::Medium(_));
            bodies.sort_by_key(is_medium);
            let cut = |alike: &Alike<'a>| {
                let mesh = self.mesh_of(self.layout.placings[placing].mesh, alike);
                Cut { placing, mesh, company: Company::Alone, given: alike.given, source: alike.source }
            };
            let mut cuts: Vec<Cut> = bodies.par_iter().map(cut).collect();
            let opaque = &mut cuts[..bodies.partition_point(|alike| !is_medium(alike))];
            if opaque.len() > 1 {
                let members = || opaque.iter().map(|cut| &cut.mesh);
                let addresses = members().map(|mesh| Arc::as_ptr(mesh).addr()).collect();
                let joined = self.joined.get(addresses, |_| Arc::new(Mesh::joining(members().cloned().collect())));
                opaque.iter_mut().for_each(|cut| cut.company = Company::Follows);
                opaque[0].company = Company::Leads(joined);
            }
            cuts
        };
        given.sort(&self.parts, &self.looks.materials).into_iter().flat_map(of_placing).collect()
    }

    /// Builds the hierarchies that rays will search.
    pub fn prepare(&self) {
        self.own.iter().for_each(|cut| match &cut.company {
            Company::Alone => cut.mesh.prepare(),
            Company::Leads(joined) => joined.prepare(),
            Company::Follows => {}
        });
    }
}
