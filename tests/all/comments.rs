//! Saving keeps every comment that did not belong to a deleted thing.

use glam::DVec3;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use raygarden::document::Viewpoint;
use raygarden::scene::Key;

use crate::saving::*;
use crate::support::*;

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Nobody,
    Sun,
    Fog,
    Object(usize),
    Viewpoint,
}

/// A scene in a random mix of TOML's styles, with a numbered comment wherever one can be.
struct Author<'a> {
    random: &'a mut Pcg32,
    text: String,
    comments: Vec<(String, Owner)>,
}

impl Author<'_> {
    /// `@` stands for a comment, and `~` for one that is there or not.
    fn write(&mut self, owner: Owner, styles: &[&str]) {
        for character in styles.choose(self.random).unwrap().chars() {
            match character {
                '~' if self.random.random() => {}
                '@' | '~' => {
                    self.text += &self.comments.push_mut((format!("# note {}.", self.comments.len()), owner)).0
                }
                _ => self.text.push(character),
            }
        }
    }

    fn scene(&mut self) {
        let (inline_surroundings, inline_objects, count) = self.random.random::<(bool, bool, u8)>();
        let (objects, gap) = (0..usize::from(count % 5), ["", "\n", "\n@\n\n", "\n@\n@\n\n\n"]);
        self.write(Owner::Nobody, &["@\n", "@\n@\n\n", "#:schema ./a.json\n@\n\n"]);
        self.write(Owner::Nobody, &["", "version = 1 ~\n", "@\nopen_lesson = '6.3' @\n"]);
        if inline_surroundings {
            self.write(Owner::Nobody, &["display.bloom = 0.1 ~\n"]);
            self.write(
                Owner::Sun,
                &["@\nsun = {} ~\n", "sun.elevation = 3 ~\n@\nsun.azimuth = 1 ~\n", "sun = { ~\nelevation = 3, ~\n}\n"],
            );
            self.write(Owner::Nobody, &["", "@\nfog = false @\n"]);
        }
        if inline_objects {
            self.write(Owner::Nobody, &["\n@\nobject = [ ~\n"]);
            for place in objects.clone() {
                self.write(Owner::Nobody, &["", "  # { shape = 'parked' } @\n", "  @\n\n"]);
                let styles = [
                    "  @\n  { shape = { kind = 'box' } }, ~\n",
                    "  { position = [1, @\n 2, 3], shape = { kind = 'sphere', radius = 2 } }, ~\n",
                    "  { ~\n shape.kind = 'box', ~\n material = { kind = 'metal', ~\n preset = 'gold' } },\n",
                ];
                self.write(Owner::Object(place), &styles);
            }
            self.write(Owner::Nobody, &["]\n", "  @\n] ~\n"]);
        }
        if !inline_surroundings {
            self.write(Owner::Nobody, &["\n[sky] ~\n@\nkind = 'uniform' ~\n@\nradiance = [ ~\n1, ~\n1, 1] ~\n"]);
            for (owner, table) in
                [(Owner::Sun, "@\n[sun] ~\n@\nelevation = 3 ~\n"), (Owner::Fog, "@\n[fog]\nbeta = 0.1 ~\n")]
            {
                self.write(Owner::Nobody, &gap);
                self.write(owner, &[table]);
            }
        }
        for place in objects.filter(|_| !inline_objects) {
            self.write(
                Owner::Nobody,
                &[gap[1], gap[2], "\n# [[object]] @\n# name = 'parked' @\n", "\n# scale = [ @\n# 1, 1, 1, @\n# ] @\n"],
            );
            let styles = [
                "@\n@\n[[object]] ~\nshape = { kind = 'box' } ~\n",
                "[[object]]\nname = \'\'\'a\n# no comment\'\'\' ~\n@\nshape.kind = 'sphere' ~\nshape.radius = 2 @\n",
                "[[object]]\nposition = [ ~\n1, 2, ~\n3]\n\n@\n[object.shape] ~\n@\nkind = 'box'\n@\nsize = 2 @\n",
            ];
            self.write(Owner::Object(place), &styles);
        }
        self.write(Owner::Nobody, &gap);
        self.write(Owner::Viewpoint, &["", "@\n[[viewpoint]]\nfov = 20 ~\n"]);
        self.write(Owner::Nobody, &["\n[camera]\nfov = 30 ~\n", "\n[lesson.'6.1'] ~\nthickness = 1 ~\n\n@"]);
    }
}

#[test]
fn whatever_the_edits_only_the_comments_of_deleted_things_go() {
    for seed in 0..2000 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let mut author = Author { random, text: String::new(), comments: Vec::new() };
        author.scene();
        let Author { text, comments, random } = author;
        let text = if random.random() { text.replace('\n', "\r\n") } else { text };
        let mut document = read(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(saved(&document), text, "seed {seed}");

        for _ in 0..random.random_range(1..12) {
            let (scene, place) = (&mut document.scene, random.random_range(0..5));
            match random.random_range(0..12) {
                0 => scene.objects.push(any_object(random)),
                1 | 2 => scene.objects.remove(Key::written(place)),
                3 | 4 if place < scene.objects.len() => scene.objects[place] = any_object(random),
                5 => scene.sun = maybe(random),
                6 => (scene.fog, document.clear_air) = (maybe(random), random.random()),
                7 => scene.sky = any_kind(random),
                8 => document.viewpoints.remove(Key::written(0)),
                9 => document.viewpoints.push(Viewpoint::default()),
                10 => document.open_lesson = random.random::<bool>().then_some("6.1"),
                _ => scene.camera.position += DVec3::Y,
            }
        }
        let again = saved(&document);
        let context = format!("seed {seed}\n{text}\n--- saved as\n{again}");
        assert_eq!(contents(&read(&again).expect(&context)), contents(&document), "{context}");
        assert_eq!(text.lines().next(), again.lines().next(), "{context}");
        for (comment, owner) in comments {
            let is_deleted = match owner {
                Owner::Nobody => false,
                Owner::Sun => document.scene.sun.is_none(),
                Owner::Fog => document.scene.fog.is_none(),
                Owner::Object(place) => document.scene.objects.get(Key::written(place)).is_none(),
                Owner::Viewpoint => document.viewpoints.get(Key::written(0)).is_none(),
            };
            assert_eq!(again.matches(&comment).count(), usize::from(!is_deleted), "{comment} {context}");
        }
    }
}

#[test]
fn the_heading_and_a_parked_object_stay_where_they_were() {
    let (heading, parked) = ("#:schema ./a.json\n# Notes for the class.\n\n", "\n# [[object]]\n# name = \"parked\"\n");
    let object = |name: &str| format!("\n[[object]]\nname = \"{name}\"\nshape = {{ kind = \"sphere\" }}\n");
    let mut document =
        read(&format!("{heading}[sun]\nelevation = 30\n{}{parked}{}", object("a"), object("b"))).unwrap();
    document.scene.sun = None;
    document.scene.objects.remove(Key::written(1));
    assert_eq!(saved(&document), format!("{heading}{}{parked}", object("a")));
}

#[test]
fn an_inline_list_keeps_its_style_and_each_comment_its_line() {
    let text =
        "object = [\n  # the ground\n  { shape = { kind = 'box' } },\n  { shape = { kind = 'sphere' } }, # small\n]\n";
    let mut document = read(text).unwrap();
    document.scene.objects.push(Default::default());
    assert_eq!(saved(&document), text.replace("\n]", "\n  { shape = { kind = \"box\" } },\n]"));
}
