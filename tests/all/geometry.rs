use glam::{DVec3, UVec2, dvec3};
use raygarden::math::{Float, Vector, lanes, portable};
use raygarden::scene::{Material, Object, Placement, Scene, Shape};
use raygarden::transport::Settings;
use raygarden::transport::geometry::{FAR, Geometry, Ray, Solid};

use crate::support::*;

const KNOT: &str = "camera = { position = [0, 3, 5], look_at = [0, 0.7, 0] }
    sun = { elevation = 40, azimuth = 120, angular_radius = 0 }
    sky = { kind = 'uniform', radiance = 0.5 }
    [[object]]\nposition = [0, -0.5, 0]\nshape = { kind = 'box', size = [200, 1, 200] }
    [[object]]\nposition = [-2, 0.5, 1]\nshape = { kind = 'sphere' }
    [[object]]\nposition = [0, 0.8, 0]\nrotation = [15, 30, 0]\nshape = { kind = 'mesh', file = 'model.obj' }";

fn transformed(scene: &Scene, scale: f64, offset: DVec3) -> Scene {
    let mut scene = scene.clone();
    for point in [&mut scene.camera.position, &mut scene.camera.look_at] {
        *point = *point * scale + offset;
    }
    for object in scene.objects.iter_mut() {
        object.placement.position = object.placement.position * scale + offset;
        object.placement.scale *= scale;
    }
    scene
}

#[test]
fn a_scene_moved_10_km_or_scaled_by_1000_gives_the_same_picture() {
    for scene in [reference_scene("boxes"), scene_with_obj(KNOT, &knot_obj(100)).unwrap()] {
        let picture = render(&scene, 32);
        for (scale, offset) in
            [(1.0, dvec3(1e4, -1e4, 1e4)), (1e3, DVec3::ZERO), (1e-3, DVec3::ZERO), (1e-3, DVec3::splat(1e4))]
        {
            let difference = render(&transformed(&scene, scale, offset), 32).rms_difference(&picture);
            assert!(difference < 1e-3, "×{scale} + {offset}: {difference}");
        }
    }
}

#[test]
fn a_distant_surface_does_not_shadow_itself() {
    for shape in ["{ kind = 'box', size = 40 }", "{ kind = 'sphere', radius = 30 }"] {
        let far = scene(&format!(
            "camera = {{ position = [3000, 4000, 9000], look_at = [0, 0, 0], fov = 0.05 }}\nsky = {{ kind = 'uniform', radiance = 1 }}
             [[object]]\nrotation = [10, 20, 30]\nshape = {shape}\nmaterial = {{ kind = 'diffuse', albedo = 0.5 }}"
        ));
        assert_close(render(&far, 16).mean(), DVec3::splat(0.5), 1e-4);
    }
}

#[test]
fn no_ray_escapes_a_closed_mesh_even_through_its_corners_and_edges() {
    let scene = scene_with_obj("[[object]]\nshape = { kind = 'mesh', file = 'model.obj' }", &knot_obj(200)).unwrap();
    let model = scene.assets.model("model.obj").unwrap();
    let instance =
        raygarden::transport::geometry::Instance::new(Solid::Mesh(model.mesh().clone()), glam::DAffine3::IDENTITY, 0);
    let (geometry, data) = (Geometry::new(vec![instance]), model.mesh().data());
    let inside = (dvec3(1.65, 0.0, 0.0) - model.to_file().translation).as_vec3();
    for &triangle in &data.triangles {
        let [a, b, _] = data.corners(triangle);
        for target in [a, a.midpoint(b)] {
            let ray = Ray::new(lanes(inside), Vector::splat(portable(), (target - inside).normalize()));
            let reach = Float::splat(portable(), FAR);
            assert!(
                geometry.intersect(&ray, reach).found.all() && geometry.occluded(&ray, reach).all(),
                "toward {target}"
            );
        }
    }
}

#[test]
fn mirroring_keeps_the_inside_inside() {
    const CUBE: &str = "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n";
    let outward = ["1 4 3 2", "5 6 7 8", "1 2 6 5", "2 3 7 6", "3 4 8 7", "4 1 5 8"];
    for reversed in [false, true] {
        let face =
            |face: &str| format!("f {}\n", if reversed { face.chars().rev().collect() } else { face.to_owned() });
        for shape in
            ["{ kind = 'mesh', file = 'model.obj' }", "{ kind = 'box', size = 2 }", "{ kind = 'sphere', radius = 1 }"]
        {
            for scale in ["1", "-1", "[-1, 1, 1]"] {
                let text = format!(
                    "camera = {{ position = [0, 0, 5], look_at = [0, 0, 0], fov = 0.1 }}\nsky = {{ kind = 'uniform', radiance = 1 }}
                     [[object]]\nscale = {scale}\nshape = {shape}\nmaterial = {{ kind = 'medium', eta = 1, sigma_a = 0.5 }}"
                );
                let scene = scene_with_obj(&text, &(CUBE.to_owned() + &outward.map(face).concat())).unwrap();
                assert_close(render(&scene, 1).mean(), DVec3::splat((-1f64).exp()), 1e-4);
            }
        }
    }
}

#[test]
fn placement_scales_then_turns_about_x_y_z_then_moves() {
    let placement =
        Placement { position: dvec3(1.0, 2.0, 3.0), rotation: dvec3(90.0, 90.0, 0.0), scale: dvec3(1.0, 2.0, 1.0) };
    // y is doubled, turned to z about x, and then to x about y.
    assert_close(placement.to_world().transform_point3(DVec3::Y), dvec3(3.0, 2.0, 3.0), 1e-12);
}

#[test]
fn a_tree_of_instances_finds_what_a_list_finds() {
    let few = scene_with_obj(KNOT, &knot_obj(50)).unwrap();
    let mut many = few.clone();
    let buried = |index| {
        Object::new(
            "",
            dvec3(f64::from(index % 20) - 10.0, -0.5, f64::from(index / 20) - 10.0),
            Shape::sphere(0.2),
            Material::default(),
        )
    };
    many.objects.extend((0..400).map(buried));
    let picture = |scene| render_with(scene, Settings::default(), UVec2::new(160, 90), 4);
    assert!(picture(&few).rms_difference(&picture(&many)) < 1e-6);
}

#[test]
fn thousands_of_identical_triangles_build_a_usable_tree() {
    let obj = "v -9 0 -9\nv 9 0 -9\nv 0 0 9\n".to_owned() + &"f 1 2 3\n".repeat(3000);
    let text = "camera = { position = [0, 1, 0], look_at = [0, 0, 0] }\nsky = { kind = 'uniform', radiance = 1 }\n[[object]]\nshape = { kind = 'mesh', file = 'model.obj' }";
    assert_close(render(&scene_with_obj(text, &obj).unwrap(), 1).mean(), DVec3::splat(0.7), 1e-6);
}

#[test]
fn a_refitted_tree_of_many_objects_gives_the_picture_of_a_new_one() {
    use raygarden::scene::{Material, Object, Shape, shapes::Form};
    let thing = |index: u32| {
        let shape = if index.is_multiple_of(7) { Shape::built_in(Form::Wedge, 0) } else { Shape::sphere(0.4) };
        let position = DVec3::new(f64::from(index % 40) - 20.0, 0.0, -f64::from(index / 40));
        Object::new("", position, shape, Material::default())
    };
    let mut crowd = Scene { objects: (0..1603).map(thing).collect(), ..scene("sun = {}") };
    let edit = |scene: &mut Scene| {
        scene.objects[20].placement.position.y = 1.0;
        scene.camera = scene.camera.moved(DVec3::new(0.7, 0.3, -2.0));
    };
    let (before, mut edited) = (render(&crowd, 2), crowd.clone());
    edit(&mut edited);
    let refitted = render(&edited, 2);
    // With one more object, out of sight and out of the sun's way, no earlier tree fits.
    edit(&mut crowd);
    crowd.objects.push(Object::new("", DVec3::new(0.0, -1e3, 50.0), Shape::sphere(1e-3), Material::default()));
    assert!(refitted != before && refitted == render(&crowd, 2));
}

/// Slivers get several boxes each, and none of those may cut a part of one off.
#[test]
fn rays_meet_long_triangles_among_small_ones_anywhere() {
    use rand::{RngExt, SeedableRng};
    use raygarden::transport::geometry::{Instance, Mesh, MeshData};
    let mut random = rand_pcg::Pcg32::seed_from_u64(0);
    let mut point = || glam::Vec3::from_array(random.random()) - 0.5;
    let mut data = MeshData::default();
    for first in (0..3000).step_by(3) {
        let (start, length) = (point(), if first < 90 { 2.0 } else { 0.002 });
        data.positions.extend([start, start + length * point(), start + 0.01 * length * point()]);
        data.triangles.push([first, first + 1, first + 2]);
    }
    let mesh = std::sync::Arc::new(Mesh::new(data.clone()));
    let geometry = Geometry::new(vec![Instance::new(Solid::Mesh(mesh), glam::DAffine3::IDENTITY, 0)]);
    for (&triangle, step) in data.triangles[..30].iter().flat_map(|triangle| (0..200).map(move |step| (triangle, step)))
    {
        let ([a, b, c], normal) = (data.corners(triangle), data.area_vector(triangle).normalize().as_vec3());
        let target = a.midpoint(c).lerp(b, 0.01 + 0.0048 * step as f32);
        let direction = (normal + point()).normalize();
        let hit = geometry.first_hit(target - 0.01 * direction, direction);
        assert!(hit.is_some_and(|hit| hit.distance.first() < 0.0101), "{triangle:?} {step}");
    }
}
