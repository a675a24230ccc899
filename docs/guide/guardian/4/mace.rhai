fn start() {
    for i in 0..8 { draw_line([0, 0], direction(i * 45) * 0.7, #{ colour: "grey", width: 0.12 }); }
    draw_circle([0, 0], 0.5, "#3a2f55");
    draw_circle([0, 0], 0.2, #{ colour: "orange", shines: true });
}

// Once it is loose, it goes off at a touch.
fn hear(message) { this.is_live = true; }
fn hit_surface(hit) { this.go_off(); }
fn hit_entity(hit) { this.go_off(); }

fn go_off() {
    if this.is_live ?? false {
        blast(position());
        remove(me());
    }
}
