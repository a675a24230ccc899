fn step() {
    if velocity().length > 0 { push(vec(-0.2 * velocity().x, -0.05 * velocity().y)); }
}

fn hit_surface(hit) { break_if_carried(); }

fn hit_entity(hit) {
    if hit.solid && hit.kind != "bullet" { break_if_carried(); }
}

fn break_if_carried() {
    if alive(ship()) && joined(ship(), me()) { kill(me()); }
}
