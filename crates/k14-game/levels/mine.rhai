// Sleeps until it sees the ship, then drifts after it. Anything that it touches sets it off.

fn step() {
    if now() % 6 != 0 { return; }
    let way = if alive(ship()) { offset_to(ship()) } else { vec(0, 1000) };
    let sees = way.length < this.sight && !raycast(position(), position() + way, 1).hit;
    let wanted = if sees { way.unit * this.speed } else { vec(0, 0) };
    set_velocity(velocity() + (wanted - velocity()) * 0.12);
    set_spin(velocity().length * 120);
    show_active(sees);
    show_glow(velocity().length / this.speed);
}

fn hit_surface(hit) {
    kill(me());
}

fn hit_entity(hit) {
    if hit.fired_by == "ship" { score(250); }
    kill(me());
}
