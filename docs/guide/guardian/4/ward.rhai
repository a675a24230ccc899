fn start() {
    draw_polygon([[0, 0.7], [-0.55, 0], [0, -0.7], [0.55, 0]], "#17475c");
    draw_polygon([[0, 0.7], [-0.55, 0], [0, -0.7], [0.55, 0]], #{ colour: "cyan", width: 0.08, shines: true });
}

fn hit_entity(hit) {
    if hit.fired_by != "ship" { return; }
    if alive(ship()) { send(find("warden"), "avenge", position(ship())); }
    kill(me());
}
