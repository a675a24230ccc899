// Format 1 has none of these, so each attempt fails and is counted.
fn step() {
    if now() != 2 { return; }
    let failed = 0;
    try { say("hello"); } catch { failed += 1; }
    try { find("gate"); } catch { failed += 1; }
    try { carve(position(), 1); } catch { failed += 1; }
    try { blast(position()); } catch { failed += 1; }
    try { win(); } catch { failed += 1; }
    try { lose(); } catch { failed += 1; }
    for name in ["crate", "barrel", "drone", "pad", "plate"] {
        try { create(name, position()); } catch { failed += 1; }
    }
    print(`${failed} absent`);
    score(failed);
}
