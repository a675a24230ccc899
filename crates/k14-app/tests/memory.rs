//! An hour of play through the real screens, with every allocation on every thread counted. It is a
//! program of its own so that no other test's memory is.
#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

#[path = "app/driver.rs"]
#[expect(dead_code, reason = "the other tests use the rest of it")]
mod driver;

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use driver::{Player, route};
use k14_app::files::Loaded;
use k14_game::{Level, Options, Outcome, Ticks};
use winit::keyboard::KeyCode::*;

const KIB: usize = 1 << 10;
const MAX_HELD: usize = 20 * KIB * KIB;
const HOUR: Ticks = Ticks::from_seconds(3600.0);
const PICTURE: [u16; 2] = [160, 90];

static BYTES_HELD: AtomicUsize = AtomicUsize::new(0);
/// Held by each test, so that they take turns.
static TURN: Mutex<()> = Mutex::new(());

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES_HELD.fetch_add(layout.size(), Relaxed);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES_HELD.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// A turret, a laser, a script that prints, shots, deaths and rewinds, all in one run that is never
/// left.
#[test]
fn an_hour_on_one_planet_holds_little_more_than_its_inputs() {
    const WARM_UP: Ticks = Ticks::from_seconds(300.0);
    const RANGE: &str = r#"
        format = 1
        name = "Range"
        surface = [[0, 0], [40, 0]]
        kind = [{ name = "chatter", source = 'fn step() { print("a line to keep"); }' }]
        entity = [
            { kind = "ship", at = [20, 9] },
            { kind = "orb", on = [2, 0] },
            { kind = "turret", on = [28, 0] },
            { kind = "laser", on = [10, 0], on_for = 1, sweep = 60 },
            { kind = "chatter", at = [60, 5] },
        ]"#;

    let _turn = TURN.lock();
    let held_at_first = BYTES_HELD.load(Relaxed);
    let level = Level::parse(RANGE).unwrap();
    let mut player = Player::new();
    (player.app.services).change_settings(|settings| settings.assists.unlimited_ships = true);
    (player.app).play(Loaded::without_files(&level), Options::default());
    player.wait_for_pars();

    let now = |player: &Player| player.flight().run.game().ticks();
    let mut rng = fastrand::Rng::with_seed(14);
    let mut held_once_warm = None;
    while now(&player) < HOUR {
        let before = now(&player);
        for _ in 0..60 {
            player.hold(&[rng.choice([KeyA, KeyD, KeyJ, KeyJ]).unwrap()], 20);
        }
        player.hold(&[KeyQ], 10);
        assert_eq!(now(&player), before + Ticks(60 * 20 - 2 * 10));
        player.picture(PICTURE);

        if now(&player) >= WARM_UP {
            let held = BYTES_HELD.load(Relaxed);
            let growth = held.saturating_sub(*held_once_warm.get_or_insert(held));
            // The inputs are a byte a tick, in a list with room for up to twice as many.
            let allowed = 2 * HOUR.0 as usize + 256 * KIB;
            assert!(growth < allowed, "{growth} bytes by {}", now(&player));
            assert!(held < held_at_first + MAX_HELD, "{held} bytes");
        }
    }
    println!("{held_once_warm:?} bytes once warm, and {BYTES_HELD:?} at the end");
    let flight = player.flight();
    assert!(flight.frame().ships_lost > 100);
    assert_eq!(
        flight.run.game().script_messages().last().unwrap().tick,
        now(&player)
    );
}

/// Wins, results, replays, ghosts, records and menus, round and round the campaign.
#[test]
fn an_hour_of_winning_leaves_nothing_behind() {
    let _turn = TURN.lock();
    let held_at_first = BYTES_HELD.load(Relaxed);
    let planets = Vec::from_iter(Level::in_order_of_play());
    let mut player = Player::new();
    let mut routes = Vec::with_capacity(planets.len());
    let mut held_after_laps = Vec::with_capacity(100);
    let mut played = Ticks(0);
    player.tap(&[Enter]);
    // The first lap makes the ghosts, and the others are compared with it.
    while played < HOUR || held_after_laps.len() < 3 {
        for (index, planet) in planets.iter().enumerate() {
            player.tap(&[Enter]);
            assert_eq!(player.flight().level().name(), planet.name());
            let is_first_lap = routes.len() == index;
            assert_eq!(player.flight().ghost.is_none(), is_first_lap);
            if is_first_lap {
                routes.push(route(player.flight().run.game()));
            }
            player.fly_to_the_results(&routes[index]);
            assert_eq!(player.flight().frame().outcome, Outcome::Won);
            assert_eq!(player.inputs(), routes[index]);
            played = played + player.flight().frame().tick;

            player.tap(&[ArrowUp, ArrowUp, Enter]);
            assert_eq!(player.screen(), "Theatre");
            player.wait(60);
            player.picture(PICTURE);
            player.tap(&[Escape, Escape, ArrowRight]);
            assert_eq!(player.screen(), "Planets");
        }
        player.wait_for_pars();
        player.app.services.finish_saving();
        held_after_laps.push(BYTES_HELD.load(Relaxed));
    }
    assert_eq!(player.store().progress.value.planets.len(), planets.len());
    assert_eq!(player.replays_kept(), planets.len() * held_after_laps.len());
    println!("bytes after each lap: {held_after_laps:?}");
    let [first, _, .., last] = held_after_laps[..] else {
        panic!("an hour was too few laps to compare")
    };
    assert!(last < first + 4 * KIB);
    assert!(last < held_at_first + MAX_HELD);
}
