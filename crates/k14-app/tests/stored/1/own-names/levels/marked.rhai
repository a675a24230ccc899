fn step() {
    if now() == 1 { print("süß"); score(5); }
}
