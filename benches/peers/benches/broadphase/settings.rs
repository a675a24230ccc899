//! What the environment asks for.

use std::path::PathBuf;

use k14_benches::box_file;
use k14_benches::boxes::{Boxes, SEED};

pub struct Settings {
    /// From `K14_SIZES`: the numbers of boxes, in place of each row's own.
    pub sizes: Option<Vec<usize>>,
    /// From `K14_SEED`.
    pub seed: u64,
    /// From the file that `K14_BOXES` names: a data set in place of all the others.
    pub own_boxes: Option<Boxes>,
}

impl Settings {
    pub fn from_environment() -> Result<Self, String> {
        let text = |name| std::env::var_os(name).map(|value| value.to_string_lossy().into_owned());
        let seed = text("K14_SEED").map_or(Ok(SEED), |seed| {
            let parsed = seed.trim().parse();
            parsed.map_err(|_| format!("K14_SEED is {seed:?}, and should be a whole number"))
        })?;
        let sizes = text("K14_SIZES").map(|list| list.split(',').map(parse_size).collect());
        let own_boxes = std::env::var_os("K14_BOXES").map(|path| {
            // Cargo runs a benchmark in its package's folder. The shell's `PWD` is where the user
            // is.
            let path = PathBuf::from(std::env::var_os("PWD").unwrap_or_default()).join(path);
            let path = std::path::absolute(&path).unwrap_or(path);
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            box_file::read(&path).map(|bounds| Boxes::of_bounds(&name, bounds, seed))
        });
        Ok(Self {
            sizes: sizes.transpose()?,
            seed,
            own_boxes: own_boxes.transpose()?,
        })
    }
}

fn parse_size(text: &str) -> Result<usize, String> {
    let digits = text.trim().replace('k', "000").replace('M', "000000");
    let size = digits.parse().ok().filter(|&size| size > 0);
    size.ok_or_else(|| format!("K14_SIZES has {text:?}, and should be a list such as 300,5k,1M"))
}
