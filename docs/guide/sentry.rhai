// Bobs up and down, `reach` metres each way, once every six seconds.
fn step() {
    set_velocity(vec(0, this.reach * 1.047 * cos(now())));
}

fn hit_entity(hit) {
    if hit.fired_by == "ship" {
        score(400);
        kill(me());
    }
}
