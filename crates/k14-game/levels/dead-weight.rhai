// Holds the snare open while the orb is not in tow, and sees that no mistake shuts the planet for good.

const CRATES = ["light", "heavy", "spare"];
const DELIVERY = vec(25.5, -8);
// What is west of the first and below the second is in the store. East of the third is beyond the gate.
const STORE_EAST = 52;
const STORE_TOP = -15.2;
const GATE = 61.2;
// Ticks that a ship is shut in with the orb, and its beam off, before it drops the orb.
const DROPS_AFTER = 150;

fn step() {
    if signal("attached") == 0 { open("snare", 0.1); }

    this.free_ship();
    if now() % 30 != 0 { return; }
    this.crates = this.crates ?? CRATES.map(|id| find(id));
    this.free_crates();
    if now() % 120 == 0 { this.restock(); }
}

// With the orb in tow the beam takes no crate, so a ship that is snared has to be rid of it.
fn free_ship() {
    let is_snared = signal("attached") == 1 && signal("door:snare") < now() && alive(ship());
    this.snared_for = if is_snared && signal("beam") == 0 && position(ship()).y < STORE_TOP {
        this.snared_for + 1
    } else {
        0
    };
    if this.snared_for == DROPS_AFTER {
        unjoin(ship(), find("orb"));
        announce();
    }
}

// A door opens again if the crate that works it has been shut in behind it.
fn free_crates() {
    let light = position(this.crates[0]);
    let heavy = position(this.crates[1]);
    if light != () && (light.x > GATE || (light.x < STORE_EAST && light.y < STORE_TOP)) { open("store", 1); }
    if heavy != () && heavy.x > GATE { open("gate", 1); }
}

// Replaces a crate that is lost to the sky.
fn restock() {
    for i in 0..this.crates.len() {
        if !alive(this.crates[i]) {
            this.crates[i] = create("crate", DELIVERY);
            // New crates are light, so it takes two to stand in for the heavy one.
            if CRATES[i] == "heavy" { create("crate", DELIVERY + vec(1.5, 0)); }
            return;
        }
    }
}
