// The Hermit in small: it charges, fires some `waves`, and then opens its eye. That many `hits` open its `gate`.
// One that `needs_orb` sleeps until the orb is in tow.

// In ticks.
const FIRES_AT = 90;
const WAVE_EVERY = 30;
const LULL = 20;
const BARE_FOR = 330;
// It wakes to a ship in sight within this many metres, which is farther than the ship can shoot.
const REACH = 15;
const SHOT_SPEED = 6.5;
// Degrees between the shots of a wave.
const SPREAD = 8;

fn step() {
    let ceases_at = FIRES_AT + WAVE_EVERY * to_int(this.waves);
    let is_awake = (!this.needs_orb || signal("attached") == 1) && sees_ship();
    this.clock = if is_awake { ((this.clock ?? 0) + 1) % (ceases_at + LULL + BARE_FOR) } else { 0 };
    this.is_bare = this.clock >= ceases_at + LULL;
    show_active(this.is_bare);
    show_glow(if this.clock < ceases_at { min(1.0, to_float(this.clock) / FIRES_AT) } else { 0 });
    let is_firing = this.clock > 0 && this.clock < ceases_at;
    show_aim(if is_firing { offset_to(ship()).heading - angle() } else { 0 });
    if is_firing && this.clock >= FIRES_AT && (this.clock - FIRES_AT) % WAVE_EVERY == 0 {
        for shot in -2..=2 { fire(offset_to(ship()).heading + SPREAD * shot, SHOT_SPEED, 2.5); }
    }
}

fn sees_ship() {
    if !alive(ship()) { return false; }
    let way = offset_to(ship());
    way.length < REACH && !raycast(position(), position() + way, 1).hit
}

fn hit_entity(hit) {
    if hit.fired_by != "ship" || this.is_bare != true { return; }
    this.hits -= 1;
    if this.hits > 0 { return announce(); }
    open(this.gate, 9999);
    score(750);
    kill(me());
}
