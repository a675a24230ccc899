// Brings down a row of teeth, whose roots are `half` metres above or below the line from here along `span`.
// In the chase it goes when the ship is `lead` metres short of it, or after `due` seconds if that is sooner.
// One that is due at 0 does not wait for the chase, and goes when the ship comes near.

const TEETH = 5;
const TICKS_A_TOOTH = 9;
// In metres: where a tooth's waist is, and the bites that part it there and at its root.
const WAIST = 1.9;
const WAIST_BITE = 0.45;
const ROOT_BITE = 0.95;
// In metres from the ship.
const NEAR = 10;
const OUT_OF_SIGHT = 32;
// In newtons, for one tick.
const FLING = 40;

fn step() {
    if this.began == () {
        if !this.is_due() { return; }
        this.began = now();
    }
    let down = vec(0, if gravity().y < 0 { -1 } else { 1 });
    let first = position() - down * this.half;
    let ticks = now() - this.began;
    let tooth = ticks / TICKS_A_TOOTH;
    if tooth >= TEETH {
        if ticks == TEETH * TICKS_A_TOOTH { blast(first + this.span + vec(1.2, 0) + down * 0.3); }
        // Wreckage that is far behind would only be work for the physics.
        if this.due > 0 && alive(ship()) && offset_to(ship()).x > OUT_OF_SIGHT {
            carve(position(), this.half + 3);
            remove(me());
        }
        return;
    }
    let root = first + this.span * (tooth / (TEETH - 1.0));
    // The tooth that faces it loses its tip too.
    let facing = root + down * 2 * this.half;
    switch ticks % TICKS_A_TOOTH {
        0 => carve(root + down * WAIST, WAIST_BITE),
        2 => carve(root - down * 0.3, ROOT_BITE),
        3 => carve(root + down * (WAIST / 2 + 0.1), WAIST_BITE),
        4 => this.fling(root, down),
        5 => carve(facing - down * WAIST, WAIST_BITE),
        6 => this.fling(facing, down * -1),
    }
}

fn is_due() {
    if !alive(ship()) { return false; }
    let way = offset_to(ship());
    if this.due == 0 { return way.length < NEAR; }
    let chase = signal("chase");
    chase > this.due || (chase > 0 && way.length < 2 * NEAR && way.x > -this.lead)
}

// Shards fly out from the wall, and away from the ship.
fn fling(root, out) {
    let away = if this.lead > 0 || this.due == 0 { 1 } else { -1 };
    for seen in peek(root, out, 50, 4) {
        if seen.kind == "rock" {
            push(seen.entity, (vec(away * (random() - 0.2), 0) + out * (0.4 + 0.6 * random())) * FLING);
        }
    }
}
