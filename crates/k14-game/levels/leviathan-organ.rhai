// An eye or the heart. It takes `hits` shots, and only in its `phase`, in which it also spits at the ship.

// In ticks, metres and m/s.
const SPITS_EVERY = 170;
const SIGHT = 14;
const SPIT_SPEED = 6;
const ROCK = 1;

fn step() {
    let is_awake = signal("phase") == this.phase;
    show_active(is_awake);
    show_glow(if is_awake { to_float(now() % SPITS_EVERY) / SPITS_EVERY } else { 0 });
    if !is_awake || now() % SPITS_EVERY != 0 || !alive(ship()) { return; }
    let way = offset_to(ship());
    if way.length < SIGHT && !raycast(position(), position() + way, ROCK).hit {
        for spread in [-16, 0, 16] { fire(way.heading + spread, SPIT_SPEED, 2.5); }
    }
}

fn hit_entity(hit) {
    if hit.fired_by != "ship" || signal("phase") != this.phase || this.hits < 1 { return; }
    this.hits -= 1;
    set_signal("wounds", signal("wounds") + 1);
    if this.hits < 1 {
        score(2000);
        kill(me());
    }
}
