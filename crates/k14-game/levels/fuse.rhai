// Starts a meltdown when the orb that lies near it is lifted.

fn step() {
    if signal("attached") == 0 || !alive(ship()) { return; }
    for seen in peek(position(), 0, 360, 8) {
        if seen.kind == "orb" && joined(ship(), seen.entity) {
            start_meltdown(this.seconds);
            remove(me());
        }
    }
}
