// For a level whose only door is `gate`.

fn step() {
    show_glow((signal("door:gate") - now()) / 459);
}

fn hit_entity(hit) {
    if hit.fired_by == "ship" {
        set_signal("door:gate", now() + 459);
        announce();
    }
}
