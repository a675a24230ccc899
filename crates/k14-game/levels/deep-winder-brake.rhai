// Holds the cage at the first level. It flashes, and one shot breaks it.

fn step() {
    show_glow(0.5 + 0.5 * sin(now() * 12));
}

fn hit_entity(hit) {
    if hit.fired_by == "ship" {
        score(500);
        kill(me());
    }
}
