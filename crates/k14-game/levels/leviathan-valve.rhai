// Swallows a crate that is left on it, and posts that the guardian is `weighed`.

// In kilograms, and ticks.
const NEEDS = 0.8;
const STEADY_FOR = 15;

fn step() {
    let is_pressed = signal("weighed") > 0;
    show_glow(if is_pressed { 0 } else { 0.6 + 0.4 * sin(now() * 4) });
    if is_pressed { return; }
    this.borne = if load() > NEEDS && signal("beam") == 0 { (this.borne ?? 0) + 1 } else { 0 };
    if this.borne < STEADY_FOR { return; }
    for seen in peek(position(), 0, 360, 2) {
        if seen.kind == "crate" { kill(seen.entity); }
    }
    set_signal("weighed", 1);
    score(1000);
    announce();
}
