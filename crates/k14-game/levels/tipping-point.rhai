// The pawls of the seesaw and the drum, which keep a ship from simply shoving its way past them.

const LOOSE = 128;
const PAN = vec(51.4, -24);
const ALCOVE = vec(62.4, -24);
const CRATES_NEEDED = 2;
// In degrees: how far the seesaw gives under too few crates, and under enough.
const CREAK = 2.5;
const TIPPED = 45;
// The drum's angles: hauled past its balance, with its mouth at the porch, and with it at the flue.
const OVER_CENTRE = -35;
const AT_PORCH = -62;
const AT_FLUE = 73;
const DRUM_FRICTION = 7;

fn step() {
    if this.is_tipped == () {
        this.is_tipped = false;
        this.is_hauled = false;
        this.loaded_for = 0;
        this.crates = [find("first"), find("second"), find("third")];
    }
    if !this.is_tipped { this.restock(); }
    this.work_seesaw();
    this.work_drum();
}

// Replaces a crate that has been lost to the sky.
fn restock() {
    for i in 0..this.crates.len() {
        if !alive(this.crates[i]) { this.crates[i] = create("crate", ALCOVE + vec(1.5 * (i - 1), 0)); }
    }
}

fn work_seesaw() {
    let crates = crates_in_pan();
    // A crate that is still on the beam does not count.
    this.loaded_for = if crates >= CRATES_NEEDED && signal("beam") == 0 { this.loaded_for + 1 } else { 0 };
    if this.loaded_for == 20 && !this.is_tipped {
        this.is_tipped = true;
        announce();
    }
    let down = if gravity().y < 0 { -1 } else { 1 };
    let goal = if this.is_tipped { TIPPED } else { min(crates, 1) * CREAK };
    drive("fulcrum", clamp(2 * (down * goal - travel("fulcrum")), -16, 16));
}

fn crates_in_pan() {
    let count = 0;
    for seen in peek(PAN - gravity().unit * 0.8, 0, 360, 2, LOOSE) {
        let is_inside = abs(seen.offset.x) < 1.9 && abs(seen.offset.y) < 1.6;
        if seen.kind == "crate" && is_inside && velocity(seen.entity).length < 0.5 { count += 1; }
    }
    count
}

fn work_drum() {
    let turned = angle(find("drum"));
    if turned < OVER_CENTRE { this.is_hauled = true; }
    if signal("attached") == 1 {
        drive("axle", clamp(2 * (AT_FLUE - turned), -32, 32));
    } else if this.is_hauled {
        drive("axle", clamp(2 * (AT_PORCH - turned), -20, 20));
    } else if this.is_tipped {
        // It turns freely towards the porch, and not the other way.
        drive("axle", if turned > 1 { -5 } else { 0 }, if turned > 1 { 1000 } else { DRUM_FRICTION });
    } else {
        drive("axle", -turned);
    }
}
