// The built-in tractor beam. A [[kind]] named "tractor" with this script plays exactly as it does.

fn step() {
    this.orb = if alive(ship()) { hold(this.orb) };
    set_signal("attached", this.orb != ());
}

// The orb that the ship has, or can take, hold of.
fn hold(orb) {
    if orb != () && joined(ship(), orb) { return orb; }
    if signal("beam") == 0 { return; }
    let here = position(ship());
    if orb == () {
        for seen in peek(here, 0, 360, 2.5) {
            if seen.kind == "orb" && seen.offset.length <= 2.5 && !raycast(here, here + seen.offset, 1).hit {
                return seen.entity;
            }
        }
        return;
    }
    if !alive(orb) { return; }
    let way = offset(here, position(orb));
    if raycast(here, here + way, 1).hit { return; }
    if way.length >= 2.5 {
        join(ship(), orb, 2.5);
        announce();
    }
    orb
}
