// The Weaver's heart, which works all its joints. Each half has a crystal crown over a thread that ties its jaws
// shut. A blast between open jaws wounds it, and it rolls over to show the other half. The second wound kills it.

const HALVES = ["top", "low"];
const SIDES = ["left", "right"];
// Its moods, which the spinnerets read from the signal `weaver`.
const ASLEEP = 0;
const STALKING = 1;
const BARED = 2;
const GAPING = 3;
const ROLLING = 4;
const DYING = 5;
// Lengths are in metres, and times in ticks.
const WAKES_WITHIN = 24;
const CROWN_HEIGHT = 5.3;
const TANTRUM = 240;
const CURL_TIME = 120;
const ROLL_TIME = 260;
const SNAP_EVERY = 16;
const THINK_EVERY = 6;

fn step() {
    if this.mood == () {
        this.mood = ASLEEP;
        this.spent = [];
        this.stride = 0.0;
    }
    if this.mood == DYING { return this.fall_apart(); }
    if this.mood == ASLEEP && !(alive(ship()) && offset_to(ship()).length < WAKES_WITHIN) { return; }

    if blasted() && this.mood == GAPING { this.take_wound(); }
    if now() % THINK_EVERY != 0 && this.mood != DYING { return; }
    if this.mood != DYING { this.take_stock(); }
    set_signal("weaver", this.mood);
    set_signal("weaver-wounds", this.spent.len());
    show_glow(if this.mood == GAPING { 0.6 + 0.4 * sin(now() * 12) } else { 0.2 });
    this.move_body();
    this.move_limbs();
}

fn is_gone(joint) { travel(joint) == () }

fn is_open(half) { is_gone(half + "-thread") && !this.spent.contains(half) }

// Sets the mood and the health bar by what has been broken.
fn take_stock() {
    let health = 1.0 - 0.26 * this.spent.len();
    this.mood = STALKING;
    for half in HALVES {
        let is_cut = is_gone(half + "-thread");
        if is_cut { health -= 0.12; }
        if !is_cut && !is_gone(half + "-root") { continue; }
        health -= 0.12;
        if this[half] == () {
            // What is left of the crown would sit on the horns, so it bursts.
            this[half] = true;
            carve(position() + direction(travel("waist") + if half == "top" { 0 } else { 180 }) * CROWN_HEIGHT, 2.6);
            snap(half + "-root");
            score(500);
            this.rages_until = now() + TANTRUM;
        }
        if !this.spent.contains(half) { this.mood = max(this.mood, if is_cut { GAPING } else { BARED }); }
    }
    if now() < (this.rages_until ?? 0) { this.mood = BARED; }
    if now() < (this.rolls_until ?? 0) { this.mood = ROLLING; }
    show_health(health);
}

fn take_wound() {
    let order = if gravity().y < 0 { HALVES } else { ["low", "top"] };
    let half = if this.is_open(order[0]) { order[0] } else { order[1] };
    this.spent.push(half);
    score(2000);
    announce();
    this.rolls_until = now() + CURL_TIME + ROLL_TIME;
    // The half that is left is turned against gravity, where a barrel can be dropped on it.
    this.facing = if half == order[0] { 180 } else { 0 };
    if this.spent.len() == HALVES.len() {
        this.mood = DYING;
        this.dying = 0;
    }
}

// Drives a hinge towards an angle, at no more than `most` degrees a second.
fn bend(joint, to, most, strength) {
    drive(joint, clamp(4 * turn(to - travel(joint)), -most, most), strength);
}

fn move_body() {
    let rage = 1 + 0.4 * this.spent.len();
    let pace = if this.mood == STALKING { 0.5 } else { 0.65 };
    this.stride += pace * rage * THINK_EVERY;
    let reach = if this.mood == STALKING { 3.0 } else if this.mood == BARED { 1.5 } else { 0.0 };
    // It scuttles to one side, freezes, and scuttles back.
    let side = if sin(this.stride) > 0 { 1 } else { -1 };
    drive("rail", clamp(3 * (reach * side - travel("rail")), -3.0, 3.0), 3000);
    let rock = if this.mood == BARED { -10.0 * side } else { 0.0 };
    // It curls up before it rolls, which is the ship's warning.
    let is_curling = now() < (this.rolls_until ?? 0) - ROLL_TIME;
    bend("waist", (this.facing ?? 0) + rock, if is_curling { 0.0 } else { 45.0 }, 20000);
}

fn move_limbs() {
    for half in HALVES {
        for side in SIDES {
            let limb = half + "-" + side;
            // Which way round is towards the crown.
            let inward = if (half == "top") == (side == "right") { 1 } else { -1 };
            let swing = sin(3 * this.stride + 90 * inward);
            let pose = if this.mood == ROLLING {
                [6, -58]
            } else if this.mood == GAPING {
                [-24, 30 + 18 * swing]
            } else if this.mood == BARED {
                [-4 + 12 * swing, 25 + 25 * swing]
            } else {
                [-6 + 14 * swing, 4 - 18 * swing]
            };
            bend(limb + "-hip", inward * pose[0], 50.0, 1500);
            bend(limb + "-knee", inward * pose[1], 70.0, 600);
            drive(limb + "-cheek", inward * if this.mood == GAPING && this.is_open(half) { -40 } else { 40 }, 60);
        }
    }
}

// Sheds its shins, thighs and jaws one at a time, and then bursts.
fn fall_apart() {
    this.dying += 1;
    if this.dying % SNAP_EVERY != 0 { return; }
    let count = this.dying / SNAP_EVERY - 1;
    if count < 12 {
        let limb = HALVES[count % 2] + "-" + SIDES[count / 2 % 2];
        let part = find(limb + ["-shin", "-thigh", "-jaw"][count / 4]);
        snap(limb + ["-knee", "-hip", "-cheek"][count / 4]);
        if alive(part) { blast(position(part)); }
        show_health(0.02);
        return;
    }
    for x in [-4, 0, 4] { blast(position() + vec(x, 0)); }
    kill(find("body"));
    show_health(0);
    open("nest", 9999);
    score(5000);
    kill(me());
}
