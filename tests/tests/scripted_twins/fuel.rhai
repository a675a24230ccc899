fn step() {
    let hose = hose();
    show_line(hose ?? vec(0, 0));
    show_active(hose != ());
    if hose == () { return; }
    this.drained = (this.drained ?? 0) + 1;
    add_fuel(286.0 / 48);
    show_glow(this.drained / 48.0);
    if this.drained == 48 {
        score(300);
        announce();
        remove(me());
    }
}

// The way to the ship, if it is beaming just above.
fn hose() {
    if signal("beam") <= 0 || !alive(ship()) { return; }
    let way = offset_to(ship());
    let across = dot(way, direction(angle() - 90));
    let above = dot(way, direction(angle()));
    if abs(across) <= 1.2 && above >= 0 && above <= 3.2 && !raycast(position(), position() + way, 1).hit {
        way
    }
}

fn hit_entity(hit) {
    if hit.fired_by == "ship" {
        score(150);
        kill(me());
    }
}
