// A gun on one of the Weaver's shins. It fights as the Weaver's mood says, in turn with the others by its `beat`.

// Moods, as in weaver.rhai.
const ASLEEP = 0;
const STALKING = 1;
const BARED = 2;
const GAPING = 3;
const ROLLING = 4;
const DYING = 5;
// In metres.
const RANGE = 15;
const BARREL_BERTH = 6;
// In ticks.
const STUN = 360;

fn step() {
    if now() % 2 != 0 { return; }
    let mood = signal("weaver");
    if mood == DYING { return kill(me()); }
    let is_ready = mood != ASLEEP && alive(ship()) && now() >= (this.stunned_until ?? 0);
    show_active(is_ready);
    if !is_ready { return show_glow(0); }

    let period = if mood == ROLLING { 72 } else if signal("weaver-wounds") > 0 { 160 } else { 224 };
    let count = (now() + to_int(this.beat) * period / 4) % period;
    let way = offset_to(ship());
    let heading = if mood == ROLLING { angle() } else { way.heading };
    if mood != ROLLING && !has_shot(way) { return show_glow(0); }
    show_aim(heading - angle());
    show_glow(to_float(count) / period);
    if count != period - 2 { return; }
    for spread in if mood == BARED { [-16, 0, 16] } else { [0] } {
        fire(heading + spread, 6, if mood == ROLLING { 1.2 } else { 2.2 });
    }
}

// It needs a clear line, and dares not fire at a ship that is beside a barrel.
fn has_shot(way) {
    if way.length > RANGE || raycast(position(), position() + way, 1).hit { return false; }
    for seen in peek(position() + way, 0, 360, BARREL_BERTH) {
        if seen.kind == "barrel" { return false; }
    }
    true
}

// A shot only stuns it.
fn hit_entity(hit) {
    if hit.fired_by == "ship" {
        this.stunned_until = now() + STUN;
        announce();
    }
}
