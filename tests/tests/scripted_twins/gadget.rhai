fn step() {
    if now() == 1 {
        set_angle(90);
        join(ship(), me(), offset_to(ship()).length);
    }
    if now() == 40 { unjoin(ship(), me()); }
    if now() == 60 { set_position(vec(58, 6)); }
    if now() == 80 { set_velocity(vec(3, -1)); }
    if held("left") { set_spin(180); }
    push(raycast(position(), position() + vec(0, -30), 1).normal + gravity());
    show_thrust(held("thrust"));
    show_line(offset(position(), vec(-18, 0)));
}
