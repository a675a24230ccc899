fn start() {
    this.stop = 0;
    this.left = this.hits;
    this.sore_until = 0;
    show_health(1);
    this.began = now();
    this.mace = create("mace", position() - vec(0, 3));
    this.arm = fasten("hinge", this.mace, me(), #{ at: position(), motor: 60 });
    show_message(`Destroy the Warden within ${to_int(this.seconds)} seconds`);
    this.draw();
}

fn step() {
    if this.left == 0 { return this.fall(); }
    if now() - this.began >= this.seconds * 60 { lose("The Warden outlasted you"); }
    this.patrol();
    this.draw();
}

fn hit_entity(hit) {
    if hit.fired_by != "ship" || this.left == 0 { return; }
    if !this.living_wards().is_empty() {
        play("zap");
        show_message("Its wards shield it. Shoot them first");
        return;
    }
    this.left -= 1;
    this.sore_until = now() + 8;
    show_health(this.left / this.hits);
    drive(this.arm, 60 + 40 * (this.hits - this.left));
    if this.left <= 2 && snap(this.arm) {
        send(this.mace, "let go");
        show_message("Its arm has broken");
    }
}

// A ward's last word is where it was shot from. The Warden fires back at that place.
fn hear(message) {
    if message.name != "avenge" { return; }
    play("roar");
    for spread in [-12, 0, 12] { fire(offset(position(), message.value).heading + spread, 5, 5); }
    if this.living_wards().is_empty() { show_message("The shield is down"); }
}

// It shudders for a second and a half, blowing the ship away, and then bursts.
fn fall() {
    this.dying = (this.dying ?? 0) + 1;
    set_velocity(direction(random() * 360) * 2);
    if alive(ship()) { push(ship(), offset_to(ship()).unit); }
    if this.dying == 1 { play("charge"); }
    if this.dying == 90 {
        kill(me());
        win("The Warden has fallen");
    }
}

fn living_wards() {
    this.wards.map(|id| find(id)).filter(|ward| alive(ward))
}

// Goes round the points of `route`.
fn patrol() {
    let way = offset(position(), this.route[this.stop]);
    if way.length < 0.1 { this.stop = (this.stop + 1) % this.route.len(); }
    set_velocity(way.unit * 0.8);
}

fn draw() {
    if travel(this.arm) != () {
        draw_line([0, 0], offset_to(this.mace), #{ colour: "grey", width: 0.15 });
    }
    draw_body(if now() < this.sore_until { "white" } else { "red" });
    for ward in this.living_wards() {
        let way = offset_to(ward);
        draw_line(way.unit * 2, way - way.unit * 0.6, #{ colour: "cyan", opacity: 0.4, shines: true });
        draw_circle([0, 0], 2, #{ colour: "cyan", opacity: 0.12, shines: true });
    }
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
