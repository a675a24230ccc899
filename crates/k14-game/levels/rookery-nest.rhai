// Hatches its `brood` of drones, one at a time, while the ship is near.

const HITS_TO_BURST = 3;
// In metres. None hatches in the face of a ship that is nearer than the first.
const TOO_NEAR = 6;
const WAKES_WITHIN = 13;
// In ticks.
const HATCHING_TIME = 240;

fn step() {
    let wait = (this.hatches_at ?? 0) - now();
    show_glow(if this.brood > 0 { clamp(1.0 - to_float(wait) / HATCHING_TIME, 0, 1) } else { 0 });
    if this.brood < 1 || wait > 0 || !alive(ship()) { return; }

    let mouth = position() + direction(angle()) * 1.9;
    let distance = offset(mouth, position(ship())).length;
    if distance > TOO_NEAR && distance < WAKES_WITHIN {
        create("drone", mouth);
        announce();
        this.brood -= 1;
        this.hatches_at = now() + HATCHING_TIME;
    }
}

fn hit_entity(hit) {
    if hit.fired_by != "ship" { return; }
    this.hits = (this.hits ?? 0) + 1;
    if this.hits == HITS_TO_BURST {
        score(1000);
        kill(me());
    }
}
