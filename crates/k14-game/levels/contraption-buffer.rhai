// Opens a door for good once the rock that it is worked `by` has struck it.

// In metres and m/s. A rock that stops this near has pushed something else into it, which counts.
const NEAR = 3.6;
const STOPPED = 0.2;

fn step() {
    let rock = find(this.by);
    if alive(rock) && offset_to(rock).length < NEAR && velocity(rock).length < STOPPED { this.trip(); }
}

fn hit_entity(hit) {
    if hit.entity == find(this.by) { this.trip(); }
}

fn trip() {
    if this.is_tripped ?? false { return; }
    this.is_tripped = true;
    open(this.opens, 9999);
    show_active(true);
    show_glow(1);
    announce();
}
