// The Hermit's mind. Round after round, it charges its guns, fires a volley, and then bares its eyes.
//
// Phase 1: it stands, and waves the claws that hold its first two eyes.
// Phase 2: it scuttles up and down, and puts out two eyes on stalks.
// Phase 3: it lunges out of its shell as it fires, and gapes to show its heart.
//
// Its parts read the signals `phase`, `charge`, `fan` and `bare`, and its eyes count `wounds`.

// Ticks into a round. The eyes open as the last wave arrives.
const FIRES_AT = 90;
const CEASES_AT = 170;
const BARES_AT = 230;
const ROUND = 590;
// For each phase: the ticks between waves, and the shots in each gun's fan.
const WAVE_EVERY = [30, 24, 19];
const FAN = [5, 5, 7];
const WOUNDS_PER_PHASE = 6;
const LAST_PHASE = 3;
// It flinches at every third wound, and starts a new round.
const WOUNDS_PER_FLINCH = 3;
// It fights a ship within this many metres, which is twice as far as the ship can shoot.
const REACH = 24;
// Ticks between orders to its motors. It lies still until a ship has first come near.
const POSE_EVERY = 6;

fn step() {
    let wounds = to_int(signal("wounds"));
    let phase = 1 + wounds / WOUNDS_PER_PHASE;
    set_signal("phase", phase);
    if phase > LAST_PHASE { return this.die(); }

    let is_near = alive(ship()) && offset_to(ship()).length < REACH;
    let flinches = wounds / WOUNDS_PER_FLINCH;
    this.clock = if is_near && flinches == this.flinches { (this.clock + 1) % ROUND } else { 0 };
    this.flinches = flinches;
    show_health(if is_near { 1 - to_float(wounds) / (LAST_PHASE * WOUNDS_PER_PHASE) } else { 0 });

    let is_firing = this.clock >= FIRES_AT && this.clock < CEASES_AT;
    let is_wave = is_firing && (this.clock - FIRES_AT) % WAVE_EVERY[phase - 1] == 0;
    set_signal("charge", if this.clock < CEASES_AT { min(1.0, to_float(this.clock) / FIRES_AT) } else { 0 });
    set_signal("fan", if is_wave { FAN[phase - 1] } else { 0 });
    set_signal("bare", if this.clock >= BARES_AT { 1 } else { 0 });
    if now() % POSE_EVERY == 0 && (is_near || this.is_roused == true) {
        this.is_roused = true;
        pose(phase, this.clock >= BARES_AT, is_firing);
    }
}

fn pose(phase, is_bare, is_firing) {
    let seconds = now() / 60.0;
    reach("rail", if phase == 1 { 0 } else { (4 - phase) * sin(36 * seconds) }, 1.5);
    reach("neck", if phase < 3 { 0 } else if is_firing { 2.2 } else { 1 }, 2.5);
    gape("mouth", is_bare && phase == 3);
    for side in ["high", "low"] {
        let outward = if side == "high" { -1 } else { 1 };
        reach(side + "-shoulder", outward * if is_bare { 4 * sin(60 * seconds) } else { 10 }, 25);
        reach(side + "-socket", if is_bare && phase == 2 { 4.2 } else { 0 }, 5);
        reach(side + "-hip-1", 6 * phase * sin(90 * phase * seconds), 120);
        reach(side + "-hip-2", 6 * phase * cos(90 * phase * seconds), 120);
        gape(side, is_bare);
        if find(side + "-eye") == () { shed([side + "-shoulder", side + "-upper", side + "-lower"]); }
        if find(side + "-stalk-eye") == () { snap(side + "-socket"); }
    }
}

// Drives a joint towards an angle or a travel, no faster than `speed`.
fn reach(joint, goal, speed) {
    let at = travel(joint);
    if at != () { drive(joint, clamp(5 * (goal - at), -speed, speed), 5000); }
}

// Opens or shuts a pair of fingers or jaws.
fn gape(pair, is_open) {
    let angle = if is_open { 42 } else { 0 };
    reach(pair + "-upper", -angle, 120);
    reach(pair + "-lower", angle, 120);
}

fn shed(joints) {
    for joint in joints { snap(joint); }
}

// It falls apart, and its door is open to a ship that has not yet taken the orb.
fn die() {
    if this.is_dead != true {
        this.is_dead = true;
        show_health(0);
        score(5000);
        shed(["rail", "neck", "mouth-upper", "mouth-lower", "high-hip-1", "high-hip-2", "low-hip-1", "low-hip-2"]);
        blast(position(find("shell")));
    }
    open("lair", if signal("attached") == 1 { 0 } else { 9999 });
}
