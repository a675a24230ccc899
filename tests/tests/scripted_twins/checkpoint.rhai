// For a level in which no two checkpoints have the same x.

fn step() {
    if alive(ship()) {
        let way = offset_to(ship());
        if way.length <= 4 && !raycast(position(), position() + way, 1).hit && set_checkpoint() {
            set_signal("chosen", position().x);
            announce();
        }
    }
    show_active(signal("chosen") == position().x);
}
