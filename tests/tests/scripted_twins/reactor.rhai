fn step() {
    show_active(now() < signal("silent_until"));
}

fn hit_entity(hit) {
    if hit.fired_by != "ship" { return; }
    this.hits = (this.hits ?? 0) + 1;
    set_signal("silent_until", min(max(now(), signal("silent_until")) + 120, now() + 900));
    show_glow(this.hits / 15.0);
    if this.hits == 15 { start_meltdown(10); }
}
