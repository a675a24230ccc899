// One shot breaks it, which counts towards its gate's lock.
// It is shuttered while it is sunk in rock and, if it `needs_orb`, until the orb is in tow.

fn step() {
    show_active(this.is_awake());
}

fn is_awake() {
    let is_sunk = raycast(position(), position() + vec(0, 0.1), 1).hit;
    !is_sunk && (!this.needs_orb || signal("attached") == 1)
}

fn hit_entity(hit) {
    if hit.fired_by != "ship" || !this.is_awake() || this.is_broken == true { return; }
    this.is_broken = true;
    set_signal("hits:" + this.gate, signal("hits:" + this.gate) + 1);
    score(250);
    kill(me());
}
