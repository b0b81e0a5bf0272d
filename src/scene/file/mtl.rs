//! Wavefront MTL: an OBJ's materials, as the nearest of ours. The numbers mean what Blender writes them for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::{Affine2, DVec3, Vec2, Vec4};

use super::bitmap::{EncodedImage, find};
use super::source::read_bytes;
use crate::scene::model::{FileMaterial, FileMaterials, image_map};
use crate::scene::{Material, Medium, Standard};
use crate::transport::textures::{Layout, Opacity, Role, Sampler, TextureMap, Wrap};

const MAX_LIBRARY_BYTES: u64 = 64 << 20;

/// One material's statements: what follows each keyword, which is in lower case.
struct Statements {
    lines: HashMap<String, String>,
    folder: PathBuf,
}

/// The materials of these `names`, in their order, from the libraries that `mtllib` lines name.
pub fn read(libraries: &[String], names: &[String], model: &Path) -> FileMaterials {
    let (mut file, mut known, folder) =
        (FileMaterials::default(), HashMap::new(), model.parent().unwrap_or(Path::new("")));
    for line in libraries {
        // Spaces part several names, but far more often they are in one. A renamed model keeps its old line.
        let whole = [find(line.trim_matches('"'), folder)];
        let several = line.split_whitespace().map(|name| find(name, folder)).collect();
        let choices = [whole.to_vec(), several, vec![model.with_extension("mtl")]];
        for path in choices.into_iter().find(|paths| paths.iter().all(|path| path.is_file())).unwrap_or(whole.into()) {
            match read_bytes(&path, MAX_LIBRARY_BYTES) {
                Ok(bytes) => parse(&encoding_rs::UTF_8.decode(&bytes).0, &path, &mut known),
                Err(error) => file.unread.add(error),
            }
            file.other_files.push(path);
        }
    }
    let mut numbers = HashMap::new();
    let mut image = |path: PathBuf| {
        *numbers.entry(path.clone()).or_insert_with(|| {
            file.images.push(EncodedImage::File(path));
            file.images.len() - 1
        })
    };
    let material = |name: &String| known.get(name).map(|known| known.material(&mut image)).unwrap_or_default();
    (file.list, file.names) = (names.iter().map(material).collect(), names.to_vec());
    file
}

fn parse(text: &str, path: &Path, known: &mut HashMap<String, Statements>) {
    let mut current = None;
    for line in text.split(['\n', '\r']).map(str::trim) {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if keyword.eq_ignore_ascii_case("newmtl") {
            let name = rest.split('#').next().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
            let blank = Statements { lines: HashMap::new(), folder: path.parent().unwrap_or(path).to_owned() };
            current = Some(known.entry(name).insert_entry(blank).into_mut());
        } else if let Some(current) = &mut current {
            current.lines.insert(keyword.to_ascii_lowercase(), rest.trim().to_owned());
        }
    }
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

impl Statements {
    /// One number stands for all three.
    fn triple(&self, keyword: &str) -> Option<DVec3> {
        let mut numbers = self.lines.get(keyword)?.split_whitespace().map_while(number);
        let first = numbers.next()?;
        Some(
            DVec3::new(first, numbers.next().unwrap_or(first), numbers.next().unwrap_or(first))
                .clamp(DVec3::ZERO, DVec3::splat(1e9)),
        )
    }

    fn color(&self, keyword: &str) -> Option<DVec3> {
        self.triple(keyword).map(|color| color.min(DVec3::ONE))
    }

    fn share(&self, keyword: &str) -> Option<f64> {
        self.color(keyword).map(|color| color.element_sum() / 3.0)
    }

    /// Options come first, and all the rest is the file's name.
    fn map(&self, keyword: &str, image: &mut impl FnMut(PathBuf) -> usize) -> Option<TextureMap<usize>> {
        let mut words = self.lines.get(keyword)?.split_whitespace().peekable();
        let (mut scale, mut offset, mut wrap, mut lean) = (Vec2::ONE, Vec2::ZERO, Wrap::Repeat, 1.0);
        while let Some(option) = words.next_if(|word| word.starts_with('-')) {
            let first = words.next()?;
            let more = std::iter::from_fn(|| words.next_if(|word| number(word).is_some())).take(2);
            let numbers: Vec<f32> =
                [first].into_iter().chain(more).filter_map(number).map(|number| number as f32).collect();
            match (option, numbers.as_slice()) {
                ("-s", [u, rest @ ..]) => scale = Vec2::new(*u, *rest.first().unwrap_or(&1.0)),
                ("-o", [u, rest @ ..]) => offset = Vec2::new(*u, *rest.first().unwrap_or(&0.0)),
                ("-bm", [factor, ..]) => lean = *factor,
                ("-clamp", _) if first == "on" => wrap = Wrap::Clamp,
                _ => {}
            }
        }
        let name = words.collect::<Vec<_>>().join(" ");
        // An OBJ's v runs upward, and a picture's rows run down.
        let transform =
            Affine2::from_scale_angle_translation(scale * Vec2::new(1.0, -1.0), 0.0, offset.with_y(1.0 - offset.y));
        let layout = Layout { uv_set: 0, transform, sampler: Sampler { wrap: [wrap; 2], nearest: false } };
        let weights = match keyword {
            "map_d" => Vec4::W,
            "map_pr" | "map_pm" => Vec4::X,
            _ => Vec4::new(lean, lean, 1.0, 0.0),
        };
        (!name.is_empty()).then(|| image_map(image(find(name.trim_matches('"'), &self.folder)), layout, weights))
    }

    fn material(&self, image: &mut impl FnMut(PathBuf) -> usize) -> FileMaterial {
        let model = self.triple("illum").map_or(2.0, |model| model.x);
        let gloss = self.triple("ns").map_or(if model < 2.0 { 0.0 } else { 250.0 }, |exponent| exponent.x.min(1000.0));
        let roughness = self.share("pr").unwrap_or(1.0 - (gloss / 1000.0).sqrt());
        let ior = self.triple("ni").map(|ior| ior.x.min(10.0)).filter(|&ior| ior > 1.0).unwrap_or(1.5);
        let mut file = FileMaterial { emission: self.triple("ke").unwrap_or_default(), ..FileMaterial::default() };
        if model == 6.0 || model == 7.0 {
            let material = Material::Medium(Medium { eta: ior, roughness, ..Medium::default() });
            return FileMaterial { material, ..file };
        }
        let roles: [(Role, &[&str]); 6] = [
            (Role::Color, &["map_kd"]),
            (Role::Metallic, &["map_pm"]),
            (Role::Roughness, &["map_pr"]),
            (Role::Normal, &["norm", "map_bump", "bump"]),
            (Role::Emission, &["map_ke"]),
            (Role::Alpha, &["map_d"]),
        ];
        for (role, keywords) in roles {
            file.maps[role as usize] = keywords.iter().find_map(|keyword| self.map(keyword, image));
        }
        // A map takes the place of its number.
        let is_mapped = |role: Role| file.maps[role as usize].is_some();
        let mirrored = self.share("ka").filter(|_| model == 3.0).unwrap_or(0.0);
        // `Ks` 0.5 is what the index reflects by itself, and more takes a higher index.
        let level = self.share("ks").map_or(f64::from(model >= 2.0), |level| 2.0 * level);
        let amplitude = ((ior - 1.0) / (ior + 1.0) * level.sqrt()).min(0.8);
        let mut standard = Standard {
            base_color: if is_mapped(Role::Color) { DVec3::ONE } else { self.color("kd").unwrap_or(DVec3::splat(0.8)) },
            metallic: if is_mapped(Role::Metallic) { 1.0 } else { self.share("pm").unwrap_or(mirrored) },
            roughness: if is_mapped(Role::Roughness) { 1.0 } else { roughness },
            ior: if level > 1.0 { (1.0 + amplitude) / (1.0 - amplitude) } else { ior },
            specular: level.min(1.0),
            clearcoat: self.share("pc").unwrap_or(0.0),
            clearcoat_roughness: self.share("pcr").unwrap_or(0.0),
        };
        if let Some(reflectance) =
            self.color("ks").filter(|ks| model == 5.0 && ks.max_element() > standard.base_color.max_element())
        {
            (standard.metallic, standard.base_color) = (1.0, reflectance);
        }
        if is_mapped(Role::Emission) && file.emission == DVec3::ZERO {
            file.emission = DVec3::ONE;
        }
        // Tools disagree on which way `Tr` runs, so a wholly clear material is taken for a solid one.
        let alpha = self.share("d").or(self.share("tr").map(|clear| 1.0 - clear).filter(|&alpha| alpha > 0.0));
        let opacity = Some(Opacity {
            alpha: alpha.filter(|_| !is_mapped(Role::Alpha)).unwrap_or(1.0) as f32,
            cutoff: None,
            solidity: 1.0,
        });
        FileMaterial { material: Material::Standard(standard), opacity, alpha_may_be_grey: true, ..file }
    }
}
