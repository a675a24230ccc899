// Calls every function of release 1, and stops with an error if one answers wrongly.

fn check(what, holds) { if !holds { throw what; } }
fn near(a, b) { abs(to_float(a) - b) < 0.001 }

fn step() {
    switch now() {
        1 => { this.parameters(); maths(); own_body(); looking(); this.acting(); }
        2 => {
            check("memory", alive(this.buoy) && kind(this.buoy) == "buoy" && signal("mine") == 7);
            remove(this.pod);
            set_velocity(vec(0, -3));
        }
        3 => check("remove", !alive(this.pod)),
        90 => { kill(this.buoy); start_meltdown(60); print("done"); }
    }
}

fn parameters() {
    check("parameters", this.number == 3 && this.flag && this.text == "words" && this.point == vec(1, 2));
}

fn maths() {
    let v = vec(3, 4);
    check("parts", v.x == 3 && v.y == 4 && v.length == 5 && near(v.unit.x, 0.6) && near(vec(-1, 0).heading, 90));
    check("operators", v + v == v * 2 && 2 * v - v == v && v / 1 != -v && dot(v, v) == 25 && `${v}` == "[3, 4]");
    check("angles", near(sin(30), 0.5) && near(cos(60), 0.5) && near(turn(350), -10) && near(direction(90).x, -1));
    check("numbers", sqrt(9) == 3 && floor(1.9) == 1 && round(1.9) == 2 && clamp(5, 0, 2) == 2 && to_int(2.5) == 2);
    check("rhai's own", abs(-2) == 2 && min(1, 2.5) == 1 && max(1, 2) == 2 && [1, 2].len() == 2 && #{a: 1}.a == 1);
}

fn own_body() {
    set_position(vec(12, 2));
    set_angle(90);
    set_velocity(vec(1, 0));
    set_spin(10);
    push(vec(0, 1));
    check("body", position() == vec(12, 2) && near(angle(), 90) && velocity() == vec(1, 0) && kind(me()) == "probe");
    show_aim(10);
    show_glow(0.5);
    show_line(vec(0, 2));
    show_active(true);
    show_thrust(true);
}

fn looking() {
    let seen = peek(position(), 60, 40, 12).filter(is_ship)[0];
    check("peek", seen.entity == ship() && seen.category == 2 && seen.offset == offset_to(ship()) && seen.distance < 9);
    check("mask", peek(position(), 0, 360, 50, 2).len() == 1);
    let ray = raycast(position(), vec(12, -5), 1);
    check("ray", ray.hit && ray.kind == "surface" && ray.category == 1 && ray.entity == () && ray.normal == vec(0, 1));
    check("point", near(ray.point.y, 0));
    check("others", offset_to(ship()) == position(ship()) - position() && velocity(ship()).length < 1);
    check("wrap", offset(vec(89, 0), vec(-29, 0)) == vec(2, 0));
    check("state", gravity() == vec(0, -0.5) && fuel() == 800 && !held("fire") && random() < 1);
}

fn is_ship(seen) { seen.kind == "ship" }

fn acting() {
    this.buoy = create("buoy", vec(12, 1), 45);
    this.pod = create("fuel", vec(14, 2));
    join(me(), this.pod, 2);
    check("join", joined(me(), this.pod) && unjoin(me(), this.pod) && !joined(me(), this.pod));
    check("fire", kind(fire(0, 5, 0.5)) == "bullet");
    score(123);
    add_fuel(10);
    set_signal("mine", 7);
    set_signal("door:gate", now() + 600);
    set_checkpoint();
    announce();
}

fn hit_surface(hit) {
    check("surface", hit.solid && hit.category == 1 && near(hit.normal.y, 1) && hit.point.y < 0.1);
    print(`probe met ${hit.kind}`);
}

fn hit_entity(hit) {
    check("entity", hit.entity == this.buoy && !hit.solid && hit.fired_by == ());
}
