// A piece of the Hermit's armour. Once the eye that it `dies_with` has gone, it `lasts` some seconds and bursts,
// so that no wreckage is left in the way.

// Ticks between looks at that eye.
const EVERY = 6;

fn step() {
    if now() % EVERY != 0 || find(this.dies_with) != () { return; }
    this.burnt = (this.burnt ?? 0) + EVERY / (60 * this.lasts);
    show_glow(this.burnt);
    if this.burnt >= 1 { kill(me()); }
}
