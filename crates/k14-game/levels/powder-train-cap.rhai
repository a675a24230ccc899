// Shrugs off shots, and passes a blast on to what is behind it.

fn step() {
    show_glow(0.5 + 0.5 * sin(now() * 4));
    if blasted() {
        blast(position());
        kill(me());
    }
}
