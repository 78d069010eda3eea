"""Films of play, scripted step by step, with the truth of every frame."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Self

import cv2

from companion.geometry.pose import Degrees, Inches, Pose
from companion.tracking.frames import Frame
from companion.virtual.disturbances import Disturbance
from companion.virtual.render import Renderer
from companion.virtual.scene import Hand, MarkerCard, SimulatedScene

CARRYING_HEIGHT: Inches = 1.5


class Clip:
    """Each step adds frames and returns the clip: `Clip(scene).wait(1).carry(3, there).wait(1)`.

    A sudden change, such as a knock, takes no time and shows from the next step on.
    """

    def __init__(self, scene: SimulatedScene, fps: float = 15.0) -> None:
        self.now = scene
        self.fps = fps
        self.scenes: list[SimulatedScene] = []  # the truth of each frame

    def wait(self, seconds: float) -> Self:
        self.scenes += [self.now] * len(self._progress(seconds))
        return self

    def cut_to(self, scene: SimulatedScene) -> Self:
        """Any sudden change that has no step of its own."""
        self.now = scene
        return self

    def carry(self, marker: int, to: Pose, seconds: float = 1.0, hidden: bool = False) -> Self:
        """A hand lifts a figure and sets its centre down elsewhere, gripping it from behind or above."""
        start = self.now.figure(marker)
        for progress in self._progress(seconds):
            eased = (1 - math.cos(math.pi * progress)) / 2
            centre = Pose(
                start.centre.x + (to.x - start.centre.x) * eased,
                start.centre.y + (to.y - start.centre.y) * eased,
                (start.centre.heading + start.centre.turn_to(to) * eased) % 360,
            )
            lift = start.lift + CARRYING_HEIGHT * math.sin(math.pi * progress)
            scene = self.now.with_figure(marker, centre=centre, lift=lift)
            hand = _hand_over(scene, marker)
            if not hidden:
                hand = replace(hand, palm=hand.palm.ahead(-5.5 - start.shape.size))
            self.scenes.append(replace(scene, hands=(*scene.hands, hand)))
        return self.cut_to(self.now.with_figure(marker, centre=to))

    def cover(self, *markers: int, seconds: float = 1.0) -> Self:
        """Hands hover between the camera and these figures or anchors."""
        hands = [_hand_over(self.now, marker) for marker in markers]
        for progress in self._progress(seconds):
            swaying = (replace(h, palm=h.palm.ahead(0.15 * math.sin(9 * progress))) for h in hands)
            self.scenes.append(replace(self.now, hands=(*self.now.hands, *swaying)))
        return self

    def knock(self, turn: Degrees = 1.5, shift: Inches = 0.5) -> Self:
        camera = self.now.camera
        x, y, height = camera.position
        knocked = replace(
            camera,
            position=(x + shift, y - shift / 2, height),
            tilt=camera.tilt + turn,
            roll=camera.roll + turn,
        )
        return self.cut_to(replace(self.now, camera=knocked))

    def dim(self, factor: float = 0.4) -> Self:
        light = self.now.light
        return self.cut_to(replace(self.now, light=replace(light, level=light.level * factor)))

    def topple(self, marker: int, angle: Degrees = 80.0, seconds: float = 0.3) -> Self:
        for progress in self._progress(seconds):
            self.scenes.append(self.now.with_figure(marker, tipped=angle * progress**2))
        return self.cut_to(self.now.with_figure(marker, tipped=angle))

    def drop_marker(self, marker: int, at: Pose) -> Self:
        """A topper comes off and lands face up on the table."""
        fallen = MarkerCard(marker, self.now.figure(marker).shape.size, at)
        scene = self.now.with_figure(marker, marked=False)
        return self.cut_to(replace(scene, strays=(*scene.strays, fallen)))

    def push_anchor(self, marker: int, to: Pose) -> Self:
        return self.cut_to(self.now.with_anchor(marker, pose=to))

    def disturb(self, disturbance: Disturbance, from_s: float = 0.0, to_s: float = math.inf) -> Self:
        """Lays a fault of the lamp or the camera over frames that are already scripted."""
        for number, scene in enumerate(self.scenes):
            if from_s <= (time_s := number / self.fps) < to_s:
                self.scenes[number] = disturbance(scene, time_s - from_s)
        return self

    def frames(self, seed: int = 0) -> Iterator[Frame]:
        renderer = Renderer(seed)
        for number, scene in enumerate(self.scenes):
            yield Frame(renderer.photograph(scene), number / self.fps)

    def write(self, path: Path, seed: int = 0) -> Path:
        """As Motion JPEG, like a webcam's, if the name ends in .avi; otherwise as MPEG-4."""
        codec = cv2.VideoWriter.fourcc(*("MJPG" if path.suffix.lower() == ".avi" else "mp4v"))
        writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, codec, self.fps, self.now.camera.lens.size_px)
        if not writer.isOpened():
            raise OSError(f"{path} cannot be written as a video")
        try:
            for frame in self.frames(seed):
                writer.write(frame.pixels)
        finally:
            writer.release()
        return path

    def _progress(self, seconds: float) -> list[float]:
        count = max(round(seconds * self.fps), 1)
        return [(step + 1) / count for step in range(count)]


def _hand_over(scene: SimulatedScene, marker: int) -> Hand:
    """On the line from the marker to the camera, reaching in from the nearest edge of the table."""
    places = {card.marker: (card.pose, card.height) for card in scene.anchors}
    places |= {figure.marker: (figure.marker_pose, figure.marker_height) for figure in scene.figures}
    pose, height = places[marker]
    x, y, camera_height = scene.camera.position
    share = 1.5 / (camera_height - height)
    inward = math.degrees(math.atan2(-pose.y, -pose.x))
    return Hand(Pose(pose.x + (x - pose.x) * share, pose.y + (y - pose.y) * share, inward), height + 1.0)
