fn drive(way) { set_velocity(way.unit * this.speed); }

fn step() {
    this.drive(if now() % 120 < 60 { this.path } else { -this.path });
}
