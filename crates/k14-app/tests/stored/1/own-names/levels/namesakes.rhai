fn say(text) { print(`said ${text}`); 1 }
fn find(id) { 2 }
fn carve(at, radius) { 4 }
fn blast(at) { 8 }
fn win() { 16 }
fn lose() { 32 }
fn sound(name) { 64 }
fn show_health(part) { 128 }
fn hinge(a, b, at) { 256 }
fn draw_circle(at, radius) { 512 }
fn tell(entity, name, value) { 1024 }

// These three are built in already, and the script's own still win.
fn kill(entity) { 2048 }
fn clamp(x, low, high) { 4096 }
fn fuel() { 8192 }

fn step() {
    if now() != 1 { return; }
    let at = position();
    let sum = say("hello") + find("gate") + carve(at, 1) + blast(at) + win() + lose() + sound("boom");
    sum += show_health(0.5) + hinge(me(), ship(), at) + draw_circle(at, 1) + tell(ship(), "x", 1);
    sum += kill(ship()) + clamp(1, 2, 3) + fuel();
    print(sum);
    print(["a", "b"].map(find));
    score(sum % 1000);
}
