// Flies to and fro, turning at rock, and shoots at a ship that it can see below it.

fn step() {
    let ahead = vec(if this.speed > 0 { 2.5 } else { -2.5 }, 0);
    if raycast(position(), position() + ahead, 1).hit {
        this.speed = -this.speed;
    }
    set_velocity(vec(this.speed, 0));

    if now() % 6 != 0 { return; }
    this.watched = if alive(ship()) && sees_ship() { (this.watched ?? 0) + 1 } else { 0 };
    show_glow(this.watched / 15.0);
    if this.watched == 15 {
        fire(offset_to(ship()).unit * 7 - velocity(), 7, 3);
        this.watched = 0;
    }
}

fn sees_ship() {
    for seen in peek(position(), 180, 150, 10) {
        if seen.kind == "ship" {
            return !raycast(position(), position() + seen.offset, 1).hit;
        }
    }
    false
}

fn hit_entity(hit) {
    if hit.fired_by == "ship" {
        score(500);
        kill(me());
    }
}
