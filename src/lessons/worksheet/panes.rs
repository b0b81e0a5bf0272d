//! A worksheet's panes, as a view.

use super::sheet::{Sheet, Shows};
use super::state::{Stage, State};
use crate::preview::{Content, Exposure, Pane, Part, View};
use crate::transport::Settings;

impl Sheet {
    pub fn view(&self, base: &Stage, state: &State) -> View {
        if self.panes.is_empty() {
            return View::plain();
        }
        let (mut view, usual) = (View { has_insets: false, ..View::of(Vec::new(), Vec::new()) }, self.keys(state));
        for pane in &self.panes {
            let (state, film) =
                (self.changed(state, &pane.set).unwrap_or_else(|_| state.clone()), view.exposures.len());
            let mut expose = |samples_lights| {
                let settings = Settings { samples_lights, ..self.staged(base, &state).0.scene.sampling.settings(0) };
                view.exposures.push(Exposure { settings, samples: state.samples.unwrap_or(pane.samples) });
                view.changes.push(
                    self.keys(&state)
                        .into_iter()
                        .filter(|key| !usual.contains(key) || state.keys.contains(key))
                        .collect(),
                );
            };
            let content = match pane.shows {
                Shows::Light => {
                    expose(true);
                    Content::Light(film, Part::All)
                }
                Shows::Weights => {
                    [true, false].into_iter().for_each(expose);
                    Content::Weights(film, film + 1)
                }
                Shows::Difference(panes) => {
                    let [first, second] = panes.map(|pane| view.film_behind(pane));
                    Content::Difference(first, second, Part::All)
                }
            };
            view.panes.push(Pane { label: pane.name, content });
        }
        view
    }
}
