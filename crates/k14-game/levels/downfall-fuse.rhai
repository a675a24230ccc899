// Holds the well open until the core breaks, then starts the meltdown. From when the orb is lifted it posts
// `chase`, the seconds that the collapse has been after the ship, which stand still while there is no ship.

fn step() {
    if alive(find("core")) {
        open("well", 0.2);
    } else if !(this.is_lit ?? false) {
        this.is_lit = true;
        start_meltdown(this.seconds);
        open("vault", 9999);
        // A ship that came back above the well would be shut out.
        set_checkpoint();
    } else if alive(ship()) && (signal("chase") > 0 || joined(ship(), find("orb"))) {
        set_signal("chase", signal("chase") + 1.0 / 60);
    }
}
