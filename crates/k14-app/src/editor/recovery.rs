//! Copies of unsaved work, which outlive an editor that is killed.
//!
//! Each editor has a `NAME.json`, and holds a lock on `NAME.lock` for as long as it runs. So a copy whose lock can be
//! taken has been left behind.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::companions::Companions;
use super::text::Source;
use super::workpiece::Workpiece;
use crate::calendar::seconds_since_1970;
use crate::files::{self, has_extension};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Unsaved {
    format: u32,
    text: String,
    pristine: String,
    on_disk: Option<String>,
    path: Option<StoredPath>,
    home: Option<StoredPath>,
    scripts: BTreeMap<String, String>,
}

/// As text, unless it is not Unicode.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredPath {
    Text(PathBuf),
    Raw(OsString),
}

impl StoredPath {
    fn of(path: &Path) -> Self {
        match path.to_str() {
            Some(_) => Self::Text(path.into()),
            None => Self::Raw(path.into()),
        }
    }

    fn into_path(self) -> PathBuf {
        match self {
            Self::Text(path) => path,
            Self::Raw(path) => path.into(),
        }
    }
}

/// Keeps one editor's copy up to date, on another thread.
pub struct Keeper {
    folder: PathBuf,
    claim: Option<Claim>,
    /// The version that the copy holds, or soon will.
    kept: Weak<Source>,
    writing: Option<JoinHandle<Result<()>>>,
}

struct Claim {
    copy: PathBuf,
    lock: File,
}

impl Claim {
    /// `None` if another editor has it.
    fn take(copy: PathBuf) -> Result<Option<Self>> {
        let path = copy.with_extension("lock");
        let lock = File::options().append(true).create(true).open(&path);
        let lock = lock.with_context(|| format!("cannot write {}", path.display()))?;
        // Not every file system has locks.
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_taken).then_some(Self { copy, lock }))
    }

    fn erase(self) {
        _ = fs::remove_file(&self.copy);
        drop(self.lock);
        _ = fs::remove_file(self.copy.with_extension("lock"));
    }
}

impl Keeper {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            claim: None,
            kept: Weak::new(),
            writing: None,
        }
    }

    /// Whether the copy may not yet be as the work is.
    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    /// Starts on whatever the copy needs, unless it is still being written.
    pub fn follow(&mut self, work: &Workpiece) -> Result<()> {
        if self.writing.as_ref().is_some_and(|it| !it.is_finished()) {
            return Ok(());
        }
        let written = self.wait();
        let source = work.document.source();
        if !work.is_modified() {
            self.discard();
        } else if !self.kept.ptr_eq(&Arc::downgrade(source)) {
            self.kept = Arc::downgrade(source);
            let (copy, unsaved) = (self.claim()?, Unsaved::of(work));
            let write =
                move || files::write_atomically(&copy, &serde_json::to_vec_pretty(&unsaved)?);
            self.writing = Some(thread::spawn(write));
        }
        written
    }

    /// Returns once the copy is as the work is.
    pub fn finish(&mut self, work: &Workpiece) -> Result<()> {
        self.wait().and(self.follow(work)).and(self.wait())
    }

    /// For work that has been saved, or that its author has thrown away.
    pub fn discard(&mut self) {
        _ = self.wait();
        self.kept = Weak::new();
        if let Some(claim) = self.claim.take() {
            claim.erase();
        }
    }

    fn wait(&mut self) -> Result<()> {
        let ended = self.writing.take().map_or(Ok(Ok(())), JoinHandle::join);
        ended.unwrap_or_else(|_| Err(anyhow!("the copy could not be written")))
    }

    fn claim(&mut self) -> Result<PathBuf> {
        let folder = &self.folder;
        fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))?;
        let mut numbers = seconds_since_1970()..;
        loop {
            if let Some(claim) = &self.claim {
                return Ok(claim.copy.clone());
            }
            let copy = folder.join(format!("{}.json", numbers.next().unwrap_or_default()));
            self.claim = Claim::take(copy)?.filter(|it| !it.copy.exists());
        }
    }
}

impl Unsaved {
    fn of(work: &Workpiece) -> Self {
        Self {
            format: FORMAT,
            text: work.document.text().into(),
            pristine: work.pristine.clone(),
            on_disk: work.on_disk.clone(),
            path: work.path().map(StoredPath::of),
            home: work.companions.home.as_deref().map(StoredPath::of),
            scripts: (*work.companions.carried).clone(),
        }
    }

    /// One undo leads back to the text as it was last saved.
    fn into_work(self) -> Result<Workpiece> {
        ensure!(self.format == FORMAT, "it is from a newer k14");
        let companions = Companions {
            home: self.home.map(StoredPath::into_path),
            carried: Arc::new(self.scripts),
        };
        let mut work = Workpiece::unfiled(self.pristine.clone(), companions.clone())
            .or_else(|_| Workpiece::unfiled(self.text.clone(), companions))?;
        work.document.replace(self.text)?;
        work.path = self.path.map(StoredPath::into_path);
        (work.on_disk, work.pristine) = (self.on_disk, self.pristine);
        Ok(work)
    }
}

/// Work that an editor left unsaved. Dropping it leaves its copy for another time.
pub struct Orphan {
    pub work: Workpiece,
    pub keeper: Keeper,
}

impl Orphan {
    /// The newest in a folder. `failures` gets a line for each newer one that cannot be read.
    pub fn find(folder: &Path, failures: &mut Vec<String>) -> Option<Self> {
        files::clear_leftovers(folder);
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let mut copies = Vec::from_iter(
            entries
                .map(|it| it.path())
                .filter(|it| has_extension(it, "json")),
        );
        copies.sort();
        copies.into_iter().rev().find_map(|copy| {
            let failed = |why| {
                format!(
                    "the unsaved planet in {} cannot be read: {why:#}",
                    copy.display()
                )
            };
            Self::adopt(&copy)
                .map_err(|why| failures.push(failed(why)))
                .ok()?
        })
    }

    fn adopt(copy: &Path) -> Result<Option<Self>> {
        let Some(claim) = Claim::take(copy.into())? else {
            return Ok(None);
        };
        let work = serde_json::from_slice::<Unsaved>(&fs::read(copy)?)?.into_work()?;
        let mut keeper = Keeper::new(files::folder_of(copy).into());
        (keeper.claim, keeper.kept) = (Some(claim), Arc::downgrade(work.document.source()));
        Ok(Some(Self { work, keeper }))
    }
}
