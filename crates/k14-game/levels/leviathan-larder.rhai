// Keeps one crate about for as long as a valve needs it. One that is left lying elsewhere is brought back.

// In metres, and ticks.
const HOME = 5;
const SHIP_CLEAR = 2.5;
const ABANDONED_AFTER = 900;

fn step() {
    if signal("phase") > 1 { remove(me()); return; }
    if alive(this.crate) {
        let is_astray = signal("beam") == 0 && offset_to(this.crate).length > HOME;
        this.astray = if is_astray { this.astray + 1 } else { 0 };
        if this.astray > ABANDONED_AFTER { kill(this.crate); }
    } else if !alive(ship()) || offset_to(ship()).length > SHIP_CLEAR {
        this.crate = create("crate", position());
        this.astray = 0;
    }
}
