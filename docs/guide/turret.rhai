// The built-in turret. A [[kind]] named "turret" with this script plays exactly as it does.

fn step() {
    let target = if now() < signal("silent_until") { () } else { sight() };
    if target == () || this.fires_at == () {
        this.fires_at = max(this.fires_at ?? 0, now() + 60);
    }
    show_active(target != ());
    show_glow(1 - (this.fires_at - now()) / 60.0);
    if target == () { return; }
    show_aim(target.heading - angle());
    if now() >= this.fires_at {
        fire(target, 8.5, 4);
        this.fires_at = now() + 120;
    }
}

// The way to the ship, if it is in view with no rock between.
fn sight() {
    for seen in peek(position(), angle(), 160, 14) {
        if seen.kind == "ship" && alive(seen.entity) && !raycast(position(), position() + seen.offset, 1).hit {
            return seen.offset;
        }
    }
}

fn hit_entity(hit) {
    if hit.fired_by == "ship" {
        score(750);
        kill(me());
    }
}
