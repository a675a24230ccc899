fn start() {
    this.stop = 0;
    this.draw();
}

fn step() {
    this.patrol();
    this.draw();
}

// Goes round the points of `route`.
fn patrol() {
    let way = offset(position(), this.route[this.stop]);
    if way.length < 0.1 { this.stop = (this.stop + 1) % this.route.len(); }
    set_velocity(way.unit * 0.8);
}

fn draw() {
    draw_body("red");
}

// A hull with eight fins, and an eye that follows the ship.
fn draw_body(eye) {
    let fins = [];
    for i in 0..16 { fins.push(direction(i * 22.5 + now() * 0.3) * (1.55 - i % 2 * 0.35)); }
    draw_polygon(fins, "#3a2f55");
    draw_polygon(fins, #{ colour: "violet", width: 0.08 });
    draw_circle([0, 0], 0.8, "black");
    draw_circle([0, 0], 0.8, #{ colour: "grey", width: 0.1 });
    let look = if alive(ship()) { offset_to(ship()).unit } else { vec(0, 0) };
    draw_circle(look * 0.35, 0.3, #{ colour: eye, shines: true });
}
