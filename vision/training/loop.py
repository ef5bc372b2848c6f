"""Trains both networks on one supply of scenes: the schedule, the checkpoints and the progress."""

import time
from collections import defaultdict
from pathlib import Path

from torch import Tensor

from vision.reader.crops import CROP
from vision.training.face_lessons import FaceLessons
from vision.training.finder_lessons import FinderLessons
from vision.training.learner import Learner, Losses
from vision.training.networks import FaceNetwork, Finder
from vision.training.photos import Photo
from vision.training.plans import Plan
from vision.training.supply import SIDE, Supply

_WARM_UP = 200  # steps, after every start, since the pools start empty
_COOLING_SHARE = 0.55
_SAVE_EVERY = 20  # seconds


class _Progress:
    """Mean losses and pace since the last line."""

    def __init__(self, steps: int) -> None:
        self._steps = steps
        self._since = time.monotonic()
        self._losses: dict[str, list[Tensor]] = defaultdict(list)

    @property
    def due(self) -> bool:
        return time.monotonic() - self._since > _SAVE_EVERY

    def add(self, losses: Losses) -> None:
        for name, loss in losses.items():
            self._losses[name].append(loss)

    def report(self, step: int) -> None:
        figures = ", ".join(f"{name} {sum(each) / len(each):.4f}" for name, each in self._losses.items())
        pace = (time.monotonic() - self._since) / max(map(len, self._losses.values()))
        print(f"{step}/{self._steps}: {figures}; at most {(self._steps - step) * pace / 60:.0f} min left", flush=True)
        self._since, self._losses = time.monotonic(), defaultdict(list)


def train(plan: Plan, photos: list[Photo], out: Path, seed: int, workers: int, bfloat16: bool) -> None:
    finder = Learner(Finder(), out / "finder.pt", plan.device, bfloat16)
    faces = Learner(FaceNetwork(), out / "faces.pt", plan.device, bfloat16)
    finder_lessons, face_lessons = FinderLessons(plan), FaceLessons(plan)
    deliveries = Supply(plan, [seed, faces.step], photos, out / "finder.pt").start(workers)
    progress, started = _Progress(plan.steps), time.monotonic()
    for done, step in enumerate(range(faces.step + 1, plan.steps + 1)):
        if done % plan.steps_a_delivery == 0:
            delivery = next(deliveries)
            finder_lessons.take(delivery)
            face_lessons.take(delivery)
        left = max(0, 1 - max(step / plan.steps, (time.monotonic() - started) / 60 / plan.minutes))
        pace = min(1, (done + 1) / _WARM_UP, 0.01 + left / _COOLING_SHARE)
        progress.add(finder.learn(finder_lessons, pace) | faces.learn(face_lessons, pace))
        if progress.due or not left:
            finder.save()
            faces.save()
            progress.report(step)
        if not left:
            break
    finder.export(SIDE, {2: "height", 3: "width"})
    faces.export(CROP, {0: "crops"})
