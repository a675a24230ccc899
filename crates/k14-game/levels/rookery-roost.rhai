// Lets out a drone once the orb has been lifted, while the ship is too far off to be taken by surprise.

// In metres.
const TOO_NEAR = 8;

fn step() {
    if signal("attached") == 0 || !alive(ship()) || offset_to(ship()).length < TOO_NEAR { return; }
    for seen in peek(position(ship()), 0, 360, 3) {
        if seen.kind == "orb" && joined(ship(), seen.entity) {
            create("drone", position());
            remove(me());
        }
    }
}
