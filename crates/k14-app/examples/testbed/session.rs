//! One run of one scene: its steps, its camera and the mouse's hold on it.

use std::time::Instant;

use anyhow::Result;
use k14_geom::Vec2;

use crate::exhibit::{Controls, Exhibit};
use crate::grip::Grip;
use crate::sight::Camera;
use crate::timings::Timings;

pub struct Session {
    pub exhibit: Exhibit,
    pub camera: Camera,
    /// Whether the camera goes with the scene's subject, as it does until the user pans.
    pub is_following: bool,
    pub timings: Timings,
    grip: Option<Grip>,
}

impl Session {
    /// `space` is the size of the page's part that shows the world.
    pub fn new(exhibit: Exhibit, space: Vec2) -> Self {
        Self {
            camera: Camera::fitting(exhibit.frame, space),
            exhibit,
            is_following: true,
            timings: Timings::default(),
            grip: None,
        }
    }

    pub fn step(&mut self, controls: Controls) -> Result<()> {
        let Exhibit {
            simulation,
            director,
            ..
        } = &mut self.exhibit;
        if let Some(grip) = &self.grip {
            grip.pull(simulation, controls.pointer)?;
        }
        director.direct(simulation, controls)?;
        let start = Instant::now();
        director.step(simulation)?;
        self.timings.record(start.elapsed());

        // A camera that followed what is dragged would move the pointer too, and so run away.
        if self.is_following
            && self.grip.is_none()
            && let Some(subject) = director.subject(simulation)
        {
            self.camera.follow(subject, simulation.wrap());
        }
        Ok(())
    }

    /// Puts the camera back on the scene.
    pub fn reframe(&mut self, space: Vec2) {
        let exhibit = &self.exhibit;
        self.camera = Camera::fitting(exhibit.frame, space);
        self.is_following = true;
        if let Some(subject) = exhibit.director.subject(&exhibit.simulation) {
            self.camera.center = subject;
        }
    }

    /// Returns whether there was a body to take hold of.
    pub fn grab(&mut self, point: Vec2, reach: f32) -> Result<bool> {
        self.let_go();
        self.grip = Grip::take(&mut self.exhibit.simulation, point, reach)?;
        Ok(self.grip.is_some())
    }

    pub fn let_go(&mut self) {
        if let Some(grip) = self.grip.take() {
            grip.release(&mut self.exhibit.simulation);
        }
    }
}
