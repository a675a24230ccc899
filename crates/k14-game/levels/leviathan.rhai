// The last guardian. It posts its `phase`: 1 asleep in its shell, 2 with its eyes bared, 3 with its heart bared,
// and 4 dying.

const ARMS = ["arm-1", "arm-2", "arm-3", "arm-4"];
const LINKS = ["a", "b", "c"];
// Which way each arm turns to lift away from the shell's lip.
const HANDS = [-1, 1, 1, -1];
// For each phase: the metres that each half of the shell stands open, and the arms' lean, swing and pace in
// degrees a link, and degrees a tick.
const GAPE = [0, 0, 2.8, 4.5, 4.5];
const LEAN = [0, -24, 0, 16, 16];
const SWING = [0, 4, 12, 20, 24];
const PACE = [0, 0.6, 1.1, 1.5, 4.0];
// In degrees a second.
const RIB_SPEED = 32;
// Its health, in wounds: those that the eyes and the heart take, and a share for the valve.
const HEALTH = 20.0;
const VALVE_WOUNDS = 4;
// In metres.
const WAKES_WITHIN = 25;
const CRUST_AT = 7.9;
const CRUST_CORE = 1.2;
const SHELL_REACH = 12.5;
const SHIP_CLEAR = 4.5;
// In newtons.
const BREATH = 1.2;
// In ticks: the time to get off its back as it wakes, and between the links that it sheds as it dies.
const STIRRING = 120;
const SHEDS_EVERY = 15;

fn step() {
    let phase = phase_now();
    if phase != signal("phase") {
        set_signal("phase", phase);
        this.began = now();
        enter(phase);
    }
    let distance = if alive(ship()) { offset_to(ship()).length } else { 1000.0 };
    if distance < WAKES_WITHIN || phase > 1 {
        let wounds = signal("wounds") + VALVE_WOUNDS * signal("weighed");
        show_health(1 - wounds / HEALTH);
    }
    if now() % 10 == 0 { writhe(if now() - this.began < STIRRING && phase == 2 { 1 } else { phase }); }
    if phase == 2 { this.crumble(); }
    if phase == 3 && distance < SHELL_REACH {
        push(ship(), offset_to(ship()).unit * BREATH * sin(now() * 1.2));
    }
    if phase == 4 { die(now() - this.began); }
}

fn phase_now() {
    if signal("weighed") == 0 { return 1; }
    if alive(find("west-eye")) || alive(find("east-eye")) { return 2; }
    if alive(find("heart")) { 3 } else { 4 }
}

fn enter(phase) {
    if phase > 1 { announce(); }
    if phase == 2 {
        for side in [-1, 1] {
            let lair = position() + vec(5, side * 15);
            if is_clear(lair) { create("drone", lair); }
        }
    } else if phase == 3 {
        for joint in ["west-bolt", "east-bolt", "west-root", "east-root"] { snap(joint); }
        drive("axle", RIB_SPEED);
    } else if phase == 4 {
        for part in ["west-fence", "east-fence", "sting-1", "sting-2", "sting-3", "sting-4"] {
            if alive(find(part)) { kill(find(part)); }
        }
        drive("axle", 4 * RIB_SPEED);
        open("vault", 9999);
        score(10000);
    }
}

// A crust that has been dug to its root falls away from the eye.
fn crumble() {
    for side in ["west", "east"] {
        if this[side] == () && travel(side + "-root") == () {
            this[side] = true;
            carve(position() + vec(if side == "west" { -CRUST_AT } else { CRUST_AT }, 0), CRUST_CORE);
        }
    }
}

// A wave runs down each arm.
fn writhe(phase) {
    for rail in ["top-rail", "bottom-rail"] { steer(rail, GAPE[phase], 1.2); }
    for arm in 0..ARMS.len() {
        for link in 0..LINKS.len() {
            let wave = sin(now() * PACE[phase] + arm * 100 - link * 60);
            steer(ARMS[arm] + LINKS[link] + "-pin", HANDS[arm] * (LEAN[phase] + SWING[phase] * wave), 40);
        }
    }
}

fn steer(joint, to, fastest) {
    let at = travel(joint);
    if at != () { drive(joint, clamp((to - at) * 2, -fastest, fastest), 5000); }
}

// It sheds its arms from the tips inward. The ribs and the shell go once the ship is out from between them.
fn die(ticks) {
    if ticks % SHEDS_EVERY != 0 { return; }
    let count = ticks / SHEDS_EVERY;
    if count < ARMS.len() * LINKS.len() {
        let link = ARMS[count % ARMS.len()] + LINKS[LINKS.len() - 1 - count / ARMS.len()];
        snap(link + "-pin");
        burst(position(find(link)));
        burst(position() + direction(count * 137) * count * 0.6);
    } else if !alive(ship()) || abs(offset_to(ship()).x) > SHELL_REACH {
        for joint in ["spine", "axle", "top-rail", "bottom-rail"] { snap(joint); }
        for heading in [0, 72, 144, 216, 288] { burst(position() + direction(heading) * 4); }
        remove(me());
    }
}

// No blast is set off where it would rob the victor.
fn burst(at) {
    if is_clear(at) { blast(at); }
}

fn is_clear(at) { !alive(ship()) || offset(at, position(ship())).length > SHIP_CLEAR }
