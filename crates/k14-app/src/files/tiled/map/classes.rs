//! The properties that objects inherit from their class. Tiled keeps them in a project, which a map
//! does not name, so the project is found by the folders that it lists.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::element::Element;
use super::links::Links;
use super::property::{Property, Source, properties_of};
use crate::files::disk::has_extension;

/// The map's own folder, and three above it.
const FOLDERS_SEARCHED: usize = 4;

#[derive(Default)]
pub struct Class {
    pub members: Vec<Property>,
    pub bytes: usize,
}

#[derive(Default)]
pub struct Classes(BTreeMap<String, Class>);

impl Classes {
    /// From the nearest project that has the folder in it. The error is a whole clause.
    pub fn for_maps_in(folder: &Path, links: &mut Links) -> Result<Self, String> {
        let mut classes = Self::default();
        let Ok(folder) = folder.canonicalize() else {
            return Ok(classes);
        };
        let mut read = |path: &Path, root| {
            let why_not = |why| format!("the project's file {} {why}", path.display());
            links.read(path, root).map_err(why_not)
        };
        for home in folder.ancestors().take(FOLDERS_SEARCHED) {
            for path in projects_in(home) {
                let project = read(&path, "project")?;
                let has_map = |listed: &Element| {
                    let listed = Links::resolve(home, &listed.text).canonicalize();
                    listed.is_ok_and(|listed| folder.starts_with(listed))
                };
                if home != folder && !project.all("folder").any(has_map) {
                    continue;
                }
                // Up to Tiled 1.8, classes were "object types", in a file of their own.
                if let Some(link) = project.get("objectTypesFile") {
                    let path = Links::resolve(home, link);
                    classes.add(&read(&path, "objecttypes")?, &path);
                }
                classes.add(&project, &path);
                return Ok(classes);
            }
        }
        Ok(classes)
    }

    /// Tiled matches the name exactly.
    pub fn get(&self, name: &str) -> Option<&Class> {
        self.0.get(name)
    }

    pub fn members(&self, name: &str) -> &[Property] {
        self.get(name).map_or(&[], |class| &class.members)
    }

    fn add(&mut self, root: &Element, path: &Path) {
        let source = Source::Class(path.into());
        for element in root.all("objecttype") {
            let class = Class {
                members: properties_of(element, &source),
                bytes: element.bytes(),
            };
            self.0
                .extend(element.get("name").map(|it| (it.into(), class)));
        }
    }
}

fn projects_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<_> = (entries.map(|entry| entry.path()))
        .filter(|path| has_extension(path, "tiled-project"))
        .collect();
    paths.sort();
    paths
}
