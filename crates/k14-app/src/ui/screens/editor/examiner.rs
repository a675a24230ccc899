//! Checks each version of a planet and has the autopilot try it, on other threads. Only the newest version counts,
//! and at most one check and one search run at a time.

use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use k14_game::{Game, Input, Level, Options, Replay, Stuck};

use crate::editor::{Companions, Draft, Group, Review, Route, Source, Table};
use crate::proofs;
use crate::ui::job::Job;

/// The autopilot waits until a version has stood this long, so that a held arrow key starts no search.
const SETTLING: Duration = Duration::from_millis(200);

/// A verdict stands for this long after a change, so that it does not flicker while a quick check runs.
const GRACE: Duration = Duration::from_millis(400);

/// What the autopilot makes of a planet.
#[derive(Clone, Default)]
pub enum Verdict {
    /// The planet has faults, or has yet to be checked.
    #[default]
    Untried,
    /// With how far it has got, and where it is held up if it is.
    Trying {
        percent: u8,
        stuck: Option<Stuck>,
    },
    Won {
        route: Route,
        inputs: Vec<Input>,
    },
    Stuck(Option<Stuck>),
}

#[derive(Default)]
pub struct Examiner {
    /// Of the newest version that has been checked, which may be a moment behind.
    pub review: Review,
    pub verdict: Verdict,
    /// The version that waits for its check.
    waiting: Option<Version>,
    checking: Job<(Review, Option<Subject>)>,
    /// How long the verdict has been of an older version.
    lag: Duration,
    /// What the verdict is about.
    subject: Option<Subject>,
    /// How long until its search may start; `None` once that has.
    until_search: Option<Duration>,
    searching: Job<(Route, Vec<Input>)>,
}

struct Version {
    source: Arc<Source>,
    /// What a drag has made of it so far.
    dragged: Option<Draft>,
    companions: Companions,
}

/// A planet, as far as the autopilot cares.
struct Subject {
    level: Level,
    identity: u64,
    plan: Vec<Table>,
}

impl Examiner {
    pub fn submit(
        &mut self,
        source: &Arc<Source>,
        dragged: Option<Draft>,
        companions: &Companions,
    ) {
        self.waiting = Some(Version {
            source: source.clone(),
            dragged,
            companions: companions.clone(),
        });
    }

    /// Whether the review and the verdict may be of an older version.
    pub fn is_checking(&self) -> bool {
        self.waiting.is_some() || self.checking.is_pending()
    }

    /// Whether they have been so for long enough to mislead.
    pub fn is_behind(&self) -> bool {
        self.lag > GRACE
    }

    pub fn is_busy(&self) -> bool {
        self.is_checking() || self.until_search.is_some() || self.searching.is_pending()
    }

    pub fn replay(&self) -> Option<Replay> {
        let (Verdict::Won { inputs, .. }, Some(subject)) = (&self.verdict, &self.subject) else {
            return None;
        };
        Some(Replay::record(&subject.level, Options::default(), inputs))
    }

    pub fn poll(&mut self, elapsed: Duration) {
        if let Poll::Ready(Some((review, subject))) = self.checking.poll() {
            self.review = review;
            self.take_up(subject);
        }
        if !self.checking.is_pending()
            && let Some(version) = self.waiting.take()
        {
            self.checking = Job::start(move |_| Some(version.check()));
        }
        self.lag = if self.is_checking() {
            self.lag + elapsed.min(GRACE / 3)
        } else {
            Duration::ZERO
        };
        self.poll_search(elapsed);
    }

    /// A change to a name or a colour leaves the verdict standing.
    fn take_up(&mut self, subject: Option<Subject>) {
        let is_same = (subject.as_ref().zip(self.subject.as_ref()))
            .is_some_and(|(new, old)| new.identity == old.identity && new.plan == old.plan);
        if !is_same {
            self.searching.watch().cancel();
            self.until_search = subject.as_ref().map(|_| SETTLING);
            self.verdict = match subject {
                Some(_) => Verdict::Trying {
                    percent: 0,
                    stuck: None,
                },
                None => Verdict::Untried,
            };
        }
        self.subject = subject;
    }

    fn poll_search(&mut self, elapsed: Duration) {
        let (was_pending, result) = (self.searching.is_pending(), self.searching.poll());
        let watch = self.searching.watch();
        if was_pending && !watch.is_cancelled() {
            self.verdict = match result {
                Poll::Pending => Verdict::Trying {
                    percent: watch.percent(),
                    stuck: watch.stuck(),
                },
                Poll::Ready(Some((route, inputs))) => Verdict::Won { route, inputs },
                Poll::Ready(None) => Verdict::Stuck(watch.stuck()),
            };
        }
        self.until_search = self.until_search.map(|it| it.saturating_sub(elapsed));
        let is_due = |left: &mut Duration| left.is_zero() && !self.searching.is_pending();
        if self.until_search.take_if(is_due).is_some()
            && let Some(Subject { level, .. }) = &self.subject
        {
            let level = level.clone();
            self.searching = Job::start(move |watch| {
                let game = Game::new(&level, Options::default());
                let inputs = proofs::win(&game, watch)?;
                Some((Route::of(game, &inputs), inputs))
            });
        }
    }
}

impl Version {
    fn check(self) -> (Review, Option<Subject>) {
        let review = match self.dragged {
            Some(draft) => Review::of_draft(&self.source, draft, &self.companions),
            None => Review::of(&self.source, &self.companions),
        };
        let subject = review.level.clone().map(|level| Subject {
            identity: level.identity(),
            plan: self
                .source
                .draft
                .of(Group::Plan)
                .map(|(_, step)| step.clone())
                .collect(),
            level,
        });
        (review, subject)
    }
}
