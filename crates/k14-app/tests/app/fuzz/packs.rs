use std::path::Path;

use k14_app::files::{self, Destination, Pack};
use tempfile::tempdir;
use toml::Table;

use super::harness::{Reading, fuzz};
use super::plays::assert_explained;
use crate::{LIFT, write};

const SAMPLES: [&str; 3] = [
    "format = 1\nname = 'Deep'\nauthor = 'Ada'\nplanets = ['a.toml', 'b.toml', 'in/c.toml']\n",
    "# A pack of caves, with the easiest of them first.\r\nFormat = 1\r\nname = \"Tiefe Höhlen\"\r\n\
     planets = [ # in order\r\n  \"b.toml\", # the long way down\r\n  # and then\r\n  'in\\c.toml' # the last\r\n]\r\n",
    "planets = [\n  'a.toml', # '../outside.toml',\n  './b.toml',\n]\nformat = 1\nname = 'X' # to be thought of\n",
];

fn files_of(path: &Path) -> Vec<String> {
    let pack = Pack::read(path).unwrap();
    pack.require_no_faults().unwrap();
    pack.planets().iter().map(|it| it.file.clone()).collect()
}

#[test]
fn a_pack_is_explained_or_stays_in_its_folder_and_can_be_added_to_and_reordered() {
    let folder = tempdir().unwrap();
    for name in [
        "outside.toml",
        "deep/a.toml",
        "deep/b.toml",
        "deep/in/c.toml",
    ] {
        write(&folder, name, LIFT);
    }
    let new = write(&folder, "deep/new.toml", LIFT);
    let inside = folder.path().join("deep").canonicalize().unwrap();
    fuzz(&SAMPLES.map(Vec::from), 5..=50, |bytes| {
        let path = write(&folder, "deep/pack.toml", bytes);
        let pack = Pack::read(&path).unwrap();
        assert!(!pack.title().contains(char::is_control));
        for found in (0..pack.planets().len()).filter_map(|place| pack.path_of(place).ok()) {
            assert!(found.canonicalize().unwrap().starts_with(&inside));
        }
        if let Err(error) = pack.require_no_faults() {
            assert_explained(error.downcast_ref().unwrap());
            return Reading::Refused;
        }
        let text = files::read_text(&path).unwrap();
        if let Ok(table) = text.parse::<Table>() {
            let listed = table.iter().find(|it| it.0.eq_ignore_ascii_case("planets"));
            assert_eq!(
                listed.unwrap().1.as_array().unwrap().len(),
                pack.planets().len()
            );
        }

        let mut expected = files_of(&path);
        files::put_in_pack(&new, Destination::Existing(&path)).unwrap();
        files::move_in_pack(&new, &path, 0).unwrap();
        expected.insert(0, "new.toml".into());
        assert_eq!(files_of(&path), expected);
        let comments = |text: &str| text.matches('#').count();
        assert_eq!(comments(&files::read_text(&path).unwrap()), comments(&text));
        Reading::Accepted
    });
}
