//! What scripts may spend between them, and who is held back when they spend too much.
//!
//! Work is counted in operations and never timed, so that every machine stops the same script at the
//! same tick. Each of a level's kinds has an account, which all its entities draw on.

use std::collections::BTreeMap;

use k14_world::EntityId;

use crate::fastener::JointHandle;

/// What all scripts earn in a tick.
pub(crate) const OPERATIONS_PER_TICK: u32 = 200_000;
pub(crate) const OPERATIONS_PER_CALL: u32 = 250_000;
/// What can be saved up for a busy tick, such as the first.
const MOST_SAVED: u32 = 2_000_000;
/// However many kinds overspend in one tick, the calls after them may still spend this.
const LEAST_PER_CALL: u32 = 1_000;
/// A kind's first ration is no less, however many entities it has, so that its thrifty ones go on.
const LEAST_SHARE: u32 = 250;
/// The most that scripts may have made and kept, in points.
pub(crate) const MAX_UPKEEP: u32 = 4_000;

/// Something of a script's that costs time or memory in every tick, for as long as it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Holding {
    Entity(EntityId),
    Rod([EntityId; 2]),
    /// An entity's `this`.
    Memory(EntityId),
    Joint(JointHandle),
    Drawing(EntityId),
}

/// An index among the level's kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Payer(pub usize);

#[derive(Clone, Copy, Debug)]
struct Account {
    /// In this tick.
    spent: u32,
    dearest_call: u32,
    /// The most that one call may spend. It only ever falls.
    ration: u32,
    upkeep: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    accounts: Vec<Account>,
    /// What may be spent in this tick, and what has been.
    allowance: u32,
    spent: u32,
    /// How many times a ration has been cut in this tick.
    cuts: u32,
    holdings: BTreeMap<Holding, (Payer, u32)>,
    upkeep: u32,
}

impl Ledger {
    pub fn new(kinds: usize) -> Self {
        let account = Account {
            spent: 0,
            dearest_call: 0,
            ration: OPERATIONS_PER_CALL,
            upkeep: 0,
        };
        Self {
            accounts: vec![account; kinds],
            allowance: MOST_SAVED,
            spent: 0,
            cuts: 0,
            holdings: BTreeMap::new(),
            upkeep: 0,
        }
    }

    /// `lasts` says whether a holding is still there.
    pub fn begin_tick(&mut self, lasts: impl Fn(Holding) -> bool) {
        let saved = self.allowance.saturating_sub(self.spent);
        self.allowance = MOST_SAVED.min(saved + OPERATIONS_PER_TICK);
        (self.spent, self.cuts) = (0, 0);
        for account in &mut self.accounts {
            (account.spent, account.dearest_call) = (0, 0);
        }
        self.holdings.retain(|&holding, &mut (payer, points)| {
            let lasts = lasts(holding);
            if !lasts {
                self.accounts[payer.0].upkeep -= points;
                self.upkeep -= points;
            }
            lasts
        });
    }

    /// The most that its next call may spend.
    pub fn ration(&self, payer: Payer) -> u32 {
        // Hundreds of greedy kinds could each take a whole tick before their turn came to be cut.
        let ceiling = OPERATIONS_PER_CALL.unbounded_shr(self.cuts / 2);
        self.accounts[payer.0]
            .ration
            .min(ceiling.max(LEAST_PER_CALL))
    }

    /// Records a call. If the tick's allowance is then overdrawn, the kind that has spent the most
    /// gets a ration that its dearest calls will not fit in. No other kind suffers for it, and nor do
    /// its own thrifty entities. `count` gives the number of a kind's entities.
    pub fn pay(&mut self, payer: Payer, operations: u32, count: impl Fn(Payer) -> usize) {
        let account = &mut self.accounts[payer.0];
        // This call was its entity's last, and cost too little to cut the others' ration for.
        if operations > account.ration && account.ration <= LEAST_SHARE {
            return;
        }
        account.spent += operations;
        account.dearest_call = account.dearest_call.max(operations);
        self.spent += operations;
        if self.spent <= self.allowance {
            return;
        }
        let greediest = (0..self.accounts.len()).max_by_key(|&index| self.accounts[index].spent);
        let greediest = Payer(greediest.unwrap_or(payer.0));
        let share = OPERATIONS_PER_TICK / count(greediest).max(1) as u32;
        let account = &mut self.accounts[greediest.0];
        account.ration = account
            .ration
            .min(share.max(LEAST_SHARE))
            .min(account.dearest_call / 2);
        // The savings are gone, but the others are not made to answer for what this one spent.
        self.spent -= account.spent;
        (account.spent, account.dearest_call) = (0, 0);
        self.allowance = OPERATIONS_PER_TICK.max(self.spent);
        self.cuts += 1;
    }

    /// Whether it may take on more. Once the whole is used up, a kind with less than an equal share
    /// still may, so that a greedy one cannot stop it.
    pub fn has_room(&self, payer: Payer, points: u32) -> bool {
        let share = MAX_UPKEEP / self.accounts.len() as u32;
        self.upkeep + points <= MAX_UPKEEP || self.accounts[payer.0].upkeep + points <= share
    }

    /// Records a holding, in place of any earlier record of it.
    pub fn hold(&mut self, holding: Holding, payer: Payer, points: u32) {
        if let Some((payer, points)) = self.holdings.insert(holding, (payer, points)) {
            self.accounts[payer.0].upkeep -= points;
            self.upkeep -= points;
        }
        self.accounts[payer.0].upkeep += points;
        self.upkeep += points;
    }

    /// All that is held, in points.
    pub fn upkeep(&self) -> u32 {
        self.upkeep
    }

    /// For a planet that starts again. Savings and rations stay, or restarting would be a way round
    /// them.
    pub fn drop_holdings(&mut self) {
        self.holdings.clear();
        self.upkeep = 0;
        self.accounts.iter_mut().for_each(|it| it.upkeep = 0);
    }
}
