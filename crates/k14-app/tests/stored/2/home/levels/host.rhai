// With guest.rhai, this has every function and hook that level format 2 added. Each line that it prints is
// rounded enough to be the same under other rules.

fn start() {
    let sum = 0;
    for count in this.counts { sum += count; }
    for part in this.pair { sum += part; }
    print(`lists ${to_int(sum)} ${this.mixed.len()} ${this.mixed[1]} ${this.pair.len()} ${to_int(this.pair[1])}`);

    draw_circle(vec(0, 0), 9, "red");
    clear_drawing();
    draw_circle([0, 0], 0.5, #{ colour: "#ffb454", width: 0.125, opacity: 0.2, shines: true });
    draw_polygon([[0, 0], [1, 0], [0, 1]], "blue");
    for colour in ["white", "grey", "black", "red", "orange", "yellow", "green", "cyan", "violet"] {
        draw_line(vec(0, 0), vec(1, 1), colour);
    }
    draw_line([[0, 0], [1, 0], [1, 1]], #{ width: 0.25 });
    show_health(0.5);
    show_message("Welcome");
}

fn step() {
    let sounds = ["alarm", "beep", "blast", "charge", "chime", "clank", "crack", "explosion", "fanfare", "gong",
        "hiss", "hurt", "roar", "shot", "thud", "warp"];
    if now() <= 16 { play(sounds[now() - 1]); }
    if now() == 17 { play("zap", vec(10, 5)); }

    if now() == 1 { this.move_others(); }
    if now() == 2 { this.try_joints(); }
    if now() == 3 { this.work_machines(); }
    if now() == 40 { blast(position(find("guest")) + vec(0, 2)); show_message("Stand back", 0.25); }
    if now() == 63 { this.report(); }

    if held("left") { win(); }
    if held("right") { lose(); }
    if held("fire") { lose("No shooting"); }
    if now() == 90 { win("The show is over"); }
}

fn move_others() {
    let crate = find(this.mixed[1]);
    set_position(crate, vec(30, 10));
    set_angle(crate, 45);
    set_velocity(crate, vec(0, 0));
    set_spin(crate, 0);
    print(`moved ${to_int(round(position(crate).y))} ${to_int(round(angle(crate)))} ${kind(find("flap"))}`);
    push(find("other"), vec(60, 0));
    set_velocity(find("guest"), vec(0, -2));
    send(find("guest"), "hello");
    send(find("guest"), "parcel", #{ list: [1, "two"], place: vec(3, 4) });
    let made = "made";
    let x = 100;
    for name in ["crate", "barrel", "pad", "drone"] {
        made += " " + kind(create(name, vec(x, 9)));
        x += 5;
    }
    print(made);
}

fn try_joints() {
    let a = find("box");
    let b = find("other");
    print(`pushed ${to_int(round(velocity(b).x))}`);
    let rod = fasten("rod", a, #{ at: vec(30, 10), to: vec(30, 13), breaks: 100 });
    print(`rod ${to_int(round(travel(rod)))} ${snap(rod)} ${snap(rod)} ${travel(rod) == ()}`);
    snap(fasten("weld", a, b, #{}));
    snap(fasten("rope", a, b, #{ limits: [0, 6] }));
    snap(fasten("spring", a, b, #{ frequency: 2 }));
    snap(fasten("hinge", a, #{ motor: 10, strength: 5 }));
}

fn work_machines() {
    this.rail = fasten("slider", find("box"), #{ axis: vec(1, 0), limits: [0, 2] });
    print(`driven ${drive(this.rail, 4)} ${drive("pin", 30, 500)}`);
    carve(vec(54, 4), 2);
    open("gate", 5);
}

fn report() {
    print(`travel ${to_int(round(travel(this.rail)))} ${to_int(round(travel("pin") / 10))} load ${to_int(load())}`);
}
