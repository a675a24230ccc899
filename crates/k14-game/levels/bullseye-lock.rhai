// A dial that fills as its gate's targets are broken, and holds the gate open once they all are.
// One that `shuts_behind` lets go while the ship has the orb, so that the only way out is onward.

fn step() {
    let part = signal("hits:" + this.gate) / this.targets;
    let is_open = part >= 1 && !(this.shuts_behind && signal("attached") == 1);
    if is_open && this.was_open != true { announce(); }
    this.was_open = is_open;
    show_glow(part);
    show_active(is_open);
    if part >= 1 { open(this.gate, if is_open { 9999 } else { 0 }); }
}
