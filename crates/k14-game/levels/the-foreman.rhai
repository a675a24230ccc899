// The Foreman's mind. Its phase is one more than the knuckles that it has lost:
// 1. it paces and flexes its claws; 2. it hunts with the claw that is left; 3. it spreads its shell and charges.
// Whenever the ship is right over a weak point it stops to glare, which is the moment to let go.

const SIDES = [["west", -1], ["east", 1]];
const HALVES = [["top", 1], ["low", -1]];
// In metres.
const WAKES_WITHIN = 29;
const RAIL = 4;
const GLARES_WITHIN = 3;
const GLARES_UNTIL = 6;
// In ticks, as the level has them.
const LASER_PERIOD = 300;
const LASERS_OFF = 60;
// Ticks between the blasts in which it dies.
const THROE = 20;

fn step() {
    if this.dying != () { return this.die(); }
    if !alive(find("heart")) {
        this.dying = 0;
        show_health(0);
        drive("rail", 0);
        for id in ["west-low-laser", "west-top-laser"] {
            if alive(find(id)) { kill(find(id)); }
        }
        return;
    }

    let weak_points = [];
    for side in SIDES {
        let knuckle = find(side[0] + "-knuckle");
        if alive(knuckle) { weak_points.push(knuckle); } else { shed_arm(side[0]); }
    }
    let phase = 3 - weak_points.len();
    if phase == 3 { weak_points.push(find("heart")); }
    set_signal("phase", phase);

    let is_awake = alive(ship()) && offset_to(ship()).length < WAKES_WITHIN;
    show_health(if is_awake { (4 - phase) / 3.0 } else { 0 });
    let gap = if is_awake { nearest_gap(weak_points) } else { 99 };
    this.glares = abs(gap) < if this.glares == true { GLARES_UNTIL } else { GLARES_WITHIN };

    this.walk(phase, is_awake, gap);
    // The shell spreads only while its lasers are off, so that they do not rake the pads.
    if phase == 3 && now() % LASER_PERIOD == LASERS_OFF { this.is_spread = true; }
    if now() % 3 == 0 { this.pose(phase); }
}

// How far the ship is to the side of the weak point that it is most nearly over.
fn nearest_gap(weak_points) {
    let least = 99;
    for it in weak_points {
        let gap = offset(position(it), position(ship())).x;
        if abs(gap) < abs(least) { least = gap; }
    }
    least
}

fn walk(phase, is_awake, gap) {
    this.way = this.way ?? 1;
    if travel("rail") * this.way > RAIL { this.way = -this.way; }
    let speed = if this.glares || !is_awake {
        0
    } else if phase == 1 {
        this.way * 1.2
    } else if phase == 2 {
        clamp(gap, -2, 2)
    } else {
        this.way * 3.2
    };
    drive("rail", speed, 400);
}

fn pose(phase) {
    let beat = now() * (1 + phase * 0.6);
    let rattle = (phase - 1) * (4 + 4 * sin(beat * 4));
    for side in SIDES {
        let swing = if this.glares { 0 } else { (12 + 6 * phase) * sin(beat * 0.6) };
        bend(side[0] + "-arm-pin", swing, 3000);
        for half in HALVES {
            let name = side[0] + "-" + half[0];
            let outward = side[1] * half[1];
            bend(name + "-finger-pin", outward * (16 + 16 * sin(beat * 2)), 300);
            let spread = if this.is_spread == true { 142 + 10 * sin(beat) } else { rattle };
            bend(name + "-shell-pin", -outward * spread, 1000);
        }
    }
}

fn bend(joint, goal, strength) {
    let now_at = travel(joint);
    if now_at != () { drive(joint, clamp(4 * (goal - now_at), -70, 70), strength); }
}

fn shed_arm(side) {
    if snap(side + "-arm-pin") {
        for half in HALVES { snap(side + "-" + half[0] + "-finger-pin"); }
    }
}

// The plates are blown off one by one, and then the spine leaves its rail.
fn die() {
    this.dying += 1;
    if this.dying % THROE != 0 || this.dying > 5 * THROE { return; }
    let throe = this.dying / THROE - 1;
    if throe < 4 {
        let name = SIDES[throe % 2][0] + "-" + HALVES[throe / 2][0];
        snap(name + "-shell-pin");
        blast(position(find(name + "-shell")));
    } else {
        snap("rail");
        blast(position(find("spine")));
        open("vault", 9999);
        score(3000);
        announce();
    }
}
