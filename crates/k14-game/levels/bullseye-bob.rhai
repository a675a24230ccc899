// A target on a rod, which swings `swing` degrees to each side of its `pivot` every `period` seconds.
// It is driven and has no weight, so it never runs down and swings alike whichever way gravity pulls.

// How quickly it makes for its place in the swing, per second.
const EAGERNESS = 8;

fn step() {
    show_active(true);
    let heading = 180 + this.swing * sin(360 * now() / (60 * this.period));
    let place = this.pivot + direction(heading) * offset(this.pivot, position()).length;
    set_velocity(offset(position(), place) * EAGERNESS);
}

fn hit_entity(hit) {
    if hit.fired_by != "ship" || this.is_broken == true { return; }
    this.is_broken = true;
    set_signal("hits:" + this.gate, signal("hits:" + this.gate) + 1);
    score(250);
    kill(me());
}
