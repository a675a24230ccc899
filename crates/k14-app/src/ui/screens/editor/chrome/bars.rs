//! The commands along the top, the tools down the side, and the verdict and faults along the bottom.

use k14_geom::Aabb;

use super::control::{Control, Face};
use crate::canvas::Ink;
use crate::editor::Finding;
use crate::ui::screens::editor::command::Command;
use crate::ui::screens::editor::examiner::Verdict;
use crate::ui::screens::editor::regions::Regions;
use crate::ui::screens::editor::state::Editor;
use crate::ui::screens::editor::tools::SHELVES;
use crate::ui::widgets::area;

const MARGIN: f32 = 6.0;
const GAP: f32 = 4.0;
const BUTTON_HEIGHT: f32 = 28.0;
const TOOL_PITCH: f32 = 27.5;
const HEADING_HEIGHT: f32 = 22.0;
const FAULT_HEIGHT: f32 = 24.0;
const FAULTS_LISTED: usize = 3;

impl Editor {
    /// Those that come later lie over those that come earlier.
    pub(in crate::ui::screens::editor) fn controls(&self, regions: &Regions) -> Vec<Control> {
        let mut controls = self.top_bar(regions.top_bar);
        controls.extend(self.tool_shelves(regions.tools));
        controls.extend(self.verdict_bar(regions.verdict));
        controls.extend(self.fault_list(regions.view));
        controls.extend(self.panel(regions.panel));
        controls
    }

    /// Where the control is whose label starts so, on the sheet.
    pub fn find_control(&self, label: &str) -> Option<Aabb> {
        let mut controls = self.controls(&self.regions);
        controls.retain(|it| it.command.is_some() && it.label.starts_with(label));
        controls
            .iter()
            .min_by_key(|it| it.label.len())
            .map(|it| it.area)
    }

    fn top_bar(&self, bar: Aabb) -> Vec<Control> {
        let document = &self.work.document;
        let snap = self
            .snap
            .0
            .map_or("Snap off".into(), |step| format!("Snap {step} m"));
        let button = Control::button;
        let fly = "Flies from the start (Shift+F5). F5 flies from the mouse. Either key, or Esc, comes back here.";
        // Each with the gap before it, and its width.
        let buttons = [
            (
                0.0,
                72.0,
                button("‹ Leave", Command::Leave, "Leaves the editor (Esc)."),
            ),
            (
                12.0,
                52.0,
                button("New", Command::New, "Starts another planet (Ctrl+N)."),
            ),
            (
                0.0,
                58.0,
                button(
                    "Open",
                    Command::Open,
                    "Opens a planet of yours, or a copy of a built-in one or a Tiled map (Ctrl+O).",
                ),
            ),
            (
                0.0,
                56.0,
                button(
                    "Save",
                    Command::Save,
                    "Saves it, whatever faults it has (Ctrl+S).",
                ),
            ),
            (
                0.0,
                76.0,
                button(
                    "Save as",
                    Command::SaveAs,
                    "Saves it under another name, with its scripts and proof (Ctrl+Shift+S).",
                ),
            ),
            (
                0.0,
                56.0,
                button(
                    "Pack",
                    Command::Pack,
                    "Saves it and puts it in a pack, which is a folder of planets to share; or moves it in its pack's order.",
                ),
            ),
            (
                12.0,
                58.0,
                button(
                    "Undo",
                    Command::Undo,
                    "Takes back the last change, as far as you like (Ctrl+Z).",
                )
                .only_if(document.can_undo()),
            ),
            (
                0.0,
                58.0,
                button("Redo", Command::Redo, "Makes it again (Ctrl+Shift+Z).")
                    .only_if(document.can_redo()),
            ),
            (
                12.0,
                106.0,
                Control::button(
                    snap,
                    Command::Snap,
                    "The grid that points land on. Click for another size, or hold Alt to ignore it.",
                ),
            ),
            (
                0.0,
                42.0,
                button(
                    "Fit",
                    Command::Fit,
                    "Shows the whole planet (F). The wheel zooms, and the right button pans.",
                ),
            ),
            (
                0.0,
                50.0,
                button(
                    "Keys",
                    Command::Help,
                    "Lists what the mouse and the keys do (F1).",
                ),
            ),
            (
                12.0,
                62.0,
                Control::new(Face::Call(Ink::GREEN), "Fly").doing(Command::FlyFromStart, fly),
            ),
        ];
        let mut right = bar.min.x + MARGIN;
        let mut controls = Vec::from_iter(buttons.map(|(gap, width, button)| {
            right += gap + width + GAP;
            button.at(area(
                right - width - GAP,
                bar.min.y + MARGIN,
                width,
                BUTTON_HEIGHT,
            ))
        }));

        let name = self
            .work
            .path()
            .and_then(|it| it.file_name())
            .map_or("No file yet".into(), |it| it.to_string_lossy());
        let (state, ink) = match (self.work.is_saved(), self.work.is_modified()) {
            (true, _) => (": saved", Ink::GREEN),
            (_, true) if !self.work.is_edited() => (": gone or damaged on disk", Ink::AMBER),
            (_, true) => (": changes not saved", Ink::AMBER),
            _ => ("", Ink::GREY),
        };
        let mut file = Control::new(Face::Status(ink), format!("{name}{state}"));
        file.tip = self
            .work
            .path()
            .map_or(String::new(), |it| it.display().to_string());
        controls.push(file.at(Aabb::new(bar.min.with_x(right + 2.0 * MARGIN), bar.max)));
        controls
    }

    fn tool_shelves(&self, side: Aabb) -> Vec<Control> {
        let width = 0.5 * (side.size().x - 2.0 * MARGIN - GAP);
        let (mut controls, mut top) = (Vec::new(), side.min.y + MARGIN);
        for (heading, tools) in SHELVES {
            if !heading.is_empty() {
                controls.push(Control::new(Face::Heading, heading).at(area(
                    side.min.x,
                    top,
                    side.size().x,
                    HEADING_HEIGHT,
                )));
                top += HEADING_HEIGHT;
            }
            for pair in tools.chunks(2) {
                for (listing, left) in pair.iter().zip([0.0, width + GAP]) {
                    let key = listing.key.map_or(String::new(), |key| format!(" ({key})"));
                    let tool = Control::new(
                        Face::Button {
                            is_on: listing.tool == self.tool,
                        },
                        listing.label,
                    )
                    .doing(
                        Command::Use(listing.tool),
                        format!("{}{key}: {}", listing.label, listing.tip),
                    );
                    controls.push(tool.at(area(
                        side.min.x + MARGIN + left,
                        top,
                        width,
                        TOOL_PITCH - 3.0,
                    )));
                }
                top += TOOL_PITCH;
            }
        }
        controls
    }

    fn verdict_bar(&self, bar: Aabb) -> Vec<Control> {
        let (review, verdict) = (self.review(), self.verdict());
        let mut buttons = Vec::new();
        if let Some(win) = self.current_win() {
            let tip = format!(
                "Stores your win in {} beside the planet, and saves both. It shows that the planet can be won, and sets its medals.",
                win.time()
            );
            buttons.push((
                128.0,
                Control::new(Face::Call(Ink::AMBER), "Keep as proof")
                    .doing(Command::KeepProof, tip),
            ));
        }
        if matches!(verdict, Verdict::Won { .. }) {
            buttons.push((
                66.0,
                Control::button(
                    "Watch",
                    Command::WatchAutopilot,
                    "Plays the autopilot's win.",
                ),
            ));
        }
        let mut left = bar.max.x;
        let mut controls = Vec::from_iter(buttons.into_iter().map(|(width, button)| {
            left -= width + MARGIN;
            button.at(area(left, bar.min.y + GAP, width, BUTTON_HEIGHT))
        }));

        let proof = review
            .proof
            .map_or(String::new(), |time| format!("Your proof wins in {time}. "));
        let held_up = "Click to see where. It likes more room than a good player needs, and must be told a puzzle's steps with a plan. Or win it yourself, and keep that as proof.";
        let (ink, text, tip) = match verdict {
            _ if self.examiner.is_behind() && review.findings.is_empty() => {
                (Ink::GREY, "Checking…".into(), "")
            }
            Verdict::Untried if review.findings.is_empty() => (Ink::GREY, "Checking…".into(), ""),
            Verdict::Untried => {
                let count = review.findings.len();
                let text = format!(
                    "{count} {} to mend before the autopilot can try it.",
                    if count == 1 { "fault" } else { "faults" }
                );
                (
                    Ink::RED,
                    text,
                    "Click a fault to go to it. The planet can be saved as it is.",
                )
            }
            Verdict::Won { route, .. } => {
                let text = format!(
                    "It can be won: the autopilot does it in {}, with {:.0} fuel left.",
                    route.time, route.fuel_left
                );
                (
                    Ink::GREEN,
                    text,
                    "Its way in is drawn in blue, and its way out with the orb in green.",
                )
            }
            Verdict::Trying {
                percent,
                stuck: None,
            } => (
                Ink::CYAN,
                format!("The autopilot is trying it: {percent}%"),
                "",
            ),
            Verdict::Trying {
                stuck: Some(stuck), ..
            } => (
                Ink::AMBER,
                format!("The autopilot is still trying: {stuck}."),
                held_up,
            ),
            Verdict::Stuck(Some(stuck)) => (
                Ink::AMBER,
                format!("The autopilot is stuck: {stuck}."),
                held_up,
            ),
            Verdict::Stuck(None) => (Ink::AMBER, "The autopilot found no win.".into(), held_up),
        };
        let ink = if review.proof.is_some() {
            Ink::GREEN
        } else {
            ink
        };
        let line =
            Control::new(Face::Status(ink), proof + text.as_str()).doing(Command::GoToStuck, tip);
        controls.push(line.at(Aabb::new(bar.min, bar.max.with_x(left))));
        controls
    }

    fn fault_list(&self, view: Aabb) -> Vec<Control> {
        let findings = &self.review().findings;
        let listed = findings.len().min(FAULTS_LISTED);
        let line = |(index, finding): (usize, &Finding)| {
            let top = view.max.y - FAULT_HEIGHT * (listed - index) as f32;
            let more = match findings.len() - listed {
                more @ 1.. if index + 1 == listed => format!("  (and {more} more)"),
                _ => String::new(),
            };
            Control::new(
                Face::Fault,
                format!("{}   {}{more}", index + 1, finding.text),
            )
            .doing(Command::GoToFault(index), "Click to go to it.")
            .at(area(view.min.x, top, view.size().x, FAULT_HEIGHT))
        };
        findings.iter().take(listed).enumerate().map(line).collect()
    }
}
