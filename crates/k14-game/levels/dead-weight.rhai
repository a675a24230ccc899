// Holds the snare open while the orb is on its pedestal, and replaces any crate that is lost to the sky.

const CRATES = ["light", "heavy", "spare"];
const DELIVERY = vec(25.5, -8);

fn step() {
    if signal("attached") == 0 { open("snare", 0.1); }

    if now() % 120 != 0 { return; }
    this.crates = this.crates ?? CRATES.map(|id| find(id));
    for i in 0..this.crates.len() {
        if !alive(this.crates[i]) {
            this.crates[i] = create("crate", DELIVERY);
            // New crates are light, so it takes two to stand in for the heavy one.
            if CRATES[i] == "heavy" { create("crate", DELIVERY + vec(1.5, 0)); }
            return;
        }
    }
}
